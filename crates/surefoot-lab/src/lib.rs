//! Scenarios and traces.

mod document;
mod error;
mod files;
mod names;
mod run;
pub mod scenario;
pub mod trace;

pub use error::{Error, Place};
pub use files::OutputFile;
pub use run::{LeftOut, Run};
