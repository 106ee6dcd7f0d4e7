//! A jump, flown by the real step from the velocity that its report gave.

use super::Landing;
use super::scene::Scene;
use crate::level::BlockLookup;
use crate::math::{Position, Vec3, greatest, least};
use crate::state::{Presence, StateFlags};

/// The client's shortest tick (B3.1).
const TICK: f32 = 1.0 / 30.0;
const MOST_TICKS: usize = 900;
/// A report this near the path is on it. The client's ticks are not ours, so it meets things a little differently.
const NEAR: f32 = 0.3;

/// What is known of a player that was last heard of in the air.
#[derive(Clone, Copy, Debug)]
pub(super) struct Airborne {
    /// The height from which it is taken to fall.
    pub peak: f32,
    /// The greatest height that it may yet reach.
    pub ceiling: f32,
    /// When it last touched anything.
    pub since: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Flight {
    /// From the launch, tick by tick.
    pub path: Vec<Position>,
    pub velocity: Vec3,
    pub began: f64,
    pub landing: Option<Landing>,
    /// It touches nothing until it lands, so that the client's flight is the same.
    pub is_free: bool,
    /// The highest that a steep face could turn it.
    pub summit: f32,
    /// How much of the path the body has been taken along.
    pub followed: usize,
    /// The tick of the last report on the way.
    pub reported: usize,
}

/// The downward speed at which a client lands. It is that at the end of its tick, which is later than the touch.
pub(super) fn impact_speed(squared: f32, gravity: f32) -> f32 {
    greatest(squared, 0.0).sqrt() + 0.6 * TICK * gravity
}

impl Flight {
    pub fn predict(
        Scene { mut world, player, gravity, is_uncertain, .. }: Scene,
        from: Position,
        velocity: Vec3,
        began: f64,
    ) -> Self {
        let state = &mut world.bodies[player.slot].state;
        (state.position, state.velocity, state.acceleration) = (from, velocity, -Vec3::up(gravity));
        (state.contact, state.on_walkable, state.sliding_normal, state.stationary) = (None, false, None, 0);
        (state.drive, state.omega, state.active) = (Vec3::ZERO, Vec3::ZERO, true);
        state.flags.remove(StateFlags::FROZEN | StateFlags::HIDDEN);
        state.presence = if world.level.is_present(from.cell) { Presence::InWorld } else { Presence::Lost };
        let (mut path, mut is_free, mut landing) = (vec![from], !is_uncertain, None);
        while landing.is_none() && path.len() < MOST_TICKS {
            let before = &world.bodies[player.slot].state;
            let (height, velocity) = (before.position.origin.z, before.velocity);
            world.step(f64::from(TICK)).expect("the tick is in range");
            let body = &world.bodies[player.slot];
            let position = body.state.position;
            if !body.state.has_cell() {
                break;
            }
            path.push(position);
            if body.state.on_walkable {
                let squared = velocity.z * velocity.z + 2.0 * gravity * (height - position.origin.z);
                let z = if velocity.z < 0.0 { -impact_speed(squared, gravity) } else { velocity.z - gravity * TICK };
                landing = Some(Landing { position, velocity: Vec3 { z, ..velocity } });
            } else {
                is_free &= body.state.contact.is_none() && body.state.velocity.level() == velocity.level();
            }
        }
        let summit = from.origin.z + velocity.length_squared() / (2.0 * gravity);
        Self { path, velocity, began, landing, is_free, summit, followed: 1, reported: 0 }
    }

    pub fn ceiling(&self, peak: f32) -> f32 {
        NEAR + if self.is_free { peak } else { greatest(peak, self.summit) }
    }

    pub fn reported_at(self, tick: usize) -> Self {
        Self { reported: tick, followed: greatest(self.followed, tick + 1), ..self }
    }

    /// The part of the path that has come due.
    pub fn fly_until(&mut self, time: f64) -> &[Position] {
        let due = least(1 + ((time - self.began) / f64::from(TICK)) as u32 as usize, self.path.len());
        let from = self.followed;
        self.followed = greatest(from, due);
        &self.path[from..self.followed]
    }

    /// The first tick since the last report in which it passes a position.
    pub fn passes(&self, at: &Position) -> Option<usize> {
        (self.reported..self.path.len()).find(|&tick| {
            let from = &self.path[tick];
            let (way, to) = (from.offset_to(self.path.get(tick + 1).unwrap_or(from)), from.offset_to(at));
            let share = (to.dot(way) / greatest(way.length_squared(), 1e-6)).clamp(0.0, 1.0);
            (to - way * share).length() < NEAR
        })
    }

    /// How many reports must have been lost if the first from the ground is at a position, where that can be told.
    ///
    /// A report is due on landing, or a second after the last (R7.3). Low gravity shows as one that comes from much
    /// further along the line of the jump.
    pub fn reports_missed(&self, at: &Position, top_speed: f32) -> Option<usize> {
        let (level, landing) = (self.velocity.level(), self.landing.filter(|_| self.is_free)?);
        let (way, beyond) = (level.normalized().filter(|_| level.length() > 1.0)?, landing.position.offset_to(at));
        let in_the_air = (self.path.len() - 1 - self.reported) as f32 * TICK;
        // It slides on as well as running, and may take one long tick.
        let excess = beyond.dot(way) - (greatest(1.0 - in_the_air, 0.0) + 0.2) * (top_speed + level.length());
        match excess > 0.0 {
            true if beyond.level().without(way).length() < NEAR => Some((excess / (1.3 * top_speed)).ceil() as usize),
            false if in_the_air >= 1.0 => Some(0),
            _ => None,
        }
    }
}
