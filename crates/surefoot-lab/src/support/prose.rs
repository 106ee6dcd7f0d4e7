//! Numbers as a sentence gives them.

use std::fmt::Display;

use surefoot::{Position, Vec3};

/// A placement that may not slide is allowed this much sideways (S11.7).
const NUDGE: f32 = 0.05;
/// Half a human's foot. Less than this up or down is a height given roughly.
const SETTLING: f32 = 0.25;

/// To the millimetre, with no negative zero.
pub(crate) fn vector(vector: Vec3) -> String {
    let [x, y, z] = <[f32; 3]>::from(vector).map(|value| if value.abs() < 0.0005 { 0.0 } else { value });
    format!("({x:.3}, {y:.3}, {z:.3})")
}

/// The same, with its sign.
pub(crate) fn signed(value: f32) -> String {
    format!("{:+.3}", if value.abs() < 0.0005 { 0.0 } else { value })
}

pub(crate) fn place(position: &Position) -> String {
    format!("{} in {}", vector(position.origin), position.cell)
}

/// How far a placement moved a body, unless it only set it on the ground where it was put.
pub(crate) fn misplacement(put: &Position, placed: &Position) -> Option<String> {
    let moved = put.offset_to(placed);
    let is_aside = moved.level().length() > NUDGE;
    let why = if is_aside { "it did not fit there (S11.2, S11.4)" } else { "it was set on the ground (S11.2, S11.6)" };
    (is_aside || moved.z.abs() > SETTLING).then(|| format!("{:.3} m from where it was put: {why}", moved.length()))
}

/// A scenario's small ids are written in decimal, and the game's in hex.
pub(crate) fn body_name(object: u32) -> String {
    if object < 0x0100_0000 { object.to_string() } else { format!("0x{object:08X}") }
}

/// As in "1 tick" and "2 ticks".
pub(crate) fn count<T: Display + PartialEq + From<u8>>(number: T, noun: &str) -> String {
    format!("{number} {noun}{}", if number == T::from(1) { "" } else { "s" })
}
