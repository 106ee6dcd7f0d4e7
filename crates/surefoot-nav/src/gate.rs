//! Lines across a passage: shut doors, and places where a follower was stuck.

use surefoot::{BlockId, BodyId, BodyRef, Kind, Position, StateFlags, Vec3, World};

use crate::math::{cross, greatest, least, right_of, seen_from, shifted};

/// Doors this much further off than the goal are not looked for.
const REACH: f32 = 100.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    middle: Position,
    /// From the middle to one end.
    half: Vec3,
    height: f32,
    pub door: Option<BodyId>,
}

pub(crate) fn is_shut_door(body: BodyRef) -> bool {
    body.kind() == Kind::Door && !body.flags().contains(StateFlags::ETHEREAL)
}

impl Gate {
    pub fn across(middle: Position, way: Vec3, half_width: f32) -> Self {
        Self { middle, half: right_of(way) * half_width, height: 1.0, door: None }
    }

    /// Along the longer side of a door's leaf, and a margin further so that no way slips between it and the wall.
    fn of_door(door: BodyRef, margin: f32) -> Self {
        let (at, corners): (_, Vec<_>) = (door.position(), door.faces().flat_map(|face| face.corners).collect());
        let [x, y] = [Vec3::X, Vec3::Y].map(|axis| {
            let axis = at.rotation.rotate(axis);
            let along = corners.iter().map(|&corner| (corner - at.origin).dot(axis));
            let (low, high) = (along.clone().reduce(least), along.reduce(greatest));
            (axis, low.unwrap_or(-door.radius()), high.unwrap_or(door.radius()))
        });
        let (axis, low, high) = if y.2 - y.1 > x.2 - x.1 { y } else { x };
        let (middle, half) = (shifted(at, axis * (0.5 * (low + high))), axis * (0.5 * (high - low) + margin));
        Self { middle, half, height: greatest(door.height(), 1.0), door: Some(door.id()) }
    }

    pub fn shut_doors(world: &World, from: Position, to: Position, margin: f32) -> Vec<Self> {
        let near = world.bodies_within(from, least(from.distance_to(&to), 1000.0) + REACH);
        near.filter(|&body| is_shut_door(body)).map(|door| Self::of_door(door, margin)).collect()
    }

    pub fn is_between(&self, from: Position, to: Position) -> bool {
        self.crossing(from.cell.block(), from.origin, seen_from(from.cell.block(), to)).is_some()
    }

    /// The share of a straight way, in the space of a block, at which it passes the gate.
    pub fn crossing(&self, space: BlockId, from: Vec3, to: Vec3) -> Option<f32> {
        let (middle, way) = (seen_from(space, self.middle) - from, to - from);
        let (share, aside) =
            (cross(middle, self.half) / cross(way, self.half), cross(middle, way) / cross(way, self.half));
        let is_level = (-1.2..self.height).contains(&(way.z * share - middle.z));
        ((0.0..=1.0).contains(&share) && aside.abs() <= 1.0 && is_level).then_some(share)
    }
}
