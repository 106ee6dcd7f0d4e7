//! How numbers are written for people.

pub(crate) mod hex;

/// A number for a message: in exponent form if it is huge or tiny, and with no digits that widening an `f32` added.
pub(crate) fn brief(number: f64) -> String {
    let (narrow, is_plain) = (number as f32, number == 0.0 || (1e-6..1e9).contains(&number.abs()));
    match (f64::from(narrow) == number, is_plain) {
        (true, true) if number.fract() != 0.0 => format!("{narrow}"),
        (_, true) => format!("{number}"),
        (true, false) => format!("{narrow:e}"),
        (false, false) => format!("{number:e}"),
    }
}
