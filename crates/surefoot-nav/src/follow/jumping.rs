//! Making a jump: lining up, solving it again from where the body truly stands, charging and flying.

use surefoot::{BodyRef, Keys, Position, World};

use super::keys::{shuffle_key, turn_key};
use super::{Follower, Intent, LONGEST_WAIT, Status};
use crate::jump::{TICKS, joins, leap};
use crate::math::{greatest, least, turn};
use crate::route::{Jump, LegKind, Reason};
use crate::walker::Walker;

/// How often it shifts its feet, or charges in vain, before it gives a jump up.
const MOST_TRIES: u32 = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct Jumping {
    take_off: Position,
    jump: Jump,
    landing: Position,
    phase: Phase,
    since: f64,
    tries: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Turning,
    /// It waits to be at rest, and then sees whether the jump can be made.
    Settling,
    /// It holds a key for one tick.
    Tapping(Keys),
    Charging,
    /// `true` if it is the jump that was meant, and not a hop on the spot that ends a charge.
    Flying(bool),
}

impl Jumping {
    pub fn new(take_off: Position, jump: Jump, landing: Position, since: f64) -> Self {
        Self { take_off, jump, landing, phase: Phase::Turning, since, tries: 0 }
    }
}

impl Follower {
    /// Whether a jump from the body's true state ends well, with short ticks and with long.
    fn would_land(&self, world: &World, jumping: &Jumping, extent: f32) -> bool {
        let (jump, walker) = (Jump { extent: extent.clamp(0.001, 1.0), ..jumping.jump }, Walker::of(world, self.body));
        let ticks = [TICKS[0], greatest(TICKS[1], self.senses.usual), self.senses.longest];
        ticks.into_iter().take(if self.senses.longest > TICKS[1] { 3 } else { 2 }).all(|tick| {
            let end = leap(world, self.body, jump, tick);
            end.zip(walker).is_some_and(|(end, (walker, _))| joins(walker, end, jumping.landing))
        })
    }

    /// The extent nearest the planned one that may be overshot by a tick.
    fn solve(&self, world: &World, jumping: &Jumping) -> Option<f32> {
        let (planned, late) = (jumping.jump.extent, self.senses.usual as f32);
        let extents = [0.0, 0.1, -0.1, 0.2, -0.2, 0.35].map(|more| planned + more).into_iter();
        let mut extents = extents.filter(|extent| (0.0..1.1).contains(extent)).map(|extent| least(extent, 1.0));
        extents
            .find(|&extent| self.would_land(world, jumping, extent) && self.would_land(world, jumping, extent + late))
    }

    /// `None` if no jump is in hand.
    pub(super) fn go_on_jumping(&mut self, world: &World, body: BodyRef) -> Result<Option<Intent>, Reason> {
        let Some(mut jumping) = self.jumping.take() else { return Ok(None) };
        let (now, at, senses) = (world.time(), body.position(), &self.senses);
        let (way, error) = (at.offset_to(&jumping.take_off), turn(at.heading(), jumping.jump.heading));
        if jumping.tries > MOST_TRIES || now - jumping.since > LONGEST_WAIT {
            return Err(Reason::JumpFailed);
        }
        if !matches!(jumping.phase, Phase::Flying(_)) && (way.level().length() > 2.0 || way.z.abs() > 1.0) {
            self.course = None;
            return Ok(None);
        }
        let (phase, keys) = match jumping.phase {
            Phase::Turning if error.abs() > senses.turn_slack(false) => {
                let run = if error.abs() > 4.0 * senses.turn_slack(true) { Keys::RUN } else { Keys::empty() };
                (Phase::Turning, turn_key(error, 0.0) | run)
            }
            Phase::Tapping(keys) if !senses.has_ticked() => (Phase::Tapping(keys), keys),
            Phase::Settling if senses.is_at_rest => {
                jumping.tries += 1;
                if let Some(extent) = self.solve(world, &jumping) {
                    jumping.jump.extent = extent;
                    (Phase::Charging, Keys::JUMP)
                } else {
                    // The margins are 3° and 0.15 m. The greater error, as a share of its margin, is mended.
                    let is_askew = error.abs() / 3.0 > way.level().length() / 0.15;
                    let keys = if is_askew { turn_key(error, 0.0) } else { shuffle_key(at, way) };
                    // Ticks of one length could step to and fro over the mark for ever.
                    let keys = if jumping.tries % 3 == 0 { keys | Keys::RUN } else { keys };
                    (Phase::Tapping(keys), keys)
                }
            }
            Phase::Turning | Phase::Tapping(_) | Phase::Settling => (Phase::Settling, Keys::empty()),
            Phase::Charging => {
                let charge = body.jump_charge().unwrap_or((now - jumping.since) as f32);
                if charge < jumping.jump.extent - 1e-4 {
                    (Phase::Charging, Keys::JUMP)
                } else if self.would_land(world, &jumping, charge) {
                    jumping.jump = Jump { heading: at.heading(), extent: least(charge, 1.0), ..jumping.jump };
                    (Phase::Flying(true), Keys::FORWARD | if jumping.jump.run { Keys::RUN } else { Keys::empty() })
                } else {
                    (Phase::Flying(false), Keys::empty())
                }
            }
            Phase::Flying(false) if senses.is_at_rest && now > jumping.since + 0.3 => (Phase::Turning, Keys::empty()),
            Phase::Flying(true) if senses.is_at_rest && body.is_on_walkable() => {
                self.land(world, at, &jumping)?;
                return Ok(None);
            }
            flying @ Phase::Flying(_) => (flying, Keys::empty()),
        };
        if std::mem::replace(&mut jumping.phase, phase) != phase {
            jumping.since = now;
            if phase == Phase::Flying(true) {
                self.note(LegKind::Walk, at);
            }
        }
        self.jumping = Some(jumping);
        Ok(Some(if keys.is_empty() { Intent::Stand(Status::Moving) } else { Intent::Press(keys) }))
    }

    /// The route is planned anew from a landing, which is never just where it was meant to be.
    fn land(&mut self, world: &World, at: Position, jumping: &Jumping) -> Result<(), Reason> {
        let is_good = Walker::of(world, self.body).is_some_and(|(walker, _)| joins(walker, at, jumping.landing));
        self.note(LegKind::Jump(jumping.jump), at);
        (self.course, self.setbacks) = (None, if is_good { self.setbacks } else { self.setbacks + 1 });
        if self.setbacks > super::MOST_SETBACKS { Err(Reason::JumpFailed) } else { Ok(()) }
    }
}
