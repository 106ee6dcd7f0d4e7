//! Loading and dropping blocks between steps, and what that does to the bodies in them (B6.1, W11.4).

use std::sync::Arc;

use super::input::OptionalObserver;
use super::{AssetError, Assets, Input, World, check};
use crate::bodies::Body;
use crate::error::Error;
use crate::level::Block;
use crate::math::{BLOCK_SIZE, BlockId, Location, Position, Vec3};
use crate::state::Presence;

/// Whether a block holds a lost body's origin or its foot's centre. It is the foot that leaves the loaded blocks
/// (S5.2), and the origin may stay behind or be snapped back onto the border (W2.1).
fn waits_for(body: &Body, block: BlockId) -> bool {
    let at = body.state.position.normalized();
    let foot = at.frame().place(body.mover().foot.centre) - at.cell.offset_to(block.cell(1));
    let holds_foot = [foot.x, foot.y].iter().all(|along| (0.0..=BLOCK_SIZE).contains(along));
    at.cell.block() == block || (at.cell.is_outdoor() && holds_foot)
}

/// No body is registered further than this many blocks from its own.
const REACH: u8 = 5;

impl World {
    /// Loads a block, in place of any with its id. Bodies that were lost in it are placed again, with no
    /// sliding (B8.7).
    ///
    /// As in retail, that fails for a body that no longer fits, and for one whose foot is found in another cell than
    /// its origin (S11.7): one exactly on a land cell's west or south border, or leaning over any border. It stays
    /// [`Presence::Lost`] until the host places it; a [`Teleport`](crate::Command::Teleport) to its own position,
    /// which may slide, will do.
    pub fn load_block(&mut self, block: Arc<Block>) {
        self.apply_surely(&Input::LoadBlock(block));
    }

    /// Drops a block, if it is loaded. The bodies in it are lost until it returns.
    pub fn drop_block(&mut self, id: BlockId) {
        self.apply_surely(&Input::DropBlock(id));
    }

    /// Loads whichever blocks within `radius` blocks of one are not loaded yet. A radius of 1 is 3 × 3.
    pub fn load_around(
        &mut self,
        assets: &(impl Assets + ?Sized),
        middle: BlockId,
        radius: u8,
    ) -> Result<(), AssetError> {
        for id in middle.neighbourhood(radius) {
            if self.block(id).is_none()
                && let Some(block) = assets.block(id)?
            {
                self.load_block(block);
            }
        }
        Ok(())
    }

    /// Drops the loaded blocks that are not wanted.
    pub fn retain_blocks(&mut self, mut is_wanted: impl FnMut(BlockId) -> bool) {
        let unwanted: Vec<BlockId> = self.blocks().map(|block| block.id()).filter(|&id| !is_wanted(id)).collect();
        unwanted.into_iter().for_each(|id| self.drop_block(id));
    }

    /// A block, if it is loaded.
    pub fn block(&self, id: BlockId) -> Option<&Arc<Block>> {
        self.level.loaded(id).map(|loaded| &loaded.block)
    }

    /// The loaded blocks, in ascending id.
    pub fn blocks(&self) -> impl Iterator<Item = &Arc<Block>> {
        self.level.blocks()
    }

    /// The position that a location means. Map coordinates are put on the terrain, whose block must be loaded, or on
    /// the floor of the room that stands there.
    pub fn locate(&self, location: Location) -> Result<Position, Error> {
        let (Location::Exact(given) | Location::Ground(given)) = &location;
        check::position(given)?;
        match location {
            Location::Exact(position) => Ok(position.normalized()),
            Location::Ground(position) => {
                let at @ Position { cell, origin: Vec3 { x, y, .. }, .. } = position.normalized();
                let z = self.block(cell.block()).and_then(|block| block.terrain_height(x, y));
                let ground = Position { origin: Vec3::new(x, y, z.ok_or(Error::NoCell(at))?), ..at };
                Ok(self.ground_floor(ground).unwrap_or(ground))
            }
        }
    }

    /// The floor of a room that a body on the terrain would reach into. A house's floor may be raised or sunken.
    fn ground_floor(&self, ground: Position) -> Option<Position> {
        let raised = |height| Position { origin: ground.origin + Vec3::up(height), ..ground };
        let mut cells = [0.5, 1.0, 1.5, 2.0].into_iter().filter_map(|height| self.find_cell(raised(height)));
        let inside = cells.find(|at| !at.cell.is_outdoor())?;
        let level = Position { origin: Vec3 { z: ground.origin.z, ..inside.origin }, ..inside };
        let floor = self.floor_under(inside, 20.0).ok().flatten().map(|floor| floor.position);
        Some(floor.filter(|floor| floor.distance_to(&level) > 0.001).unwrap_or(level))
    }

    fn free_slots_where(&self, near: BlockId, test: impl Fn(&Body) -> bool) -> Vec<u32> {
        self.bodies
            .around(near, REACH)
            .filter(|body| body.grip.is_none() && test(body))
            .map(|body| body.id.slot)
            .collect()
    }

    pub(super) fn add_block(&mut self, block: &Arc<Block>, observer: &mut OptionalObserver) {
        let id = block.id();
        if self.block(id).is_some_and(|loaded| Arc::ptr_eq(loaded, block)) {
            return;
        }
        self.remove_block(id, observer);
        Arc::make_mut(&mut self.level).insert(block.clone());
        let reaching = self.free_slots_where(id, |body| body.cells.iter().any(|cell| cell.block() == id));
        let lost = self.free_slots_where(id, |body| body.state.presence == Presence::Lost && waits_for(body, id));
        // One that was lost with the block may have had its origin just over the border.
        let named = self.free_slots_where(id, |body| body.state.position.cell.block() == id && !body.state.has_cell());
        self.open(observer, |stepper| {
            reaching.into_iter().for_each(|slot| stepper.register_at_rest(slot));
            lost.into_iter().for_each(|slot| stepper.bring_back(slot));
            named.into_iter().for_each(|slot| stepper.rescue_lost(slot));
        });
    }

    pub(super) fn remove_block(&mut self, id: BlockId, observer: &mut OptionalObserver) {
        if self.block(id).is_none() {
            return;
        }
        Arc::make_mut(&mut self.level).remove(id);
        let inside = self.free_slots_where(id, |body| body.state.has_cell() && body.state.position.cell.block() == id);
        self.open(observer, |stepper| {
            for slot in inside {
                stepper.lose(slot, &{ stepper.bodies[slot].state.position });
            }
        });
    }
}
