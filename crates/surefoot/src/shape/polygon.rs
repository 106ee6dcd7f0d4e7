//! One convex polygon against one sphere (H5).

use super::spend;
use crate::math::{EPSILON, Plane, Sphere, Vec3};

/// How far a polygon may overdraw the reserve (H1.3).
const OVERDRAFT: f32 = -0.5;

/// An edge with what H5.1 derives from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub start: Vec3,
    along: Vec3,
    pub inward: Vec3,
    along_squared: f32,
    inward_squared: f32,
}

impl Edge {
    /// A polygon's edges in the order of H5.1: the closing edge comes first.
    pub fn ring(corners: &[Vec3], normal: Vec3) -> impl Iterator<Item = Self> {
        corners.last().into_iter().chain(corners).zip(corners).map(move |(&start, &end)| {
            let along = end - start;
            let inward = normal.cross(along);
            Self {
                start,
                along,
                inward,
                along_squared: along.length_squared(),
                inward_squared: inward.length_squared(),
            }
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Polygon<'a> {
    /// Its place in the mesh.
    pub index: u32,
    pub plane: Plane,
    pub(super) edges: &'a [Edge],
}

impl<'a> Polygon<'a> {
    /// The corners in the order they were given.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + use<'a> {
        self.edges.iter().cycle().skip(1).take(self.edges.len()).map(|edge| edge.start)
    }

    /// H5.2. A sphere that rests on the polygon does not overlap it.
    #[inline]
    pub fn overlaps(&self, sphere: Sphere) -> bool {
        let (height, reach) = (self.plane.height(sphere.centre), sphere.radius - EPSILON);
        height.abs() <= reach
            && self.is_within_reach(sphere.centre - self.plane.normal * height, reach * reach - height * height)
    }

    pub(super) fn is_within_reach(&self, point: Vec3, reach_squared: f32) -> bool {
        if self.first_edge_outside(point).is_none() {
            return true;
        }
        for edge in self.edges {
            let from_start = point - edge.start;
            let side = from_start.dot(edge.inward);
            if side < 0.0 {
                if side * side > edge.inward_squared * reach_squared {
                    return false;
                }
                if (0.0..=edge.along_squared).contains(&from_start.dot(edge.along)) {
                    return true;
                }
            }
            if from_start.length_squared() <= reach_squared {
                return true;
            }
        }
        false
    }

    #[inline]
    fn first_edge_outside(&self, point: Vec3) -> Option<&Edge> {
        self.edges.iter().find(|edge| (point - edge.start).dot(edge.inward) < 0.0)
    }

    /// The point of the plane straight below or above `centre` (H5.3).
    #[inline(always)]
    pub(super) fn beneath(&self, centre: Vec3, up: Vec3) -> Option<Vec3> {
        let slope = self.plane.normal.dot(up);
        (slope.abs() >= EPSILON).then(|| centre - up * (self.plane.height(centre) / slope))
    }

    /// Whether the polygon lies within a radius of the point straight under the centre (H5.3).
    #[inline]
    pub fn touches_footprint(&self, sphere: Sphere, up: Vec3) -> bool {
        self.beneath(sphere.centre, up).is_some_and(|point| self.is_within_reach(point, sphere.radius * sphere.radius))
    }

    /// H5.4: the centre, backed along `motion` until the sphere rests on the plane, and the reserve left.
    #[inline(always)]
    pub fn back_onto(&self, sphere: Sphere, motion: Vec3, reserve: f32) -> Option<(Vec3, f32)> {
        let approach = self.plane.normal.dot(motion);
        if approach.abs() <= EPSILON {
            return None;
        }
        let height = self.plane.height(sphere.centre);
        let share = if approach < 0.0 { height - sphere.radius } else { -sphere.radius - height } / approach;
        spend(reserve, share, OVERDRAFT).map(|left| (sphere.centre - motion * share, left))
    }

    /// H5.5: the inward normal of the first edge, not the nearest, that `centre` has passed over.
    pub fn crossed_edge(&self, centre: Vec3, up: Vec3) -> Option<Vec3> {
        let inward = self.first_edge_outside(self.beneath(centre, up)?)?.inward;
        Some(inward.normalized().unwrap_or(inward))
    }

    /// The share of a motion at which a sphere touches the plane (H5.6).
    pub fn time_of_touch(&self, start: Sphere, motion: Vec3) -> f64 {
        let (height, approach) = (self.plane.height(start.centre), self.plane.normal.dot(motion));
        if height.abs() < start.radius {
            1.0
        } else if approach.abs() < EPSILON {
            0.0
        } else {
            let touch = if height > 0.0 { start.radius } else { -start.radius };
            (f64::from(touch) - f64::from(height)) / f64::from(approach)
        }
    }
}
