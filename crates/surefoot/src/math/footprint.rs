//! Rectangles on the map, for asking cheaply what is near.

use wide::f32x4;

use super::{Aabb, Vec3};

/// A rectangle of the map, seen from above: the least x and y, and the greatest negated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint(f32x4);

impl Footprint {
    /// Meets nothing.
    pub const NONE: Self = Self(f32x4::from_array([f32::MAX; 4]));

    #[inline(always)]
    pub fn around(centre: Vec3, reach: f32) -> Self {
        Self(f32x4::from_array([centre.x, centre.y, -centre.x, -centre.y]) - f32x4::splat(reach))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0.fast_min(other.0))
    }

    #[inline(always)]
    pub fn grown(self, margin: f32) -> Self {
        Self(self.0 - f32x4::splat(margin))
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        let [west, south, east, north] = other.0.to_array();
        self.0.simd_le(-f32x4::from_array([east, north, west, south])).all()
    }

    /// All that lies over or under it.
    #[inline(always)]
    pub fn column(self) -> Aabb {
        let [west, south, east, north] = self.0.to_array();
        Aabb { min: Vec3::new(west, south, -1e9), max: Vec3::new(-east, -north, 1e9) }
    }

    #[inline(always)]
    pub fn holds(self, other: Self) -> bool {
        self.0.simd_le(other.0).all()
    }
}

impl From<Aabb> for Footprint {
    fn from(Aabb { min, max }: Aabb) -> Self {
        Self(f32x4::from_array([min.x, min.y, -max.x, -max.y]))
    }
}
