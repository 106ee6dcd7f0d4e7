//! A move, cut into sub-steps (S3, S12.2).

use super::probe::Stance;
use super::{Occupants, Path, Sweep, Traits};
use crate::math::{EPSILON, Position, Quat, Vec3};
use crate::observe::{Fact, Stage};

/// Retail has no limit. This one allows a human 31 km in one move.
const MAX_SUB_STEPS: u32 = 65_536;

/// A longer move looks about it afresh at each sub-step, since most of its way is not yet near.
const SHORT_MOVE: u32 = 8;

/// Why a sweep is discarded whole (S2.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    BentToNothing,
    TooLong,
}

/// The sub-steps of one move.
struct Plan {
    count: u32,
    each: Vec3,
    last: Vec3,
}

impl Plan {
    /// No sub-step exceeds a radius, because every shape test is a static test at the probe (S3.1).
    #[inline]
    fn for_body(whole: Vec3, radius: f32) -> Self {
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

impl<O: Occupants, P: Path> Sweep<'_, O, P> {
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
        let is_viewer = self.mover.is(Traits::VIEWER);
        let (whole, radius) = (start.offset_to(target), self.mover.foot.radius);
        let plan = if is_viewer { Plan::for_camera(whole, radius) } else { Plan::for_body(whole, radius) };
        if plan.count > MAX_SUB_STEPS || !whole.is_finite() {
            return Err(Failure::TooLong);
        }
        if P::SHORTCUTS && plan.count <= SHORT_MOVE {
            self.expect(self.footprint_at(start).union(self.footprint_at(target)));
        }
        let rotates_freely = self.mover.is(Traits::ROTATES_FREELY);
        if rotates_freely || plan.count == 0 {
            self.accepted.pose = self.turned(self.accepted.pose, target.rotation);
            self.probe = Stance::at(self.accepted.pose);
        }
        if plan.count == 0 {
            self.list_cells();
        }
        for number in 1..=plan.count {
            let request = if number == plan.count { plan.last } else { plan.each };
            let (bent, bend, lift) = self.bend(request);
            self.note(|_| Fact::SubStep { number, of: plan.count, request, bent, bend, lift });
            self.note_stage(Stage::Bent);
            if bent.length_squared() < EPSILON * EPSILON && !is_viewer {
                return if number == 1 { Err(Failure::BentToNothing) } else { Ok(()) };
            }
            let share = number as f32 / plan.count as f32;
            self.take_sub_step(bent, (!rotates_freely).then(|| start.rotation.blend(target.rotation, share)));
            let is_clipped = self.mover.is(Traits::PATH_CLIPPED) && self.found.collision_normal.is_some();
            if self.found.stationary != 0 || is_clipped {
                break;
            }
        }
        Ok(())
    }

    /// Steps 3 to 6 of S3.4. All else that the last sub-step found carries over (S3.5).
    #[inline]
    fn take_sub_step(&mut self, offset: Vec3, rotation: Option<Quat>) {
        if let Some(rotation) = rotation {
            self.probe.pose = self.turned(self.probe.pose, rotation);
        }
        self.set_sliding_normal(None, "S3.4");
        self.drop_contact();
        self.probe.shift(offset);
        self.note_stage(Stage::BeforeInsert);
        let verdict = self.insert(3);
        self.note_stage(Stage::AfterInsert);
        self.validate(verdict);
    }
}
