//! Mining and comparing, on planted records and on the reference traces.
#![allow(clippy::unwrap_used)]

mod diff;
mod formats;
mod signatures;
mod support;
