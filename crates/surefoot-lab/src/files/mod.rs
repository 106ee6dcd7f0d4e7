//! Text files as people save them, and output that appears whole or not at all.

mod input;
mod lines;
mod output;
mod utf16;

#[cfg(feature = "mesh")]
pub(crate) use input::decode;
pub(crate) use input::{MOST_TEXT, open, read_text, too_large};
pub(crate) use lines::LineReader;
pub use output::OutputFile;
