//! What is known of a world for one shape of body.

use std::collections::BTreeMap;
use std::sync::Arc;

use surefoot::{BlockId, Position, StateFlags, SweepShape, World};

use crate::bake::Baker;
use crate::jump::Memo;
use crate::mesh::Mesh;
use crate::route::Reason;
use crate::search::Search;

/// Finds routes for the bodies of one shape, whatever their skills.
///
/// It bakes a landblock when a route first needs it, and forgets it at the first call after the world has dropped it.
/// A bake takes in the solid bodies that are not creatures, doors or missiles, as they then stand. A clone shares what
/// is baked.
#[derive(Clone)]
pub struct Navigator {
    pub(crate) mesh: Mesh,
    pub(crate) search: Search,
    pub(crate) memo: Memo,
    pub(crate) portals: Vec<(Position, Position)>,
    avoided: Vec<(Position, f32)>,
    /// Bakes that a budget cut short.
    begun: Vec<Baker>,
    /// How often each block has been forgotten, by which a bake from before that is known.
    forgotten: BTreeMap<BlockId, u32>,
}

/// The blocks that a place to avoid may reach into.
fn blocks_under(place: Position, radius: f32) -> impl Iterator<Item = BlockId> {
    let reach = surefoot::Vec3::new(radius + 1.0, radius + 1.0, 0.0);
    place.cell.block().neighbourhood(1).filter(move |&block| {
        let point = crate::math::seen_from(block, place);
        let (low, high) = (point - reach, point + reach);
        let overlaps = high.x > 0.0 && high.y > 0.0 && low.x < 192.0 && low.y < 192.0;
        block == place.cell.block() || (overlaps && place.cell.is_outdoor())
    })
}

impl Navigator {
    /// For a shape, from [`SweepShape::of_model`] or a body's [`World::sweep_start`].
    pub fn new(mut shape: SweepShape) -> Self {
        (shape.flags, shape.body) = (StateFlags::GRAVITY | StateFlags::EDGE_SLIDE, None);
        let (search, memo, portals, avoided, begun, forgotten) = Default::default();
        Self {
            mesh: Mesh { shape, bare: World::new(), sheets: Vec::new() },
            search,
            memo,
            portals,
            avoided,
            begun,
            forgotten,
        }
    }

    /// Begins a bake ahead of need, or `None` if the block is not loaded or is baked already.
    pub fn baker(&mut self, world: &World, block: BlockId) -> Option<Baker> {
        self.follow(world);
        let loaded = world.block(block).filter(|_| self.mesh.find(block).is_none())?;
        let mut baker = Baker::new(world, loaded.clone(), self.mesh.shape, self.avoided_in(block));
        baker.forgotten = self.forgotten.get(&block).copied();
        Some(baker)
    }

    /// Takes a bake, finished or not. One for another shape, or from before its block was forgotten, is dropped.
    pub fn insert(&mut self, baker: Baker) {
        let is_current = baker.forgotten == self.forgotten.get(&baker.block()).copied();
        if is_current && baker.shape == self.mesh.shape && baker.avoided == self.avoided_in(baker.block()) {
            self.keep(baker);
        }
    }

    fn keep(&mut self, baker: Baker) {
        self.begun.retain(|begun| begun.block() != baker.block());
        match baker.tile() {
            Some(tile) => self.mesh.insert(tile),
            None => self.begun.push(baker),
        }
    }

    /// Forgets a block, so that it is baked again: for when a solid body there has come or gone.
    pub fn forget(&mut self, block: BlockId) {
        *self.forgotten.entry(block).or_default() += 1;
        self.mesh.retain(|tile| tile.id() != block);
        self.begun.retain(|begun| begun.block() != block);
        self.memo = Memo::default();
    }

    /// Adds a way from one place to another that the host carries out, and returns its number, counting from 0.
    ///
    /// It is used while the blocks of both ends are loaded.
    pub fn add_portal(&mut self, entry: Position, exit: Position) -> u32 {
        self.portals.push((entry, exit));
        self.portals.len() as u32 - 1
    }

    /// Sets the places from which routes keep away, each with a radius of up to 100 m.
    ///
    /// A block in which they have changed is baked again.
    pub fn set_avoided(&mut self, places: &[(Position, f32)]) {
        let sound = places.iter().filter(|(place, radius)| place.origin.is_finite() && *radius > 0.0);
        let new: Vec<_> = sound.map(|&(place, radius)| (place, crate::math::least(radius, 100.0))).collect();
        let old = std::mem::replace(&mut self.avoided, new.clone());
        for &(place, radius) in old.iter().chain(&new).filter(|it| old.contains(it) != new.contains(it)) {
            blocks_under(place, radius).for_each(|block| self.forget(block));
        }
    }

    /// The memory that the baked blocks take.
    pub fn bytes(&self) -> usize {
        self.mesh.sheets.iter().map(|sheet| sheet.tile.bytes() + size_of_val(&*sheet.seams)).sum()
    }

    /// Whether a straight way passes through a place to avoid.
    pub(crate) fn avoids(&self, from: Position, to: Position) -> bool {
        let way = from.offset_to(&to);
        self.avoided.iter().any(|(place, radius)| {
            let place = from.offset_to(place);
            (place - way * (place.dot(way) / way.length_squared()).clamp(0.0, 1.0)).length() < *radius
        })
    }

    fn avoided_in(&self, block: BlockId) -> Vec<(Position, f32)> {
        let reaches = |&(place, radius): &(Position, f32)| blocks_under(place, radius).any(|under| under == block);
        self.avoided.iter().copied().filter(reaches).collect()
    }

    /// Drops what the world no longer has.
    pub(crate) fn follow(&mut self, world: &World) {
        let has_same_rules = self.mesh.bare.rules() == world.rules();
        let holds = |block: &Arc<surefoot::geometry::Block>| {
            has_same_rules && world.block(block.id()).is_some_and(|loaded| Arc::ptr_eq(loaded, block))
        };
        let count = self.mesh.sheets.len();
        self.mesh.retain(|tile| holds(&tile.block));
        self.begun.retain(|begun| holds(&begun.block));
        if self.mesh.sheets.len() < count {
            self.memo = Memo::default();
        }
        if !has_same_rules {
            self.mesh.bare.set_rules(world.rules().clone());
        }
    }

    /// Bakes a block if it is loaded and not yet baked.
    pub(crate) fn bake(&mut self, world: &World, block: BlockId, budget: &mut u32) -> Result<(), Reason> {
        if self.mesh.find(block).is_some() {
            return Ok(());
        }
        let begun = self.begun.extract_if(.., |begun| begun.block() == block).next();
        let Some(mut baker) = begun.or_else(|| self.baker(world, block)) else { return Ok(()) };
        let (is_finished, is_whole) = (baker.spend(budget), baker.tile().is_some());
        self.keep(baker);
        if is_whole { Ok(()) } else { Err(if is_finished { Reason::TooLarge } else { Reason::BudgetSpent }) }
    }
}
