//! Captures: a starting snapshot, every input and every result of a world. `docs/captures.md` gives the format.
//!
//! A [`Recorder`] writes one and a [`Playback`](crate::Playback) runs it again.

mod header;
mod read;
mod recent;
mod recorder;
mod write;

pub(crate) use header::FORMAT;
pub use header::Label;
pub(crate) use read::{CaptureReader, TickLines, UNKNOWN_LINE};
pub use recorder::Recorder;

pub use crate::format::body_line::body_id;
