//! Bending a sub-step along whatever the body leans on (S4).

use super::{Contact, Occupants, Strategy, Sweep};
use crate::math::{EPSILON, Vec3};
use crate::observe::Bend;

/// S4.2. Going uphill costs horizontal distance, and going downhill does not.
#[inline(always)]
pub(super) fn project(request: Vec3, ground: Option<Vec3>, wall: Option<Vec3>) -> (Vec3, Bend) {
    match (ground, wall) {
        (None, None) => (request, Bend::NoPlane),
        (None, Some(wall)) => (request.without(wall), Bend::Pressing),
        (Some(ground), Some(wall)) => match ground.cross(wall).normalized() {
            Some(crease) => (crease * request.dot(crease), Bend::AlongCrease),
            None => (Vec3::ZERO, Bend::NoCrease),
        },
        (Some(ground), None) if request.dot(ground) <= 0.0 => (request.without(ground), Bend::IntoPlane),
        (Some(ground), None) if ground.z.abs() <= EPSILON => (request, Bend::AwayFromPlane),
        (Some(ground), None) => {
            let z = -(request.x * ground.x + request.y * ground.y) / ground.z;
            (Vec3 { z, ..request }, Bend::AwayFromPlane)
        }
    }
}

/// S4.3: how far a foot whose centre is in the plane's block space must rise to stop cutting it.
#[inline(always)]
pub(super) fn lift_out_of(contact: &Contact, centre: Vec3, radius: f32) -> Option<f32> {
    let height = contact.plane.height(centre);
    let cuts = !contact.water && contact.cell.0 != 0 && height < radius - EPSILON;
    cuts.then(|| (radius - height) / contact.plane.normal.z).filter(|lift| lift.abs() < radius)
}

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    /// The bent request, how it was bent, and how far the probe was lifted.
    ///
    /// Also in `fast::grounded`: `walk`.
    #[doc(alias("adjust_offset", "AdjustOffset"))]
    #[inline]
    pub(super) fn bend(&mut self, request: Vec3) -> (Vec3, Bend, Option<f32>) {
        if self.found.sliding_normal.is_some_and(|wall| request.dot(wall) >= 0.0) {
            self.set_sliding_normal(None, "S4.1");
        }
        let ground = self.found.contact;
        let (bent, bend) = project(request, ground.map(|ground| ground.plane.normal), self.found.sliding_normal);
        let lift = ground.and_then(|ground| {
            lift_out_of(&ground, self.probe.foot() - self.probe.cell().offset_to(ground.cell), self.mover.foot.radius)
        });
        if let Some(lift) = lift {
            self.probe.shift(Vec3::up(lift));
        }
        (bent, bend, lift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cellar_ramp_bends_a_request_as_in_s4_2() {
        let (bent, bend) = project(Vec3::new(0.006, -0.105, 0.0), Some(Vec3::new(0.0, 0.719, 0.695)), None);
        assert_eq!(bend, Bend::IntoPlane);
        assert!((bent - Vec3::new(0.006, -0.051, 0.052)).length() < 1e-3, "{bent}");
    }
}
