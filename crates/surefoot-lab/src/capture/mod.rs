//! Captures: a starting snapshot, every input and every result of a world. `docs/captures.md` gives the format.
//!
//! A [`Recorder`] writes one and a [`Playback`](crate::Playback) runs it again.

mod bisect;
mod line;
mod read;
mod recent;
mod recorder;
mod replay;
mod write;

pub use bisect::{Trial, bisect};
pub use line::{CaptureLine, Snap, Sweep, body_id};
pub(crate) use read::{CaptureReader, Frame, Header, Kind, LONGEST_LINE};
pub use recorder::{Label, Recorder};
pub(crate) use replay::first_difference;
pub use replay::{Difference, Replay, replay};

pub(crate) const FORMAT: &str = "surefoot-capture";
const VERSION: u64 = 1;
