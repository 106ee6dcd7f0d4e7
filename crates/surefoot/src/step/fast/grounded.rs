//! The commonest step, with nothing in it that would do nothing: a body with no velocity stands, or walks on over
//! walkable ground. It gives the bits of the full step.

use super::is_plain_walker;
use crate::bodies::Body;
use crate::fast::Shortcut;
use crate::level::Hook;
use crate::math::{Frame, Position, Vec3};
use crate::motion::Cue;
use crate::observe::Attempt;
use crate::rules::Rule;
use crate::state::StateFlags;
use crate::step::Stepper;
use crate::step::commit::Before;
use crate::sweep::fast::grounded::{Patch, walk};
use crate::sweep::fast::{CROWD, passes_all};
use crate::sweep::{Contact, Failure, Occupants, Outcome, Scene, Seed};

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
        match self.walk_in_patch(slot, &target) {
            Some((position, contact)) => {
                let (body, now) = (&mut self.bodies[slot], self.now);
                let cells = body.patch.cells.clone();
                take_walk(body, &Outcome::standing(position, contact), &target, (self.tick, now, dt));
                if body.state.environment_latch | !body.records.is_empty() {
                    self.workspace.sweep.touched.clear();
                    self.report_grounded(slot);
                }
                self.bodies.refresh_footprint(slot);
                self.bodies.register(slot, &cells);
            }
            None => self.walk_and_commit(slot, &target, dt),
        }
        true
    }

    #[inline(never)]
    fn run_cues(&mut self, slot: u32) {
        self.run_hooks(slot);
    }

    /// The sweep of a body on walkable ground, if it stays on open land and meets no other.
    #[inline(always)]
    fn walk_in_patch(&mut self, slot: u32, target: &Position) -> Option<(Position, Contact)> {
        let (body, level) = (&mut self.bodies[slot], self.level);
        let state = &body.state;
        let is_free = state.sliding_normal.is_none() & (state.stationary == 0) & !state.has(StateFlags::MISSILE);
        let stood_on = state
            .contact
            .as_ref()
            .filter(|_| is_free & state.position.cell.is_outdoor() & self.shortcuts.has(Shortcut::Patch))?;
        if !body.patch.is_for(level, state.scale) {
            body.patch = Patch::new(level, state.scale, &body.mover());
        }
        let (position, contact) =
            body.patch.walk(level, self.rules.get(Rule::FloorLimit), stood_on, &state.position, target)?;

        let (bodies, body) = (&*self.bodies, &self.bodies[slot]);
        let area = body.patch.area(&position);
        for &cell in &body.patch.cells {
            let (others, mut is_near) = (bodies.in_cell(cell), false);
            for &other in if others.len() < CROWD { others } else { &[] } {
                is_near |= bodies.footprint(other).meets(area) & (other != slot);
            }
            if (is_near || others.len() >= CROWD) && !passes_all(bodies, &body.mover(), self.shortcuts, cell, area) {
                return None;
            }
        }
        Shortcut::Patch.count_use();
        Some((position, contact))
    }

    #[inline(always)]
    fn try_walk(&mut self, slot: u32, seed: &Seed, target: &Position) -> Option<Result<Outcome, Failure>> {
        let (body, scene) =
            (&self.bodies[slot], Scene { level: self.level, occupants: &*self.bodies, rules: self.rules });
        walk(&scene, &body.mover(), self.shortcuts, &mut self.workspace.sweep, seed, &body.state.position, target)
    }

    /// [`move_to_target`](Self::move_to_target), for a plain walker.
    #[inline(never)]
    fn walk_and_commit(&mut self, slot: u32, target: &Position, dt: f32) {
        let seed = Seed { taking_off: false, ..self.bodies[slot].state.seed() };
        let Some(walked) = self.try_walk(slot, &seed, target) else { return self.move_to_target(slot, *target, dt) };
        Shortcut::Grounded.count_use();
        let (body, dt) =
            (&mut self.bodies[slot], if Shortcut::Grounded.has_planted_fault() { dt.next_up() } else { dt });
        let Ok(outcome) = &walked else {
            let start = body.state.position.origin;
            let attempt =
                Attempt { start, target: target.origin, succeeded: false, collision_normal: None, edge: None };
            body.attempt = Some((self.tick, attempt));
            return self.stay(slot, Position { origin: start, ..*target });
        };
        take_walk(body, outcome, target, (self.tick, self.now, dt));
        if body.state.environment_latch | !body.records.is_empty() | !self.workspace.sweep.touched.is_empty() {
            self.report_grounded(slot);
        }
        self.bodies.refresh_footprint(slot);
        self.bodies.register(slot, &self.workspace.sweep.cells);
    }

    #[inline(never)]
    fn report_grounded(&mut self, slot: u32) {
        self.report_collisions(slot, false, Before { in_contact: true, on_walkable: true });
    }

    /// [`travel`](Self::travel), by way of the walker's sweep for a body that slides on after a landing, say.
    #[inline(always)]
    pub(in crate::step) fn walk_or_travel(
        &mut self,
        slot: u32,
        seed: &Seed,
        target: &Position,
    ) -> Result<Outcome, Failure> {
        let is_untried = seed.on_walkable
            && !seed.taking_off
            && self.takes(Shortcut::Grounded)
            && !is_plain_walker(&self.bodies[slot]);
        is_untried
            .then(|| self.walk_apart(slot, seed, target))
            .flatten()
            .unwrap_or_else(|| self.travel(slot, seed, target))
    }

    #[inline(never)]
    fn walk_apart(&mut self, slot: u32, seed: &Seed, target: &Position) -> Option<Result<Outcome, Failure>> {
        let Some((position, contact)) = self.walk_in_patch(slot, target) else {
            return self.try_walk(slot, seed, target);
        };
        self.workspace.sweep.touched.clear();
        self.workspace.sweep.cells.copy_from(&self.bodies[slot].patch.cells);
        Some(Ok(Outcome::standing(position, contact)))
    }
}

/// What B6 does to the state of a body that was on walkable ground and still is, in the same block.
#[inline(always)]
fn take_walk(
    body: &mut Body,
    Outcome { position, found, .. }: &Outcome,
    target: &Position,
    (tick, now, dt): (u32, f64, f32),
) {
    let (state, collision_normal) = (&mut body.state, found.collision_normal);
    let attempt =
        Attempt { start: state.position.origin, target: target.origin, succeeded: true, collision_normal, edge: None };
    if found.wants_stop {
        state.make_active(now);
    }
    state.achieved_velocity = ((Vec3::ZERO + position.origin) - attempt.start) / dt;
    (state.position, state.contact, state.sliding_normal) = (*position, found.contact, found.sliding_normal);
    (state.acceleration, state.omega, body.attempt) = (Vec3::ZERO, Vec3::ZERO, Some((tick, attempt)));
}
