//! Scenarios and traces.

mod bench;
pub mod capture;
pub mod diff;
mod document;
mod error;
pub mod explain;
mod extract;
mod files;
pub mod import;
#[cfg(feature = "mesh")]
pub mod mesh;
pub mod mine;
mod names;
pub mod plan;
mod playback;
pub mod polygons;
mod recording;
pub mod report;
mod run;
pub mod scenario;
mod setting;
mod spot;
pub mod survey;
pub mod trace;
pub mod trial;

pub use bench::{Bench, Timing};
pub use error::{Error, Place};
pub use extract::{Extracted, extract};
pub use files::OutputFile;
pub use playback::{Playback, Warning};
pub use run::{Dropped, LeftOut, Run};
pub use setting::{Setting, SettingError};
pub use spot::{Space, Spot};
