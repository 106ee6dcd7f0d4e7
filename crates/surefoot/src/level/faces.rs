//! The polygons that bodies collide with, where they stand.

use super::{Block, Placed};
use crate::math::{CellId, Transform, Vec3};
use crate::observe::Obstacle;
use crate::shape::Mesh;

/// A convex polygon that bodies collide with, for drawing and for tools. See [`Block::faces`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// What it belongs to.
    pub obstacle: Obstacle,
    /// The part of that thing's model.
    pub part: u32,
    /// Its place in its mesh. Terrain has none.
    pub polygon: Option<u32>,
    /// Whether it is the terrain of a land cell with a wet corner (W5.2).
    pub is_wet: bool,
    /// Anticlockwise, seen from the front, in the space of the landblock.
    pub corners: Vec<Vec3>,
}

impl Block {
    /// Its terrain, rooms, shells and fixed objects, in that order. Spheres and cylinders have no faces.
    pub fn faces(&self) -> impl Iterator<Item = Face> {
        let id = self.id();
        let land = (1..=64).map(move |index| id.cell(index));
        let rooms = self.rooms().flat_map(move |room| {
            faces(Obstacle::Room(id.cell(room.index)), 0, room.shape.walls(), room.frame.transform(), 1.0)
        });
        let shells = land.clone().filter_map(|cell| {
            let (mesh, transform) = self.building(cell)?.shell.as_ref()?;
            Some(faces(Obstacle::Shell(cell), 0, mesh, *transform, 1.0))
        });
        let objects = self.objects().iter().zip(0..);
        let objects = objects.flat_map(move |(object, index)| object.placed().faces(Obstacle::Fixed(id, index)));
        land.filter_map(|cell| self.ground(cell)).flatten().chain(rooms).chain(shells.flatten()).chain(objects)
    }

    fn ground(&self, cell: CellId) -> Option<[Face; 2]> {
        let is_wet = self.triangle(cell, cell.corner())?.water_depth > 0.0;
        let obstacle = Obstacle::Terrain(cell);
        let face = |corners: [Vec3; 3]| Face { obstacle, part: 0, polygon: None, is_wet, corners: corners.to_vec() };
        Some(self.terrain()?.triangles(cell).map(face))
    }
}

impl<'a> Placed<'a> {
    pub fn faces(self, obstacle: Obstacle) -> impl Iterator<Item = Face> + use<'a> {
        let parts = self.model.def().parts.iter().zip(self.parts).zip(0..);
        let meshes = parts.filter_map(move |((part, placed), index)| {
            Some(faces(obstacle, index, part.mesh.as_ref()?, placed.transform, part.scale * self.scale))
        });
        meshes.flatten()
    }
}

fn faces(obstacle: Obstacle, part: u32, mesh: &Mesh, transform: Transform, scale: f32) -> impl Iterator<Item = Face> {
    mesh.polygons().zip(0..).map(move |(mut corners, index)| {
        corners.iter_mut().for_each(|corner| *corner = transform.place(*corner * scale));
        Face { obstacle, part, polygon: Some(index), is_wet: false, corners }
    })
}
