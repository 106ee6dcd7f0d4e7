//! The scans under "Signatures" in `spec/failures.md`, with its figures.

use surefoot::{Position, SnapCause, Vec3};

use super::finding::{Detail, Finding, Producer, Signature};
use super::record::{Clues, NoProgress, Record, RecordRange, Streak};
use crate::format::body_line::{Snap, Stop};
use crate::support::prose::{count, vector};

/// A request is more than this, in metres.
const ASKED: f32 = 0.01;
/// A body that moves less than this is still.
const STILL: f32 = 0.001;
/// A normal with less z than this, either way, is a wall's.
const WALL_Z: f32 = 0.02;
/// A normal with this z is a level floor's.
const LEVEL_Z: f32 = 0.999;
/// The gain in vertical speed that makes a bounce.
const RISE: f32 = 0.5;
const FAST: f32 = 2.0;
const STOPPED: f32 = 0.05;
const SLIDE_RECORDS: u64 = 6;
const SLIDE_RADIUS: f32 = 0.02;
const WEDGE_RECORDS: u64 = 6;
const FALL_RECORDS: u64 = 15;
const FALL_RADIUS: f32 = 0.05;
const BLOCKED_RECORDS: u64 = 15;
const BLOCKED_SHARE: f32 = 0.1;

/// The sliding normal, whether the move that set it arrived in full, and what gave it.
type Wedge = (Vec3, Option<bool>, Option<Stop>);

/// Every scan that reads records in a row, for one body.
#[derive(Clone, Debug, Default)]
pub(super) struct Scans {
    previous: Option<Record>,
    /// Off steep faces and off walkable ones, with the normal and the rise.
    bounces: [Streak<(Vec3, f32)>; 2],
    slide: Slide,
    /// With the speed that was lost.
    freeze: Option<(RecordRange, f32)>,
    /// Whether the record that set *sliding* reached its target, if that record was seen.
    slid_in_full: Option<bool>,
    /// What gave the last collision normal, and so the sliding normal.
    stopped_by: Option<Stop>,
    wedge: Streak<Wedge>,
    fall: NoProgress<FALL_RECORDS>,
    blockage: Streak<(Vec3, Option<Stop>)>,
}

impl Scans {
    pub fn next(&mut self, record: &Record, clues: Clues, floor_limit: f32, found: &mut Vec<Finding>) {
        let previous = self.previous.replace(*record);
        if let Some(previous) = &previous {
            self.scan_bounces(previous, record, floor_limit, found);
        }
        if record.normal().is_some() {
            self.stopped_by = clues.stopped_by;
        }
        // A jump clears on-walkable and leaves contact, on ground of any slope (M5.9).
        let is_steep = !record.on_walkable && clues.ground.is_none_or(|normal| normal.z < floor_limit);
        self.slide.next(record, is_steep, found);
        self.scan_freeze(previous.as_ref(), record, found);
        self.scan_wedge(previous.as_ref(), record, found);

        let is_falling = record.falls && !record.contact;
        let fall =
            if is_falling { self.fall.next(record, |span| span.holds(record, FALL_RADIUS)) } else { self.fall.end() };
        found.extend(fall.map(stuck_falling));

        let asked = record.request().length();
        let is_held = record.on_walkable && asked > ASKED && record.advance().length() < BLOCKED_SHARE * asked;
        let stop = record.normal().filter(|_| is_held).map(|normal| (normal, clues.stopped_by));
        found.extend(self.blockage.next(record, stop).and_then(blocked));
    }

    /// Closes all that is open: for good if `is_last`, or else at a gap in the records.
    pub fn end(&mut self, is_last: bool, found: &mut Vec<Finding>) {
        let mut open = std::mem::take(self);
        for (streak, walkable) in open.bounces.iter_mut().zip([false, true]) {
            found.extend(streak.end().map(|bounce| uphill_bounce(bounce, walkable)));
        }
        open.slide.end(found);
        found.extend(open.freeze.map(|freeze| annihilation(freeze, is_last)));
        found.extend(open.wedge.end().and_then(absorbing_wedge));
        found.extend(open.fall.end().map(stuck_falling));
        found.extend(open.blockage.end().and_then(blocked));
    }

    fn scan_bounces(&mut self, hit: &Record, next: &Record, floor_limit: f32, found: &mut Vec<Finding>) {
        let rise = next.velocity.z - hit.velocity.z;
        let normal = hit.normal().filter(|_| !hit.contact && rise > RISE);
        let steep = normal.filter(|normal| WALL_Z < normal.z && normal.z < floor_limit && !next.contact);
        let gentle = normal.filter(|normal| floor_limit <= normal.z && normal.z < LEVEL_Z);
        for (streak, (normal, walkable)) in self.bounces.iter_mut().zip([(steep, false), (gentle, true)]) {
            let ended = streak.next(hit, normal.map(|normal| (normal, rise)));
            found.extend(ended.map(|bounce| uphill_bounce(bounce, walkable)));
        }
    }

    /// Speed that is gained and lost again within a freeze belongs to that freeze.
    fn scan_freeze(&mut self, previous: Option<&Record>, record: &Record, found: &mut Vec<Finding>) {
        let has_moved = |freeze: &mut (RecordRange, f32)| !freeze.0.holds(record, STILL);
        found.extend(self.freeze.take_if(has_moved).map(|freeze| annihilation(freeze, false)));
        let speed = previous.map_or(0.0, |previous| previous.velocity.level().length());
        if self.freeze.is_none() && speed > FAST && record.velocity.level().length() < STOPPED {
            self.freeze = Some((RecordRange::before(record), speed));
            found.extend(self.freeze.take_if(has_moved).map(|freeze| annihilation(freeze, false)));
        }
        if let Some((span, _)) = &mut self.freeze {
            span.length += 1;
        }
    }

    fn scan_wedge(&mut self, previous: Option<&Record>, record: &Record, found: &mut Vec<Finding>) {
        if let Some(setter) = previous.filter(|previous| previous.sliding.is_none() && record.sliding.is_some()) {
            let shortfall = (setter.request() - setter.advance()).level().length();
            self.slid_in_full = Some(setter.sweep.is_some() && shortfall <= STILL);
        }
        let has_failed = record.sweep.is_some_and(|sweep| !sweep.ok && sweep.collision_normal.is_none());
        let is_absorbed = |wall: &Vec3| -record.request().dot(*wall) > ASKED && record.advance().length() < STILL;
        let wall = record.sliding.filter(|wall| has_failed && is_absorbed(wall));
        let wedge = wall.map(|wall| (wall, self.slid_in_full, self.stopped_by));
        found.extend(self.wedge.next(record, wedge).and_then(absorbing_wedge));
    }
}

/// A stay on a steep face. It is one finding if it ends where it began; otherwise each part that does so is one.
#[derive(Clone, Debug, Default)]
struct Slide {
    whole: Streak<()>,
    end: Position,
    part: NoProgress<SLIDE_RECORDS>,
    parts: Vec<RecordRange>,
}

impl Slide {
    /// Parts are held back no further than this, so that memory stays bounded.
    const MOST_PARTS: usize = 1024;

    fn next(&mut self, record: &Record, is_steep: bool, found: &mut Vec<Finding>) {
        let is_on_steep = record.contact && is_steep && record.request().length() > ASKED;
        if !is_on_steep {
            return self.end(found);
        }
        self.whole.next(record, Some(()));
        self.end = record.end;
        let stays = |span: &RecordRange| span.length < SLIDE_RECORDS || span.holds(record, SLIDE_RADIUS);
        self.parts.extend(self.part.next(record, stays));
        if self.parts.len() == Self::MOST_PARTS {
            self.end(found);
        }
    }

    fn end(&mut self, found: &mut Vec<Finding>) {
        let Some((whole, ())) = self.whole.end() else { return };
        self.parts.extend(self.part.end());
        if whole.length >= SLIDE_RECORDS && whole.start.distance_to(&self.end) <= SLIDE_RADIUS {
            self.parts = vec![whole];
        }
        found.extend(self.parts.drain(..).map(|span| {
            let text = format!("gets nowhere for {} on a face too steep to stand on", count(span.length, "tick"));
            span.finding(Signature::LostSlide, Detail::default(), text)
        }));
    }
}

fn uphill_bounce((span, (normal, rise)): (RecordRange, (Vec3, f32)), walkable: bool) -> Finding {
    let face = if walkable { "walkable" } else { "steep" };
    let text = format!("gains {rise:.2} m/s upward off a {face} face with the normal {}", vector(normal));
    let detail = Detail { normal: Some(normal), walkable: Some(walkable), ..Detail::default() };
    span.finding(Signature::UphillBounce, detail, text)
}

fn annihilation((span, speed): (RecordRange, f32), to_end: bool) -> Finding {
    let freeze = match span.length {
        0 => "moves on".to_owned(),
        length if to_end => format!("is frozen for {}, to the end of the capture", count(length, "tick")),
        length => format!("is frozen for {}", count(length, "tick")),
    };
    let text = format!("loses {speed:.2} m/s of level speed at once, and {freeze}");
    let detail = Detail { speed: Some(speed), to_end: Some(to_end), ..Detail::default() };
    span.finding(Signature::VelocityAnnihilation, detail, text)
}

fn name(stop: Option<Stop>) -> &'static str {
    match stop {
        Some(Stop::Obstacle) => "a wall or an object",
        Some(Stop::Rim) => "the rim of its floor (S9.3)",
        Some(Stop::SteepGround) => "ground too steep to walk (S9.2)",
        None => "a wall, an object or a rim (the file does not say which)",
    }
}

fn absorbing_wedge((span, wedge): (RecordRange, Wedge)) -> Option<Finding> {
    let (wall, slid_in_full, stopped_by) = wedge;
    (span.length >= WEDGE_RECORDS).then(|| {
        let cause = name(stopped_by);
        let kind = match slid_in_full {
            Some(true) => "a phantom, for the move that set it arrived in full".to_owned(),
            Some(false) => format!("it was left by {cause}"),
            None => format!("it was left by {cause}, unless the move that set it arrived in full"),
        };
        let text = format!(
            "the sliding normal {} absorbs every move for {}: {kind}",
            vector(wall),
            count(span.length, "tick")
        );
        let phantom = Some(slid_in_full == Some(true));
        let detail = Detail { normal: Some(wall), phantom, stopped_by, ..Detail::default() };
        span.finding(Signature::AbsorbingWedge, detail, text)
    })
}

fn stuck_falling(span: RecordRange) -> Finding {
    let text = format!("hangs without contact for {}", count(span.length, "tick"));
    span.finding(Signature::StuckFalling, Detail::default(), text)
}

fn blocked((span, (normal, stopped_by)): (RecordRange, (Vec3, Option<Stop>))) -> Option<Finding> {
    (span.length >= BLOCKED_RECORDS).then(|| {
        let head_stopped = normal.z < -WALL_Z;
        let head = if head_stopped { ", which points down: the head is stopped" } else { "" };
        let edge = stopped_by.filter(|&stop| stop != Stop::Obstacle);
        let cause = edge.map_or(String::new(), |_| format!("{}, with ", name(edge)));
        let (ticks, shown) = (count(span.length, "tick"), vector(normal));
        let text = format!("is stopped for {ticks} by {cause}the normal {shown}{head}");
        let detail = Detail { normal: Some(normal), head_stopped: Some(head_stopped), stopped_by, ..Detail::default() };
        span.finding(Signature::Blocked, detail, text)
    })
}

pub(super) fn idle_capture(span: RecordRange) -> Finding {
    let text = format!("has one position and no velocity in all of its {}", count(span.length, "tick"));
    span.finding(Signature::IdleCapture, Detail::default(), text)
}

pub(super) fn remote_blip(tick: u64, start: Position, Snap { cause, distance }: Snap) -> Option<Finding> {
    let (producer, forced, why) = match cause {
        SnapCause::Teleport => (Producer::Teleport, None, "teleport: a newer teleport stamp, or no cell (R2.3)"),
        SnapCause::Far => (Producer::Far, None, "far: it is 96 m or more from the player (R2.3)"),
        SnapCause::Stall => (Producer::Stall, Some(false), "stall: it could not walk to its correction (R4.8)"),
        SnapCause::Blip => (Producer::Stall, Some(true), "stall, forced by the blip distance (R4.2)"),
        // Only the local player has its position forced.
        _ => return None,
    };
    let detail = Detail { distance: Some(distance), producer: Some(producer), forced, ..Detail::default() };
    let span = RecordRange { tick, start, length: 1 };
    (distance > 0.0).then(|| span.finding(Signature::RemoteBlip, detail, format!("is snapped {distance:.3} m; {why}")))
}
