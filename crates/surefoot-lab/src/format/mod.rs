//! The files that the lab reads and writes, and their lines.

pub mod capture;
pub(crate) mod content;
pub(crate) mod difference;
pub(crate) mod document;
pub(crate) mod line;
pub(crate) mod recording;
pub(crate) mod resolve;
pub mod scenario;
pub mod trace;
