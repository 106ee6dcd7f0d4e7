//! What a follower learns by watching its body and the clock.

use surefoot::{BodyRef, Keys, Position, Speeds, Vec3};

use crate::math::{greatest, least};

/// The client's shortest tick (B3.1).
const TICK: f64 = 1.0 / 30.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Senses {
    pub speeds: Speeds,
    /// The mean and the greatest length of recent ticks, in seconds.
    pub usual: f64,
    pub longest: f64,
    /// No key is down, and it has not stirred for a tick.
    pub is_at_rest: bool,
    /// Its level speed in the last tick.
    pub pace: f32,
    /// How long the present keys have been down.
    pub held: f64,
    last: Option<(f64, Position, Keys)>,
    still: f64,
}

impl Senses {
    pub fn update(&mut self, now: f64, body: BodyRef, keys: Keys) {
        let at = body.position();
        let (then, before, old_keys) = self.last.replace((now, at, keys)).unwrap_or((now, at, keys));
        let (frame, tick) = (now - then, (now - then).clamp(TICK, 0.25));
        self.usual = greatest(self.usual + (tick - self.usual) * 0.1, TICK);
        self.longest = greatest(tick, self.longest * (1.0 - least(frame, 1.0) * 0.2));
        self.held = frame + if keys == old_keys { self.held } else { 0.0 };
        let is_idle = (keys - Keys::RUN - Keys::JUMP).is_empty() && body.velocity() == Vec3::ZERO;
        self.still = if is_idle && before == at && !body.is_animating() { self.still + frame } else { 0.0 };
        (self.is_at_rest, self.speeds) = (self.still > 1.1 * TICK, body.speeds());
        self.pace = body.achieved_velocity().level().length();
    }

    /// How far a run may go before the next chance to steer.
    pub fn longest_stride(&self) -> f32 {
        self.speeds.run * self.longest as f32
    }

    pub fn walk_stride(&self) -> f32 {
        self.speeds.walk * self.usual as f32
    }

    /// The error in heading that one tick of turning would not lessen.
    pub fn turn_slack(&self, run: bool) -> f32 {
        0.55 * self.speeds.turn * self.usual as f32 * if run { 1.5 } else { 1.0 }
    }

    /// Whether the present keys have been down for a tick.
    pub fn has_ticked(&self) -> bool {
        self.held >= TICK * 0.999
    }
}
