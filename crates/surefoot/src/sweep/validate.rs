//! Keeping a sub-step or throwing it away whole (S10).

use super::{Footing, Occupants, Strategy, Sweep, Traits};
use crate::math::{EPSILON, Plane, Position, Vec3};
use crate::observe::Fact;
use crate::verdict::Verdict;

/// Whether two positions are one, as far as progress goes (S10.1).
#[inline(always)]
fn is_same_place(a: &Position, b: &Position) -> bool {
    let Vec3 { x, y, z } = (a.origin - b.origin).abs();
    x <= EPSILON && y <= EPSILON && z <= EPSILON && a.cell == b.cell && a.rotation.is_close_to(b.rotation)
}

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    /// Also in `fast::grounded`: `walk` and `Walker::refuse`; and in `fast::empty_space`.
    #[doc(alias("validate_transition", "ValidateTransition"))]
    #[inline]
    pub(super) fn validate(&mut self, verdict: Verdict) {
        let progress = if verdict == Verdict::Ok { self.keep_sub_step() } else { self.refuse_sub_step() };
        if let Some(normal) = self.found.collision_normal {
            self.set_sliding_normal(Some(normal.level().normalized_or_zero()), "S10.3");
        }
        if self.mover.is(Traits::HAS_GRAVITY) && !self.mover.is(Traits::VIEWER) {
            self.count_stationary(progress);
        }
        self.carry_over();
        self.note(|sweep| Fact::Validated { verdict, progress, stationary: sweep.found.stationary });
    }

    /// S10.1. Returns whether it made progress.
    #[inline]
    fn keep_sub_step(&mut self) -> bool {
        let progress = !is_same_place(&self.probe.pose.position, &self.accepted.pose.position);
        self.accept();
        self.probe = self.accepted;
        progress
    }

    /// S10.2. Returns whether it counts as progress all the same.
    fn refuse_sub_step(&mut self) -> bool {
        // Quirk: a contact plane that the refused insert left is not dropped, though the body never got there.
        let mut progress = false;
        if let Some(last_known) = self.found.last_known {
            self.found.wants_stop = true;
            // Quirk: no block offset.
            if last_known.plane.height(self.accepted.foot()).abs() < self.mover.foot.radius + EPSILON {
                self.set_contact(last_known, "S10.2");
                progress = self.footing == Footing::Walkable;
            }
        }
        if self.found.collision_normal.is_none() {
            // This normal stands in for that of whatever refused the sub-step.
            let edge = self.found.edge;
            self.record(Vec3::Z, "S10.2");
            self.found.edge = edge;
        }
        self.return_to_accepted();
        S::list_cells(self);
        progress
    }

    /// S10.4: a body wedged in mid-air is given a floor to stand on.
    #[inline]
    fn count_stationary(&mut self, progress: bool) {
        self.found.stationary = if progress { 0 } else { self.found.stationary.min(2) + 1 };
        if self.found.stationary == 3 {
            let floor = Plane { normal: Vec3::Z, d: self.mover.foot.radius - self.probe.foot().z };
            self.set_contact_here(floor, false, "S10.4");
            if !self.in_contact() {
                self.record(Vec3::Z, "S10.4");
                self.found.hit_environment = true;
            }
        }
    }

    /// What this sub-step rests on is the next one's footing (S10.5).
    #[inline]
    fn carry_over(&mut self) {
        self.found.last_known = self.found.contact;
        self.footing = match self.found.contact {
            None => Footing::Airborne,
            Some(contact) if self.scene.rules.is_walkable(contact.plane.normal) => Footing::Walkable,
            Some(_) => Footing::Steep,
        };
    }
}
