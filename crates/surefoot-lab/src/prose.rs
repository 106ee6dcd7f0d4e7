//! Numbers as a sentence gives them.

use std::fmt::Display;

use surefoot::Vec3;

/// To the millimetre, with no negative zero.
pub(crate) fn vector(vector: Vec3) -> String {
    let [x, y, z] = <[f32; 3]>::from(vector).map(|value| if value.abs() < 0.0005 { 0.0 } else { value });
    format!("({x:.3}, {y:.3}, {z:.3})")
}

/// A scenario's small ids are written in decimal, and the game's in hex.
pub(crate) fn body_name(object: u32) -> String {
    if object < 0x0100_0000 { object.to_string() } else { format!("0x{object:08X}") }
}

/// As in "1 tick" and "2 ticks".
pub(crate) fn count<T: Display + PartialEq + From<u8>>(number: T, noun: &str) -> String {
    format!("{number} {noun}{}", if number == T::from(1) { "" } else { "s" })
}
