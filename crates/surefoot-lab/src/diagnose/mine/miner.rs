//! Keeping each body's scans, and gathering what they find.

use std::collections::BTreeMap;

use surefoot::{Position, Rule, Rules, Vec3, World};

use super::finding::Finding;
use super::record::{Clues, Record, RecordRange};
use super::scans::{self, Scans};
use super::stuck::StuckScan;
use crate::format::body_line::{CaptureLine, Hindrance, Snap, Sweep, TraceLine};

/// Scans a world as it runs. It keeps a little for each body, and the findings until they are taken.
///
/// ```
/// use surefoot_lab::mine::{Miner, Signature};
/// use surefoot_lab::{Run, scenario::Scenario};
///
/// let text = r#"{"dt": 0.04, "ticks": 25,
///     "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0xA9B40019", "position": [84, 7, 94]}],
///     "events": [{"tick": 9, "body": 1, "do": "server_position", "teleport": true,
///         "cell": "0xA9B40019", "position": [84, 12, 94], "heading": 0}]}"#;
/// let (scenario, dats) = (Scenario::parse(text, "blip.json")?, surefoot_dat::embedded());
/// let (mut run, mut miner) = (Run::new(&scenario, &dats, Default::default())?, Miner::new());
/// miner.feed(0, run.world());
/// while run.next_tick()? {
///     miner.feed(run.tick(), run.world());
/// }
/// let findings = miner.finish();
/// assert_eq!((findings[0].signature, findings[0].tick), (Signature::RemoteBlip, 9));
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Miner {
    floor_limit: f32,
    session: u32,
    pub(super) tick: u64,
    /// How many have been scanned, a record being one tick of one body.
    pub(super) records: u64,
    bodies: BTreeMap<u32, BodyScans>,
    pub(super) found: Vec<Finding>,
}

/// What is kept for one body.
#[derive(Clone, Debug, Default)]
struct BodyScans {
    /// Its state after its last tick, which is that on entry to the next.
    line: Option<TraceLine>,
    scans: Scans,
    stuck_scan: StuckScan,
    /// All its records, while it has yet to move.
    idle: Option<RecordRange>,
    has_moved: bool,
    /// Held back while it may yet prove idle.
    found: Vec<Finding>,
}

impl BodyScans {
    fn release(&mut self, body: u32, session: u32, into: &mut Vec<Finding>) {
        into.extend(self.found.drain(..).map(|finding| Finding { body, session, ..finding }));
    }
}

impl Default for Miner {
    fn default() -> Self {
        Self::new()
    }
}

impl Miner {
    /// A miner that has seen nothing.
    pub fn new() -> Self {
        Self::under(&Rules::default())
    }

    pub(super) fn under(rules: &Rules) -> Self {
        let floor_limit = rules.get(Rule::FloorLimit) as f32;
        Self { floor_limit, session: 1, tick: 0, records: 0, bodies: BTreeMap::new(), found: Vec::new() }
    }

    /// Takes in the world as it is after a tick. Call it once before the first tick too.
    ///
    /// Snaps are read from the world's events, which must be this tick's alone: drain them after each call.
    pub fn feed(&mut self, tick: u32, world: &World) {
        self.floor_limit = world.rules().get(Rule::FloorLimit) as f32;
        for line in CaptureLine::all(tick, world, world.events()) {
            self.line(line.trace, line.sweep, Some(line.falls), &line.snaps, line.hindrance);
        }
    }

    /// Takes the findings whose runs have ended, in order of tick and body.
    pub fn take(&mut self) -> Vec<Finding> {
        self.found.sort_by_key(|finding| (finding.session, finding.tick, finding.body, finding.signature));
        std::mem::take(&mut self.found)
    }

    /// Ends every run, and gives the findings not yet taken, in order of tick and body.
    pub fn finish(mut self) -> Vec<Finding> {
        self.end_session();
        self.take()
    }

    pub(super) fn reach(&mut self, tick: u64) {
        if tick < std::mem::replace(&mut self.tick, tick) {
            self.end_session();
        }
    }

    pub(super) fn end_session(&mut self) {
        for (body, mut watch) in std::mem::take(&mut self.bodies) {
            watch.scans.end(true, &mut watch.found);
            watch.stuck_scan.end(true, &mut watch.found);
            if let Some(span) = watch.idle {
                watch.found = vec![scans::idle_capture(span)];
            }
            watch.release(body, self.session, &mut self.found);
        }
        self.session = self.session.saturating_add(1);
    }

    /// Takes in a body's state after a tick. With the state after the tick before, that makes a record.
    pub(super) fn line(
        &mut self,
        line: TraceLine,
        sweep: Option<Sweep>,
        falls: Option<bool>,
        snaps: &[Snap],
        hindrance: Hindrance,
    ) {
        let tick = u64::from(line.tick);
        self.reach(tick);
        let watch = self.bodies.entry(line.body).or_default();
        let entry = watch.line.replace(line).filter(|entry| u64::from(entry.tick) + 1 >= tick);
        let [start, end] = [entry.unwrap_or(line), line].map(|line| Position::new(line.cell, line.position));
        watch.found.extend(snaps.iter().filter_map(|&snap| scans::remote_blip(tick, start, snap)));
        // To invent a floor in the air records a collision normal, and a capture then says what is under the body.
        let is_told = hindrance.stopped_by.is_some() || sweep.is_some_and(|sweep| sweep.collision_normal.is_none());
        let is_bare = is_told.then_some(hindrance.invented_floor);
        let is_stuck = watch.stuck_scan.next(entry.as_ref(), &line, is_bare, &mut watch.found);
        if is_stuck {
            // That is why it gets nowhere, so it is neither idle nor stopped by what its sweeps meet.
            (watch.has_moved, watch.idle) = (true, None);
        }
        let sweep = sweep.filter(|_| !is_stuck);
        let Some(entry) = entry else { return watch.scans.end(false, &mut watch.found) };
        let record = Record {
            tick,
            start,
            end,
            sweep,
            velocity: entry.velocity,
            contact: entry.contact,
            on_walkable: entry.on_walkable,
            sliding: entry.sliding.then(|| entry.sliding_normal.unwrap_or(Vec3::ZERO)),
            // A trace does not say. Only a body with spheres is swept, and gravity shows in where it is sent.
            falls: falls.unwrap_or_else(|| sweep.is_some_and(|sweep| sweep.target.z < start.origin.z)),
        };
        let ground = entry.contact_plane.map(|plane| plane.normal);
        self.scan(line.body, &record, Clues { ground, stopped_by: hindrance.stopped_by });
    }

    pub(super) fn record(&mut self, body: u32, record: &Record) {
        self.scan(body, record, Clues::default());
    }

    fn scan(&mut self, body: u32, record: &Record, clues: Clues) {
        self.records += 1;
        let watch = self.bodies.entry(body).or_default();
        watch.scans.next(record, clues, self.floor_limit, &mut watch.found);
        if !watch.has_moved {
            let span = watch.idle.unwrap_or(RecordRange::before(record));
            let is_there = |position| span.start.offset_to(position) == Vec3::ZERO;
            watch.has_moved = !(is_there(&record.start) && is_there(&record.end) && record.velocity == Vec3::ZERO);
            watch.idle = (!watch.has_moved).then_some(RecordRange { length: span.length + 1, ..span });
        }
        if watch.has_moved {
            watch.release(body, self.session, &mut self.found);
        }
    }
}
