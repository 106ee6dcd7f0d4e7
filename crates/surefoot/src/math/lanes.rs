//! Tests that run four at a time. Each lane rounds exactly as the scalar code does.

use wide::f32x4;

use super::{Aabb, Plane, Vec3};

/// Planes in groups of four.
#[derive(Clone, Debug, Default)]
pub(crate) struct Planes(Box<[[f32x4; 4]]>);

impl Planes {
    /// The last group is filled with a plane that everything is far in front of.
    pub fn new(planes: &[Plane]) -> Self {
        let group = |four: &[Plane]| {
            let lane = |lane: usize| four.get(lane).map_or([0.0, 0.0, 0.0, f32::MAX], |&plane| plane.into());
            f32x4::transpose([0, 1, 2, 3].map(|index| f32x4::from_array(lane(index))))
        };
        Self(planes.chunks(4).map(group).collect())
    }

    /// [`Plane::height`] over each.
    #[inline(always)]
    fn heights(&self, point: Vec3) -> impl DoubleEndedIterator<Item = f32x4> {
        let (x, y, z) = (f32x4::splat(point.x), f32x4::splat(point.y), f32x4::splat(point.z));
        self.0.iter().map(move |&[nx, ny, nz, d]| nx * x + ny * y + nz * z + d)
    }

    /// Whether the point is higher than `least` over them all.
    #[inline(always)]
    pub fn are_all_below(&self, point: Vec3, least: f32) -> bool {
        let least = f32x4::splat(least);
        self.heights(point).fold(0xF, |all, heights| all & heights.simd_gt(least).to_bitmask()) == 0xF
    }

    /// A bit for each plane that the point is within `reach` of. There must be no more than 64.
    #[inline(always)]
    pub fn near(&self, point: Vec3, reach: f32) -> u64 {
        let reach = f32x4::splat(reach);
        self.heights(point)
            .rev()
            .fold(0, |bits, heights| bits << 4 | u64::from(heights.abs().simd_le(reach).to_bitmask()))
    }
}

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
