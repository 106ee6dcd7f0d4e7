//! Changing a body's state word, turning it solid, and scaling it (B9, M9.2).

use crate::bodies::ScaleRamp;
use crate::level::Hook;
use crate::math::EPSILON;
use crate::message::EventKind;
use crate::state::{SCALES, StateFlags};
use crate::step::{Stepper, sweep};
use crate::sweep::Occupants;

impl Stepper<'_> {
    /// B9.1. Whether it has a physics BSP follows from its model.
    pub fn set_flags(&mut self, slot: u32, mut flags: StateFlags) {
        let body = &mut self.bodies[slot];
        flags.set(StateFlags::HAS_PHYSICS_BSP, body.model.has_mesh());
        let changed = std::mem::replace(&mut body.state.flags, flags) ^ flags;
        if (changed - flags).contains(StateFlags::ETHEREAL) {
            body.turned_solid = Some(self.now);
        }
        self.bodies.sort_again(slot);
        if !changed.contains(StateFlags::HIDDEN) {
            return;
        }
        let is_hidden = flags.contains(StateFlags::HIDDEN);
        for child in self.bodies[slot].children.clone() {
            self.bodies[child.slot].state.flags.set(StateFlags::NO_DRAW, is_hidden);
        }
        if is_hidden {
            self.hide(slot)
        } else {
            self.show(slot)
        }
        self.if_has_motion(slot, |context| context.drop_link_animations());
    }

    /// A hidden body reports no collisions, and causes no reports (B9.5).
    fn hide(&mut self, slot: u32) {
        if self.bodies[slot].state.has(StateFlags::REPORT_COLLISIONS) {
            self.end_records(slot, |_| true);
        }
        let flags = &mut self.bodies[slot].state.flags;
        *flags = (*flags - StateFlags::REPORT_COLLISIONS) | StateFlags::IGNORE_COLLISIONS;
    }

    /// B9.6. The two bits are forced, not restored.
    fn show(&mut self, slot: u32) {
        let state = &mut self.bodies[slot].state;
        let (was_reporting, in_contact) = (state.has(StateFlags::REPORT_COLLISIONS), state.contact.is_some());
        state.flags = (state.flags - StateFlags::IGNORE_COLLISIONS) | StateFlags::REPORT_COLLISIONS;
        if !was_reporting {
            for record in self.bodies[slot].records.clone() {
                self.start_collision(slot, record.other, in_contact);
            }
        }
    }

    /// Does what an animation's hook asks (M9.2).
    pub fn run_hook(&mut self, slot: u32, hook: Hook) {
        let body = &mut self.bodies[slot];
        match hook {
            Hook::Ethereal(true) => {
                body.state.flags.insert(StateFlags::ETHEREAL);
                body.state.check_ethereal = false;
            }
            Hook::Ethereal(false) => self.turn_solid(slot),
            Hook::Scale { to, seconds } => {
                let to = to.clamp(*SCALES.start(), *SCALES.end());
                let ramp = ScaleRamp { from: body.state.scale, to, began: self.step_time, seconds };
                body.ramp = Some(ramp).filter(|_| seconds >= EPSILON);
                if body.ramp.is_none() {
                    self.set_scale(slot, to);
                }
            }
            Hook::Spin(omega) => body.state.omega = omega,
            Hook::Host { .. } => self.emit(slot, EventKind::Hook(hook)),
        }
    }

    /// B9.3: a door does not close on someone standing in it.
    pub(in crate::step) fn turn_solid(&mut self, slot: u32) {
        let body = &mut self.bodies[slot];
        if body.state.has(StateFlags::ETHEREAL) {
            body.turned_solid = Some(self.now);
        }
        body.state.flags.remove(StateFlags::ETHEREAL);
        let is_blocked = body.grip.is_none() && body.state.has_cell() && self.has_something_inside(slot);
        let state = &mut self.bodies[slot].state;
        state.flags.set(StateFlags::ETHEREAL, is_blocked);
        state.check_ethereal = is_blocked;
    }

    /// Whether any free body overlaps this one (B9.4).
    fn has_something_inside(&mut self, slot: u32) -> bool {
        for &cell in self.bodies[slot].cells.iter() {
            for other in self.bodies.in_cell(cell).iter().map(|&other| &self.bodies[other]) {
                if other.id.slot != slot && other.grip.is_none() && !other.state.has(StateFlags::STATIC) {
                    let mover = other.mover();
                    if sweep!(self, other.id, &mover, &other.state.position, |sweep| sweep.overlaps(slot)) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// B9.8. No placement is run.
    pub fn set_scale(&mut self, slot: u32, scale: f32) {
        self.bodies[slot].state.scale = scale;
        self.follow_frame(slot);
    }

    pub(in crate::step) fn run_scale_ramp(&mut self, slot: u32) {
        let Some(ScaleRamp { from, to, began, seconds }) = self.bodies[slot].ramp else { return };
        let share = ((self.step_time - began) / f64::from(seconds)).clamp(0.0, 1.0);
        if share == 1.0 {
            self.bodies[slot].ramp = None;
        }
        self.set_scale(slot, (f64::from(from) * (1.0 - share) + f64::from(to) * share) as f32);
    }
}
