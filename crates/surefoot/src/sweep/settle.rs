//! Stepping down and up, and the check that enough ground is beneath (S7, S8).

use std::ops::ControlFlow::Break;

use super::insert::Retry;
use super::probe::{Limb, PosedSpheres};
use super::{Footing, Mover, Occupants, Strategy, Sweep, Traits};
use crate::math::{Plane, Vec3};
use crate::observe::{Fact, Refusal, Stage};
use crate::rules::Rule;
use crate::verdict::Verdict;

/// A drop fitted to the body: one over a diameter could carry the sphere right through a floor (S7.2).
#[derive(Clone, Copy)]
pub(super) struct FittedDrop {
    pub height: f32,
    is_double: bool,
}

impl FittedDrop {
    #[inline]
    pub fn fitted(wanted: f32, mover: &Mover) -> Self {
        let diameter = 2.0 * mover.foot.radius;
        let height = if mover.head.is_none() && wanted > diameter { mover.foot.radius / 2.0 } else { wanted };
        let is_double = height > diameter;
        Self { height: if is_double { height / 2.0 } else { height }, is_double }
    }
}

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    /// Sets the allowance for a step from the present footing, and gives its height.
    #[inline]
    fn prepare_step(&mut self, on_walkable: f32) -> f32 {
        let rules = self.scene.rules;
        self.save();
        if self.footing == Footing::Walkable {
            self.allowance = rules.get(Rule::FloorLimit);
            on_walkable
        } else {
            self.allowance = rules.get(Rule::LandingLimit);
            rules.get(Rule::ShortStep)
        }
    }

    /// S7.3: the ordinary path for a walking body, since a floor that it merely touches does not report itself.
    #[inline]
    pub(super) fn keep_to_ground(&mut self) -> Retry {
        let drop = FittedDrop::fitted(self.prepare_step(self.mover.step_down), self.mover);
        if self.descend(drop) {
            self.support = None;
            Break(Verdict::Ok)
        } else {
            self.meet_edge(drop.height)
        }
    }

    /// S7.2. The second half of a double drop goes on from wherever the first left the probe.
    #[inline]
    pub(super) fn descend(&mut self, drop: FittedDrop) -> bool {
        self.settle(drop.height) || (drop.is_double && self.settle(drop.height))
    }

    /// Steps onto what the foot has met, or else slides along it (S7.5).
    pub(super) fn step_up_or_slide(&mut self, normal: Vec3) -> Verdict {
        if self.step_up() {
            return Verdict::Ok;
        }
        self.drop_contact();
        self.slide(Limb::Foot, normal)
    }

    /// S7.4. The probe is treated as though it had just dropped into where it is.
    ///
    /// Also in `fast::grounded`, for one that fails: `Walker::fail_to_step_up`.
    #[doc(alias = "StepUp")]
    fn step_up(&mut self) -> bool {
        self.drop_contact();
        self.rising = true;
        let height = self.prepare_step(self.mover.step_up);
        let stepped = self.settle(height);
        (self.rising, self.support) = (false, None);
        if !stepped {
            self.restore();
        }
        stepped
    }

    /// S7.1. A failure undoes nothing: S9 reads what it left.
    #[doc(alias("step_down", "StepDown"))]
    #[inline]
    pub(super) fn settle(&mut self, drop: f32) -> bool {
        self.note(|sweep| Fact::SettlingBegan { drop, allowance: sweep.allowance, rising: sweep.rising });
        let refusal = self.try_settling(drop).err();
        self.note(|_| Fact::SettlingEnded { refusal });
        refusal.is_none()
    }

    /// Also in `fast::grounded`: `Walker::settle` and `TerrainUnder::rest`.
    fn try_settling(&mut self, drop: f32) -> Result<(), Refusal> {
        let allowance = self.allowance;
        (self.back_face, self.settling, self.reserve) = (None, Some(drop), 1.0);
        if !self.rising {
            self.probe.shift(Vec3::up(-drop));
        }
        self.note_stage(Stage::Dropped);
        let verdict = self.insert(5);
        self.note_stage(Stage::Lifted);
        self.settling = None;

        if verdict != Verdict::Ok {
            return Err(Refusal::Verdict);
        }
        if self.found.contact.ok_or(Refusal::NoContactPlane)?.plane.normal.z < allowance {
            return Err(Refusal::TooSteep);
        }
        if self.mover.is(Traits::EDGE_SLIDES) && !self.rising && !self.is_supported(allowance) {
            return Err(Refusal::Unsupported);
        }
        let is_clear = self.has_clearance(1);
        self.note_stage(Stage::Cleared);
        if is_clear { Ok(()) } else { Err(Refusal::NoClearance) }
    }

    /// Whether a level contact plane touches the foot with nothing to stand on there, as an invented one does (S10.4).
    pub fn lacks_floor(&mut self, plane: Plane) -> bool {
        let (radius, height) = (self.mover.foot.radius, self.probe.foot().z);
        let slack = radius / 64.0;
        if (plane.height(self.probe.foot()) - radius).abs() > slack {
            return false;
        }
        // With its centre all but in the plane, the foot meets a rim however far it overhangs it.
        let drop = radius - slack;
        (self.allowance, self.settling, self.reserve) = (self.scene.rules.get(Rule::FloorLimit), Some(drop), 1.0);
        self.probe.shift(Vec3::up(-drop));
        self.insert(5);
        let is_walkable = self.found.contact.is_some_and(|found| found.plane.normal.z >= self.allowance);
        !is_walkable || self.probe.foot().z < height - 2.0 * slack
    }

    /// S8.1. The radius is halved in the record, so the halving accumulates if it is checked again.
    ///
    /// Also in `fast::grounded`: `Walker::settle`.
    #[doc(alias("check_walkable", "CheckWalkable"))]
    #[inline]
    pub(super) fn is_supported(&mut self, allowance: f32) -> bool {
        let Some(support) = self.support.as_mut().filter(|_| self.footing == Footing::Walkable) else { return true };
        support.sphere.radius /= 2.0;
        support.polygon.touches_footprint(support.sphere, support.up) || self.sound(allowance)
    }

    /// S8.2: meeting something below is what counts as support.
    fn sound(&mut self, allowance: f32) -> bool {
        let before = self.probe.pose;
        (self.allowance, self.sounding) = (allowance, true);
        self.probe.shift(Vec3::up(-FittedDrop::fitted(self.mover.step_down, self.mover).height));
        let verdict = self.insert(1);
        (self.sounding, self.probe) = (false, PosedSpheres::at(before));
        verdict != Verdict::Ok
    }
}
