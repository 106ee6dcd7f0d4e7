//! Interior cells (W6).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fast::Interior;
use crate::math::{Aabb, EPSILON, Frame, Plane, Sphere, Transform, Vec3};
use crate::shape::{GeometryError, Mesh, check_point};

/// The convex space of an interior cell and the walls in it, in the cell's own axes. Many cells share one.
#[derive(Debug)]
pub struct RoomShape {
    planes: Vec<Plane>,
    walls: Mesh,
}

impl RoomShape {
    /// A shape bounded by planes that face inwards. The walls may be any mesh, furniture included.
    pub fn new(planes: Vec<Plane>, walls: Mesh) -> Arc<Self> {
        Arc::new(Self { planes, walls })
    }

    /// A shape whose space is a box.
    pub fn cuboid(Aabb { min, max }: Aabb, walls: Mesh) -> Arc<Self> {
        let sides = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| [Plane::through(min, axis), Plane::through(max, -axis)]);
        Self::new(sides.as_flattened().to_vec(), walls)
    }

    /// The planes that bound its space.
    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    /// What bodies collide with.
    #[inline]
    pub fn walls(&self) -> &Mesh {
        &self.walls
    }
}

/// An opening of an interior cell. It adds nothing solid, and only its plane matters (W6.5).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portal {
    /// In the cell's own axes, facing into the cell.
    pub plane: Plane,
    /// The index of the interior cell beyond, or `None` for the outdoors.
    pub leads_to: Option<u16>,
}

/// An interior cell: one convex room of a building or dungeon.
#[doc(alias("CEnvCell", "EnvCell"))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoomDef {
    /// The low half of its id, from 0x100.
    pub index: u16,
    /// Its space and walls.
    pub shape: Arc<RoomShape>,
    /// Where the shape lies in the landblock.
    pub frame: Frame,
    /// Its openings. A body passes only into the cells that they name.
    pub portals: Vec<Portal>,
    /// The indexes of the other cells that a placement searches and that a cylinder may reach into (W6.8).
    pub visible: Vec<u16>,
    /// Whether a placement that misses it and them goes outdoors (W14.2).
    pub seen_from_outside: bool,
    /// Whether a body can be in it. In the game's files, a cell with no portals holds nothing (W6.3).
    pub habitable: bool,
    /// The object that decides which players may enter (W8.2).
    pub keeper: Option<u32>,
}

impl RoomDef {
    /// A habitable cell with no portals, whose shape is given in the landblock's space.
    pub fn new(index: u16, shape: Arc<RoomShape>) -> Self {
        Self {
            index,
            shape,
            frame: Frame::IDENTITY,
            portals: Vec::new(),
            visible: Vec::new(),
            seen_from_outside: false,
            habitable: true,
            keeper: None,
        }
    }
}

/// An interior cell, ready for the tests of W6.3.
#[derive(Debug)]
pub(crate) struct Room {
    pub def: RoomDef,
    pub transform: Transform,
    /// Known once its block has all its rooms.
    pub interior: Option<Interior>,
}

impl Room {
    pub(super) fn new(def: RoomDef) -> Result<Self, GeometryError> {
        check_point("an interior cell's origin", def.frame.origin)?;
        Ok(Self { transform: def.frame.as_stored().transform(), def, interior: None })
    }

    /// The point is in block space.
    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        let point = self.transform.localize(point);
        self.def.habitable && self.def.shape.planes.iter().all(|plane| plane.height(point) >= -EPSILON)
    }

    /// A point near the given one that is a margin inside the room, or as far inside as the room allows. Block space.
    pub fn nearest_inside(&self, point: Vec3, margin: f32) -> Option<Vec3> {
        let mut local = self.transform.localize(point);
        for plane in self.def.shape.planes.iter().cycle().take(8 * self.def.shape.planes.len()) {
            local += plane.normal * crate::math::greatest(margin - plane.height(local), 0.0);
        }
        Some(self.transform.place(local)).filter(|&inside| self.contains(inside))
    }

    /// The sphere is in block space.
    #[inline]
    pub(super) fn is_touched_by(&self, sphere: &Sphere) -> bool {
        let (centre, least) = (self.transform.localize(sphere.centre), -(sphere.radius + 0.01));
        self.def.shape.planes.iter().all(|plane| plane.height(centre) > least)
    }

    /// The corners are in the cell's space.
    pub(super) fn is_touched_by_box(&self, corners: &[Vec3; 8]) -> bool {
        !self.def.shape.planes.iter().any(|plane| corners.iter().all(|&corner| plane.height(corner) < -EPSILON))
    }
}
