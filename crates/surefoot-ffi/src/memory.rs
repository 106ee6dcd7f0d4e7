//! The caller's memory. Every raw pointer is checked and followed here.

use std::ffi::{CStr, c_char};
use std::ptr;

use crate::status::{Failure, Outcome, SF_TOO_SMALL, bad_argument};

/// No struct will grow past this, so a greater size is a mistake.
const GREATEST_SIZE: usize = 4096;

/// A struct that is passed with its size.
///
/// To add a field, put it last, let 0 mean what the struct meant without it, and set `FIRST_SIZE` to its offset.
///
/// # Safety
///
/// It has no padding, and any bytes are a value of it.
pub(crate) unsafe trait Growable: Copy + Default {
    /// Its size in the first header that had it.
    const FIRST_SIZE: usize = size_of::<Self>();
}

fn check<T>(name: &str, pointer: *const T, size: usize, count: usize) -> Outcome {
    if count == 0 {
        Ok(())
    } else if pointer.is_null() {
        Err(bad_argument(format!("`{name}` is null")))
    } else if !pointer.addr().is_multiple_of(align_of::<T>().min(size_of::<usize>())) {
        // On 32-bit Windows Rust aligns 64 bits to 8 bytes, but MSVC's stack and .NET's heap align them only to 4.
        Err(bad_argument(format!("`{name}` is not aligned")))
    } else if count > isize::MAX.unsigned_abs() / size {
        Err(bad_argument(format!("`{name}` cannot have {count} items")))
    } else {
        Ok(())
    }
}

fn check_sized<T: Growable>(name: &str, pointer: *const T, size: usize, count: usize) -> Outcome {
    if count != 0 && !(T::FIRST_SIZE..=GREATEST_SIZE).contains(&size) {
        return Err(bad_argument(format!("the size of `{name}` is given as {size}, but is {} here", size_of::<T>())));
    }
    // It is copied as bytes, and a new field may have raised its alignment above the caller's.
    check(name, pointer.cast::<u8>(), size, count)
}

pub(crate) unsafe fn items<'a, T>(name: &str, pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    const { assert!(align_of::<T>() <= 4, "a 32-bit caller may not align it") };
    check(name, pointer, size_of::<T>(), count)?;
    Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(pointer, count) } })
}

pub(crate) unsafe fn read<T: Copy>(name: &str, pointer: *const T) -> Outcome<T> {
    unsafe { items(name, pointer, 1) }.map(|items| items[0])
}

/// Reads structs as the caller's header lays them out, be it earlier or later than this library's.
pub(crate) unsafe fn read_each<T: Growable>(
    name: &str,
    pointer: *const T,
    size: usize,
    count: usize,
) -> Outcome<Vec<T>> {
    check_sized(name, pointer, size, count)?;
    let read_one = |index| {
        let bytes = unsafe { std::slice::from_raw_parts(pointer.cast::<u8>().add(index * size), size) };
        let (known, later) = bytes.split_at(size.min(size_of::<T>()));
        if later.iter().any(|&byte| byte != 0) {
            return Err(bad_argument(format!("`{name}` sets a field that this version of the library lacks")));
        }
        let mut item = T::default();
        unsafe { ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut item).cast(), known.len()) };
        Ok(item)
    };
    (0..count).map(read_one).collect()
}

pub(crate) unsafe fn read_sized<T: Growable>(name: &str, pointer: *const T, size: usize) -> Outcome<T> {
    unsafe { read_each(name, pointer, size, 1) }.map(|all| all[0])
}

pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Outcome<&'a str> {
    check(name, pointer, 1, 1)?;
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| bad_argument(format!("`{name}` is not UTF-8")))
}

/// Room for results, which has been checked. Make it before changing anything.
pub(crate) struct Out<T> {
    pointer: *mut T,
    size: usize,
    capacity: usize,
}

impl<T: Copy> Out<T> {
    pub unsafe fn one(name: &str, pointer: *mut T) -> Outcome<Self> {
        unsafe { Self::many(name, pointer, 1) }
    }

    pub unsafe fn many(name: &str, pointer: *mut T, capacity: usize) -> Outcome<Self> {
        let size = size_of::<T>();
        check(name, pointer, size, capacity).map(|()| Self { pointer, size, capacity })
    }

    pub unsafe fn sized(name: &str, pointer: *mut T, size: usize, capacity: usize) -> Outcome<Self>
    where
        T: Growable,
    {
        check_sized(name, pointer, size, capacity).map(|()| Self { pointer, size, capacity })
    }

    pub fn put(self, item: T) {
        self.fill([item]);
    }

    /// Takes as many items as fit and no more, and returns how many.
    pub fn fill(self, items: impl IntoIterator<Item = T>) -> usize {
        let known = self.size.min(size_of::<T>());
        let mut count = 0;
        for item in items.into_iter().take(self.capacity) {
            unsafe {
                let place = self.pointer.cast::<u8>().add(count * self.size);
                ptr::copy_nonoverlapping((&raw const item).cast(), place, known);
                place.add(known).write_bytes(0, self.size - known);
            }
            count += 1;
        }
        count
    }

    /// Writes how many items there are, and then all of them or none.
    pub unsafe fn give(self, all: &[T], count: *mut usize) -> Outcome {
        unsafe { Out::one("count", count) }?.put(all.len());
        if all.len() > self.capacity {
            return Err(Failure(SF_TOO_SMALL, format!("there is room for {} items of {}", self.capacity, all.len())));
        }
        self.fill(all.iter().copied());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct of one word that has gained a second.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Grown(u32, u32);

    unsafe impl Growable for Grown {
        const FIRST_SIZE: usize = 4;
    }

    fn read_as(words: &[u32], size: usize) -> Option<Vec<Grown>> {
        unsafe { read_each("it", words.as_ptr().cast(), size, 2) }.ok()
    }

    fn written_as(size: usize) -> [u32; 6] {
        let mut words = [9; 6];
        unsafe { Out::sized("it", words.as_mut_ptr().cast(), size, 2) }.unwrap().fill([Grown(1, 2), Grown(3, 4)]);
        words
    }

    #[test]
    fn an_earlier_header_gives_zeros_and_gets_only_its_own_fields() {
        assert_eq!(read_as(&[1, 3], 4), Some(vec![Grown(1, 0), Grown(3, 0)]));
        assert_eq!(written_as(4), [1, 3, 9, 9, 9, 9]);
    }

    #[test]
    fn a_later_header_gets_zeros_and_may_give_nothing_else() {
        assert_eq!(read_as(&[1, 2, 0, 3, 4, 0], 12), Some(vec![Grown(1, 2), Grown(3, 4)]));
        assert_eq!(read_as(&[1, 2, 0, 3, 4, 5], 12), None);
        assert_eq!(written_as(12), [1, 2, 0, 3, 4, 0]);
    }

    #[test]
    fn a_size_that_no_header_had_is_refused() {
        assert_eq!([0, 3, 4097].map(|size| read_as(&[0; 2], size)), [None, None, None]);
    }
}
