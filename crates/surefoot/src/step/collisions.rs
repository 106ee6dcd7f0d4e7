//! Telling owners what their bodies touched (B7). The one effect on movement is to end a missile's flight.

use super::Stepper;
use super::commit::Before;
use crate::bodies::{Body, TouchRecord};
use crate::math::{BodyId, Vec3};
use crate::message::{EventKind, Quadrant};
use crate::state::{Kind, StateFlags};

/// What a missile loses at its first hit.
const IN_FLIGHT: StateFlags = StateFlags::MISSILE.union(StateFlags::ALIGN_PATH).union(StateFlags::PATH_CLIPPED);

impl Stepper<'_> {
    /// After a sweep: starts and ends touches of other bodies, and reports a hit on the environment (B7.1).
    #[inline(always)]
    pub(super) fn report_collisions(&mut self, slot: u32, hit_environment: bool, before: Before) {
        for touched in 0..self.workspace.sweep.touched.len() {
            self.touch(slot, self.workspace.sweep.touched[touched], before.in_contact);
        }
        if !self.bodies[slot].records.is_empty() {
            let now = self.step_time;
            self.end_records(slot, |record| now - record.time > if record.ethereal { 0.0 } else { 1.0 });
        }
        let state = &mut self.bodies[slot].state;
        if state.environment_latch {
            state.environment_latch = hit_environment;
        } else if hit_environment || (state.on_walkable && !before.on_walkable) {
            self.hit_environment(slot, before.in_contact);
        }
    }

    /// The same for one point of a path. No time passes along it, so an ethereal body's touch ends by its absence.
    pub(super) fn report_touches(&mut self, slot: u32, in_contact: bool) {
        let (touched, now) = (std::mem::take(&mut self.workspace.sweep.touched), self.step_time);
        touched.iter().for_each(|&other| self.touch(slot, other, in_contact));
        self.end_records(slot, |record| {
            !touched.contains(&record.other.slot) && (record.ethereal || now - record.time > 1.0)
        });
        self.workspace.sweep.touched = touched;
    }

    /// B7.2. The sweep has already counted a static body as environment.
    fn touch(&mut self, slot: u32, other: u32, was_in_contact: bool) {
        let Body { id, ref state, .. } = self.bodies[other];
        let record = TouchRecord { other: id, time: self.step_time, ethereal: state.has(StateFlags::ETHEREAL) };
        let records = &mut self.bodies[slot].records;
        match records.iter_mut().find(|known| known.other == id) {
            Some(known) => *known = record,
            None => {
                records.push(record);
                self.start_collision(slot, id, was_in_contact);
            }
        }
    }

    /// Ends touches, and tells both bodies (B7.3).
    pub(super) fn end_records(&mut self, slot: u32, has_ended: impl Fn(&TouchRecord) -> bool) {
        while let Some(place) = self.bodies[slot].records.iter().position(&has_ended) {
            let (own, TouchRecord { other, .. }) = (self.bodies[slot].id, self.bodies[slot].records.remove(place));
            let flags = self.bodies.get(other).map(|other| other.state.flags);
            if flags.is_none_or(|flags| !flags.contains(StateFlags::REPORT_AS_ENVIRONMENT)) {
                self.tell_owner(slot, EventKind::CollisionEnded { other });
                if flags.is_some() {
                    self.tell_owner(other.slot, EventKind::CollisionEnded { other: own });
                }
            }
        }
    }

    /// Reports a hit on the environment, unless the last has not yet ended (B7.5).
    fn hit_environment(&mut self, slot: u32, was_in_contact: bool) {
        let state = &mut self.bodies[slot].state;
        if !std::mem::replace(&mut state.environment_latch, true) {
            let velocity = state.velocity;
            self.tell_owner(slot, EventKind::HitEnvironment { velocity, was_in_contact });
            self.spend_missile(slot);
        }
    }

    /// Tells both bodies that they have begun to touch (B7.6).
    pub(super) fn start_collision(&mut self, slot: u32, other: BodyId, was_in_contact: bool) {
        let (mover, Some(other)) = (&self.bodies[slot], self.bodies.get(other)) else { return };
        if other.state.has(StateFlags::REPORT_AS_ENVIRONMENT) {
            return self.hit_environment(slot, was_in_contact);
        }
        let relative = mover.state.velocity - other.state.velocity;
        let (other_slot, other_in_contact) = (other.id.slot, other.state.contact.is_some());
        let is_noticed = |body: &Body| !body.state.has(StateFlags::IGNORE_COLLISIONS);
        let to_mover = is_noticed(other).then(|| report(mover, other, relative, [was_in_contact, other_in_contact]));
        let to_other = is_noticed(mover).then(|| report(other, mover, relative, [other_in_contact, was_in_contact]));
        if let Some(kind) = to_mover {
            self.tell_owner(slot, kind);
            self.spend_missile(slot);
        }
        if let Some(kind) = to_other {
            self.tell_owner(other_slot, kind);
        }
    }

    fn tell_owner(&mut self, slot: u32, kind: EventKind) {
        let state = &self.bodies[slot].state;
        if state.has(StateFlags::REPORT_COLLISIONS) && state.owner.kind != Kind::Unowned {
            self.emit(slot, kind);
        }
    }

    fn spend_missile(&mut self, slot: u32) {
        let flags = &mut self.bodies[slot].state.flags;
        if flags.contains(StateFlags::MISSILE) {
            flags.remove(IN_FLIGHT);
            self.bodies.sort_again(slot);
        }
    }
}

/// The event that one of two touching bodies gets (B7.7).
fn report(told: &Body, other: &Body, relative_velocity: Vec3, [in_contact, other_in_contact]: [bool; 2]) -> EventKind {
    if told.state.has(StateFlags::MISSILE) {
        return EventKind::Struck { other: other.id, quadrant: quadrant(told, other) };
    }
    EventKind::Collided {
        other: other.id,
        other_kind: other.state.owner.kind,
        other_is_missile: other.state.has(StateFlags::MISSILE),
        relative_velocity,
        in_contact,
        other_in_contact,
    }
}

fn quadrant(missile: &Body, victim: &Body) -> Quadrant {
    let at = &victim.state.position;
    let point = at.rotation.matrix().unrotate(at.offset_to(&missile.state.position));
    let third = victim.model.def().height * victim.state.scale / 3.0;
    let level = match point.z {
        z if z < third => Quadrant::LOW,
        z if z < 2.0 * third => Quadrant::MIDDLE,
        _ => Quadrant::HIGH,
    };
    let side = if point.x < 0.0 { Quadrant::LEFT } else { Quadrant::RIGHT };
    level | side | if point.y >= 0.0 { Quadrant::FRONT } else { Quadrant::BACK }
}
