//! Text files as people save them, and output that appears whole or not at all.

mod input;
mod json_limits;
mod lines;
mod output;

#[cfg(feature = "mesh")]
pub(crate) use input::to_utf8;
pub(crate) use input::{MOST_TEXT, decode, open, read_bytes};
pub(crate) use json_limits::check_json_limits;
pub(crate) use lines::LineReader;
pub use output::OutputFile;
