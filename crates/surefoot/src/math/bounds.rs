use serde::{Deserialize, Serialize};

use super::Vec3;

/// A ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sphere {
    /// Its middle.
    pub centre: Vec3,
    /// Its radius.
    pub radius: f32,
}

impl Sphere {
    /// A sphere about a point.
    #[inline]
    pub fn new(centre: impl Into<Vec3>, radius: f32) -> Self {
        Self { centre: centre.into(), radius }
    }

    #[inline]
    pub(crate) fn bounds(self) -> Aabb {
        Aabb::point(self.centre).grown(self.radius)
    }

    #[inline]
    pub(crate) fn scaled(self, scale: f32) -> Self {
        Self { centre: self.centre * scale, radius: self.radius * scale }
    }
}

/// A cylinder that stays upright however its object is turned (H10.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cylinder {
    /// The middle of its underside.
    pub base: Vec3,
    /// Its radius.
    pub radius: f32,
    /// From its underside to its top.
    pub height: f32,
}

/// A box whose sides run along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    /// The least coordinates.
    pub min: Vec3,
    /// The greatest coordinates.
    pub max: Vec3,
}

impl Aabb {
    /// Meets nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { min: Vec3::splat(f32::MAX), max: Vec3::splat(f32::MIN) };

    /// The smallest box that holds the points; a point at the origin if there are none (W10.1).
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().map(Self::point).reduce(Self::union).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn point(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.least(other.min), max: self.max.greatest(other.max) }
    }

    #[inline]
    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - Vec3::splat(margin), max: self.max + Vec3::splat(margin) }
    }

    #[inline]
    pub(crate) fn moved(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub(crate) fn corners(&self) -> [Vec3; 8] {
        let pick = |high: bool| if high { self.max } else { self.min };
        std::array::from_fn(|i| Vec3::new(pick(i & 1 != 0).x, pick(i & 2 != 0).y, pick(i & 4 != 0).z))
    }
}
