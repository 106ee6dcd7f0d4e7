//! Text files as people save them, and output that appears whole or not at all.

mod input;
mod json_limits;
mod lines;
mod output;

pub(crate) use input::MOST_TEXT;
#[cfg(feature = "mesh")]
pub(crate) use input::{open, read_bytes, to_utf8};
pub(crate) use json_limits::check_json_limits;
pub(crate) use lines::LineReader;
pub use output::OutputFile;
