//! Commands to root motion (M).
//!
//! The interpreter turns keys and orders into a few canonical commands (`request`, `ground`). The motion table turns
//! a command into animations (`playback`, `pending`), and the sequence plays them (`sequence`). Move-to steers by
//! issuing commands (`move_to`), following reports from its target (`tracking`).

mod drawing;
mod fast;
mod ground;
mod interpreter;
mod move_to;
mod order;
mod pending;
mod playback;
mod request;
mod sequence;
mod table;
mod timing;
mod tracking;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use interpreter::{Interpreter, RUN, SIDESTEP, WALK};
pub(crate) use order::{cylinder_distance, turn_between};
pub(crate) use request::Request;
pub(crate) use sequence::Cue;
use sequence::Sequence;
pub use table::{Clip, MotionRecord, MotionTable, MotionTableDef};
pub use timing::MotionTiming;
pub(crate) use tracking::{Sighting, TargetReport, Tracker};

use crate::level::{Model, RESTING_PLACEMENT};
use crate::math::{BodyId, Frame};
use crate::message::{Event, EventKind};
use crate::rules::RuleBook;
use crate::state::State;

/// All that a body gains on demand in order to animate, steer or be followed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Motion {
    #[serde(skip)]
    pub table: Option<Arc<MotionTable>>,
    sequence: Sequence,
    /// The pose when no clip plays (M8.10).
    pub placement: u32,
    playback: Option<playback::Playback>,
    pending: pending::Pending,
    /// Without one, a body goes to sleep at rest and is not told of the ground (M10.2).
    pub has_interpreter: bool,
    pub interpreter: Interpreter,
    /// Its last movement was decided here rather than by the server (M2.3).
    pub autonomous: bool,
    order: Option<order::Order>,
    pub sticky: Option<tracking::Sticky>,
    pub tracker: Option<Tracker>,
    #[serde(skip)]
    cache: fast::ClipCache,
}

impl Motion {
    pub fn new(model: &Model) -> Self {
        Self {
            table: None,
            sequence: Sequence::of_new(model),
            placement: RESTING_PLACEMENT,
            playback: None,
            pending: pending::Pending::default(),
            has_interpreter: false,
            interpreter: Interpreter::default(),
            autonomous: false,
            order: None,
            sticky: None,
            tracker: None,
            cache: fast::ClipCache::default(),
        }
    }

    pub fn has_order(&self) -> bool {
        self.order.is_some()
    }

    pub fn is_animating(&self) -> bool {
        self.table.is_some() && !self.pending.is_empty()
    }

    /// Whether the oldest motion waits for no clip (M7.4).
    #[inline]
    pub fn has_ready_motion(&self) -> bool {
        self.table.is_some() && self.pending.oldest_count() == Some(0)
    }

    /// The bodies that it follows, or is followed by.
    #[cfg(feature = "rayon")]
    pub fn linked_bodies(&self) -> impl Iterator<Item = BodyId> {
        let quarry = self.order.as_ref().and_then(|order| order.quarry).map(|quarry| quarry.body);
        let tracked = self.tracker.iter().flat_map(|tracker| tracker.watchers().chain(tracker.target));
        tracked.chain(quarry).chain(self.sticky.map(|sticky| sticky.target))
    }

    pub fn has_clips(&self) -> bool {
        !self.sequence.is_empty()
    }

    /// Each part's frame relative to the body (M8.10).
    pub fn pose<'a>(&'a self, model: &'a Model) -> &'a [Frame] {
        let animations = sequence::Animations { model, table: self.table.as_deref() };
        self.sequence.pose(animations).unwrap_or_else(|| model.placement(self.placement))
    }

    /// Plays on for a time, adding root motion to `offset` and queueing what it passes (M8).
    pub fn animate(&mut self, model: &Model, time: f32, offset: &mut Frame, cues: &mut Vec<Cue>) {
        self.sequence.advance(sequence::Animations { model, table: self.table.as_deref() }, time, offset, cues);
    }
}

/// The other bodies of the world.
pub(crate) trait Peers {
    fn sight(&self, body: BodyId) -> Option<Sighting>;

    /// A body gains a tracker by being watched.
    fn tracker(&mut self, body: BodyId) -> Option<&mut Tracker>;
}

/// One body, with what its motion may touch. Effects are immediate, in the spec's order.
pub(crate) struct MotionContext<'a> {
    pub id: BodyId,
    pub state: &'a mut State,
    pub motion: &'a mut Motion,
    pub model: &'a Model,
    pub peers: &'a mut dyn Peers,
    pub events: &'a mut Vec<Event>,
    pub rules: &'a RuleBook<'a>,
    /// Wall time (B3.7).
    pub now: f64,
}

impl MotionContext<'_> {
    pub fn emit(&mut self, kind: EventKind) {
        self.events.push(Event { body: self.id, kind });
    }

    pub fn make_active(&mut self) {
        self.state.make_active(self.now);
    }
}
