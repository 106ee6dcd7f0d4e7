//! Lines and values, as both formats spell them. They are bytes, since a name in any code page must be kept.

use std::str::FromStr;

use serde::Serializer;

use crate::support::suggestions::excerpt;
use crate::{Error, Place};

/// In a whole file.
pub(super) const MOST_WAYPOINTS: usize = 200_000;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub file: &'a str,
    pub number: usize,
    /// With its ending.
    pub whole: &'a [u8],
}

pub(super) fn lines<'a>(bytes: &'a [u8], file: &'a str) -> impl Iterator<Item = Line<'a>> + Clone {
    bytes.split_inclusive(|&byte| byte == b'\n').zip(1..).map(move |(whole, number)| Line { file, number, whole })
}

impl<'a> Line<'a> {
    pub(super) fn text(self) -> &'a [u8] {
        let last = self.whole.iter().rposition(|byte| !b"\r\n".contains(byte));
        &self.whole[..last.map_or(0, |last| last + 1)]
    }

    pub(super) fn is_ended(self) -> bool {
        self.text().len() < self.whole.len()
    }

    pub(super) fn invalid(self, cause: impl Into<String>) -> Error {
        Place::line(self.file, self.number).invalid(cause)
    }

    pub(super) fn cut_off(self) -> Error {
        Error::CutOff { place: Place::line(self.file, self.number) }
    }

    /// For a last value that reads, but may be only the start of what was written.
    pub(super) fn perhaps_cut_off(self) -> Error {
        self.invalid("the file seems to be cut off, as this line has no ending; if it is whole, add a line break")
    }

    pub(super) fn too_many(self) -> Error {
        self.invalid(format!("there are more waypoints than the limit of {MOST_WAYPOINTS}"))
    }

    /// Reads a word of this line.
    pub(super) fn value<T>(self, word: &[u8], what: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, Error> {
        let word = String::from_utf8_lossy(word.trim_ascii());
        read(&word).ok_or_else(|| self.invalid(format!("expected {what}, not `{}`", excerpt(&word))))
    }
}

pub(super) fn strip_prefix<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.trim_ascii_start().split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

pub(super) fn integer<T: FromStr>(word: &str) -> Option<T> {
    word.parse().ok()
}

/// No value has a thousands separator, so a comma is a decimal point.
pub(super) fn number(word: &str) -> Option<f64> {
    word.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn flag(word: &str) -> Option<bool> {
    word.to_ascii_lowercase().parse().ok()
}

/// With the fewest digits that read back the same, and an exponent where VTank writes one.
pub(super) fn spell_number(number: f64) -> String {
    match format!("{number:E}").split_once("E-") {
        Some((digits, exponent)) if number.abs() < 1e-4 => format!("{digits}E-{exponent:0>2}"),
        _ => number.to_string(),
    }
}

pub(super) fn spell_flag(flag: bool) -> &'static str {
    if flag { "True" } else { "False" }
}

pub(super) fn serialize<S: Serializer>(text: &[u8], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&String::from_utf8_lossy(text))
}

pub(super) fn serialize_id<S: Serializer>(id: &u32, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&format_args!("0x{id:08X}"))
}
