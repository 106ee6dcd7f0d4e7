//! A world, open for one input: what every part of a step works with.

use crate::bodies::Bodies;
use crate::correction::Corrector;
use crate::fast::Shortcuts;
use crate::level::Level;
use crate::math::BodyId;
use crate::message::{Event, EventKind};
use crate::motion::{Cue, MotionContext, TargetReport};
use crate::observe::{Fact, Observer};
use crate::rules::RuleBook;
use crate::sweep::Scratch;

/// Lists that are kept between steps, so that none allocates. They hold no state.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub(super) sweep: Scratch,
    pub(super) cues: Vec<Cue>,
    pub(super) watchers: Vec<BodyId>,
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A world, open for one input. Bodies are named by slot.
pub(crate) struct Stepper<'a> {
    pub level: &'a Level,
    pub bodies: &'a mut Bodies,
    pub rules: &'a RuleBook<'a>,
    pub events: &'a mut Vec<Event>,
    pub workspace: &'a mut Workspace,
    pub observer: Option<&'a mut dyn Observer>,
    pub shortcuts: Shortcuts,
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
        use crate::sweep::fast::Tuned;
        use crate::sweep::{Plain, Scene, Sweep, Watched};
        let scene = Scene { level: $stepper.level, occupants: &*$stepper.bodies, rules: $stepper.rules };
        let scratch = &mut $stepper.workspace.sweep;
        match &mut $stepper.observer {
            Some(observer) if observer.watches($body) => {
                let $sweep =
                    &mut Sweep::new(scene, $mover, scratch, Watched { observer: *observer, body: $body }, $start);
                $work
            }
            _ if $stepper.shortcuts != $crate::fast::Shortcuts::NONE => {
                let $sweep = &mut Sweep::new(scene, $mover, scratch, Tuned($stepper.shortcuts), $start);
                $work
            }
            _ => {
                let $sweep = &mut Sweep::new(scene, $mover, scratch, Plain, $start);
                $work
            }
        }
    }};
}
pub(super) use sweep;

impl Stepper<'_> {
    pub fn is_local_player(&self, slot: u32) -> bool {
        self.local_player.is_some_and(|player| player.slot == slot)
    }

    pub(super) fn emit(&mut self, slot: u32, kind: EventKind) {
        self.events.push(Event { body: self.bodies[slot].id, kind });
    }

    #[inline(always)]
    pub(super) fn note(&mut self, slot: u32, fact: impl FnOnce(&crate::bodies::Body) -> Fact) {
        if let Some(observer) = &mut self.observer {
            let body = &self.bodies[slot];
            if observer.watches(body.id) {
                observer.note(body.id, fact(body));
            }
        }
    }

    /// Works on a body's motion, which it gains if it has none.
    #[inline]
    pub fn with_motion<R>(&mut self, slot: u32, work: impl FnOnce(&mut MotionContext) -> R) -> R {
        self.with_motion_and_corrector(slot, |context, _| work(context))
    }

    /// Works on a body's motion if it has any.
    #[inline]
    pub(super) fn if_has_motion(&mut self, slot: u32, work: impl FnOnce(&mut MotionContext)) {
        if self.bodies[slot].motion.is_some() {
            self.with_motion(slot, work);
        }
    }

    /// Works on a body's motion and its corrector, gaining both.
    pub fn with_corrector<R>(&mut self, slot: u32, work: impl FnOnce(&mut Corrector, &mut MotionContext) -> R) -> R {
        self.with_motion_and_corrector(slot, |context, corrector| work(corrector.get_or_insert_default(), context))
    }

    #[inline]
    pub(super) fn with_motion_and_corrector<R>(
        &mut self,
        slot: u32,
        work: impl FnOnce(&mut MotionContext, &mut Option<Box<Corrector>>) -> R,
    ) -> R {
        let (body, mut others) = self.bodies.split(slot);
        let rotation = body.state.position.rotation;
        let mut context = MotionContext {
            id: body.id,
            state: &mut body.state,
            motion: body.motion.get_or_insert_with(|| Box::new(crate::motion::Motion::new(&body.model))),
            model: &body.model,
            peers: &mut others,
            events: self.events,
            rules: self.rules,
            now: self.now,
        };
        let answer = work(&mut context, &mut body.corrector);
        if !body.state.position.rotation.has_bits_of(rotation) {
            self.follow_frame(slot);
        }
        answer
    }

    /// B2.10: the parts and children go where the body now is.
    #[inline(always)]
    pub fn follow_frame(&mut self, slot: u32) {
        self.bodies[slot].pose_parts();
        self.bodies.relocate(slot);
        if !self.bodies[slot].children.is_empty() {
            self.carry_children(slot);
        }
    }

    /// M12.4 and M12.5: a report goes at once to the watchers that `choose` lists.
    pub(super) fn tell_watchers(
        &mut self,
        slot: u32,
        report: TargetReport,
        choose: impl FnOnce(&mut crate::motion::Tracker, &mut Vec<BodyId>),
    ) {
        let body = &mut self.bodies[slot];
        let (from, Some(tracker)) = (body.id, body.motion.as_mut().and_then(|motion| motion.tracker.as_mut())) else {
            return;
        };
        let mut watchers = std::mem::take(&mut self.workspace.watchers);
        choose(tracker, &mut watchers);
        for watcher in watchers.drain(..) {
            if self.bodies.get(watcher).is_some() {
                self.bodies.schedule(watcher.slot);
                self.with_motion(watcher.slot, |context| context.hear(from, report));
            }
        }
        self.workspace.watchers = watchers;
    }
}
