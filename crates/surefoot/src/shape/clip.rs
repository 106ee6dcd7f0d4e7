//! Cutting convex polygons with planes.

use crate::math::{Plane, Vec3};

/// A corner this near a plane lies in it.
pub(super) const THICKNESS: f32 = 0.001;

fn sides(corners: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

pub(super) fn is_convex(corners: &[Vec3], normal: Vec3) -> bool {
    sides(corners).all(|(start, end)| {
        let inward = normal.cross(end - start).normalized_or_zero();
        corners.iter().all(|&corner| (corner - start).dot(inward) >= -THICKNESS)
    })
}

/// The part of a convex polygon that is in front of a plane, if any is.
pub(super) fn clip(polygon: &[Vec3], plane: Plane) -> Option<Vec<Vec3>> {
    polygon.iter().find(|&&corner| plane.height(corner) > THICKNESS)?;
    let mut corners = Vec::with_capacity(polygon.len() + 1);
    for (start, end) in sides(polygon) {
        let (from, to) = (plane.height(start), plane.height(end));
        if from >= -THICKNESS {
            corners.push(start);
        }
        if (from > THICKNESS && to < -THICKNESS) || (from < -THICKNESS && to > THICKNESS) {
            corners.push(start + (end - start) * (from / (from - to)));
        }
    }
    Some(corners)
}
