//! One query: searching, and baking blocks and seeking jumps for as long as the search needs them.

use surefoot::{BlockId, BodyId, BodyRef, Position, World};

use crate::funnel::pull_taut;
use crate::gate::Gate;
use crate::jump::{Found, Side, Trials, find_jump};
use crate::math::Point;
use crate::mesh::{Mesh, Place, RegionId};
use crate::navigator::Navigator;
use crate::route::{Failure, Leg, LegKind, Options, Reason, Route};
use crate::search::{Hop, Passage, Query};

/// A block is baked for a way that may be shorter by more than this share.
const WORTH_BAKING: f32 = 0.2;
/// One query seeks jumps from no more points than this, which takes a second or two.
const MOST_SAMPLES: usize = 150_000;

struct Plan<'a> {
    world: &'a World,
    body: BodyRef<'a>,
    to: Position,
    options: &'a Options,
    doors: Vec<Gate>,
    barred: Vec<Gate>,
    /// The jumps found so far, as where they begin and their legs.
    jumps: Vec<(Position, Leg)>,
    budget: u32,
    samples: usize,
    nearest: Position,
}

enum Next {
    Done(Route),
    Bake(BlockId),
    Again,
}

/// `barred` are lines that the route may not cross.
pub(crate) fn plan(
    navigator: &mut Navigator,
    world: &World,
    body: BodyId,
    to: Position,
    options: &Options,
    barred: &[Gate],
) -> Result<Route, Failure> {
    navigator.follow(world);
    let Some(body) = world.body(body).ok().filter(|body| !body.cells().is_empty()) else {
        let nearest = world.body(body).map_or(Position::default(), |body| body.position());
        return Err(Failure { reason: Reason::NoStart, nearest });
    };
    let (nearest, mut barred) = (body.position(), barred.to_vec());
    let to = if to.cell.is_outdoor() { to.outdoors().unwrap_or(to) } else { to };
    if world.block(to.cell.block()).is_none() || !to.origin.is_finite() || to.origin.length() > 1e5 {
        return Err(Failure { reason: Reason::NoGoal, nearest });
    }
    let mut doors = Gate::shut_doors(world, nearest, to, navigator.mesh.shape.foot.radius);
    if !options.opens_doors {
        barred.append(&mut doors);
    }
    let mut plan = Plan {
        world,
        body,
        to,
        options,
        doors,
        barred,
        jumps: Vec::new(),
        budget: options.budget,
        samples: MOST_SAMPLES,
        nearest,
    };
    plan.run(navigator).map_err(|reason| Failure { reason, nearest: plan.nearest })
}

impl Plan<'_> {
    fn run(&mut self, navigator: &mut Navigator) -> Result<Route, Reason> {
        let ends = [self.nearest, self.to].map(|end| end.cell.block());
        let is_sealed = |block: &BlockId| self.world.block(*block).is_some_and(|block| block.is_dungeon());
        let is_loaded = |end: &Position| self.world.block(end.cell.block()).is_some();
        let mut portals: Vec<_> = navigator.portals.iter().copied().zip(0..).collect();
        portals.retain(|((entry, exit), _)| is_loaded(entry) && is_loaded(exit));
        if ends[0] != ends[1] && ends.iter().any(is_sealed) && portals.is_empty() {
            return Err(Reason::NoRoute);
        }
        let mut blocks = ends.to_vec();
        blocks.extend(portals.iter().flat_map(|((entry, exit), _)| [entry.cell.block(), exit.cell.block()]));
        let portals: Vec<_> = portals
            .into_iter()
            .map(|((entry, to), number)| (entry, Leg { kind: LegKind::Portal(number), to }))
            .collect();
        loop {
            // One bake can outdate another.
            while let Some(&block) = blocks.iter().find(|&&block| navigator.mesh.find(block).is_none()) {
                navigator.bake(self.world, block, &mut self.budget)?;
            }
            match self.search(navigator, &portals)? {
                Next::Done(route) => return Ok(route),
                Next::Bake(block) => blocks.push(block),
                Next::Again => {}
            }
        }
    }

    fn search(&mut self, navigator: &mut Navigator, portals: &[(Position, Leg)]) -> Result<Next, Reason> {
        let Navigator { mesh, search, memo, .. } = navigator;
        let start = mesh.step_on(self.body.position()).ok_or(Reason::NoStart)?;
        let goal = mesh.step_off(self.to, self.options.within);
        let hops = portals.iter().chain(&self.jumps).filter_map(|&(from, Leg { kind, to })| {
            let ((near, at), far) = (mesh.step_off(from, 1.0)?, mesh.step_on(to)?);
            Some(Hop { kind, from: Place { at, ..near }, to: far })
        });
        let hops: Vec<_> = hops.collect();
        let aim = goal.map_or((None, self.to), |(place, _)| (Some(place.id), place.at));
        let query = Query { world: self.world, mesh, start, goal: aim, hops: &hops, barred: &self.barred };
        let cost = search.run(&query);
        if let Some((cost, (last, end))) = cost.zip(goal) {
            return Ok(match search.frontier.filter(|&(_, promise)| promise < cost * (1.0 - WORTH_BAKING)) {
                Some((block, _)) => Next::Bake(block),
                None => Next::Done(self.route(start.at, search.way_to(&query, last.id), [last.at, end])),
            });
        }
        self.nearest = search.nearest(&query);
        let (last, _) = goal.ok_or(Reason::NoGoal)?;
        let is_reached = |id| search.cost_to(mesh, id).is_some();
        if is_reached(last.id) {
            return Err(Reason::NoRoute);
        }

        // If either side is shut in, no other block can help, and a jump must leave or enter that side.
        let (leading, leads) = leading_to(mesh, &hops, last.id, is_reached);
        let is_goal_shut = leading.iter().all(|&id| mesh.frontier(self.world, id).next().is_none());
        if let Some((block, _)) = search.frontier.filter(|_| !is_goal_shut) {
            return Ok(Next::Bake(block));
        }
        let skills = self.body.skills().filter(|_| self.options.jumps).ok_or(Reason::NoRoute)?;
        let is_leading = |id| leads[mesh.number(id)];
        let (reached_area, leading_area) = (area(mesh, &search.reached), area(mesh, &leading));
        let side = if is_goal_shut && (search.frontier.is_some() || leading_area < reached_area) {
            Side { is_start: false, regions: &leading, is_own: &is_leading, is_other: &is_reached }
        } else {
            Side { is_start: true, regions: &search.reached, is_own: &is_reached, is_other: &is_leading }
        };
        let samples = side.regions.iter().map(|&id| mesh.tile(id).samples(id.region).count()).sum();
        self.samples = self.samples.checked_sub(samples).ok_or(Reason::TooLarge)?;
        let mut trials = Trials::new(self.world, self.body, memo, &mut self.budget);
        match find_jump(&query, &side, &mut trials, skills, self.options.deepest_drop) {
            Found::Jump(Hop { kind, from, to }) if !self.jumps.contains(&(from.at, Leg { kind, to: to.at })) => {
                self.jumps.push((from.at, Leg { kind, to: to.at }));
                Ok(Next::Again)
            }
            Found::Unbaked(block) => Ok(Next::Bake(block)),
            Found::BudgetSpent => Err(Reason::BudgetSpent),
            Found::Jump(_) | Found::Nothing => Err(Reason::NoRoute),
        }
    }

    fn route(&self, first: Position, way: Vec<Passage>, ends: [Position; 2]) -> Route {
        let mut route = Route { start: self.body.position(), legs: Vec::new(), seconds: None };
        let (mut from, mut pairs) = (first, Vec::with_capacity(2 * way.len() + 1));
        self.add_walk(&mut route, first);
        let pull = |route: &mut Route, pairs: &mut Vec<_>, from, to: Position| {
            pairs.push([Point::from(to); 2]);
            pull_taut(from, pairs).into_iter().for_each(|corner| self.add_walk(route, corner.into()));
            pairs.clear();
        };
        for passage in way {
            match passage {
                Passage::Link(link) => pairs.extend([link.near, link.far]),
                Passage::Hop(take_off, leg) => {
                    pull(&mut route, &mut pairs, from, take_off);
                    // A landing is planned as the body came to rest, which may be just off the mesh.
                    let found =
                        self.jumps.iter().find(|&&(at, jump)| at.distance_to(&take_off) < 0.3 && jump.kind == leg.kind);
                    route.legs.push(found.map_or(leg, |&(_, jump)| jump));
                    self.add_walk(&mut route, leg.to);
                    from = leg.to;
                }
            }
        }
        pull(&mut route, &mut pairs, from, ends[0]);
        self.add_walk(&mut route, ends[1]);
        route
    }

    fn add_walk(&self, route: &mut Route, to: Position) {
        let from = route.legs.last().map_or(route.start, |leg| leg.to);
        if from.offset_to(&to).level().length() > 0.01 {
            let door = self.doors.iter().find(|door| door.is_between(from, to));
            route.legs.push(Leg { kind: door.and_then(|gate| gate.door).map_or(LegKind::Walk, LegKind::Door), to });
        }
    }
}

/// The regions from which one can be reached, as a list and as a flag for every region.
///
/// A link from a region that the start has reached must be barred, or the search would have taken it.
fn leading_to(
    mesh: &Mesh,
    hops: &[Hop],
    last: RegionId,
    is_reached: impl Fn(RegionId) -> bool,
) -> (Vec<RegionId>, Vec<bool>) {
    let (mut list, mut flags, mut next) = (vec![last], vec![false; mesh.len()], 0);
    flags[mesh.number(last)] = true;
    while let Some(&id) = list.get(next) {
        let sources = mesh.sources(id).chain(hops.iter().filter(|hop| hop.to.id == id).map(|hop| hop.from.id));
        list.extend(
            sources.filter(|&source| !is_reached(source) && !std::mem::replace(&mut flags[mesh.number(source)], true)),
        );
        next += 1;
    }
    (list, flags)
}

fn area(mesh: &Mesh, regions: &[RegionId]) -> f32 {
    let sizes = regions.iter().map(|&id| mesh.tile(id).regions[id.region as usize].size);
    sizes.map(|[x, y]| (x + 0.5) * (y + 0.5)).sum()
}
