//! Taking the result of a sweep or a placement (B6).

use super::Stepper;
use crate::math::{Position, Vec3};
use crate::message::EventKind;
use crate::observe::Fact;
use crate::state::{Presence, StateFlags};
use crate::sweep::{Findings, Outcome};

/// What a body stood on before a commit (B6.2).
#[derive(Clone, Copy, Default)]
pub(super) struct Before {
    pub in_contact: bool,
    pub on_walkable: bool,
}

impl Stepper<'_> {
    /// Also in `fast::grounded`: `take_walk`.
    #[doc(alias = "SetPositionInternal")]
    #[inline(always)]
    pub(super) fn commit(&mut self, slot: u32, outcome @ Outcome { position, has_cell, found }: &Outcome) {
        if found.wants_stop {
            let from = self.bodies[slot].state.velocity;
            self.bodies[slot].state.set_velocity(Vec3::ZERO, self.rules, self.now);
            self.note_velocity(slot, from, "B4.14");
        }
        if !has_cell {
            return if self.must_rescue_at(position) {
                self.rescue_move(slot, outcome)
            } else {
                self.lose(slot, position)
            };
        }
        if found.stationary == 3 && self.rescues() {
            self.bodies[slot].is_wedged = true;
        }
        let state = &mut self.bodies[slot].state;
        let before = Before { in_contact: state.contact.is_some(), on_walkable: state.on_walkable };
        (state.position, state.presence, state.contact) = (*position, Presence::InWorld, found.contact);
        // With the new contact and the old walkable bit (B6.4).
        state.refresh_acceleration(self.rules);
        self.follow_frame(slot);
        self.set_walkable(slot, found.contact.is_some_and(|on| self.rules.is_walkable(on.plane.normal)));
        self.bodies[slot].state.sliding_normal = found.sliding_normal;
        self.respond(slot, found, before);
        self.register_after_sweep(slot);
    }

    /// B6.5. The edges belong to this bit and not to contact: striking a steep roof is not landing.
    #[inline(always)]
    pub(super) fn set_walkable(&mut self, slot: u32, on_walkable: bool) {
        let state = &mut self.bodies[slot].state;
        if std::mem::replace(&mut state.on_walkable, on_walkable) != on_walkable {
            let from = state.velocity;
            self.emit(slot, if on_walkable { EventKind::HitGround } else { EventKind::LeftGround });
            self.if_has_motion(slot, |context| context.on_ground_edge());
            self.note_velocity(slot, from, "M5.5");
            self.bodies[slot].state.refresh_acceleration(self.rules);
        }
    }

    /// Reports collisions, and bounces or stops the velocity (B6.7 to B6.9).
    #[doc(alias = "handle_all_collisions")]
    #[inline(always)]
    pub(super) fn respond(&mut self, slot: u32, found: &Findings, before: Before) {
        self.report_collisions(slot, found.hit_environment, before);
        let state = &mut self.bodies[slot].state;
        let from = state.velocity;
        let is_walking = before.on_walkable && state.on_walkable && !state.has(StateFlags::SLEDDING);
        state.velocity = match found.collision_normal.filter(|_| !is_walking) {
            _ if found.stationary > 1 => Vec3::ZERO,
            None => from,
            Some(_) if state.has(StateFlags::INELASTIC) => Vec3::ZERO,
            Some(normal) => match from.dot_wide(normal) {
                into @ ..0.0 => from.plus_scaled(normal, -(1.0 + f64::from(state.elasticity)) * into),
                _ => from,
            },
        };
        state.stationary = found.stationary_after(state.stationary);
        self.note_velocity(slot, from, "B6.8");
    }

    #[inline(always)]
    fn note_velocity(&mut self, slot: u32, from: Vec3, rule: &'static str) {
        if self.observer.is_some() && self.bodies[slot].state.velocity != from {
            self.note(slot, |body| Fact::Velocity { from, to: body.state.velocity, rule });
        }
    }

    /// Puts the body in the occupant lists of the cells that it now touches (B6.10).
    #[inline(always)]
    fn register_after_sweep(&mut self, slot: u32) {
        let (body, cells) = (&self.bodies[slot], &mut self.workspace.sweep.cells);
        if body.model.has_mesh() {
            cells.fill_from_boxes(self.level, &body.placed());
        }
        if !cells.is_empty() {
            self.register_in_listed_cells(slot);
        }
    }

    /// W11.4, for a body that was put somewhere with no sweep.
    pub fn register_at_rest(&mut self, slot: u32) {
        self.bodies[slot].placed().resting_cells(self.level, &mut self.workspace.sweep.cells);
        self.register_in_listed_cells(slot);
    }

    pub(super) fn unregister(&mut self, slot: u32) {
        self.workspace.sweep.cells.clear();
        self.register_in_listed_cells(slot);
    }

    /// Moves the body and what it holds into the cells of the sweep's list (W11.3).
    #[inline(always)]
    fn register_in_listed_cells(&mut self, slot: u32) {
        let (state, cells) = (&self.bodies[slot].state, &mut self.workspace.sweep.cells);
        if state.has(StateFlags::PARTICLE_EMITTER) && !cells.is_empty() {
            cells.copy_from(&[state.position.cell]);
        }
        self.bodies.register(slot, cells);
        for child in 0..self.bodies[slot].children.len() {
            self.bodies.register(self.bodies[slot].children[child].slot, cells);
        }
    }

    /// The body is in no loaded cell, and waits for its block (B6.1).
    pub fn lose(&mut self, slot: u32, position: &Position) {
        self.bodies[slot].is_idle = false;
        let state = &mut self.bodies[slot].state;
        (state.position, state.active) = (*position, false);
        if std::mem::replace(&mut state.presence, Presence::Lost) != Presence::Lost {
            self.emit(slot, EventKind::Lost);
        }
        self.unregister(slot);
        self.follow_frame(slot);
    }
}
