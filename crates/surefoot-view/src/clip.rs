//! Convex polygons against the convex spaces of rooms.

use surefoot::geometry::RoomDef;
use surefoot::{Plane, Vec3};

/// Half the side of a square that is larger than any room.
const HUGE: f32 = 3000.0;

/// The planes that bound a room, facing inwards, in its landblock's space.
pub fn space_of(room: &RoomDef) -> Vec<Plane> {
    room.shape.planes().iter().map(|plane| placed(room, plane)).collect()
}

/// One of a room's planes, in its landblock's space.
pub fn placed(room: &RoomDef, plane: &Plane) -> Plane {
    Plane::through(room.frame.place(plane.normal * -plane.d), room.frame.rotation.rotate(plane.normal))
}

/// The part of a polygon where a linear function is not negative.
fn keep(corners: &[Vec3], height: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for [a, b] in edges(corners) {
        let (over_a, over_b) = (height(a), height(b));
        kept.extend((over_a >= 0.0).then_some(a));
        kept.extend((over_a * over_b < 0.0).then(|| a + (b - a) * (over_a / (over_a - over_b))));
    }
    if kept.len() < 3 { Vec::new() } else { kept }
}

pub fn edges(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// The part of a polygon that would be within a space if it were moved by `shift`.
pub fn within(corners: &[Vec3], shift: Vec3, space: &[Plane]) -> Vec<Vec3> {
    space.iter().fold(corners.to_vec(), |rest, plane| keep(&rest, |corner| plane.height(corner + shift)))
}

/// All the rest of it, in convex pieces.
pub fn without(mut corners: Vec<Vec3>, shift: Vec3, space: &[Plane]) -> Vec<Vec<Vec3>> {
    if space.is_empty() || within(&corners, shift, space).is_empty() {
        return vec![corners];
    }
    let mut pieces = Vec::new();
    for plane in space {
        pieces.push(keep(&corners, |corner| -plane.height(corner + shift)));
        corners = keep(&corners, |corner| plane.height(corner + shift));
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// A square in a plane, round the point nearest to `near`, anticlockwise from the front.
pub fn square(plane: &Plane, near: Vec3, half_side: f32) -> Vec<Vec3> {
    let across = plane.normal.cross(Vec3::Z).normalized().unwrap_or(Vec3::X) * half_side;
    let (along, centre) = (plane.normal.cross(across), near - plane.normal * plane.height(near));
    vec![centre - across - along, centre + across - along, centre + across + along, centre - across + along]
}

/// Where a plane that faces into a space bounds it.
pub fn face(plane: &Plane, near: Vec3, space: &[Plane]) -> Vec<Vec3> {
    within(&square(plane, near, HUGE), plane.normal * 0.002, space)
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn area(corners: &[Vec3]) -> f32 {
        edges(corners).fold(Vec3::ZERO, |sum, [a, b]| sum + (a - corners[0]).cross(b - corners[0])).length() / 2.0
    }

    #[test]
    fn a_box_takes_its_own_section_out_of_a_polygon_and_no_more() {
        let space = [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y, Vec3::Z, -Vec3::Z].map(|way| Plane::through(-way, way));
        let floor = square(&Plane::through(Vec3::ZERO, Vec3::Z), Vec3::ZERO, 5.0);
        let left = |shift| without(floor.clone(), shift, &space).iter().map(|piece| area(piece)).sum::<f32>();
        assert!((left(Vec3::ZERO) - 96.0).abs() < 1e-3);
        assert_eq!(left(Vec3::Z * 2.0), 100.0);
        assert!((area(&face(&space[0], Vec3::ZERO, &space)) - 4.0).abs() < 1e-2);
    }
}
