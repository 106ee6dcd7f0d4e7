//! The parts of a world that no trace reaches.

mod barriers;
mod blocks;
mod builder;
mod camera;
mod clock;
mod events;
pub mod fixtures;
mod holding;
mod inputs;
mod missiles;
mod placement;
mod rescue;
mod state;
