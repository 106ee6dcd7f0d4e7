//! One baked landblock, opened up for the survey of `surefoot-lab`. None of this is promised.

use surefoot::{BlockId, Position, Skills, SweepShape, SweepState, Vec3, World};

use crate::bake::Baker;
use crate::funnel::pull_taut;
use crate::jump::{Side, candidates, is_in_sight};
use crate::math::{Point, SPACING, WAYS, column_of, columns, middle_of, seen_from, shifted};
use crate::mesh::{Mesh, Place, RegionId};
use crate::navigator::Navigator;
use crate::route::Jump;
use crate::search::{Passage, Query, Search};
use crate::tile::Tile;
use crate::walker::Walker;

/// The regions of a block, numbered from 0. Every body in the world is an obstacle, doors too.
pub struct Baked {
    mesh: Mesh,
    /// It has the rules and no blocks, so that a search asks for no other bake.
    empty: World,
}

/// What searches reuse.
#[derive(Default)]
pub struct Scratch(Search);

/// A point of a region from which the next step cannot be made.
#[derive(Clone, Copy, Debug)]
pub struct Rim {
    pub region: usize,
    pub at: Position,
    /// Level, and of unit length.
    pub way: Vec3,
    /// How much higher the body is where that step ends.
    pub rise: f32,
}

fn id(region: usize) -> RegionId {
    RegionId { sheet: 0, region: region as u32 }
}

impl Baked {
    /// `None` if the block is not loaded, or has too much floor.
    pub fn new(world: &World, block: BlockId, shape: SweepShape) -> Option<Self> {
        let (mut mesh, mut empty) = (Navigator::new(shape).mesh, World::new());
        let mut baker = Baker::among(world.clone(), world.block(block)?.clone(), mesh.shape, Vec::new());
        while !baker.work(u32::MAX) {}
        mesh.insert(baker.tile()?);
        mesh.bare = world.clone();
        empty.set_rules(world.rules().clone());
        Some(Self { mesh, empty })
    }

    fn tile(&self) -> &Tile {
        self.mesh.tile(id(0))
    }

    pub fn shape(&self) -> SweepShape {
        self.mesh.shape
    }

    pub fn regions(&self) -> std::ops::Range<usize> {
        0..self.mesh.len()
    }

    /// In square metres.
    pub fn area(&self, region: usize) -> f32 {
        self.tile().regions[region].size.iter().map(|side| side + SPACING).product()
    }

    pub fn middle(&self, region: usize) -> Position {
        let (corner, [x, y]) = (self.tile().regions[region].corner, self.tile().regions[region].size);
        self.tile().nearest(region as u32, corner.origin + Vec3::new(x, y, 0.0) * 0.5).into()
    }

    /// About one point to the square metre. Of wide terrain, only those near the region's edge.
    pub fn samples(&self, region: usize) -> impl Iterator<Item = Position> {
        self.tile().samples(region as u32).map(Position::from)
    }

    /// Every step into another region: that region, and the step's two ends.
    pub fn links(&self, region: usize) -> impl Iterator<Item = (usize, [Position; 2])> {
        let links = self.tile().links_from(region as u32).iter();
        links.flat_map(|link| {
            let gaps = ((link.near[1].origin - link.near[0].origin).level().length() / SPACING).round();
            (0..=gaps as u32).map(move |step| {
                let share = if step == 0 { 0.0 } else { step as f32 / gaps };
                let along = |[left, right]: [Point; 2]| shifted(left.into(), (right.origin - left.origin) * share);
                (link.to as usize, [link.near, link.far].map(along))
            })
        })
    }

    /// Whether it borders on another loaded block.
    pub fn is_border(&self, region: usize) -> bool {
        self.mesh.frontier(&self.mesh.bare, id(region)).next().is_some()
    }

    pub fn rims(&self, region: usize) -> Vec<Rim> {
        let (corner, [x, y]) = (self.tile().regions[region].corner, self.tile().regions[region].size);
        let (least, most) = (column_of(corner.origin), column_of(corner.origin + Vec3::new(x, y, 0.0)));
        let sides = [
            ([most[0], least[1]], most),
            ([least[0], most[1]], most),
            (least, [least[0], most[1]]),
            (least, [most[0], least[1]]),
        ];
        let points = WAYS.into_iter().zip(sides).flat_map(|([x, y], (first, last))| {
            let at = move |column| self.tile().nearest(region as u32, middle_of(column, 0.0)).into();
            columns(first, last).map(move |column| Rim {
                region,
                at: at(column),
                way: Vec3::new(x as f32, y as f32, 0.0),
                rise: 0.0,
            })
        });
        let stopped = |rim: Rim| {
            let state = self.stand(self.shape(), rim.at)?;
            let step = self.mesh.walker().walk(state, shifted(rim.at, rim.way * SPACING));
            let rise = step.end.position.origin.z - state.position.origin.z;
            (!step.is_whole()).then_some(Rim { at: state.position, rise, ..rim })
        };
        points.filter_map(stopped).collect()
    }

    /// The regions within some level metres of a position, at any height, each with its nearest point.
    pub fn near(&self, at: Position, reach: f32) -> impl Iterator<Item = (usize, Position)> {
        self.tile().near(at, reach).map(|(region, point)| (region as usize, point.into()))
    }

    /// The region on which a body at rest is, or to which it can step.
    pub fn region_at(&self, at: Position) -> Option<usize> {
        self.mesh.step_on(at).map(|place| place.id.region as usize)
    }

    /// Lets a shape down onto the floor at a position.
    pub fn stand(&self, shape: SweepShape, at: Position) -> Option<SweepState> {
        Walker { shape, ..self.mesh.walker() }.stand(at)
    }

    /// Where a shape is after walking straight to within some level metres of a position, if it can.
    pub fn walk(&self, shape: SweepShape, from: SweepState, to: Position, within: f32) -> Option<SweepState> {
        let walk = Walker { shape, ..self.mesh.walker() }.walk(from, to);
        (walk.rest.level().length() < within).then_some(walk.end)
    }

    fn query(&self, start: Place, goal: Place) -> Query<'_> {
        Query { world: &self.empty, mesh: &self.mesh, start, goal: (Some(goal.id), goal.at), hops: &[], barred: &[] }
    }

    /// The corners of a walk, with both its ends.
    pub fn corners(&self, Scratch(search): &mut Scratch, from: Position, to: Position) -> Option<Vec<Position>> {
        let (start, goal) = (self.mesh.step_on(from)?, self.mesh.step_on(to)?);
        let query = self.query(start, goal);
        search.run(&query)?;
        let links = search.way_to(&query, goal.id).into_iter().filter_map(|passage| match passage {
            Passage::Link(link) => Some([link.near, link.far]),
            Passage::Hop(..) => None,
        });
        let pairs: Vec<_> = links.flatten().chain([[Point::from(goal.at); 2]]).collect();
        let corners = pull_taut(start.at, &pairs).into_iter().map(Position::from);
        Some([from, start.at].into_iter().chain(corners).chain([to]).collect())
    }

    /// The likeliest jumps, with their take-offs, out of some regions or else into them. `is_other` tells the regions
    /// that the other end may be in, and `is_wanted` has the last word on a take-off and an aim.
    pub fn jumps(
        &self,
        (regions, is_out): (&[usize], bool),
        is_other: impl Fn(usize) -> bool,
        is_wanted: impl Fn([Vec3; 2]) -> bool,
        skills: Skills,
        most: usize,
    ) -> Vec<(usize, Position, Jump)> {
        /// How far down a jump is aimed, in metres.
        const DEEPEST: f32 = 30.0;
        let Some(place) = regions.first().map(|&first| Place { id: id(first), at: self.middle(first) }) else {
            return Vec::new();
        };
        let (query, regions): (_, Vec<_>) = (self.query(place, place), regions.iter().copied().map(id).collect());
        let is_other = |id: RegionId| is_other(id.region as usize);
        let side = Side { is_start: is_out, regions: &regions, is_own: &|id| !is_other(id), is_other: &is_other };
        let all = candidates(&query, &side, skills, DEEPEST).unwrap_or_default().into_iter();
        let wanted = all.filter(|it| is_wanted([it.from.at, it.aim].map(|at| seen_from(query.space(), at))));
        let clear = wanted.take(30 * most).filter(|it| is_in_sight(&query, it.from.at, it.aim));
        clear.take(most).map(|it| (it.from.id.region as usize, it.from.at, it.jump)).collect()
    }
}
