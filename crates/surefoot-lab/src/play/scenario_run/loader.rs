//! Reading each block when a body first comes near it, so that all count as loaded.

use std::collections::BTreeSet;

use surefoot::{Assets, BlockId, BodyRef, Location, Position, World};

use crate::Error;

/// More than any animation or correction moves a body in a second.
const MOTION_SPEED: f32 = 100.0;
/// The most blocks that are loaded ahead of a body: enough for a move of 1.5 km in one tick.
const MAX_RADIUS: u8 = 9;
const BLOCK_SIZE: f32 = 192.0;

/// The blocks within a radius of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reach(BlockId, u8);

impl Reach {
    /// All that a placement could touch.
    pub fn of_place(position: Position) -> Self {
        Self(Location::Exact(position).block(), 1)
    }

    /// All that a body's next step could.
    pub fn of_step(body: BodyRef, drive_speed: f32, dt: f64) -> Self {
        let speed = body.velocity().length() + (drive_speed + MOTION_SPEED) * body.scale();
        Self(body.position().cell.block(), ((speed * dt as f32 / BLOCK_SIZE + 1.5) as u8).min(MAX_RADIUS))
    }
}

#[derive(Clone)]
pub(super) struct Loader<'a> {
    pub assets: &'a dyn Assets,
    asked: BTreeSet<BlockId>,
}

impl<'a> Loader<'a> {
    pub fn new(assets: &'a dyn Assets) -> Self {
        Self { assets, asked: BTreeSet::new() }
    }

    pub fn load(&mut self, Reach(middle, radius): Reach, world: &mut World) -> Result<(), Error> {
        for id in middle.neighbourhood(radius) {
            if self.asked.insert(id) {
                world.load_around(self.assets, id, 0).map_err(Error::Assets)?;
            }
        }
        Ok(())
    }
}
