//! A move, cut into sub-steps (S3, S12.2).

use super::probe::PosedSpheres;
use super::{Occupants, Strategy, Sweep, Traits};
use crate::math::{EPSILON, Position, Quat, Vec3};
use crate::observe::{Fact, Stage};
use crate::verdict::Verdict;

/// Retail has no limit. This one allows a human 31 km in one move.
const MAX_SUB_STEPS: u32 = 65_536;

/// Why a sweep is discarded whole (S2.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    BentToNothing,
    TooLong,
}

/// The sub-steps of one move.
pub(crate) struct Plan {
    pub count: u32,
    pub each: Vec3,
    pub last: Vec3,
}

impl Plan {
    /// No sub-step exceeds a radius, because every shape test is a static test at the probe (S3.1).
    #[inline]
    pub(super) fn for_body(whole: Vec3, radius: f32) -> Self {
        let radii = whole.length() / radius;
        if radii > 1.0 {
            let count = radii.ceil();
            let each = whole * (1.0 / count);
            Self { count: count as u32, each, last: each }
        } else {
            Self { count: u32::from(whole != Vec3::ZERO), each: whole, last: whole }
        }
    }

    /// Sub-steps of a fixed length keep the tested points still while the camera's distance changes (S12.2).
    fn for_camera(whole: Vec3, radius: f32) -> Self {
        let length = whole.length();
        let full = (length / radius).floor();
        let count = if length <= EPSILON { 0 } else { (full + 1.0) as u32 };
        Self { count, each: whole / (length / radius), last: whole * ((length - full * radius) / length) }
    }
}

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    #[doc(alias("find_transitional_position", "FindTransitionalPosition"))]
    #[inline]
    pub(super) fn travel(&mut self, target: &Position) -> Result<(), Failure> {
        let start = self.accepted.pose.position;
        self.note_stage(Stage::Start);
        let travelled = self.take_sub_steps(&start, target);
        self.note_stage(Stage::End);
        self.note(|sweep| Fact::Swept {
            start,
            target: *target,
            result: travelled.ok().map(|()| sweep.accepted.pose.position),
            cells: sweep.scratch.cells.to_vec(),
            collision_normal: sweep.found.collision_normal,
        });
        travelled
    }

    #[inline]
    fn take_sub_steps(&mut self, start: &Position, target: &Position) -> Result<(), Failure> {
        let plan = self.plan(start, target)?;
        self.set_out(&plan, start, target);
        let mut number = 0;
        while let Some(next) = S::next_sub_step(self, &plan, number, [start.rotation, target.rotation]) {
            number = next;
            let Some(offset) = self.bend_sub_step(&plan, number) else {
                return if number == 1 { Err(Failure::BentToNothing) } else { Ok(()) };
            };
            self.turn_probe(start.rotation, target.rotation, number as f32 / plan.count as f32);
            let verdict = self.try_sub_step(offset);
            self.validate(verdict);
            if self.has_come_to_a_halt() {
                break;
            }
        }
        Ok(())
    }

    /// Cuts the move into sub-steps (S3.1).
    #[inline]
    fn plan(&self, start: &Position, target: &Position) -> Result<Plan, Failure> {
        let (whole, radius) = (start.offset_to(target), self.mover.foot.radius);
        let is_viewer = self.mover.is(Traits::VIEWER);
        let plan = if is_viewer { Plan::for_camera(whole, radius) } else { Plan::for_body(whole, radius) };
        if plan.count > MAX_SUB_STEPS || !whole.is_finite() { Err(Failure::TooLong) } else { Ok(plan) }
    }

    /// S3.2 and S3.3: a turn that needs no testing is made at once.
    #[inline]
    fn set_out(&mut self, plan: &Plan, start: &Position, target: &Position) {
        S::expect_move(self, start, target, plan.count);
        if self.mover.is(Traits::ROTATES_FREELY) || plan.count == 0 {
            self.accepted.pose = self.turned(self.accepted.pose, target.rotation);
            self.probe = PosedSpheres::at(self.accepted.pose);
        }
        if plan.count == 0 {
            S::list_cells(self);
        }
    }

    /// What is left of a sub-step once it is bent (S4), if anything is.
    #[inline]
    fn bend_sub_step(&mut self, plan: &Plan, number: u32) -> Option<Vec3> {
        let request = if number == plan.count { plan.last } else { plan.each };
        let (bent, bend, lift) = self.bend(request);
        self.note(|_| Fact::SubStep { number, of: plan.count, request, bent, bend, lift });
        self.note_stage(Stage::Bent);
        let is_nothing = bent.length_squared() < EPSILON * EPSILON && !self.mover.is(Traits::VIEWER);
        (!is_nothing).then_some(bent)
    }

    /// A body that does not turn freely turns a share at each sub-step, and only if that is kept.
    #[inline]
    pub(super) fn turn_probe(&mut self, from: Quat, to: Quat, share: f32) {
        if !self.mover.is(Traits::ROTATES_FREELY) {
            self.probe.pose = self.turned(self.probe.pose, from.blend(to, share));
        }
    }

    /// S3.4. All else that the last sub-step found carries over (S3.5).
    #[inline]
    fn try_sub_step(&mut self, offset: Vec3) -> Verdict {
        self.set_sliding_normal(None, "S3.4");
        self.drop_contact();
        self.probe.shift(offset);
        self.note_stage(Stage::BeforeInsert);
        let verdict = self.insert(3);
        self.note_stage(Stage::AfterInsert);
        verdict
    }

    /// It made no progress (S10.4), or it is one that stops at its first touch.
    #[inline]
    fn has_come_to_a_halt(&self) -> bool {
        self.found.stationary != 0 || (self.mover.is(Traits::PATH_CLIPPED) && self.found.collision_normal.is_some())
    }
}
