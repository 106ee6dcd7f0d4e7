//! What changes a body: its step (B4), placements (B8), and the effects of commands and server updates (`apply`).
//!
//! There is one step for every body, and this file has its phases. Nothing in it asks whether the body is remote (F3).

mod apply;
mod collisions;
mod commit;
pub(crate) mod fast;
mod integrate;
mod placement;
mod rescue;
mod stepper;

use stepper::sweep;
pub(crate) use stepper::{Stepper, Workspace};

use crate::bodies::Body;
use crate::correction;
use crate::fast::Shortcuts;
use crate::math::{Frame, Position, Vec3};
use crate::message::{EventKind, SnapCause};
use crate::motion::{Cue, TargetReport};
use crate::observe::{Attempt, Fact};
use crate::state::StateFlags;
use crate::sweep::{Failure, Outcome, Seed};

/// B4.2. A body can turn in the air, but not walk there.
#[inline(always)]
fn root_motion(body: &mut Body, dt: f32, cues: &mut Vec<Cue>, shortcuts: Shortcuts) -> Frame {
    let mut offset = Frame::IDENTITY;
    if !body.state.has(StateFlags::HIDDEN) {
        if let Some(motion) = &mut body.motion
            && !motion.play_within_clip(shortcuts, &body.model, dt, &mut offset, cues)
        {
            motion.animate(&body.model, dt, &mut offset, cues);
        }
        offset.origin += body.state.drive * dt;
        offset.origin = offset.origin * if body.state.on_walkable { body.state.scale } else { 0.0 };
    }
    offset
}

/// The interpolator's waypoints and failures.
fn queue_of(body: &Body) -> (u32, u32) {
    body.corrector.as_ref().map_or((0, 0), |own| (own.interpolator.waypoints(), own.interpolator.failures()))
}

impl Stepper<'_> {
    /// B4.1, for an active body that has a cell.
    ///
    /// Also in `fast::idle`, for a body that it would leave as it is.
    #[doc(alias = "UpdateObjectInternal")]
    #[inline(never)]
    pub fn step(&mut self, slot: u32, dt: f32) {
        self.note(slot, |body| Fact::StepBegan { dt, body: body.state.describe() });
        if self.bodies[slot].state.check_ethereal {
            self.turn_solid(slot);
        }
        let offset = self.build_offset(slot, dt);
        if !self.step_grounded(slot, &offset, dt) {
            self.move_by(slot, &offset, dt);
        }
        if self.rescues() {
            self.rescue_hanging(slot);
        }
        self.finish_step(slot);
        self.note(slot, |body| {
            let (waypoints, failures) = queue_of(body);
            Fact::StepEnded { body: body.state.describe(), waypoints, failures }
        });
    }

    /// Integrates, runs the hooks, sweeps and commits (steps 3 to 6 of B4.1).
    ///
    /// Also in `fast::grounded`: `step_grounded`.
    #[inline(never)]
    fn move_by(&mut self, slot: u32, offset: &Frame, dt: f32) {
        let target = self.integrate(slot, offset, dt);
        self.run_hooks(slot);
        self.move_to_target(slot, target, dt);
    }

    /// The move that the animation and the corrections ask for, in the body's axes (B4.2, B4.3).
    #[inline(always)]
    fn build_offset(&mut self, slot: u32, dt: f32) -> Frame {
        let body = &mut self.bodies[slot];
        let mut offset = root_motion(body, dt, &mut self.workspace.cues, self.shortcuts);
        if body.corrector.is_some() || body.motion.as_ref().is_some_and(|motion| motion.sticky.is_some()) {
            self.with_motion_and_corrector(slot, |context, corrector| {
                correction::steer(context, corrector.as_deref_mut(), &mut offset, dt);
            });
        }
        offset
    }

    /// The target: the offset, and then velocity and gravity (steps 3 and 4 of B4.1).
    #[inline(always)]
    fn integrate(&mut self, slot: u32, offset: &Frame, dt: f32) -> Position {
        let body = &mut self.bodies[slot];
        let mut frame = body.state.position.frame().compose(offset);
        let before_integration = frame.origin;
        if !body.state.has(StateFlags::HIDDEN) && integrate::integrate(&mut body.state, &mut frame, dt, self.rules) {
            self.doze(slot);
        }
        let target = self.bodies[slot].state.position.with_frame(frame);
        self.note(slot, |body| Fact::Aimed { before_integration, target, velocity: body.state.velocity });
        target
    }

    /// B4.4 and B4.10: a body at rest with no interpreter goes to sleep.
    #[inline]
    fn doze(&mut self, slot: u32) {
        let body = &mut self.bodies[slot];
        body.state.active &= !body.state.on_walkable || body.has_interpreter();
    }

    /// Acts on what the animation passed (step 5 of B4.1).
    #[inline(always)]
    pub fn run_hooks(&mut self, slot: u32) {
        if self.bodies[slot].ramp.is_some() {
            self.run_scale_ramp(slot);
        }
        for cue in 0..self.workspace.cues.len() {
            match self.workspace.cues[cue] {
                Cue::AnimationDone => self.with_motion(slot, |context| context.on_animation_done()),
                Cue::Hook(hook) => self.run_hook(slot, hook),
            }
        }
        self.workspace.cues.clear();
    }

    /// Sweeps to the target and commits the result, unless there is nowhere to go (B4.10 to B4.12).
    #[inline(always)]
    fn move_to_target(&mut self, slot: u32, mut target: Position, dt: f32) {
        let body = &self.bodies[slot];
        let (start, way) = (body.state.position, target.origin - body.state.position.origin);
        if body.model.def().spheres.is_empty() {
            self.doze(slot);
            return self.stay(slot, Position { origin: start.origin, ..target });
        }
        if way.is_negligible() {
            return self.stay(slot, target);
        }
        if body.state.has(StateFlags::ALIGN_PATH) {
            target.rotation = target.rotation.pointed_along(way);
        } else if body.state.has(StateFlags::SLEDDING) && !body.state.velocity.is_negligible() {
            target.rotation = target.rotation.with_heading(body.state.velocity.heading());
        }
        let swept = self.walk_or_travel(slot, &body.state.seed(), &target);
        let collision_normal = swept.as_ref().ok().and_then(|outcome| outcome.found.collision_normal);
        let edge = swept.as_ref().ok().and_then(|outcome| collision_normal.and(outcome.found.edge));
        let attempt =
            Attempt { start: start.origin, target: target.origin, succeeded: swept.is_ok(), collision_normal, edge };
        self.bodies[slot].attempt = Some((self.tick, attempt));
        match swept {
            Ok(outcome) => {
                self.bodies[slot].state.achieved_velocity = start.offset_to(&outcome.position) / dt;
                self.commit(slot, &outcome);
            }
            Err(failure) => {
                self.stay(slot, Position { origin: start.origin, ..target });
                if failure == Failure::TooLong {
                    self.emit(slot, EventKind::MoveTooLong);
                }
            }
        }
    }

    /// Sweeps a body from where it is. Nothing is committed.
    #[inline]
    fn travel(&mut self, slot: u32, seed: &Seed, target: &Position) -> Result<Outcome, Failure> {
        let body = &self.bodies[slot];
        let mover = body.mover();
        sweep!(self, body.id, &mover, &body.state.position, |sweep| sweep.run(seed, target))
    }

    /// Takes a frame with no sweep. The flags, planes and cells stay as they are.
    #[inline]
    fn stay(&mut self, slot: u32, position: Position) {
        let state = &mut self.bodies[slot].state;
        (state.position, state.achieved_velocity) = (position, Vec3::ZERO);
        self.follow_frame(slot);
    }

    /// The tail of a step: tracking, the order, the stall snap and sticky's deadline (step 7 of B4.1).
    #[inline(always)]
    pub fn finish_step(&mut self, slot: u32) {
        let (body, time) = (&mut self.bodies[slot], self.step_time);
        let Some(motion) = &mut body.motion else { return };
        if motion.tracker.as_mut().is_some_and(|tracker| tracker.beats(time)) {
            let (position, achieved) = (body.state.position, body.state.achieved_velocity);
            self.tell_watchers(slot, TargetReport::Good(position), |tracker, due| {
                due.extend(tracker.due(position, achieved))
            });
        }
        if self.bodies[slot].motion.as_ref().is_some_and(|motion| motion.has_order() || motion.has_ready_motion()) {
            self.with_motion(slot, |context| {
                context.tick_order();
                context.complete_ready_motions();
            });
        }
        if let Some((goal, cause)) = self.bodies[slot].corrector.as_ref().and_then(|own| own.interpolator.stall()) {
            self.note(slot, |body| {
                let (waypoints, failures) = queue_of(body);
                Fact::Stalled { body: body.state.describe(), forced: cause == SnapCause::Blip, waypoints, failures }
            });
            if self.snap(slot, &goal, cause) {
                self.bodies[slot].corrector_mut().interpolator.stop();
            }
        }
        if self.bodies[slot]
            .motion
            .as_ref()
            .and_then(|motion| motion.sticky)
            .is_some_and(|sticky| self.now > sticky.deadline)
        {
            self.with_motion(slot, |context| context.unstick());
        }
    }

    /// B3.8: a static body's default animation plays on the spot, and it is spun by the whole of omega.
    pub fn animate_in_place(&mut self, slot: u32, dt: f32) {
        let (body, mut thrown_away) = (&mut self.bodies[slot], Frame::IDENTITY);
        if let Some(motion) = &mut body.motion {
            motion.animate(&body.model, dt, &mut thrown_away, &mut self.workspace.cues);
        }
        body.state.position.rotation = body.state.position.rotation.spun(body.state.omega);
        self.follow_frame(slot);
        self.run_hooks(slot);
    }
}
