//! Colliding with an upright cylinder, whose rim is square (H10).

use super::sphere::time_to_reach;
use super::terrain::OVERDRAFT;
use crate::math::{Cylinder, EPSILON, Plane, Quat, Vec3};
use crate::observe::{Fact, Obstacle};
use crate::shape::spend;
use crate::sweep::probe::Limb;
use crate::sweep::{Occupants, Strategy, Sweep, Traits};
use crate::verdict::{Mode, Verdict};

/// An obstacle's cylinder as the foot sees it (H10.1).
pub(in crate::sweep) struct CylinderObstacle {
    cylinder: Cylinder,
    /// S: within this of the axis, a sphere touches.
    reach: f32,
}

impl CylinderObstacle {
    #[inline]
    pub fn new(cylinder: Cylinder, foot_radius: f32) -> Self {
        Self { cylinder, reach: cylinder.radius + foot_radius - EPSILON }
    }

    #[inline]
    pub fn is_touched(&self, centre: Vec3, radius: f32) -> bool {
        self.is_over(centre - self.cylinder.base) && self.is_level_with(centre - self.cylinder.base, radius)
    }

    fn is_over(&self, offset: Vec3) -> bool {
        offset.level().length_squared() <= self.reach * self.reach
    }

    fn is_level_with(&self, offset: Vec3, radius: f32) -> bool {
        let half = self.cylinder.height / 2.0;
        (half - offset.z).abs() <= half + radius - EPSILON
    }

    /// H10.2, for a sphere that came from one centre to another.
    pub fn normal(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let (from, to) = (from - self.cylinder.base, to - self.cylinder.base);
        if self.is_over(from) {
            Some(Vec3::up(if to.z - from.z <= 0.0 { 1.0 } else { -1.0 }))
        } else {
            from.level().normalized()
        }
    }

    fn top(&self) -> Plane {
        Plane::through(self.cylinder.base + Vec3::up(self.cylinder.height), Vec3::Z)
    }
}

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    #[inline]
    pub(in crate::sweep) fn test_cylinder(
        &mut self,
        obstacle: Obstacle,
        cylinder: Cylinder,
        turn: Quat,
        mode: Mode,
    ) -> Verdict {
        let post = CylinderObstacle::new(cylinder, self.mover.foot.radius);
        let Some(limb) = self.first_touching(|centre, radius| post.is_touched(centre, radius)) else {
            return Verdict::Ok;
        };
        self.note(|_| Fact::Round { obstacle, cylinder: true, mode, head: limb == Limb::Head });
        self.respond_to_cylinder(&post, turn, mode, limb).unwrap_or(Verdict::Collided)
    }

    /// `None` is Collided, with no normal recorded.
    ///
    /// Also in `fast::grounded`: `Walker::meet_round`.
    fn respond_to_cylinder(&mut self, post: &CylinderObstacle, turn: Quat, mode: Mode, limb: Limb) -> Option<Verdict> {
        let normal = post.normal(self.accepted.centre(limb), self.probe.centre(limb));
        let to_foot = self.probe.foot() - post.cylinder.base;
        let lift = post.cylinder.height + self.mover.foot.radius - to_foot.z;
        Some(match (mode, limb) {
            (Mode::Overlap | Mode::Sounding | Mode::PushOut, _) => Verdict::Collided,
            (Mode::Settling, _) => {
                let left = spend(self.reserve, lift / self.fallen()?, OVERDRAFT)?;
                self.rest_on_round(post.top(), left, Vec3::up(lift), "H10.5")
            }
            (Mode::Landing, _) => {
                let back = Some(-self.travel_of(Limb::Foot)).filter(|back| back.z.abs() >= EPSILON)?;
                let share = lift / back.z;
                if !post.is_over(to_foot + back * share) {
                    return Some(Verdict::Ok);
                }
                self.rest_on_round(post.top(), spend(self.reserve, share, OVERDRAFT)?, back * share, "H10.6")
            }
            // Quirk (H10.4): the normal is already the world's, so the slide off a turned cylinder goes astray.
            (Mode::Grounded, Limb::Foot) if self.mover.step_up >= lift => self.step_up_or_slide(turn.rotate(normal?)),
            (Mode::Grounded, _) => self.slide(limb, normal?),
            (Mode::Airborne, Limb::Foot) => self.arm_landing(normal?),
            (Mode::Clipped, Limb::Head) => Verdict::Ok,
            (Mode::Clipped, Limb::Foot) if self.mover.is(Traits::VIEWER) => self.clip_to_cylinder(post, normal?)?,
            (Mode::Airborne, Limb::Head) | (Mode::Clipped, Limb::Foot) => {
                self.record(normal?, if limb == Limb::Head { "H10.8" } else { "H10.7" });
                Verdict::Collided
            }
        })
    }

    /// The exact clip of H10.7.
    fn clip_to_cylinder(&mut self, post: &CylinderObstacle, approach_normal: Vec3) -> Option<Verdict> {
        let (radius, base) = (self.mover.foot.radius, post.cylinder.base);
        let (from, travel) = (self.accepted.foot() - base, self.travel_of(Limb::Foot));
        let outer = post.reach + EPSILON;
        let cap = if travel.z > 0.0 { -radius } else { post.cylinder.height + radius };
        let cap_time = (travel.z.abs() >= EPSILON).then(|| (cap - from.z) / travel.z);
        let side_time = time_to_reach(from.level(), travel.level(), outer);
        let side = |time: f32| (time, (from + travel * time).level());

        let is_diagonal =
            !post.is_level_with(from, radius) && (from.z - (self.probe.foot().z - base.z)).abs() > EPSILON;
        let (time, normal) = if post.is_over(from) {
            (cap_time?, approach_normal)
        } else if !is_diagonal {
            side(side_time?)
        } else if side(cap_time?).1.length_squared() < outer * outer {
            (cap_time?, Vec3::up(if travel.z > 0.0 { -1.0 } else { 1.0 }))
        } else if travel.level().length_squared() < EPSILON {
            return None;
        } else {
            side(side_time.or(cap_time)?)
        };
        (0.0..=1.0).contains(&time).then(|| {
            self.record(normal, "H10.7");
            self.probe.shift(self.accepted.foot() + travel * time - self.probe.foot());
            Verdict::Adjusted
        })
    }
}
