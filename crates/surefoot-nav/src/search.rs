//! A* over the regions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use surefoot::{BlockId, Position, Vec3, World};

use crate::gate::Gate;
use crate::math::{cross, least, seen_from};
use crate::mesh::{Mesh, Place, RegionId};
use crate::route::{Leg, LegKind};
use crate::tile::Link;

/// What the stop for a jump or a portal is worth, in metres of running.
const HOP_COST: f32 = 10.0;

/// A jump or a portal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    pub kind: LegKind,
    pub from: Place,
    pub to: Place,
}

/// One question. Its points are in the space of the start's block.
pub(crate) struct Query<'a> {
    pub world: &'a World,
    pub mesh: &'a Mesh,
    pub start: Place,
    /// With no region, the search finds only the nearest place.
    pub goal: (Option<RegionId>, Position),
    pub hops: &'a [Hop],
    pub barred: &'a [Gate],
}

#[derive(Clone, Copy)]
enum Via {
    Start,
    /// The link's place among those of the region before.
    Link(u32),
    Hop(u32),
}

#[derive(Clone, Copy)]
struct Visit {
    /// The search that made it. Older ones count as none, so that nothing needs clearing.
    search: u64,
    is_closed: bool,
    cost: f32,
    /// The cost with the estimate of the rest.
    promise: f32,
    entry: Vec3,
    before: RegionId,
    via: Via,
}

/// A part of the way that was found.
pub(crate) enum Passage {
    Link(Link),
    Hop(Position, Leg),
}

#[derive(Clone, Default)]
pub(crate) struct Search {
    count: u64,
    visits: Vec<Visit>,
    queue: BinaryHeap<Reverse<(u32, RegionId)>>,
    /// The regions that the last search came to.
    pub reached: Vec<RegionId>,
    /// The most promising block that it would have entered, had that been baked, and the least that way can cost.
    pub frontier: Option<(BlockId, f32)>,
}

impl Query<'_> {
    pub fn space(&self) -> BlockId {
        self.start.at.cell.block()
    }

    pub fn is_barred(&self, from: Vec3, to: Vec3) -> bool {
        self.barred.iter().any(|gate| gate.crossing(self.space(), from, to).is_some())
    }
}

/// The share of the way along a segment at which a path between two points should touch it.
fn best_share([left, right]: [Vec3; 2], from: Vec3, to: Vec3) -> f32 {
    let (along, from, to) = ((right - left).level(), from - left, to - left);
    let (from_off, to_off) = (cross(along, from).abs() + 1e-6, cross(along, to).abs() + 1e-6);
    let share = (from.dot(along) * to_off + to.dot(along) * from_off) / ((from_off + to_off) * along.length_squared());
    if share > 0.0 { least(share, 1.0) } else { 0.0 }
}

impl Search {
    pub fn cost_to(&self, mesh: &Mesh, id: RegionId) -> Option<f32> {
        Some(&self.visits[mesh.number(id)]).filter(|visit| visit.search == self.count).map(|visit| visit.cost)
    }

    /// Returns the cost of the way to the goal, if there is one.
    pub fn run(&mut self, query: &Query) -> Option<f32> {
        let (mesh, space) = (query.mesh, query.space());
        let (entry, goal) = (query.start.at.origin, seen_from(space, query.goal.1));
        // A portal may be a short cut.
        let portals: Vec<_> = query.hops.iter().filter(|hop| matches!(hop.kind, LegKind::Portal(_))).collect();
        let beyond = portals.iter().map(|hop| hop.to.at.distance_to(&query.goal.1)).fold(f32::MAX, least);
        let estimate = |from: Vec3| {
            let by_portal = portals.iter().map(|hop| (seen_from(space, hop.from.at) - from).length() + beyond);
            by_portal.fold((goal - from).length(), least)
        };
        (self.count, self.frontier) = (self.count + 1, None);
        let first = Visit {
            search: 0,
            is_closed: false,
            cost: 0.0,
            promise: 0.0,
            entry,
            before: query.start.id,
            via: Via::Start,
        };
        self.visits.resize(mesh.len(), first);
        self.queue.clear();
        self.reached.clear();
        self.offer(mesh, query.start.id, first, 0.0);
        while let Some(Reverse((_, id))) = self.queue.pop() {
            let visit = &mut self.visits[mesh.number(id)];
            if std::mem::replace(&mut visit.is_closed, true) {
                continue;
            }
            let Visit { cost, entry, .. } = *visit;
            self.reached.push(id);
            if Some(id) == query.goal.0 && !query.is_barred(entry, goal) {
                return Some(cost + (goal - entry).length());
            }
            for ((link, next), index) in mesh.links(id).zip(0..) {
                let known = &self.visits[mesh.number(next)];
                if known.search == self.count && known.is_closed {
                    continue;
                }
                let [near, far] = [link.near, link.far].map(|ends| ends.map(|end| seen_from(space, end)));
                let share = best_share(near, entry, goal);
                let [near, far] = [near, far].map(|[left, right]| left + (right - left) * share);
                if !query.is_barred(entry, near) && !query.is_barred(near, far) {
                    let cost = cost + (far - entry).length();
                    let visit = Visit { cost, entry: far, before: id, via: Via::Link(index), ..first };
                    self.offer(mesh, next, visit, estimate(far));
                }
            }
            for (hop, index) in query.hops.iter().zip(0..).filter(|(hop, _)| hop.from.id == id) {
                let (near, far) = (seen_from(space, hop.from.at), seen_from(space, hop.to.at));
                let flown = if matches!(hop.kind, LegKind::Portal(_)) { 0.0 } else { (far - near).length() };
                if !query.is_barred(entry, near) {
                    let cost = cost + (near - entry).length() + flown + HOP_COST;
                    let visit = Visit { cost, entry: far, before: id, via: Via::Hop(index), ..first };
                    self.offer(mesh, hop.to.id, visit, estimate(far));
                }
            }
            for (block, point) in mesh.frontier(query.world, id) {
                let point = seen_from(space, point);
                let promise = cost + (point - entry).length() + estimate(point);
                self.frontier = self.frontier.filter(|best| best.1 <= promise).or(Some((block, promise)));
            }
        }
        None
    }

    fn offer(&mut self, mesh: &Mesh, id: RegionId, visit: Visit, estimate: f32) {
        let known = &mut self.visits[mesh.number(id)];
        // A region is entered at one point, so two entries are compared by their whole promise.
        let promise = visit.cost + estimate;
        if known.search != self.count || (!known.is_closed && promise < known.promise) {
            *known = Visit { search: self.count, promise, ..visit };
            // The bits of a float that is not negative are in its order.
            self.queue.push(Reverse((promise.to_bits(), id)));
        }
    }

    /// The way from the start to a region that was reached.
    pub fn way_to(&self, query: &Query, mut id: RegionId) -> Vec<Passage> {
        let mut way = Vec::new();
        loop {
            let Visit { before, via, .. } = self.visits[query.mesh.number(id)];
            match via {
                Via::Start => break,
                Via::Link(index) => {
                    way.extend(query.mesh.links(before).nth(index as usize).map(|it| Passage::Link(*it.0)))
                }
                Via::Hop(index) => {
                    let Hop { kind, from, to } = query.hops[index as usize];
                    way.push(Passage::Hop(from.at, Leg { kind, to: to.at }));
                }
            }
            id = before;
        }
        way.reverse();
        way
    }

    /// The point nearest the goal of all the regions that were reached.
    pub fn nearest(&self, query: &Query) -> Position {
        let goal = query.goal.1;
        let points = self.reached.iter().map(|&id| {
            let (tile, entry) = (query.mesh.tile(id), self.visits[query.mesh.number(id)].entry);
            Some(Position::from(tile.nearest(id.region, seen_from(tile.id(), goal))))
                .filter(|&point| !query.is_barred(entry, seen_from(query.space(), point)))
        });
        let by_distance = |a: &Position, b: &Position| a.distance_to(&goal).total_cmp(&b.distance_to(&goal));
        points.flatten().min_by(by_distance).unwrap_or(query.start.at)
    }
}
