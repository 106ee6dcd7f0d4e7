//! The commonest step, with nothing in it that would do nothing: a body with no velocity stands, or walks on over
//! walkable ground. It gives the bits of the full step.

use super::is_plain_walker;
use crate::fast::Shortcut;
use crate::level::Hook;
use crate::math::{Frame, Position, Vec3};
use crate::motion::Cue;
use crate::observe::Attempt;
use crate::step::Stepper;
use crate::step::commit::Before;
use crate::sweep::fast::grounded::walk;
use crate::sweep::{Failure, Outcome, Scene, Seed};

impl Stepper<'_> {
    /// Steps 3 to 6 of B4.1. Returns false, having changed nothing, if the body is no plain walker.
    #[inline(always)]
    pub(in crate::step) fn step_grounded(&mut self, slot: u32, offset: &Frame, dt: f32) -> bool {
        let leaves_it_plain = |cue: &Cue| matches!(cue, Cue::AnimationDone | Cue::Hook(Hook::Host { .. }));
        let is_allowed = self.takes(Shortcut::Grounded) && self.workspace.cues.iter().all(leaves_it_plain);
        let body = &mut self.bodies[slot];
        if !(is_allowed && is_plain_walker(body)) || body.model.def().spheres.is_empty() {
            return false;
        }
        let start = body.state.position;
        let target = start.with_frame(start.frame().compose(offset));
        body.state.active &= body.has_interpreter();
        if !self.workspace.cues.is_empty() {
            self.run_cues(slot);
        }
        if (target.origin - start.origin).is_negligible() {
            self.stay(slot, target);
            return true;
        }
        let seed = Seed { taking_off: false, ..self.bodies[slot].state.seed() };
        match self.try_walk(slot, &seed, &target) {
            Some(Ok(outcome)) => {
                Shortcut::Grounded.count_use();
                let dt = if Shortcut::Grounded.has_planted_fault() { dt.next_up() } else { dt };
                self.commit_grounded(slot, &outcome, &target, dt);
            }
            Some(Err(_)) => {
                let attempt = Attempt {
                    start: start.origin,
                    target: target.origin,
                    succeeded: false,
                    collision_normal: None,
                    edge: None,
                };
                self.bodies[slot].attempt = Some((self.tick, attempt));
                self.stay(slot, Position { origin: start.origin, ..target });
            }
            None => self.move_in_full(slot, &target, dt),
        }
        true
    }

    #[inline(never)]
    fn run_cues(&mut self, slot: u32) {
        self.run_hooks(slot);
    }

    #[inline(never)]
    fn move_in_full(&mut self, slot: u32, target: &Position, dt: f32) {
        self.move_to_target(slot, *target, dt);
    }

    #[inline(always)]
    fn try_walk(&mut self, slot: u32, seed: &Seed, target: &Position) -> Option<Result<Outcome, Failure>> {
        let (body, scene) =
            (&self.bodies[slot], Scene { level: self.level, occupants: &*self.bodies, rules: self.rules });
        walk(&scene, &body.mover(), self.shortcuts, &mut self.workspace.sweep, seed, &body.state.position, target)
    }

    /// [`travel`](Self::travel), by way of the walker's sweep for a body that slides on after a landing, say.
    #[inline(always)]
    pub(in crate::step) fn walk_or_travel(
        &mut self,
        slot: u32,
        seed: &Seed,
        target: &Position,
    ) -> Result<Outcome, Failure> {
        let is_untried = seed.on_walkable && self.takes(Shortcut::Grounded) && !is_plain_walker(&self.bodies[slot]);
        is_untried
            .then(|| self.walk_apart(slot, seed, target))
            .flatten()
            .unwrap_or_else(|| self.travel(slot, seed, target))
    }

    #[inline(never)]
    fn walk_apart(&mut self, slot: u32, seed: &Seed, target: &Position) -> Option<Result<Outcome, Failure>> {
        self.try_walk(slot, seed, target)
    }

    /// B6, for a body that was on walkable ground and still is, in the same block.
    #[inline(always)]
    fn commit_grounded(&mut self, slot: u32, Outcome { position, found, .. }: &Outcome, target: &Position, dt: f32) {
        let (body, collision_normal) = (&mut self.bodies[slot], found.collision_normal);
        let state = &mut body.state;
        let attempt = Attempt {
            start: state.position.origin,
            target: target.origin,
            succeeded: true,
            collision_normal,
            edge: None,
        };
        if found.wants_stop {
            state.make_active(self.now);
        }
        state.achieved_velocity = ((Vec3::ZERO + position.origin) - attempt.start) / dt;
        (state.position, state.contact, state.sliding_normal) = (*position, found.contact, found.sliding_normal);
        (state.acceleration, state.omega, body.attempt) = (Vec3::ZERO, Vec3::ZERO, Some((self.tick, attempt)));
        let has_dealings =
            state.environment_latch | !body.records.is_empty() | !self.workspace.sweep.touched.is_empty();
        self.bodies.refresh_footprint(slot);
        if has_dealings {
            self.report_grounded(slot);
        }
        self.bodies.register(slot, &self.workspace.sweep.cells);
    }

    #[inline(never)]
    fn report_grounded(&mut self, slot: u32) {
        self.report_collisions(slot, false, Before { in_contact: true, on_walkable: true });
    }
}
