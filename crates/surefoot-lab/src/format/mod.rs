//! The files that the lab reads and writes, and their lines.

pub(crate) mod body_line;
pub mod capture;
pub(crate) mod document;
pub(crate) mod file_kind;
pub(crate) mod line_difference;
pub(crate) mod record_reader;
pub(crate) mod resolve;
pub mod scenario;
pub mod trace;
pub mod waypoints;
