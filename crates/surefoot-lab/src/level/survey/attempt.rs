//! One trial, and what a survey notes of it.

use surefoot::{BodyId, Position, Presence, World};

use super::limits::fault;
use super::site::Area;
use crate::Error;
use crate::level::trial::{Ending, Trial};

/// A body that gets no farther than this has not moved.
const BUDGE: f32 = 0.1;

/// How a body left the world.
#[derive(Clone, Copy)]
pub(super) struct Leak {
    /// Where it last touched anything.
    pub footing: Position,
    /// Where it last had a floor somewhere under it.
    pub position: Position,
}

pub(super) struct Attempt {
    pub ending: Ending,
    pub end: Position,
    /// Where it was after each step.
    pub path: Vec<Position>,
    pub has_moved: bool,
    pub leak: Option<Leak>,
}

impl Attempt {
    /// It ends early if the body leaves what is surveyed.
    pub fn play(area: &Area, world: &mut World, body: BodyId, trial: Trial) -> Result<Self, Error> {
        let from = world.body(body).map_err(fault)?.position();
        let is_out = |at: Position| at.origin.z < area.bottom || (area.is_dungeon && at.cell.is_outdoor());
        let (mut path, mut footing, mut aloft) = (Vec::new(), from, 0);
        let played = trial.play(world, body, |body| {
            let at = body.position();
            path.push(at);
            let is_in = !is_out(at) && body.presence() == Presence::InWorld;
            if is_in && body.contact_plane().is_some() {
                (footing, aloft) = (at, path.len());
            }
            is_in && area.holds(at.cell)
        });
        let (ending, end) = (played.map_err(fault)?.ending, path.last().copied().unwrap_or(from));
        world.drain_events().for_each(drop);
        let leak = (ending == Ending::Lost || is_out(end)).then(|| {
            let flight = path[aloft..].iter().rev().skip(1);
            let mut over_floor = flight.filter(|&&at| area.faces.floor_under(area.point(at)).is_some());
            Leak { footing, position: over_floor.next().copied().unwrap_or(footing) }
        });
        let has_moved = path.iter().any(|at| from.distance_to(at) > BUDGE);
        Ok(Self { ending, end, path, has_moved, leak })
    }
}
