//! One test for each rule that the spec marks as a quirk. Each looks like a mistake, and mending it fails its test.
//!
//! The quirk of H3.3 needs a reserve of exactly zero, so it is pinned by a unit test in `src/sweep/terrain.rs`.

mod borders;
mod objects;
mod rooms;
mod walking;

use surefoot_lab::trace::TraceLine;

use crate::support::{case, trace};

/// One body's line at each tick of a case in `conformance/cases/quirks`.
fn lines(name: &str, body: u32) -> Vec<TraceLine> {
    trace(&case(&format!("quirks/{name}")), body)
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.005, "{found} is not {expected}");
}
