//! A cheap copy of a world, in which one body can try things.

use super::{World, check};
use crate::bodies::Body;
use crate::error::Error;
use crate::math::{BodyId, Footprint};
use crate::state::StateFlags;

impl World {
    /// The same blocks, barriers and rules.
    pub(crate) fn without_bodies(&self) -> Self {
        let (level, rules) = (self.level.clone(), self.rules.clone());
        let mut world = Self { level, rules, shortcuts: self.shortcuts, ..Self::default() };
        world.bodies.barriers = self.bodies.barriers.clone();
        world
    }

    /// A copy in which one body moves, at a cost that does not grow with the world.
    ///
    /// Other bodies within about `radius` metres of it are [frozen](StateFlags::FROZEN) where they stand, and still get
    /// in its way. The rest are left out. So unlike a clone, it may continue otherwise than this world does.
    pub fn fork_for(&self, id: BodyId, radius: f32) -> Result<Self, Error> {
        check::within("a radius", radius, 0.0..=100_000.0)?;
        let at = self.body(id)?.position();
        let root = |body: &Body| body.grip.map_or(body.id, |grip| grip.holder).slot;
        let near = self.bodies.over(Footprint::around(at.origin + at.cell.block().corner(), radius));
        let mut kept: Vec<u32> = near.chain(self.bodies.get(id)).map(root).collect();
        for place in 0..kept.len() {
            kept.extend(self.bodies[kept[place]].children.iter().map(|child| child.slot));
        }
        kept.sort_unstable();
        kept.dedup();

        let mut bodies = self.bodies.only(&kept);
        for &slot in kept.iter().filter(|&&slot| slot != id.slot) {
            bodies[slot].state.flags |= StateFlags::FROZEN;
            bodies.schedule(slot);
        }
        let (level, rules, clock) = (self.level.clone(), self.rules.clone(), self.clock.clone());
        let local_player = self.local_player.filter(|&player| player == id);
        Ok(Self { level, bodies, rules, clock, local_player, shortcuts: self.shortcuts, ..Self::default() })
    }
}
