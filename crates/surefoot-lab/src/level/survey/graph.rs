//! The places where the body comes to rest, and the inputs that lead from one to another.
//!
//! Each place stands for one exact state: that of the first run to reach it. So the legs that lead to a place are one
//! unbroken run, and any place's world can be made again by playing them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use surefoot::{BodyRef, CellId, Position, Presence, Vec3, World};

use super::groups::cube;
use super::limits::{MAX_PLACES, fault, too_large};
use super::moves;
use super::request::Progress;
use super::site::{Leg, Site, can_step_to};
use super::workers::Workers;
use crate::Error;
use crate::level::trial::{Ending, Trial};

/// How many places are tried at once. It is fixed, because a batch sees only the places found before it.
const BATCH: usize = 64;
/// The height of the grid's layers.
const LAYER: f32 = 0.5;
/// A body that gets no farther than this has not moved.
const BUDGE: f32 = 0.1;

/// A square and layer of the grid in a cell, and whether the body stands, and leans on a wall. Those are kept apart
/// because a body can be stuck by its state where another is free.
type Key = ([i32; 3], CellId, bool, bool);

pub(super) struct RestingPlace {
    pub position: Position,
    pub point: Vec3,
    pub is_standing: bool,
    /// Whether it is at the start, or some input from it reaches an exit or another block.
    pub is_way_out: bool,
    /// Whether any input moved the body.
    pub is_free: bool,
    is_tried_harder: bool,
    came_by: Option<(usize, Leg)>,
}

/// An input that took the body out of the world.
pub(super) struct Leak {
    pub place: usize,
    pub leg: Leg,
    /// Where it last touched anything.
    pub footing: Position,
    /// Where it last was in a cell, and no lower than that.
    pub position: Position,
}

/// A body at rest where no place was known.
struct Arrival {
    world: World,
    key: Key,
    position: Position,
    leg: Leg,
}

/// What came of the inputs from one place.
#[derive(Default)]
struct Tried {
    ends: Vec<(usize, Leg)>,
    arrivals: Vec<Arrival>,
    leaks: Vec<Leak>,
    exits: BTreeSet<usize>,
    leaves_area: bool,
    is_free: bool,
    count: u64,
}

pub(super) struct Graph<'a> {
    pub site: &'a Site<'a>,
    workers: &'a Workers,
    pub places: Vec<RestingPlace>,
    /// For each place, those that it leads to.
    pub edges: Vec<Vec<u32>>,
    /// For each place, the inputs that lead at least a layer down, and where to.
    pub descents: Vec<Vec<(usize, Leg)>>,
    pub leaks: Vec<Leak>,
    pub trials: u64,
    exits_reached: BTreeSet<usize>,
    by_key: BTreeMap<Key, Vec<usize>>,
    /// The places not yet tried. Only they keep their worlds.
    frontier: VecDeque<(usize, World)>,
    done: usize,
}

impl<'a> Graph<'a> {
    pub fn new(site: &'a Site<'a>, workers: &'a Workers) -> Self {
        let (places, edges, descents, leaks, exits_reached, by_key, frontier) = Default::default();
        let mut graph =
            Self { site, workers, places, edges, descents, leaks, trials: 0, exits_reached, by_key, frontier, done: 0 };
        if let Ok(body) = site.world.body(site.body) {
            graph.add(site.world.clone(), graph.key(body, site.is_standing), body.position(), None);
        }
        graph
    }

    fn key(&self, body: BodyRef, is_standing: bool) -> Key {
        let (position, area) = (body.position(), self.site.area);
        let point = area.point(position);
        let [x, y, _] = cube(point, area.grid);
        ([x, y, (point.z / LAYER).round() as i32], position.cell, is_standing, body.sliding_normal().is_some())
    }

    /// The known place that a body at rest is as good as at. A square may hold several, with walls between.
    fn known(&self, world: &World, key: &Key, position: Position) -> Option<usize> {
        self.by_key.get(key)?.iter().copied().find(|&index| {
            let place = &self.places[index];
            let distance = position.distance_to(&place.position);
            if place.is_standing {
                distance < 0.02 || can_step_to(world, self.site.body, place.position)
            } else {
                distance < 3.0 * BUDGE
            }
        })
    }

    fn add(&mut self, world: World, key: Key, position: Position, came_by: Option<(usize, Leg)>) -> usize {
        let (index, is_standing, point) = (self.places.len(), key.2, self.site.area.point(position));
        let is_way_out = self.places.first().is_none_or(|start| {
            let is_beside = (start.point - point).length() < 1.5 * self.site.area.grid;
            is_beside && is_standing && !key.3 && can_step_to(&world, self.site.body, start.position)
        });
        let (is_free, is_tried_harder) = (false, false);
        self.places.push(RestingPlace { position, point, is_standing, is_way_out, is_free, is_tried_harder, came_by });
        self.edges.push(Vec::new());
        self.descents.push(Vec::new());
        self.by_key.entry(key).or_default().push(index);
        self.frontier.push_back((index, world));
        index
    }

    /// Tries the usual inputs from every place that has not had them, breadth first.
    pub fn explore(&mut self, expected: usize, progress: &mut dyn FnMut(Progress)) -> Result<(), Error> {
        while !self.frontier.is_empty() {
            let batch: Vec<_> = self.frontier.drain(..BATCH.min(self.frontier.len())).collect();
            let tried = self.workers.map(&batch, |(place, world)| self.try_all(*place, world, &moves::usual(*place)));
            batch.iter().zip(tried).try_for_each(|((place, _), tried)| self.merge(*place, tried.map_err(fault)?))?;
            progress(Progress { done: self.done, expected: expected.max(self.done + self.frontier.len()) });
        }
        Ok(())
    }

    /// Tries the thorough inputs from those of the places that have not had them. Returns whether there were any.
    pub fn try_harder(&mut self, places: &BTreeSet<usize>, progress: &mut dyn FnMut(Progress)) -> Result<bool, Error> {
        let places: Vec<_> = places.iter().copied().filter(|&place| !self.places[place].is_tried_harder).collect();
        let (trials, expected) = (moves::thorough(), self.done + places.len());
        for batch in places.chunks(BATCH) {
            let tried = self.workers.map(batch, |&place| self.try_all(place, &self.world_at(place)?, &trials));
            for (&place, tried) in batch.iter().zip(tried) {
                self.places[place].is_tried_harder = true;
                self.merge(place, tried.map_err(fault)?)?;
            }
            progress(Progress { done: self.done, expected: expected + self.frontier.len() });
        }
        Ok(!places.is_empty())
    }

    fn try_all(&self, place: usize, world: &World, trials: &[Trial]) -> Result<Tried, surefoot::Error> {
        let mut tried = Tried { count: trials.len() as u64, ..Tried::default() };
        trials.iter().try_for_each(|&trial| self.try_one(place, world.clone(), trial, &mut tried)).map(|()| tried)
    }

    fn try_one(&self, place: usize, mut world: World, trial: Trial, tried: &mut Tried) -> Result<(), surefoot::Error> {
        let (area, from) = (self.site.area, self.places[place].position);
        let is_out = |at: Position| at.origin.z < area.bottom || (area.is_dungeon && at.cell.is_outdoor());
        let (mut footing, mut flight) = (from, Vec::new());
        let played = trial.play(&mut world, self.site.body, |body| {
            let at = body.position();
            tried.is_free = tried.is_free || from.distance_to(&at) > BUDGE;
            if is_out(at) || body.presence() != Presence::InWorld {
                return false;
            }
            let is_at = |offset: Vec3| offset.level().length() <= 1.0 && (-0.5..=2.0).contains(&offset.z);
            tried.exits.extend((0..area.exits.len()).filter(|&exit| is_at(at.offset_to(&area.exits[exit]))));
            if body.contact_plane().is_some() {
                footing = at;
                flight.clear();
            } else {
                flight.push(at);
            }
            area.holds(at.cell)
        })?;
        world.drain_events().for_each(drop);
        let (body, leg) = (world.body(self.site.body)?, (trial, played.ticks));
        let position = body.position();
        if played.ending == Ending::Lost || is_out(position) {
            let mut level = flight.iter().rev().filter(|at| at.origin.z >= footing.origin.z);
            let position = level.find_map(|&at| world.find_cell(at)).unwrap_or(footing);
            tried.leaks.push(Leak { place, leg, footing, position });
        } else if area.holds(position.cell) {
            let key = self.key(body, played.ending == Ending::Standing);
            match self.known(&world, &key, position) {
                Some(end) => tried.ends.push((end, leg)),
                None => tried.arrivals.push(Arrival { world, key, position, leg }),
            }
        } else {
            tried.leaves_area = true;
        }
        Ok(())
    }

    fn merge(&mut self, place: usize, mut tried: Tried) -> Result<(), Error> {
        for Arrival { world, key, position, leg } in tried.arrivals {
            let known = self.known(&world, &key, position);
            tried.ends.push((known.unwrap_or_else(|| self.add(world, key, position, Some((place, leg)))), leg));
        }
        let top = self.places[place].point.z - LAYER;
        self.descents[place].extend(tried.ends.iter().filter(|&&(end, _)| self.places[end].point.z < top));
        let edges = &mut self.edges[place];
        edges.extend(tried.ends.iter().map(|&(end, _)| end as u32));
        edges.sort_unstable();
        edges.dedup();
        self.places[place].is_way_out |= tried.leaves_area || !tried.exits.is_empty();
        self.places[place].is_free |= tried.is_free;
        self.exits_reached.append(&mut tried.exits);
        self.leaks.append(&mut tried.leaks);
        (self.trials, self.done) = (self.trials + tried.count, self.done + 1);
        if self.places.len() > MAX_PLACES { Err(too_large()) } else { Ok(()) }
    }

    /// The legs from the start to a place.
    pub fn route(&self, place: usize) -> Vec<Leg> {
        let steps = std::iter::successors(self.places[place].came_by, |&(from, _)| self.places[from].came_by);
        let mut legs: Vec<_> = steps.map(|(_, leg)| leg).collect();
        legs.reverse();
        legs
    }

    fn world_at(&self, place: usize) -> Result<World, surefoot::Error> {
        let mut world = self.site.world.clone();
        for (trial, _) in self.route(place) {
            trial.play(&mut world, self.site.body, |_| true)?;
            world.drain_events().for_each(drop);
        }
        Ok(world)
    }

    pub fn missed_exits(&self) -> Vec<Position> {
        let exits = self.site.area.exits.iter().enumerate();
        exits.filter(|(index, _)| !self.exits_reached.contains(index)).map(|(_, &exit)| exit).collect()
    }
}
