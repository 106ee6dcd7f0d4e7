//! A finding's scenario: the body is really taken there, by the baked walks and the trials that were noted.

use surefoot::{Assets, Position, World};
use surefoot_nav::survey::Scratch;

use super::attempt::Attempt;
use super::finding::{Finding, Kind};
use super::reach::{Move, Reach, Way};
use super::request::Survey;
use super::site::{Leg, Site};
use crate::Error;
use crate::level::trial::Trial;

/// The speeds of a walk, and of a run at a rate of 1 (M5.4).
const SPEEDS: [f32; 2] = [3.12, 4.0];
/// How near a corner the body comes, in metres, and in how many trials at most.
const NEAR: (f32, usize) = (0.06, 10);

pub(super) struct Replayer<'a> {
    pub survey: &'a Survey,
    pub assets: &'a dyn Assets,
    pub reach: &'a Reach<'a>,
    pub scratch: Scratch,
}

/// One unbroken run.
pub(super) struct Replay<'a> {
    site: Site<'a>,
    world: World,
    legs: Vec<Leg>,
    pub path: Vec<Position>,
    /// Of the last trial.
    pub last: Option<Attempt>,
}

impl Replay<'_> {
    pub fn at(&self) -> Position {
        self.path.last().copied().unwrap_or(self.site.at)
    }

    pub fn play(&mut self, trial: Trial) -> Result<(), Error> {
        if self.last.as_ref().is_none_or(|last| last.leak.is_none()) {
            let attempt = Attempt::play(self.site.area, &mut self.world, self.site.body, trial)?;
            self.legs.push((trial, attempt.path.len() as u32));
            self.path.extend(&attempt.path);
            self.last = Some(attempt);
        }
        Ok(())
    }

    /// Where a trial would end.
    pub fn end_of(&self, trial: Trial) -> Result<Position, Error> {
        Attempt::play(self.site.area, &mut self.world.clone(), self.site.body, trial).map(|attempt| attempt.end)
    }

    /// Heads straight for a position, for as long as that gains.
    pub fn approach(&mut self, to: Position) -> Result<(), Error> {
        let (run, mut before) = (SPEEDS[1] * self.site.area.skills.run_rate(), f32::MAX);
        for _ in 0..NEAR.1 {
            let way = self.at().offset_to(&to).level();
            let (heading, left) = (way.heading(), way.length());
            if left < NEAR.0 || std::mem::replace(&mut before, left) - left < 0.01 {
                break;
            }
            // It runs on a little after the key is let go.
            let running = 0.9 * left / run - 0.3;
            let walking = (0.8 * left / SPEEDS[0]).clamp(Trial::STEP as f32, 2.0);
            self.play(if running > 0.1 { Trial::run(heading, running) } else { Trial::walk(heading, walking) })?;
        }
        Ok(())
    }

    /// A finding at the run's end.
    pub fn finding(&self, kind: Kind, hits: usize) -> Finding {
        /// The last three seconds show how the body came to it.
        const TRAIL: usize = 90;
        let trail = self.path[self.path.len().saturating_sub(TRAIL)..].iter().map(|&at| self.site.area.point(at));
        let scenario = Some(self.site.scenario(self.legs.iter().copied()));
        Finding { scenario, trail: trail.collect(), ..Finding::new(kind, self.at(), hits) }
    }
}

impl<'a> Replayer<'a> {
    /// The moves that lead to a place, and where they start.
    fn moves_to(&self, mut place: usize) -> Option<(Position, Vec<Move>)> {
        let mut moves = Vec::new();
        loop {
            match self.reach.places[place].came_by? {
                Way::Start(start) => return Some((start, moves.into_iter().rev().collect())),
                Way::Move(by) => {
                    moves.push(by);
                    place = by.place;
                }
            }
        }
    }

    pub fn walk(&mut self, replay: &mut Replay, to: Position) -> Result<(), Error> {
        let corners = self.reach.floors.baked.corners(&mut self.scratch, replay.at(), to).unwrap_or_default();
        // The first two are where it stands, and the nearest point of a region.
        let is_on_floor = corners.get(1).is_some_and(|&at| at.distance_to(&replay.at()) < 0.3);
        corners.into_iter().skip(1 + usize::from(is_on_floor)).try_for_each(|corner| replay.approach(corner))
    }

    /// A run to a position of a place, if it is a floor, that `finish` carries on and makes a finding of.
    ///
    /// A walk ends a few centimetres from where a trial began, which can change its outcome. If `finish` is not
    /// content, the run is made again from the last point of a floor, which gives the trials their exact states.
    pub fn prove(
        &mut self,
        (place, at): (usize, Position),
        mut finish: impl FnMut(&mut Self, &mut Replay<'a>) -> Result<Option<Finding>, Error>,
    ) -> Result<Option<Finding>, Error> {
        let (floors, Some((start, moves))) = (self.reach.floors, self.moves_to(place)) else {
            return Ok(None);
        };
        let stops = moves.iter().map(|by| (by.place, by.from, Some(by.trial))).chain([(place, at, None)]);
        let stops: Vec<_> = stops.collect();
        let last = stops.iter().rposition(|&(place, ..)| place < floors.all.len());
        for (start, first) in [(start, None)].into_iter().chain(last.map(|it| (floors.over(stops[it].1), Some(it)))) {
            let Ok(site) = Site::new(self.survey, self.assets, floors.area, start) else {
                continue;
            };
            let (world, path) = (site.world.clone(), vec![site.at]);
            let mut replay = Replay { site, world, legs: Vec::new(), path, last: None };
            for &(place, from, trial) in &stops[first.unwrap_or(0)..] {
                if place < floors.all.len() && first.is_none() {
                    self.walk(&mut replay, from)?;
                }
                trial.map(|trial| replay.play(trial)).transpose()?;
            }
            let is_there = replay.at().distance_to(&at) < 1.0 + floors.area.grid;
            if let Some(finding) = if is_there { finish(self, &mut replay)? } else { None } {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }
}
