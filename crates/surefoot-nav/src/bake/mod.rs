//! Baking: finding all of a landblock's floor on a lattice, by the real sweep, and merging it into rectangles.

mod flood;
mod lattice;
mod merge;
mod seeds;

use std::collections::VecDeque;
use std::sync::Arc;

use surefoot::geometry::Block;
use surefoot::{BlockId, Position, SweepShape, Vec3, World};

use crate::tile::Tile;
use crate::walker::scenery;
use flood::Task;
use lattice::Lattice;
use seeds::Seeds;
pub(crate) use seeds::reaches_into;

/// A square kilometre of floor, not counting open terrain. A bake stops there.
const MOST_NODES: usize = 4_150_000;

/// A landblock that is being baked. It owns all that it needs, so it can be sent to another thread.
///
/// [`Navigator::baker`](crate::Navigator::baker) makes one, and [`insert`](crate::Navigator::insert) takes it back.
#[derive(Clone)]
pub struct Baker {
    pub(crate) shape: SweepShape,
    pub(crate) block: Arc<Block>,
    /// The places to avoid that reach into the block, with their radii.
    pub(crate) avoided: Vec<(Position, f32)>,
    pub(crate) forgotten: Option<u32>,
    stage: Stage,
}

#[derive(Clone)]
enum Stage {
    Waiting(Box<World>),
    Flooding(Box<Bake>),
    Done(Arc<Tile>),
    TooLarge,
}

#[derive(Clone)]
struct Bake {
    world: World,
    shape: SweepShape,
    block: Arc<Block>,
    avoided: Vec<(Vec3, f32)>,
    seeds: Seeds,
    lattice: Lattice,
    /// Points of the lattice come first, so that no other takes a column that one of them could have.
    regular: VecDeque<u32>,
    irregular: VecDeque<Task>,
    sweeps: u32,
}

impl Baker {
    pub(crate) fn new(world: &World, block: Arc<Block>, shape: SweepShape, avoided: Vec<(Position, f32)>) -> Self {
        Self::among(scenery(world), block, shape, avoided)
    }

    /// One to which every body of the world is solid.
    pub(crate) fn among(world: World, block: Arc<Block>, shape: SweepShape, avoided: Vec<(Position, f32)>) -> Self {
        Self { shape, block, avoided, forgotten: None, stage: Stage::Waiting(Box::new(world)) }
    }

    /// Works for about so many sweeps, each of a microsecond or two, and returns whether it is finished.
    pub fn work(&mut self, mut sweeps: u32) -> bool {
        self.spend(&mut sweeps)
    }

    pub(crate) fn spend(&mut self, budget: &mut u32) -> bool {
        if let Stage::Waiting(world) = &mut self.stage {
            let bake = Bake::new(std::mem::take(world), self.block.clone(), self.shape, &self.avoided);
            self.stage = Stage::Flooding(Box::new(bake));
        }
        while let Stage::Flooding(bake) = &mut self.stage {
            *budget = budget.saturating_sub(std::mem::take(&mut bake.sweeps));
            if *budget == 0 {
                return false;
            }
            if bake.lattice.nodes.len() > MOST_NODES {
                self.stage = Stage::TooLarge;
            } else if !bake.advance() {
                let (id, world) = (bake.block.id(), &bake.world);
                let neighbours = id.neighbourhood(1).filter(|&other| world.block(other).is_some()).collect();
                self.stage = Stage::Done(Arc::new(merge::merge(&bake.lattice, bake.block.clone(), neighbours)));
            }
        }
        true
    }

    /// The landblock.
    pub fn block(&self) -> BlockId {
        self.block.id()
    }

    pub(crate) fn tile(&self) -> Option<Arc<Tile>> {
        if let Stage::Done(tile) = &self.stage { Some(tile.clone()) } else { None }
    }
}

impl Bake {
    fn new(world: World, block: Arc<Block>, shape: SweepShape, avoided: &[(Position, f32)]) -> Self {
        let avoided: Vec<_> =
            avoided.iter().map(|&(at, radius)| (crate::math::seen_from(block.id(), at), radius)).collect();
        let seeds = Seeds::new(&world, &block, &shape, &avoided);
        let (lattice, regular, irregular) = Default::default();
        let mut bake = Self { world, shape, block, avoided, seeds, lattice, regular, irregular, sweeps: 0 };
        bake.lay_open_terrain();
        bake
    }

    /// Does one small piece, if any is left.
    fn advance(&mut self) -> bool {
        self.sweeps += 1;
        if let Some(node) = self.regular.pop_front() {
            self.spread(node);
        } else if let Some(seed) = self.seeds.next() {
            self.plant(seed);
        } else if let Some(task) = self.irregular.pop_front() {
            self.squeeze(task);
        } else {
            return false;
        }
        true
    }
}
