//! Another engine's sweeps, run again.
#![allow(clippy::unwrap_used)]

mod conformance;
mod faults;
mod records;
mod samples;
mod support;
