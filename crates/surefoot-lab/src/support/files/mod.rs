//! Text files as people save them, and output that appears whole or not at all.

mod input;
mod lines;
mod output;
mod shape;
mod utf16;

pub(crate) use input::MOST_TEXT;
#[cfg(feature = "mesh")]
pub(crate) use input::{read_bytes, to_utf8};
pub(crate) use lines::LineReader;
pub use output::OutputFile;
pub(crate) use shape::{Misshapen, Shape, check_is_text};
