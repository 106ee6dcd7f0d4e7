//! Colliding with a sphere (H9).

use super::terrain::OVERDRAFT;
use crate::math::{EPSILON, Plane, Sphere, Vec3};
use crate::observe::{Fact, Obstacle};
use crate::shape::spend;
use crate::sweep::probe::Limb;
use crate::sweep::{Occupants, Strategy, Sweep, Traits};
use crate::verdict::{Mode, Verdict};

/// An obstacle's sphere as the foot sees it (H9.1).
struct SphereObstacle {
    sphere: Sphere,
    /// S⁺: how far apart the centres are when they touch.
    reach: f32,
    /// d: from its centre to the foot's.
    to_foot: Vec3,
}

/// Whether one of the mover's spheres touches an obstacle's (H9.1). Quirk: the head is tested with the foot's radius.
#[inline(always)]
pub(in crate::sweep) fn touches_sphere(sphere: Sphere, centre: Vec3, foot_radius: f32) -> bool {
    let inner = sphere.radius + foot_radius - EPSILON;
    (centre - sphere.centre).length_squared() <= inner * inner
}

/// The sum of the radii, rounded as retail rounds it.
#[inline(always)]
pub(in crate::sweep) fn contact_distance(sphere: Sphere, foot_radius: f32) -> f32 {
    sphere.radius + foot_radius - EPSILON + EPSILON
}

/// The first time at which a point that starts at `from` and moves by `motion` is `reach` from the origin, or the
/// second if that is past. `None` if it never is.
pub(in crate::sweep) fn time_to_reach(from: Vec3, motion: Vec3, reach: f32) -> Option<f32> {
    let (alpha, beta) = (motion.length_squared(), -from.dot(motion));
    let delta = beta * beta - alpha * (from.length_squared() - reach * reach);
    if alpha < EPSILON || delta < 0.0 {
        return None;
    }
    let first = (beta - delta.sqrt()) / alpha;
    Some(if first < 0.0 { (beta + delta.sqrt()) / alpha } else { first })
}

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    /// The first of the mover's spheres that passes a test of its centre and radius.
    #[inline]
    pub(in crate::sweep) fn first_touching(&self, touches: impl Fn(Vec3, f32) -> bool) -> Option<Limb> {
        if touches(self.probe.foot(), self.mover.foot.radius) {
            return Some(Limb::Foot);
        }
        self.mover.head.filter(|head| touches(self.probe.centre(Limb::Head), head.radius)).map(|_| Limb::Head)
    }

    /// The direction of motion is never consulted: a body that overlaps one is stopped even when moving away.
    ///
    /// Also in `fast::grounded`: `Walker::meet_round`.
    #[inline]
    pub(in crate::sweep) fn test_sphere(
        &mut self,
        obstacle: Obstacle,
        sphere: Sphere,
        mode: Mode,
        is_creature: bool,
    ) -> Verdict {
        let radius = self.mover.foot.radius;
        let touches = |centre, _| touches_sphere(sphere, centre, radius);
        let Some(limb) = self.first_touching(touches) else { return Verdict::Ok };
        self.note(|_| Fact::Round { obstacle, cylinder: false, mode, head: limb == Limb::Head });
        let ball = SphereObstacle {
            sphere,
            reach: contact_distance(sphere, radius),
            to_foot: self.probe.foot() - sphere.centre,
        };
        let away = self.accepted.centre(limb) - sphere.centre;
        match (mode, limb) {
            (Mode::Overlap | Mode::Sounding | Mode::PushOut, _) => Verdict::Collided,
            // Nobody stands on a creature's spheres.
            (Mode::Settling | Mode::Landing, _) if is_creature => Verdict::Ok,
            (Mode::Settling, _) => self.settle_on_sphere(&ball).unwrap_or(Verdict::Collided),
            (Mode::Landing, _) => self.land_on_sphere(&ball).unwrap_or(Verdict::Collided),
            (Mode::Grounded, Limb::Foot) if self.mover.step_up >= ball.reach - ball.to_foot.z => {
                self.step_up_or_slide(away)
            }
            (Mode::Grounded, Limb::Foot) => self.slide_round(&ball, away),
            (Mode::Grounded, Limb::Head) => away.normalized().map_or(Verdict::Collided, |away| self.slide(limb, away)),
            (Mode::Airborne, Limb::Foot) => away.normalized().map_or(Verdict::Collided, |away| self.arm_landing(away)),
            (Mode::Clipped, Limb::Head) => Verdict::Ok,
            (Mode::Clipped, Limb::Foot) if self.mover.is(Traits::VIEWER) => {
                self.clip_to_sphere(&ball, away).unwrap_or(Verdict::Collided)
            }
            (Mode::Airborne, Limb::Head) | (Mode::Clipped, Limb::Foot) => {
                if away.normalized().is_some() {
                    self.record(away, if limb == Limb::Head { "H9.4" } else { "H9.7" });
                }
                Verdict::Collided
            }
        }
    }

    /// Slides round a sphere that is too high to step onto (H9.3).
    fn slide_round(&mut self, ball: &SphereObstacle, away: Vec3) -> Verdict {
        let Some(normal) = away.normalized() else { return Verdict::Collided };
        match self.slide_along_crease(Limb::Foot, normal) {
            Some(verdict) => verdict,
            None if self.ground_normal().dot(ball.to_foot) < 0.0 => Verdict::Collided,
            None => self.slide_along_plane(Limb::Foot, normal),
        }
    }

    /// H9.5; `None` is Collided.
    fn settle_on_sphere(&mut self, &SphereObstacle { sphere, reach, to_foot: d }: &SphereObstacle) -> Option<Verdict> {
        let fallen = self.fallen()?;
        let lift = Some(reach * reach - d.x * d.x - d.y * d.y).filter(|&squared| squared >= 0.0)?.sqrt() - d.z;
        let left = spend(self.reserve, lift / fallen, OVERDRAFT)?;
        let normal = (d + Vec3::up(lift)) / reach;
        let plane = Plane::through(sphere.centre + normal * sphere.radius, normal);
        Some(self.rest_on_sphere(plane, left, Vec3::up(lift), "H9.5"))
    }

    /// H9.6; `None` is Collided.
    fn land_on_sphere(&mut self, &SphereObstacle { reach, to_foot: d, .. }: &SphereObstacle) -> Option<Verdict> {
        let back = -self.travel_of(Limb::Foot);
        let (alpha, beta) = (back.length_squared(), -back.dot(d));
        let delta = beta * beta - alpha * (d.length_squared() - reach * reach);
        if alpha < EPSILON || delta < 0.0 {
            return None;
        }
        // Quirk: the root is compared with 1 before it is divided.
        let share = if beta + delta.sqrt() > 1.0 { beta - delta.sqrt() } else { beta + delta.sqrt() } / alpha;
        let left = spend(self.reserve, share, OVERDRAFT)?;
        let normal = (d + back * share) / reach;
        // Quirk: the plane is laid under the foot as it is before the shift.
        let plane = Plane::through(self.probe.foot() - normal * self.mover.foot.radius, normal);
        Some(self.rest_on_sphere(plane, left, back * share, "H9.6"))
    }

    fn rest_on_sphere(&mut self, plane: Plane, reserve: f32, shift: Vec3, rule: &'static str) -> Verdict {
        if plane.normal.z > self.allowance { self.rest_on_round(plane, reserve, shift, rule) } else { Verdict::Ok }
    }

    pub(in crate::sweep) fn rest_on_round(
        &mut self,
        plane: Plane,
        reserve: f32,
        shift: Vec3,
        rule: &'static str,
    ) -> Verdict {
        self.set_contact_here(plane, true, rule);
        self.reserve = reserve;
        self.probe.shift(shift);
        Verdict::Adjusted
    }

    /// What is left of the settling's drop, unless that is nothing.
    pub(in crate::sweep) fn fallen(&self) -> Option<f32> {
        self.settling.map(|drop| drop * self.reserve).filter(|fallen| fallen.abs() >= EPSILON)
    }

    /// The exact clip of H9.7; `None` is Collided.
    fn clip_to_sphere(&mut self, ball: &SphereObstacle, away: Vec3) -> Option<Verdict> {
        let travel = self.travel_of(Limb::Foot);
        let began_outside = away.length_squared() - ball.reach * ball.reach >= EPSILON;
        let time = time_to_reach(away, travel, ball.reach).filter(|t| began_outside && (EPSILON..=1.0).contains(t))?;
        self.probe.shift(travel * (time - 1.0));
        self.record(self.probe.foot() - ball.sphere.centre, "H9.7");
        Some(Verdict::Adjusted)
    }
}
