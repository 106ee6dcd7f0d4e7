//! Ticks in a row that are alike.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use surefoot::observe::Obstacle;
use surefoot::{BodyRef, CellId, Position, Vec3};

use super::closing::TickEnding;
use super::story::{Cause, Culprit, Outcome};
use crate::support::prose::{place, signed};

/// An episode of no more ticks than this is brief.
const BRIEF: u32 = 8;
/// So many brief episodes in a row are told as one.
const JOSTLE: usize = 4;

/// Ticks in a row that ended in one way, for one reason. The cause and the culprit are those of the first.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Episode {
    pub first_tick: u32,
    pub last_tick: u32,
    outcome: Outcome,
    cause: Option<Cause>,
    culprit: Option<Culprit>,
    pub description: String,
    /// Along the body's path.
    distance: f32,
    pub height_gained: f32,
    /// Where it ends.
    cell: CellId,
    position: Vec3,
    /// As it ends, for a body that has had a correction.
    #[serde(flatten)]
    pub queue: Option<Queue>,
    #[serde(skip)]
    footing: &'static str,
    #[serde(skip)]
    why: String,
    #[serde(skip)]
    stuck: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Queue {
    pub waypoints: u32,
    pub failures: u32,
}

impl Episode {
    pub fn new(tick: u32, ending: TickEnding, body: BodyRef, moved: Vec3, queue: Option<Queue>) -> Self {
        let (TickEnding { outcome, what, why, stuck, cause, culprit }, at) = (ending, body.position());
        // On an invented floor it gets nowhere, whatever it tries and whatever that meets.
        let hangs = cause == Some(Cause::InventedFloor);
        let (outcome, why, culprit) = match outcome {
            Outcome::NotStepped | Outcome::Still | Outcome::Stopped if hangs => (Outcome::Stopped, String::new(), None),
            _ => (outcome, why, culprit),
        };
        let footing = match body.contact_plane() {
            None => "in the air",
            Some(_) if hangs => "in the air",
            Some(_) if body.is_on_walkable() => "on walkable ground",
            Some(_) => "with no footing",
        };
        Self {
            first_tick: tick,
            last_tick: tick,
            outcome,
            cause,
            culprit,
            description: what,
            distance: moved.length(),
            height_gained: moved.z,
            cell: at.cell,
            position: at.origin,
            queue,
            footing,
            why,
            stuck,
        }
    }

    fn obstacle(&self) -> Option<Obstacle> {
        self.culprit.as_ref().map(|culprit| culprit.obstacle)
    }

    /// To hit a thing and to press on it are one, for a body that slides along it does each by turns.
    fn reason(&self) -> Option<Cause> {
        self.cause.filter(|&cause| cause != Cause::SlidingNormal || self.culprit.is_none())
    }

    fn is_brief(&self) -> bool {
        self.last_tick - self.first_tick < BRIEF
    }

    /// Whether the next follows on, with nothing changed but what the body met.
    fn adjoins(&self, next: &Self) -> bool {
        let is_event = |episode: &Self| matches!(episode.outcome, Outcome::Placed | Outcome::Snapped);
        let state = |episode: &Self| (episode.reason(), episode.queue.map_or(0, |queue| queue.failures));
        self.last_tick + 1 == next.first_tick && !is_event(self) && !is_event(next) && state(self) == state(next)
    }

    fn is_like(&self, next: &Self) -> bool {
        (self.outcome, self.obstacle(), self.footing) == (next.outcome, next.obstacle(), next.footing)
    }

    fn take_in(&mut self, next: &Self) {
        (self.last_tick, self.cell, self.position, self.queue) = (next.last_tick, next.cell, next.position, next.queue);
        self.distance += next.distance;
        self.height_gained += next.height_gained;
    }

    /// Adds it to the episodes so far, as part of the last if it is like that.
    pub fn append_to(self, episodes: &mut Vec<Self>) {
        // An animation with fewer frames than there are ticks moves a body only in some of them (M8).
        if let [.., before, pause] = &mut episodes[..]
            && (pause.outcome == Outcome::Still && pause.is_brief())
            && (before.is_like(&self) && before.adjoins(pause) && pause.adjoins(&self))
        {
            before.take_in(pause);
            episodes.pop();
        }
        match episodes.last_mut().filter(|last| last.adjoins(&self) && last.is_like(&self)) {
            Some(last) => last.take_in(&self),
            None => episodes.push(self),
        }
    }

    /// Folds each run of brief episodes, in which a body is knocked about, into one that names all that it met.
    pub fn fold_jostles(episodes: &[Self]) -> Vec<Self> {
        let runs = episodes.chunk_by(|a, b| a.is_brief() && b.is_brief() && a.adjoins(b));
        runs.flat_map(|run| Self::of_jostle(run).map_or_else(|| run.to_vec(), |jostle| vec![jostle])).collect()
    }

    fn of_jostle(run: &[Self]) -> Option<Self> {
        let culprits = || run.iter().filter_map(|episode| episode.culprit.as_ref());
        let culprit = Some(culprits().next().filter(|_| run.len() >= JOSTLE)?.clone());
        let names = Vec::from_iter(culprits().map(|culprit| culprit.name.as_str()).collect::<BTreeSet<_>>());
        let mut jostle = Self { culprit, why: format!(" It kept meeting: {}.", names.join("; ")), ..run[0].clone() };
        run[1..].iter().for_each(|next| jostle.take_in(next));
        jostle.outcome = if jostle.distance > 0.0 { Outcome::Deflected } else { Outcome::Stopped };
        if run.iter().any(|episode| episode.footing != jostle.footing) {
            jostle.footing = "on and off its footing";
        }
        Some(jostle)
    }

    /// Words it with its totals. `told` has the first tick of each reason given so far, so that none is given twice.
    pub fn describe(&mut self, told: &mut BTreeMap<String, u32>) {
        let Self { distance, footing, .. } = *self;
        let (at, height) = (place(&Position::new(self.cell, self.position)), signed(self.height_gained));
        let what = match self.outcome {
            Outcome::Moved => format!("moved {distance:.3} m {footing}, height {height} m, to {at}."),
            Outcome::Deflected => {
                format!("turned or cut short; it moved {distance:.3} m {footing}, height {height} m, to {at}.")
            }
            Outcome::Landed => format!("landed, height {height} m, at {at}."),
            Outcome::Stopped => format!("stopped {footing}, at {at}."),
            Outcome::Still => format!("stayed {footing}, at {at}."),
            _ => std::mem::take(&mut self.description),
        };
        self.description = what;
        for (reason, again) in [(&self.why, "Why: as at tick"), (&self.stuck, "It is still as at tick")] {
            match *told.entry(reason.clone()).or_insert(self.first_tick) {
                first if first == self.first_tick || reason.is_empty() => self.description += reason,
                first => self.description += &format!(" {again} {first}."),
            }
        }
    }
}
