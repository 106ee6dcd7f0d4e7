//! An upright mover whose spheres lie on its axis. They share its x and y whichever way it faces.

use crate::math::{Position, Sphere, Vec3};
use crate::sweep::Mover;

/// The heights and radii of the foot and the head. With no head, the foot's twice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct UprightShape {
    pub heights: [f32; 2],
    pub radii: [f32; 2],
    pub has_head: bool,
}

impl UprightShape {
    #[inline(always)]
    pub fn of(mover: &Mover) -> Option<Self> {
        let (foot, head) = (mover.foot, mover.head.unwrap_or(mover.foot));
        let (heights, radii) = ([foot.centre.z, head.centre.z], [foot.radius, head.radius]);
        (is_on_axis(foot) & is_on_axis(head)).then_some(Self { heights, radii, has_head: mover.head.is_some() })
    }
}

#[inline(always)]
pub(super) fn is_on_axis(sphere: Sphere) -> bool {
    // Shifting drops the sign of a zero.
    (sphere.centre.x.to_bits() | sphere.centre.y.to_bits()) << 1 == 0
}

/// Whether a move is one that an upright probe can make.
#[inline(always)]
pub(super) fn stays_upright(start: &Position, target: &Position) -> bool {
    start.rotation.is_upright()
        & target.rotation.is_upright()
        & !start.origin.has_negative_zero()
        & (start.cell == target.cell)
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
        self.centre(0)
    }

    #[inline(always)]
    pub fn centre(&self, limb: usize) -> Vec3 {
        Vec3 { z: self.stored[limb], ..self.origin }
    }

    #[inline(always)]
    pub fn spheres(&self, shape: &UprightShape) -> [Sphere; 2] {
        [Sphere::new(self.foot(), shape.radii[0]), Sphere::new(self.centre(1), shape.radii[1])]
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
