//! How long a player may have been running, given that its reports come late by amounts that nobody knows.
//!
//! A report's *lateness* is its time of arrival less all the seconds of running that the reports so far have needed.
//! Resting raises it for good. A stall raises it for a moment. Only a cheat lowers it for good.

use std::collections::VecDeque;

use crate::math::{greatest, least};

/// For news to reach the client and its answer to come back, with a stall each way. Seconds, like the rest.
pub(super) const ROUND_TRIP: f64 = 2.6;
/// How far lateness may fall below its settled level: the spread of ordinary delays, and the slide after a jump whose
/// report was lost.
const JITTER: f64 = 0.75;
/// A lateness has settled once this many reports, over this long, have all shown it.
const SETTLED: (usize, f64) = (3, 2.0);
/// Reports that arrive within this of each other share one delay.
const BUNCH: f64 = 0.25;
const LONGEST_STALL: f64 = 10.0;
/// The most running that one report of a bunch can hold: a report is due each second (R7.3), and one may be lost.
const LONGEST_STRETCH: f64 = 2.5;
const LONGEST_SILENCE: f64 = 30.0;

#[derive(Clone, Debug)]
pub(super) struct Allowance {
    /// When the last good report arrived.
    pub time: f64,
    lateness: f64,
    settled: f64,
    /// The latest bunches: when each began, and its least lateness.
    recent: VecDeque<(f64, f64)>,
    /// Metres that cost no time, and when they lapse.
    spare: (f32, f64),
}

impl Allowance {
    pub fn new(time: f64) -> Self {
        Self { time, lateness: 0.0, settled: -LONGEST_STALL, recent: [(time, 0.0)].into(), spare: (0.0, time) }
    }

    pub fn elapsed(&self, time: f64) -> f64 {
        greatest(time - self.time, 0.0)
    }

    /// The seconds of running that a report which arrives now may hold.
    pub fn seconds(&self, time: f64) -> f32 {
        let banked = least(self.lateness - self.settled + JITTER, LONGEST_STRETCH);
        (banked + least(self.elapsed(time), LONGEST_SILENCE)) as f32
    }

    pub fn spare_metres(&self) -> f32 {
        self.spare.0
    }

    pub fn grant(&mut self, metres: f32, until: f64) {
        self.spare = (greatest(self.spare.0, metres), greatest(self.spare.1, until));
    }

    /// Takes a report that covered a distance at no more than a speed.
    pub fn spend(&mut self, time: f64, metres: f32, speed: f32) {
        let free = least(greatest(metres - speed * self.elapsed(time) as f32, 0.0), self.spare.0);
        self.spare.0 = if time < self.spare.1 { self.spare.0 - free } else { 0.0 };
        self.lateness += self.elapsed(time) - f64::from((metres - free) / speed);
        self.time = greatest(self.time, time);
        match self.recent.back_mut() {
            Some((began, lateness)) if self.time - *began < BUNCH => *lateness = least(*lateness, self.lateness),
            _ => self.recent.push_back((self.time, self.lateness)),
        }
        let is_settled = |from: usize, recent: &VecDeque<(f64, f64)>| {
            recent.len() - from >= SETTLED.0 && self.time - recent[from].0 >= SETTLED.1
        };
        while is_settled(1, &self.recent) {
            self.recent.pop_front();
        }
        if is_settled(0, &self.recent) {
            self.settled = greatest(self.settled, self.recent.iter().map(|bunch| bunch.1).fold(f64::MAX, least));
        }
        self.settled = greatest(self.settled, self.lateness - LONGEST_STALL);
    }
}
