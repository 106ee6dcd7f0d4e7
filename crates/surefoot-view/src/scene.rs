//! Collision geometry as triangles and lines, ready for a GPU.

use surefoot::geometry::Block;
use surefoot::observe::Obstacle;
use surefoot::{CellId, Rules, Vec3, World};
use surefoot_lab::polygons::{self, Polygon};

use crate::clip;
use crate::palette::{self, Colour};

/// How far in front of an outdoor surface a room is looked for.
const FRONT: f32 = 0.02;
const CLEAR: f32 = 0.15;

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub colour: [u8; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, [red, green, blue]: Colour, alpha: u8) -> Self {
        Self { position: position.into(), normal: normal.into(), colour: [red, green, blue, alpha] }
    }
}

/// A convex polygon as triangles.
pub fn fan(corners: &[Vec3], normal: Vec3, colour: Colour, alpha: u8) -> impl Iterator<Item = Vertex> {
    let triangles = (2..corners.len()).flat_map(|last| [corners[0], corners[last - 1], corners[last]]);
    triangles.map(move |corner| Vertex::new(corner, normal, colour, alpha))
}

#[derive(Default)]
pub struct Layer {
    pub triangles: Vec<Vertex>,
    pub lines: Vec<Vertex>,
}

impl Layer {
    pub fn add(&mut self, corners: &[Vec3], normal: Vec3, colour: Colour) {
        self.triangles.extend(fan(corners, normal, colour, 255));
    }

    pub fn outline(&mut self, corners: &[Vec3], normal: Vec3) {
        self.lines.extend(clip::edges(corners).flatten().map(|end| Vertex::new(end, normal, palette::VOID, 110)));
    }
}

/// A block in its own space.
pub struct BlockScene {
    /// Terrain and the shells of buildings.
    pub outdoors: Layer,
    /// Rooms and fixed objects.
    pub rest: Layer,
}

impl BlockScene {
    /// Terrain and shells run straight through houses, where no body meets them (W7.5). What faces into a room is
    /// cut away, or it would lid the cellar stairs and fight with the floor.
    pub fn new(block: &Block, rules: &Rules) -> Self {
        let spaces: Vec<_> = block.rooms().map(clip::space_of).collect();
        let (mut outdoors, mut rest) = (Layer::default(), Layer::default());
        for Polygon { obstacle, class, normal, corners, .. } in polygons::of_block(block, block.id(), rules) {
            if !matches!(obstacle, Obstacle::Terrain(_) | Obstacle::Shell(_)) {
                rest.add(&corners, normal, palette::of(class));
                rest.outline(&corners, normal);
                continue;
            }
            if matches!(obstacle, Obstacle::Shell(_)) {
                outdoors.outline(&corners, normal);
            }
            let pieces = spaces.iter().fold(vec![corners], |pieces, space| {
                pieces.into_iter().flat_map(|piece| clip::without(piece, normal * FRONT, space)).collect()
            });
            pieces.iter().for_each(|piece| outdoors.add(piece, normal, palette::of(class)));
        }
        Self { outdoors, rest }
    }
}

/// Where a ray meets the front of a triangle: how many of its own lengths along, and a point just clear of the surface.
pub fn hit(triangle @ &[a, b, c]: &[Vec3; 3], from: Vec3, ray: Vec3) -> Option<(f32, Vec3)> {
    let normal = (b - a).cross(c - a);
    let share = normal.dot(a - from) / normal.dot(ray);
    let point = from + ray * share;
    let is_within = || clip::edges(triangle).all(|[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0);
    (normal.dot(ray) < 0.0 && share > 0.0 && is_within()).then(|| (share, point + normal * (CLEAR / normal.length())))
}

/// Whether the terrain is to be drawn from a cell. A dungeon has some, but it is never seen.
pub fn sees_outdoors(world: &World, cell: CellId) -> bool {
    let is_open =
        |block: &std::sync::Arc<Block>| block.buildings().len() > 0 || block.rooms().any(|room| room.seen_from_outside);
    cell.is_outdoor() || world.block(cell.block()).is_some_and(is_open)
}

#[cfg(test)]
mod tests {
    use surefoot::BlockId;

    use super::*;

    /// The heights of the triangles that a vertical line passes through.
    fn heights(layer: &Layer, x: f32, y: f32) -> Vec<f32> {
        let point = Vec3::new(x, y, 0.0);
        let triangles = layer.triangles.chunks(3).map(|three| [0, 1, 2].map(|at| Vec3::from(three[at].position)));
        let is_met = |corners: &[Vec3; 3]| {
            let sides: Vec<_> = clip::edges(corners).map(|[a, b]| (b - a).cross(point - a).z).collect();
            sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
        };
        triangles.filter(is_met).map(|corners| corners[0].z).collect()
    }

    #[test]
    fn neither_terrain_nor_shell_lids_the_cellar_stairs_but_the_lawn_and_the_roof_stay() {
        let block = surefoot_dat::embedded().block(BlockId(0xA9B4)).unwrap().unwrap();
        let scene = BlockScene::new(&block, &Rules::default());
        let stairwell = heights(&scene.outdoors, 141.3, 7.1);
        assert!(!stairwell.is_empty() && stairwell.iter().all(|&z| z > 99.0), "{stairwell:?}");
        assert_eq!(heights(&scene.outdoors, 139.2, 15.1), [94.0]);
    }

    #[test]
    fn the_outdoors_is_drawn_from_a_cellar_and_not_from_a_dungeon() {
        let (dats, mut world) = (surefoot_dat::embedded(), World::new());
        for (cell, is_seen) in [(CellId(0xA9B4_0147), true), (CellId(0x8A02_0100), false)] {
            world.load_around(&dats, cell.block(), 0).unwrap();
            assert_eq!(sees_outdoors(&world, cell), is_seen);
        }
    }
}
