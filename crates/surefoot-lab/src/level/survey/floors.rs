//! The baked regions, gathered into floors: a body can walk from any part of a floor to any other.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use surefoot::{Position, SweepShape};
use surefoot_nav::survey::{Baked, Rim, Scratch};

use super::groups::most_central;
use super::limits::too_large;
use super::site::Area;
use super::workers::Workers;
use crate::Error;

/// How many points of a floor are asked what is round them.
const VOTERS: usize = 15;
/// The top of something is furniture if it has fewer square metres than this.
const LEAST_PLATFORM: f32 = 4.0;
/// A walk that is longer than the straight line by more than this many metres is a way round, and no way through.
const DETOUR: f32 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Sheltered,
    Open,
    /// A roof, or the top of a wall or a crate. Nobody need get there.
    Top,
    /// The inside of a solid.
    Buried,
}

pub(super) struct Floor {
    pub regions: Vec<usize>,
    pub samples: Vec<Position>,
    pub rims: Vec<Rim>,
    /// In square metres.
    pub size: f32,
    pub purpose: Purpose,
}

pub(super) struct Floors<'a> {
    pub area: &'a Area,
    pub baked: Baked,
    pub all: Vec<Floor>,
    /// For each region, unless it is no part of what is surveyed.
    pub floor_of: Vec<Option<usize>>,
}

/// No more than so many, evenly spread.
pub(super) fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

impl Floor {
    pub fn is_meant(&self) -> bool {
        matches!(self.purpose, Purpose::Sheltered | Purpose::Open)
    }

    fn new(area: &Area, baked: &Baked, regions: Vec<usize>) -> Self {
        let samples: Vec<_> = regions.iter().flat_map(|&region| baked.samples(region)).collect();
        let (size, faces) = (regions.iter().map(|&region| baked.area(region)).sum(), &area.faces);
        let mostly = |test: &dyn Fn(surefoot::Vec3) -> bool| {
            spread(&samples, VOTERS).map(|&at| if test(area.point(at)) { 1 } else { -1 }).sum::<i32>() > 0
        };
        let is_sheltered = mostly(&|point| faces.is_sheltered(point));
        let purpose = match () {
            () if mostly(&|point| faces.is_in_solid(point)) => Purpose::Buried,
            () if (!is_sheltered || size < LEAST_PLATFORM) && mostly(&|point| faces.is_raised(point)) => Purpose::Top,
            () if is_sheltered => Purpose::Sheltered,
            () => Purpose::Open,
        };
        Self { regions, samples, rims: Vec::new(), size, purpose }
    }
}

impl<'a> Floors<'a> {
    pub fn bake(area: &'a Area, workers: &Workers) -> Result<Self, Error> {
        let baked = Baked::new(&area.world, area.block, SweepShape::of_model(&area.human.model, 1.0));
        let (baked, mut links) = (baked.ok_or_else(too_large)?, DiGraph::<(), ()>::new());
        let is_held: Vec<_> = baked.regions().map(|region| area.holds(baked.middle(region).cell)).collect();
        baked.regions().for_each(|_| _ = links.add_node(()));
        for from in baked.regions().filter(|&region| is_held[region]) {
            links.extend_with_edges(baked.links(from).map(|(to, _)| (NodeIndex::new(from), NodeIndex::new(to))));
        }
        let mut groups: Vec<Vec<_>> =
            kosaraju_scc(&links).iter().map(|group| group.iter().map(|node| node.index()).collect()).collect();
        groups.retain(|group| is_held[group[0]]);
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort_unstable();
        let mut all = workers.map(&groups, |group| Floor::new(area, &baked, group.clone()));
        let mut floor_of = vec![None; is_held.len()];
        for (index, floor) in all.iter_mut().enumerate() {
            floor.regions.iter().for_each(|&region| floor_of[region] = Some(index));
            floor.rims = workers.map(&floor.regions, |&region| baked.rims(region)).concat();
        }
        Ok(Self { area, baked, all, floor_of })
    }

    /// The floor that a body at rest is on, or can step to.
    pub fn at(&self, at: Position) -> Option<usize> {
        self.floor_of[self.baked.region_at(at)?]
    }

    /// The regions within some level metres of a position and about as high, each with its nearest point.
    pub fn beside(&self, at: Position, reach: f32) -> impl Iterator<Item = (usize, Position)> {
        let near = self.baked.near(at, reach).filter(|&(region, _)| self.floor_of[region].is_some());
        near.filter(move |(_, point)| at.offset_to(point).z.abs() < 0.3 + 0.5 * reach)
    }

    /// Whether a walk leads from one position to another without going far out of its way.
    pub fn is_short_walk(&self, scratch: &mut Scratch, from: Position, to: Position) -> bool {
        self.baked.corners(scratch, from, to).is_some_and(|corners| {
            corners.windows(2).map(|leg| leg[0].distance_to(&leg[1])).sum::<f32>() < from.distance_to(&to) + DETOUR
        })
    }

    /// The middle of the largest floor that is meant for walking. Without terrain, indoors comes first.
    pub fn start(&self) -> Option<Position> {
        let rank = |floor: &Floor| match floor.purpose {
            // A shed is not the level, but the ground round a crypt may be much larger than the crypt.
            Purpose::Sheltered if !self.area.has_terrain() => 20.0 * floor.size,
            Purpose::Sheltered | Purpose::Open => floor.size,
            Purpose::Top => 0.01 * floor.size,
            Purpose::Buried => 0.0,
        };
        let floor = self.all.iter().rev().max_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        // In the open, not in a corner or on a rim.
        let roomy = floor.regions.iter().map(|&region| self.baked.area(region)).max_by(f32::total_cmp)? * 0.25;
        let regions = floor.regions.iter().filter(|&&region| self.baked.area(region) >= roomy);
        let middles: Vec<_> = regions.map(|&region| self.baked.middle(region)).collect();
        most_central(&middles, |at| self.area.point(at)).map(|at| self.over(at))
    }

    /// Where to put a body down so that it comes to stand at a point of a floor.
    pub fn over(&self, at: Position) -> Position {
        let mut at = self.baked.stand(self.baked.shape(), at).map_or(at, |state| state.position);
        at.origin.z += 0.02;
        at
    }
}
