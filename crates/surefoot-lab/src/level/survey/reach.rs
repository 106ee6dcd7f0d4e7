//! Which floors the body can get to and back from: by the baked links, and by trials where those end.

use std::collections::{BTreeMap, BTreeSet};

use surefoot::{BodyId, Position, Vec3, World};

use super::attempt::{Attempt, Leak};
use super::floors::{Floors, spread};
use super::groups::cube;
use super::limits::{MAX_PLACES, fault, too_large};
use super::request::Progress;
use super::site::{Area, Site};
use super::stations::Station;
use super::workers::Workers;
use super::{moves, stations};
use crate::Error;
use crate::level::trial::{Ending, Trial};

/// How many stations are tried between reports of progress.
const BATCH: usize = 256;
/// The most aimed jumps out of or into one floor, and the most points of it that get the thorough inputs.
const AIMED: usize = 100;
const THOROUGH: usize = 8;

/// A floor, by its number, or after the floors a perch: a spot off every floor where the body came to rest.
#[derive(Default)]
pub(super) struct Place {
    /// How many places were reached before it.
    pub order: Option<usize>,
    pub came_by: Option<Way>,
    pub perch: Option<Perch>,
    /// Whether it has a start or an exit, or leads out of what is surveyed.
    pub is_way_out: bool,
    /// Whether any input moved the body.
    pub is_free: bool,
    pub leads_to: BTreeSet<usize>,
    is_tried_harder: bool,
    /// How many places had been reached when jumps were last aimed at it.
    aimed_at: usize,
}

pub(super) struct Perch {
    pub at: Position,
    /// The exact state, since a body can be stuck where another is free.
    world: World,
    body: BodyId,
}

/// The last thing that the body did, other than walk, to come to a place.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Start(Position),
    Move(Move),
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub place: usize,
    pub from: Position,
    pub trial: Trial,
}

/// A move that ended at rest.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub by: Move,
    pub place: usize,
    pub end: Position,
}

enum End {
    Floor(usize),
    Perch(Box<World>, BodyId),
    Leak(Leak),
    Outside,
}

struct Tried {
    by: Move,
    at: Position,
    end: End,
    has_moved: bool,
    exits: Vec<usize>,
}

pub(super) struct Reach<'a> {
    pub floors: &'a Floors<'a>,
    workers: &'a Workers,
    pub places: Vec<Place>,
    /// In the order in which they were reached.
    pub reached: Vec<usize>,
    pub hops: Vec<Hop>,
    pub leaks: Vec<(Move, Leak)>,
    pub exits_reached: BTreeSet<usize>,
    pub stations: usize,
    pub trials: u64,
    /// By square of the grid, and whether the body stands, and leans on a wall.
    perches: BTreeMap<([i32; 3], bool, bool), usize>,
    explored: usize,
}

fn is_at_exit(offset: Vec3) -> bool {
    offset.level().length() <= 1.0 && (-0.5..=2.0).contains(&offset.z)
}

/// Whether a body that stands cannot run off, since what it leans on bends every step to nothing (S4.2).
fn is_held(area: &Area, world: &World, body: BodyId) -> Result<bool, Error> {
    let Some(wall) = world.body(body).map_err(fault)?.sliding_normal() else { return Ok(false) };
    Ok(!Attempt::play(area, &mut world.clone(), body, Trial::run(wall.heading(), 0.2))?.has_moved)
}

impl<'a> Reach<'a> {
    pub fn new(floors: &'a Floors, workers: &'a Workers, site: &Site) -> Result<Self, Error> {
        let places = floors.all.iter().map(|_| Place { is_free: true, ..Place::default() }).collect();
        let (reached, hops, leaks, exits_reached, perches, stations, trials, explored) = Default::default();
        let mut reach =
            Self { floors, workers, places, reached, hops, leaks, exits_reached, stations, trials, perches, explored };
        let place = match floors.at(site.at).filter(|_| site.is_standing) {
            Some(floor) => floor,
            None => reach.perch(site.world.clone(), site.body, site.at)?,
        };
        reach.start(place, site.start);
        Ok(reach)
    }

    /// Returns the square metres of floor that walking opens from there.
    pub fn start(&mut self, place: usize, at: Position) -> f32 {
        let (floors, before) = (self.floors, self.reached.len());
        self.enter(place, Way::Start(at));
        // A start in a doorway's mouth can be a floor of one point, which the room's own points have no step to.
        let level = floors.beside(at, 1.0).filter(|(_, point)| at.offset_to(point).z.abs() < 0.3);
        for place in level.filter_map(|(region, _)| floors.floor_of[region]).chain([place]) {
            self.places[place].is_way_out |= self.places[place].order >= Some(before);
        }
        self.reached[before..].iter().filter_map(|&place| floors.all.get(place)).map(|floor| floor.size).sum()
    }

    /// Marks a place as reached, and all that walking leads to from it.
    fn enter(&mut self, place: usize, way: Way) {
        let (floors, mut open) = (self.floors, vec![place]);
        while let Some(index) = open.pop() {
            let place = &mut self.places[index];
            if place.order.is_some() {
                continue;
            }
            (place.order, place.came_by) = (Some(self.reached.len()), Some(way));
            self.reached.push(index);
            for &region in floors.all.get(index).iter().flat_map(|floor| &floor.regions) {
                let beyond: Vec<_> = floors.baked.links(region).map(|(to, _)| floors.floor_of[to]).collect();
                place.is_way_out |= floors.baked.is_border(region) || beyond.contains(&None);
                place.leads_to.extend(beyond.into_iter().flatten());
            }
            open.extend(&place.leads_to);
            for (number, exit) in floors.area.exits.iter().enumerate() {
                let mut near = floors.baked.near(*exit, 1.0);
                if near.any(|(region, at)| floors.floor_of[region] == Some(index) && is_at_exit(at.offset_to(exit))) {
                    place.is_way_out = true;
                    self.exits_reached.insert(number);
                }
            }
        }
    }

    fn perch(&mut self, world: World, body: BodyId, at: Position) -> Result<usize, Error> {
        let (area, state) = (self.floors.area, world.body(body).ok());
        let (stands, leans) = state.map_or((false, false), |it| (it.is_on_walkable(), it.sliding_normal().is_some()));
        let index = *self.perches.entry((cube(area.point(at), area.grid), stands, leans)).or_insert(self.places.len());
        if index == self.places.len() {
            self.places.push(Place { perch: Some(Perch { at, world, body }), ..Place::default() });
        }
        if index < MAX_PLACES { Ok(index) } else { Err(too_large()) }
    }

    /// Goes on until no trial opens new ground and every doubt has been tried again.
    pub fn explore(&mut self, progress: &mut dyn FnMut(Progress)) -> Result<(), Error> {
        loop {
            let stations = if self.explored < self.reached.len() {
                let new = &self.reached[std::mem::replace(&mut self.explored, self.reached.len())..];
                let usual = |&place: &usize| match &self.places[place].perch {
                    Some(perch) => vec![Station { place, at: perch.at, trials: moves::off_perch() }],
                    None => stations::of_floor(self.floors, place),
                };
                self.workers.map(new, usual).into_iter().flatten().collect()
            } else {
                let doubts = self.doubts();
                if doubts.is_empty() {
                    return Ok(());
                }
                doubts
            };
            self.try_all(&stations, progress)?;
        }
    }

    /// Jumps into the floors that were not reached, or else harder tries from the places that have no way back.
    fn doubts(&mut self) -> Vec<Station> {
        let (floors, count) = (self.floors, self.reached.len());
        let missed = (0..floors.all.len()).filter(|&it| self.places[it].order.is_none() && floors.all[it].is_meant());
        let missed: Vec<_> = missed.filter(|&floor| self.places[floor].aimed_at < count).collect();
        let into = |&floor: &usize| {
            let is_new = |other: usize| self.places[other].order >= Some(self.places[floor].aimed_at);
            self.aimed((&floors.all[floor].regions, false), is_new, |_| true)
        };
        let mut stations: Vec<_> = self.workers.map(&missed, into).into_iter().flatten().collect();
        missed.iter().for_each(|&floor| self.places[floor].aimed_at = count);
        if stations.is_empty() {
            let safe = self.safe();
            let is_stuck = |it: &usize| !self.places[*it].is_free || (!safe[*it] && !self.is_on_the_way(*it));
            let stuck = self.reached.iter().copied().filter(is_stuck);
            let stuck: Vec<_> = stuck.filter(|&place| !self.places[place].is_tried_harder).collect();
            stations.extend(self.workers.map(&stuck, |&place| self.ways_out(place, &safe)).into_iter().flatten());
            stuck.iter().for_each(|&place| self.places[place].is_tried_harder = true);
        }
        stations
    }

    /// Whether it is a perch that leads to a floor, which then answers for it.
    fn is_on_the_way(&self, place: usize) -> bool {
        let Place { perch, leads_to, .. } = &self.places[place];
        perch.is_some() && leads_to.first().is_some_and(|&first| first < self.floors.all.len())
    }

    fn ways_out(&self, place: usize, safe: &[bool]) -> Vec<Station> {
        let thorough = |&at: &Position| Station { place, at, trials: moves::thorough() };
        let Some(floor) = self.floors.all.get(place) else {
            return self.places[place].perch.iter().map(|perch| thorough(&perch.at)).collect();
        };
        let mut stations = self.aimed((&floor.regions, true), |other| safe[other], |_| true);
        stations.extend(spread(&floor.samples, THOROUGH).map(thorough));
        stations
    }

    /// Jumps out of some regions, or into them, whose other ends are on certain floors.
    pub fn aimed(
        &self,
        regions: (&[usize], bool),
        is_other: impl Fn(usize) -> bool,
        is_wanted: impl Fn([Vec3; 2]) -> bool,
    ) -> Vec<Station> {
        let Floors { area, baked, floor_of, .. } = self.floors;
        let jumps = baked.jumps(regions, |it| floor_of[it].is_some_and(&is_other), is_wanted, area.skills, AIMED);
        let station = |(region, at, jump)| {
            Some(Station { place: *floor_of.get::<usize>(region)?.as_ref()?, at, trials: vec![moves::aimed(jump)] })
        };
        jumps.into_iter().filter_map(station).collect()
    }

    pub fn try_all(&mut self, stations: &[Station], progress: &mut dyn FnMut(Progress)) -> Result<(), Error> {
        let expected = self.stations + stations.len();
        for batch in stations.chunks(BATCH) {
            for tried in self.workers.map(batch, |station| self.try_from(station)) {
                tried?.into_iter().try_for_each(|tried| self.note(tried))?;
            }
            self.stations += batch.len();
            progress(Progress { done: self.stations, expected });
        }
        Ok(())
    }

    fn try_from(&self, &Station { place, at: from, ref trials }: &Station) -> Result<Vec<Tried>, Error> {
        let (floors, area, perch) = (self.floors, self.floors.area, self.places[place].perch.as_ref());
        let ready = perch.map(|it| (it.world.clone(), it.body)).or_else(|| area.stand(floors.over(from)));
        let (Some((world, body)), mut all) = (ready, Vec::new()) else {
            return Ok(Vec::new());
        };
        for &trial in trials {
            let mut world = world.clone();
            let Attempt { ending, end: at, path, has_moved, leak } = Attempt::play(area, &mut world, body, trial)?;
            let is_free = ending == Ending::Standing && leak.is_none() && !is_held(area, &world, body)?;
            let floor = is_free.then(|| floors.baked.region_at(at)).flatten();
            let end = match (leak, floor.map(|region| floors.floor_of[region])) {
                (Some(leak), _) => End::Leak(leak),
                _ if !area.holds(at.cell) => End::Outside,
                (_, Some(floor)) => floor.map_or(End::Outside, End::Floor),
                (_, None) => End::Perch(Box::new(world), body),
            };
            let is_passed = |&exit: &usize| path.iter().any(|at| is_at_exit(at.offset_to(&area.exits[exit])));
            let (exits, is_off) = ((0..area.exits.len()).filter(is_passed).collect(), matches!(end, End::Floor(_)));
            all.push(Tried { by: Move { place, from, trial }, at, end, has_moved, exits });
            // A perch on a rim has a floor on either side, and the first may be the bottom of a pit.
            let is_safe_side = |it: &Tried| matches!(it.end, End::Floor(floor) if self.is_earlier(floor, place));
            if perch.is_some() && is_off && all.last().is_some_and(is_safe_side) {
                break;
            }
        }
        Ok(all)
    }

    fn is_earlier(&self, floor: usize, perch: usize) -> bool {
        let came_from = |way| {
            if let Way::Move(by) = way { Some(by.place) } else { None }
        };
        self.places[floor].is_way_out || self.places[perch].came_by.and_then(came_from) == Some(floor)
    }

    fn note(&mut self, Tried { by, at, end, has_moved, exits }: Tried) -> Result<(), Error> {
        self.trials += 1;
        self.places[by.place].is_free |= has_moved;
        self.places[by.place].is_way_out |= !exits.is_empty() || matches!(end, End::Outside);
        self.exits_reached.extend(exits);
        let place = match end {
            End::Floor(floor) => floor,
            End::Perch(world, body) if has_moved => self.perch(*world, body, at)?,
            End::Leak(leak) => {
                self.leaks.push((by, leak));
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.places[by.place].leads_to.insert(place);
        self.hops.push(Hop { by, place, end: at });
        self.enter(place, Way::Move(by));
        Ok(())
    }

    /// For each place, whether a start or a way out can be reached from it.
    pub fn safe(&self) -> Vec<bool> {
        let (mut safe, mut sources) = (vec![false; self.places.len()], vec![Vec::new(); self.places.len()]);
        for (from, place) in self.places.iter().enumerate() {
            place.leads_to.iter().for_each(|&to| sources[to].push(from));
        }
        let mut open: Vec<_> = (0..safe.len()).filter(|&place| self.places[place].is_way_out).collect();
        while let Some(place) = open.pop() {
            safe[place] = true;
            open.append(&mut sources[place]);
        }
        safe
    }
}
