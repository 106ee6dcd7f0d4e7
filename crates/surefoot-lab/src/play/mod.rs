//! Simulating a scenario, a capture or a recorded game.

pub(crate) mod capture_run;
pub mod import;
pub(crate) mod playback;
pub(crate) mod scenario_run;
pub(crate) mod setting;
