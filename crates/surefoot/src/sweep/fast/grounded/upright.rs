//! An upright mover whose spheres lie on its axis. They share its x and y whichever way it faces.

use crate::math::{Position, Quat, Sphere, Vec3};
use crate::sweep::Mover;

/// The heights and radii of the foot and the head. With no head, the foot's twice.
#[derive(Clone, Copy)]
pub(super) struct UprightShape {
    pub heights: [f32; 2],
    pub radii: [f32; 2],
    pub has_head: bool,
}

impl UprightShape {
    #[inline(always)]
    pub fn of(mover: &Mover, start: &Position, target: &Position) -> Option<Self> {
        let (foot, head) = (mover.foot, mover.head.unwrap_or(mover.foot));
        let tilt = |turn: Quat| turn.x.to_bits() | turn.y.to_bits();
        let lean = |sphere: Sphere| sphere.centre.x.to_bits() | sphere.centre.y.to_bits();
        // Shifting drops the sign of a zero. Only a negative zero could be changed by adding a zero to it.
        let is_upright = (tilt(start.rotation) | tilt(target.rotation) | lean(foot) | lean(head)) << 1 == 0;
        let has_negative_zero = <[f32; 3]>::from(start.origin).map(f32::to_bits).contains(&(-0f32).to_bits());
        let (heights, radii) = ([foot.centre.z, head.centre.z], [foot.radius, head.radius]);
        (is_upright & !has_negative_zero).then_some(Self { heights, radii, has_head: mover.head.is_some() })
    }
}

/// The probe's `PosedSpheres`, in five numbers.
#[derive(Clone, Copy)]
pub(super) struct UprightProbe {
    pub origin: Vec3,
    /// The z of the stored centres, which shifting moves (S1.7).
    stored: [f32; 2],
}

impl UprightProbe {
    #[inline(always)]
    pub fn at(origin: Vec3, shape: &UprightShape) -> Self {
        Self { origin, stored: [origin.z + shape.heights[0], origin.z + shape.heights[1]] }
    }

    #[inline(always)]
    pub fn foot(&self) -> Vec3 {
        Vec3 { z: self.stored[0], ..self.origin }
    }

    #[inline(always)]
    pub fn spheres(&self, shape: &UprightShape) -> [Sphere; 2] {
        [
            Sphere::new(self.foot(), shape.radii[0]),
            Sphere::new(Vec3 { z: self.stored[1], ..self.origin }, shape.radii[1]),
        ]
    }

    #[inline(always)]
    pub fn raise(&mut self, by: f32) {
        self.origin.z += by;
        self.stored = [self.stored[0] + by, self.stored[1] + by];
    }

    #[inline(always)]
    pub fn shift(&mut self, by: Vec3) {
        (self.origin.x, self.origin.y) = (self.origin.x + by.x, self.origin.y + by.y);
        self.raise(by.z);
    }
}
