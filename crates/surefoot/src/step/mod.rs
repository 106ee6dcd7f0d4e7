//! What changes a body: its step (B4), placements (B8), and the effects of commands and server updates.
//!
//! There is one step for every body. Nothing in it asks whether the body is remote (F3).

mod collisions;
mod commit;
mod controls;
mod flags;
#[cfg(feature = "rayon")]
mod head_start;
mod holding;
mod impasse;
mod integrate;
mod placement;
mod prefetch;
mod reported;
mod stride;
mod stroll;
mod updates;

#[cfg(feature = "rayon")]
pub(crate) use head_start::Crew;

use crate::correction::Corrector;
use crate::crowd::Crowd;
use crate::level::Level;
use crate::math::BodyId;
use crate::message::{Event, EventKind};
use crate::motion::{Cue, Pilot, Report};
use crate::observe::{Fact, Observer};
use crate::rules::RuleBook;
use crate::sweep::Scratch;

/// Lists that are kept between steps, so that none allocates. They hold no state.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    sweep: Scratch,
    impasses: impasse::Impasses,
    cues: Vec<Cue>,
    watchers: Vec<BodyId>,
}

impl Workspace {
    /// Drops what was learnt under another level, other rules or other barriers.
    pub fn forget(&mut self) {
        self.impasses.forget();
    }
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A world, open for one input. Bodies are named by slot.
pub(crate) struct Stepper<'a> {
    pub level: &'a Level,
    pub crowd: &'a mut Crowd,
    pub rules: &'a RuleBook<'a>,
    pub events: &'a mut Vec<Event>,
    pub workspace: &'a mut Workspace,
    pub observer: Option<&'a mut dyn Observer>,
    pub takes_shortcuts: bool,
    pub local_player: Option<BodyId>,
    /// The number of the latest tick.
    pub tick: u32,
    /// Wall time (B3.7).
    pub now: f64,
    /// The body's clock at the end of the step in progress (B3.7).
    pub step_time: f64,
}

/// Evaluates `$work` with a new sweep, on whichever path suits the body.
macro_rules! sweep {
    ($stepper:ident, $body:expr, $mover:expr, $start:expr, |$sweep:ident| $work:expr) => {{
        use crate::sweep::{Plain, Scene, Sweep, Tuned, Watched};
        let scene = Scene { level: $stepper.level, occupants: &*$stepper.crowd, rules: $stepper.rules };
        let scratch = &mut $stepper.workspace.sweep;
        match &mut $stepper.observer {
            Some(observer) if observer.watches($body) => {
                let $sweep =
                    &mut Sweep::new(scene, $mover, scratch, Watched { observer: *observer, body: $body }, $start);
                $work
            }
            _ if $stepper.takes_shortcuts => {
                let $sweep = &mut Sweep::new(scene, $mover, scratch, Tuned, $start);
                $work
            }
            _ => {
                let $sweep = &mut Sweep::new(scene, $mover, scratch, Plain, $start);
                $work
            }
        }
    }};
}
use sweep;

impl Stepper<'_> {
    #[inline(always)]
    fn is_tuned(&self) -> bool {
        self.takes_shortcuts && self.observer.is_none()
    }

    pub fn is_local_player(&self, slot: u32) -> bool {
        self.local_player.is_some_and(|player| player.slot == slot)
    }

    fn emit(&mut self, slot: u32, kind: EventKind) {
        self.events.push(Event { body: self.crowd[slot].id, kind });
    }

    #[inline(always)]
    fn note(&mut self, slot: u32, fact: impl FnOnce(&crate::crowd::Body) -> Fact) {
        if let Some(observer) = &mut self.observer {
            let body = &self.crowd[slot];
            if observer.watches(body.id) {
                observer.note(body.id, fact(body));
            }
        }
    }

    /// Works on a body's motion, which it gains if it has none.
    #[inline]
    pub fn pilot<R>(&mut self, slot: u32, work: impl FnOnce(&mut Pilot) -> R) -> R {
        self.pilot_and_corrector(slot, |pilot, _| work(pilot))
    }

    /// Works on a body's motion if it has any.
    #[inline]
    fn if_piloted(&mut self, slot: u32, work: impl FnOnce(&mut Pilot)) {
        if self.crowd[slot].motion.is_some() {
            self.pilot(slot, work);
        }
    }

    /// Works on a body's motion and its corrector, gaining both.
    pub fn correct<R>(&mut self, slot: u32, work: impl FnOnce(&mut Corrector, &mut Pilot) -> R) -> R {
        self.pilot_and_corrector(slot, |pilot, corrector| work(corrector.get_or_insert_default(), pilot))
    }

    #[inline]
    fn pilot_and_corrector<R>(
        &mut self,
        slot: u32,
        work: impl FnOnce(&mut Pilot, &mut Option<Box<Corrector>>) -> R,
    ) -> R {
        let (body, mut others) = self.crowd.split(slot);
        let rotation = body.state.position.rotation;
        let mut pilot = Pilot {
            id: body.id,
            state: &mut body.state,
            motion: body.motion.get_or_insert_with(|| Box::new(crate::motion::Motion::new(&body.model))),
            model: &body.model,
            peers: &mut others,
            events: self.events,
            rules: self.rules,
            now: self.now,
        };
        let answer = work(&mut pilot, &mut body.corrector);
        if !body.state.position.rotation.has_bits_of(rotation) {
            self.follow_frame(slot);
        }
        answer
    }

    /// B2.10: the parts and children go where the body now is.
    #[inline(always)]
    pub fn follow_frame(&mut self, slot: u32) {
        self.crowd[slot].pose_parts();
        self.crowd.relocate(slot);
        if !self.crowd[slot].children.is_empty() {
            self.carry_children(slot);
        }
    }

    /// M12.4 and M12.5: a report goes at once to the watchers that `choose` lists.
    fn tell_watchers(
        &mut self,
        slot: u32,
        report: Report,
        choose: impl FnOnce(&mut crate::motion::Tracker, &mut Vec<BodyId>),
    ) {
        let body = &mut self.crowd[slot];
        let (from, Some(tracker)) = (body.id, body.motion.as_mut().and_then(|motion| motion.tracker.as_mut())) else {
            return;
        };
        let mut watchers = std::mem::take(&mut self.workspace.watchers);
        choose(tracker, &mut watchers);
        for watcher in watchers.drain(..) {
            if self.crowd.get(watcher).is_some() {
                self.crowd.rouse(watcher.slot);
                self.pilot(watcher.slot, |pilot| pilot.hear(from, report));
            }
        }
        self.workspace.watchers = watchers;
    }
}
