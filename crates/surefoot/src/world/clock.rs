//! A world's time (B3).

use serde::{Deserialize, Serialize};

use super::World;
use crate::error::Error;
use crate::math::greatest;
use crate::rules::Rule;

/// The time is worked out afresh from a count of equal steps: a sum would put a deadline a tick out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    base: f64,
    dt: f64,
    steps: u32,
    /// How long ago the last tick was.
    since_tick: f64,
    /// The length of the last tick by quanta, or 0 if it was a fixed step.
    last_quantum: f64,
    /// Wraps.
    pub ticks: u32,
}

impl Clock {
    pub fn now(&self) -> f64 {
        self.base + f64::from(self.steps) * self.dt
    }

    /// Whether the bodies' distances to the local player are being kept (B3.3).
    pub fn ticks_by_quanta(&self) -> bool {
        self.last_quantum > 0.0
    }

    /// The length of the last tick.
    pub fn last_tick(&self) -> f32 {
        (if self.ticks_by_quanta() { self.last_quantum } else { self.dt }) as f32
    }

    /// For a clock that has been read from a file.
    pub fn check(&self) -> Result<(), Error> {
        let times = [self.base, self.since_tick, self.last_quantum];
        times.into_iter().try_for_each(|time| super::check::within("a time on the clock", time, 0.0..=1e18))?;
        super::check::within("the clock's step", self.dt, 0.0..=10.0)
    }

    pub fn add_step(&mut self, dt: f64) {
        if dt != self.dt || self.steps == u32::MAX {
            (self.base, self.dt, self.steps) = (self.now(), dt, 0);
        }
        self.steps += 1;
    }

    /// Returns the time since the last tick.
    pub fn add_time(&mut self, seconds: f64) -> f64 {
        (self.base, self.steps, self.since_tick) = (self.now() + seconds, 0, self.since_tick + seconds);
        self.since_tick
    }

    /// Begins a tick, and returns its number. A fixed step has a quantum of 0.
    pub fn tick(&mut self, quantum: f64) -> u32 {
        (self.since_tick, self.last_quantum, self.ticks) = (0.0, quantum, self.ticks.wrapping_add(1));
        self.ticks
    }
}

impl World {
    /// An empty world whose clock reads from 0 to 10¹⁰ seconds.
    pub fn starting_at(time: f64) -> Result<Self, Error> {
        super::check::within("the time", time, 0.0..=1e10)?;
        Ok(Self { clock: Clock { base: time, ..Clock::default() }, ..Self::default() })
    }

    /// The share to pass to [`BodyRef::blended`](super::BodyRef::blended) after [`advance`](Self::advance).
    ///
    /// It draws the world exactly one minimum quantum late, which is smooth at any frame rate.
    pub fn blend_share(&self) -> f32 {
        let Clock { since_tick, last_quantum, .. } = self.clock;
        let late = greatest(self.rules.get(Rule::MinQuantum) - since_tick, 0.0);
        if self.clock.ticks_by_quanta() { greatest(1.0 - late / last_quantum, 0.0) as f32 } else { 1.0 }
    }
}
