//! Following a target by the reports that it pushes (M12), and being stuck to one (R5).

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::MotionContext;
use crate::math::{BodyId, Position, Vec3};
use crate::message::MotionRefusal;

/// A target reports when its predicted place has moved this far. Move-to and sticky ask for the same.
const RADIUS: f32 = 0.5;
const BEAT: f64 = 0.5;

/// Another body as it is now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub position: Position,
    pub radius: f32,
    pub height: f32,
    pub holder: Option<BodyId>,
}

/// M12.3. None times out, since a target is only ever taken if it exists, and it then reports at once.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TargetReport {
    Good(Position),
    Teleported,
    Gone,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Watcher {
    body: BodyId,
    lead: f32,
    last_sent: Position,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tracker {
    pub(super) target: Option<BodyId>,
    watchers: SmallVec<[Watcher; 2]>,
    last_beat: Option<f64>,
}

impl Tracker {
    #[inline]
    pub(super) fn is_due(&self, step_time: f64) -> bool {
        self.last_beat.is_none_or(|last| step_time - last >= BEAT)
    }

    /// M12.4: whether a beat falls in the step that ends at this time.
    pub fn beats(&mut self, step_time: f64) -> bool {
        let is_due = self.is_due(step_time);
        if is_due {
            self.last_beat = Some(step_time);
        }
        is_due
    }

    /// The watchers that a beat reports to. The prediction only decides when; nobody steers by it.
    pub fn due(&mut self, position: Position, achieved: Vec3) -> impl Iterator<Item = BodyId> {
        self.watchers.iter_mut().filter_map(move |watcher| {
            let predicted = Position { origin: position.origin + achieved * watcher.lead, ..position };
            (predicted.distance_to(&watcher.last_sent) > RADIUS).then(|| {
                watcher.last_sent = predicted;
                watcher.body
            })
        })
    }

    pub fn watchers(&self) -> impl Iterator<Item = BodyId> {
        self.watchers.iter().map(|watcher| watcher.body)
    }
}

#[doc(alias = "StickyManager")]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sticky {
    pub target: BodyId,
    pub radius: f32,
    pub deadline: f64,
    /// Where the target last said it was. Sticky works from the first report.
    pub reported: Option<Position>,
}

impl MotionContext<'_> {
    /// Starts to watch a body, which reports at once (M12.2).
    pub(super) fn take_target(&mut self, target: BodyId, lead: f32) {
        self.drop_target();
        self.motion.tracker.get_or_insert_default().target = Some(target);
        if let Some(Sighting { position, .. }) = self.peers.sight(target)
            && let Some(tracker) = self.peers.tracker(target)
        {
            tracker.watchers.push(Watcher { body: self.id, lead, last_sent: position });
            self.hear(target, TargetReport::Good(position));
        }
    }

    pub fn drop_target(&mut self) {
        let target = self.motion.tracker.as_mut().and_then(|tracker| tracker.target.take());
        if let Some(tracker) = target.and_then(|target| self.peers.tracker(target)) {
            tracker.watchers.retain(|watcher| watcher.body != self.id);
        }
    }

    /// The lead that the target keeps for this body.
    pub(super) fn lead(&mut self) -> Option<&mut f32> {
        let watchers = &mut self.peers.tracker(self.motion.tracker.as_ref()?.target?)?.watchers;
        watchers.iter_mut().find(|watcher| watcher.body == self.id).map(|watcher| &mut watcher.lead)
    }

    /// Passes a target's report to the order and to sticky (M12.3).
    pub fn hear(&mut self, from: BodyId, report: TargetReport) {
        self.steer_by(from, report);
        match (self.motion.sticky.as_mut().filter(|sticky| sticky.target == from), report) {
            (Some(sticky), TargetReport::Good(position)) => sticky.reported = Some(position),
            (Some(_), _) => self.unstick(),
            (None, _) => {}
        }
        if matches!(report, TargetReport::Gone)
            && self.motion.tracker.as_ref().is_some_and(|own| own.target == Some(from))
        {
            self.drop_target();
        }
    }

    /// Sticks to a body, or to its holder (R5.2).
    pub fn stick_to(&mut self, body: BodyId) {
        self.make_active();
        let target = self.peers.sight(body).and_then(|sighting| sighting.holder).unwrap_or(body);
        if let Some(Sighting { radius, .. }) = self.peers.sight(target) {
            self.stick(target, radius);
        }
    }

    /// Stays face to face with a target for a second (R5.1).
    pub(super) fn stick(&mut self, target: BodyId, radius: f32) {
        self.unstick();
        self.motion.sticky = Some(Sticky { target, radius, deadline: self.now + 1.0, reported: None });
        self.take_target(target, 0.5);
    }

    /// Ends sticky, and with it any order (R5.5).
    pub fn unstick(&mut self) {
        if self.motion.sticky.take().is_some() {
            self.drop_target();
            self.cancel_order(MotionRefusal::Cancelled);
        }
    }
}
