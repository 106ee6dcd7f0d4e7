//! The heart of a room: where spheres are surely in it and touch no other cell, so that no list need be built.

use super::{Block, Room};
use crate::math::{Plane, Planes, Sphere, Vec3};

/// No coordinate here is larger, so that rounding stays well within `MARGIN`.
const RANGE: f32 = 4096.0;
const MARGIN: f32 = 0.02;
/// How far past its planes a room is touched (W6.3).
const TOUCH: f32 = 0.01;

/// Planes in block space.
#[derive(Debug)]
pub(crate) struct Heart {
    own: Planes,
    /// For each portal, a plane in front of which a sphere cannot reach what lies beyond.
    exits: Planes,
}

#[inline(always)]
fn is_in_range(point: Vec3) -> bool {
    point.x.abs() + point.y.abs() + point.z.abs() < RANGE
}

impl Room {
    fn in_block_space(&self, plane: Plane) -> Option<Plane> {
        let (normal, origin) = (self.transform.axes.rotate(plane.normal), self.transform.origin);
        let is_tame = normal.length() < 1.01 && plane.d.abs() < RANGE && is_in_range(origin);
        is_tame.then(|| Plane { normal, d: plane.d - normal.dot(origin) })
    }
}

impl Heart {
    pub(super) fn of(room: &Room, block: &Block) -> Option<Self> {
        let own: Option<Vec<_>> = room.def.shape.planes().iter().map(|&plane| room.in_block_space(plane)).collect();
        let exits = room.def.portals.iter().map(|portal| {
            let doorway = room.in_block_space(portal.plane)?;
            let Some(beyond) = portal.leads_to.and_then(|index| block.room(index)) else { return Some(doorway) };
            // Any plane of the room beyond is sound. The one that shares the doorway leaves the most heart.
            let planes = beyond.def.shape.planes().iter().filter_map(|&plane| beyond.in_block_space(plane.flipped()));
            planes.max_by(|a, b| a.normal.dot(doorway.normal).total_cmp(&b.normal.dot(doorway.normal)))
        });
        let exits: Option<Vec<_>> = exits.collect();
        Some(Self { own: Planes::new(&own?), exits: Planes::new(&exits?) }).filter(|_| room.def.habitable)
    }

    /// Whether the room surely contains the first centre, and no sphere reaches a portal's far side (W9.5).
    #[inline(always)]
    pub fn holds(&self, [foot, head]: &[Sphere; 2]) -> bool {
        let is_clear = |sphere: &Sphere| {
            self.exits.are_all_below(sphere.centre, sphere.radius + (TOUCH + MARGIN)) & is_in_range(sphere.centre)
        };
        self.own.are_all_below(foot.centre, MARGIN) & is_clear(foot) & is_clear(head)
    }

    /// Whether a sphere surely does not touch the room.
    #[inline(always)]
    pub fn is_missed_by(&self, sphere: &Sphere) -> bool {
        is_in_range(sphere.centre) && !self.own.are_all_below(sphere.centre, -(sphere.radius + (TOUCH + MARGIN)))
    }
}
