//! The commonest step, with nothing in it that would do nothing: a body with no velocity stands, or walks on over
//! walkable ground. It gives the bits of the full step.

use super::is_plain_walker;
use crate::bodies::Body;
use crate::fast::Shortcut;
use crate::level::Hook;
use crate::math::{Footprint, Frame, Position, Vec3};
use crate::motion::Cue;
use crate::observe::Attempt;
use crate::rules::Rule;
use crate::state::StateFlags;
use crate::step::Stepper;
use crate::step::commit::Before;
use crate::sweep::fast::grounded::{Patch, walk};
use crate::sweep::fast::passes_all;
use crate::sweep::{Contact, Failure, Outcome, Scene, Seed};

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
        match self.walk_in_patch(slot, &target).filter(|(position, _)| self.register_if_clear(slot, position)) {
            Some((position, contact)) => {
                let body = &mut self.bodies[slot];
                take_walk(body, &Outcome::standing(position, contact), &target, (self.tick, self.now, dt));
                if body.state.environment_latch | !body.records.is_empty() {
                    self.workspace.sweep.touched.clear();
                    self.report_grounded(slot);
                }
                self.bodies.refresh_footprint(slot);
            }
            None => self.walk_and_commit(slot, &target, dt),
        }
        true
    }

    #[inline(never)]
    fn run_cues(&mut self, slot: u32) {
        self.run_hooks(slot);
    }

    /// The sweep of a body on walkable ground, if it stays in its patch. Other bodies are yet to be looked at.
    #[inline(always)]
    fn walk_in_patch(&mut self, slot: u32, target: &Position) -> Option<(Position, Contact)> {
        let (body, level) = (&mut self.bodies[slot], self.level);
        let state = &body.state;
        let is_free = state.sliding_normal.is_none() & (state.stationary == 0) & !state.has(StateFlags::MISSILE);
        let stood_on = state.contact.as_ref().filter(|_| is_free & self.shortcuts.has(Shortcut::Patch))?;
        if !body.patch.is_for(level, state.scale) {
            body.patch = Patch::new(level, state.scale, &body.mover());
        }
        body.patch.walk(level, self.rules.get(Rule::FloorLimit), stood_on, &state.position, target)
    }

    /// Registers a body in its patch's cells, unless another is within its reach at a position.
    #[inline(always)]
    fn register_if_clear(&mut self, slot: u32, at: &Position) -> bool {
        Shortcut::Patch.count_use();
        let body = &self.bodies[slot];
        let area = body.patch.area(at);
        if let (&[cell], &[registered]) = (&body.patch.cells[..], &body.cells[..])
            && cell == registered
            && self.bodies.move_to_end_if_alone(cell, slot, area)
        {
            return true;
        }
        let is_clear = self.list_if_clear(slot, area);
        if is_clear {
            self.bodies.register(slot, &self.workspace.sweep.cells);
        }
        is_clear
    }

    /// Makes the patch's cells the sweep's, and returns whether the body passes through all that are in an area.
    #[inline(never)]
    fn list_if_clear(&mut self, slot: u32, area: Footprint) -> bool {
        let (bodies, scratch) = (&*self.bodies, &mut self.workspace.sweep);
        let (cells, mover) = (&bodies[slot].patch.cells, bodies[slot].mover());
        scratch.touched.clear();
        scratch.cells.copy_from(cells);
        cells.iter().all(|&cell| passes_all(bodies, &mover, self.shortcuts, cell, area))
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
        let (state, Outcome { position, found, .. }) = (&body.state, outcome);
        let is_free =
            found.collision_normal.is_none() & state.sliding_normal.is_none() & (self.workspace.sweep.cells.len() == 1);
        if is_free
            && !position.cell.is_outdoor()
            && (position.origin.z, found.contact) == (state.position.origin.z, state.contact)
            && (target.origin - state.position.origin).length_squared() < body.patch.longest_step_squared()
            && body.patch.is_for(self.level, state.scale)
            && let Some(contact) = &found.contact
        {
            body.patch.note_level_floor(self.level, position, contact);
        }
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
        match self.walk_in_patch(slot, target) {
            Some((at, contact)) if self.list_if_clear(slot, self.bodies[slot].patch.area(&at)) => {
                Some(Ok(Outcome::standing(at, contact)))
            }
            _ => self.try_walk(slot, seed, target),
        }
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
