//! Simulating a scenario, a capture or a recorded game.

pub mod import;
pub(crate) mod playback;
pub(crate) mod rerun;
pub(crate) mod run;
pub(crate) mod setting;
