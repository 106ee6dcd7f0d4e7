//! The caller's memory. Every raw pointer is checked and followed here.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Failure, Outcome, SF_TOO_SMALL, bad_argument};

fn check<T>(name: &str, pointer: *const T, count: usize) -> Outcome {
    if pointer.is_null() {
        Err(bad_argument(format!("`{name}` is null")))
    } else if !pointer.is_aligned() {
        Err(bad_argument(format!("`{name}` is not aligned")))
    } else if count > isize::MAX.unsigned_abs() / size_of::<T>() {
        Err(bad_argument(format!("`{name}` cannot have {count} items")))
    } else {
        Ok(())
    }
}

/// When a struct grows, its earlier sizes are to be accepted here.
pub(crate) fn check_size<T>(name: &str, size: usize) -> Outcome {
    if size == size_of::<T>() {
        return Ok(());
    }
    Err(bad_argument(format!("the size of `{name}` is given as {size}, but this library's is {}", size_of::<T>())))
}

pub(crate) unsafe fn items<'a, T>(name: &str, pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(name, pointer, count).map(|()| unsafe { std::slice::from_raw_parts(pointer, count) })
}

pub(crate) unsafe fn read<T: Copy>(name: &str, pointer: *const T) -> Outcome<T> {
    check(name, pointer, 1).map(|()| unsafe { *pointer })
}

/// Reads a struct that begins with its size, and nothing past that if it is wrong.
pub(crate) unsafe fn read_sized<T: Copy>(name: &str, pointer: *const T) -> Outcome<T> {
    check_size::<T>(name, unsafe { read(name, pointer.cast::<u32>()) }? as usize)?;
    unsafe { read(name, pointer) }
}

pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Outcome<&'a str> {
    check(name, pointer, 1)?;
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| bad_argument(format!("`{name}` is not UTF-8")))
}

pub(crate) unsafe fn places<'a, T>(name: &str, pointer: *mut T, count: usize) -> Outcome<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(name, pointer, count).map(|()| unsafe { std::slice::from_raw_parts_mut(pointer.cast(), count) })
}

/// Where a result goes. Take it before changing anything, and after reading any input that it may overlap.
pub(crate) unsafe fn place<'a, T>(name: &str, pointer: *mut T) -> Outcome<&'a mut MaybeUninit<T>> {
    unsafe { places(name, pointer, 1) }.map(|places| &mut places[0])
}

/// Writes how many items there are, and then all of them or none.
pub(crate) unsafe fn give<T: Copy>(all: &[T], out: *mut T, capacity: usize, count: *mut usize) -> Outcome {
    let out = unsafe { places("out", out, capacity) }?;
    unsafe { place("count", count) }?.write(all.len());
    if all.len() > capacity {
        return Err(Failure(SF_TOO_SMALL, format!("there is room for {capacity} items of {}", all.len())));
    }
    for (place, &item) in out.iter_mut().zip(all) {
        place.write(item);
    }
    Ok(())
}
