//! What the scans read, and the stretches of it that they follow.

use std::collections::VecDeque;

use surefoot::{Position, Vec3};

use super::finding::{Detail, Finding, Signature};
use crate::format::body_line::{Stop, Sweep};

/// One body's tick. The flags and the velocity are those on entry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub tick: u64,
    pub start: Position,
    pub end: Position,
    pub sweep: Option<Sweep>,
    pub velocity: Vec3,
    pub contact: bool,
    pub on_walkable: bool,
    /// The sliding normal, while it is sliding.
    pub sliding: Option<Vec3>,
    /// Whether it has gravity and spheres.
    pub falls: bool,
}

impl Record {
    pub fn request(&self) -> Vec3 {
        self.sweep.map_or(Vec3::ZERO, |sweep| sweep.target - self.start.origin)
    }

    pub fn advance(&self) -> Vec3 {
        self.start.offset_to(&self.end)
    }

    pub fn normal(&self) -> Option<Vec3> {
        self.sweep?.collision_normal
    }
}

/// What only some files add to a record.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clues {
    /// The normal of the contact plane on entry.
    pub ground: Option<Vec3>,
    pub stopped_by: Option<Stop>,
}

/// Some records in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct RecordRange {
    pub tick: u64,
    pub start: Position,
    pub length: u64,
}

impl RecordRange {
    /// One that begins at a record, and has not yet counted it.
    pub fn before(record: &Record) -> Self {
        Self { tick: record.tick, start: record.start, length: 0 }
    }

    /// Whether a record ends near where this began.
    pub fn holds(&self, record: &Record, radius: f32) -> bool {
        self.start.distance_to(&record.end) <= radius
    }

    /// The body and the session are left for the caller to fill in.
    pub fn finding(self, signature: Signature, detail: Detail, description: String) -> Finding {
        let Self { tick, start: Position { cell, origin: position, .. }, length } = self;
        Finding { signature, body: 0, tick, length, cell, position, session: 0, detail, description }
    }
}

/// Records in a row that pass a test, with what the first of them showed.
#[derive(Clone, Debug, Default)]
pub(super) struct Streak<T>(Option<(RecordRange, T)>);

impl<T> Streak<T> {
    /// Counts a record that passed. One that did not ends the streak, which is returned.
    pub fn next(&mut self, record: &Record, passed: Option<T>) -> Option<(RecordRange, T)> {
        let Some(shown) = passed else { return self.end() };
        self.0.get_or_insert((RecordRange::before(record), shown)).0.length += 1;
        None
    }

    pub fn end(&mut self) -> Option<(RecordRange, T)> {
        self.0.take()
    }
}

/// Finds `LEAST` or more records in a row that get nowhere. Any record may be the first, so each is tried as that.
#[derive(Clone, Debug, Default)]
pub(super) struct NoProgress<const LEAST: u64> {
    /// Oldest first. One that is long enough stands alone, so there are fewer than `LEAST`.
    tries: VecDeque<RecordRange>,
}

impl<const LEAST: u64> NoProgress<LEAST> {
    /// Counts a record. `stays` says whether a span, with the record counted, still gets nowhere.
    pub fn next(&mut self, record: &Record, stays: impl Fn(&RecordRange) -> bool) -> Option<RecordRange> {
        let mut ended = None;
        if let Some(span) = self.tries.front_mut().filter(|span| span.length >= LEAST) {
            let longer = RecordRange { length: span.length + 1, ..*span };
            if stays(&longer) {
                *span = longer;
                return None;
            }
            ended = self.end();
        }
        self.tries.push_back(RecordRange::before(record));
        self.tries.retain_mut(|span| {
            span.length += 1;
            stays(span)
        });
        if self.tries.front().is_some_and(|span| span.length >= LEAST) {
            self.tries.truncate(1);
        }
        ended
    }

    pub fn end(&mut self) -> Option<RecordRange> {
        self.tries.drain(..).next().filter(|span| span.length >= LEAST)
    }
}
