//! A block's collision geometry as the peers take it.

use surefoot::geometry::Block;
use surefoot::observe::Obstacle;
use surefoot::{BlockId, Frame, Rules, Vec3};
use surefoot_lab::polygons;

/// Heights this close are the same, in metres.
const FLUSH: f32 = 0.01;

/// A point or a vector in the peers' space, where Y is up.
pub type Point = [f32; 3];

pub fn y_up(v: Vec3) -> Point {
    [v.x, v.z, -v.y]
}

pub enum Solid {
    Mesh(Vec<[Point; 3]>),
    Sphere { centre: Point, radius: f32 },
    Cylinder { centre: Point, radius: f32, half_height: f32 },
}

/// One mesh of all the block's polygons, and its round objects as true spheres and cylinders.
pub fn of_block(block: &Block, origin: BlockId, rules: &Rules) -> Vec<Solid> {
    let offset = origin.offset_to(block.id());
    let pits: Vec<_> = block.rooms().map(|room| Pit::new(room.shape.walls().polygons(), &room.frame, offset)).collect();
    let mut triangles = Vec::new();
    for polygon in polygons::of_block(block, origin, rules).into_iter().filter(|polygon| !polygon.is_facet) {
        let mut pieces = vec![polygon.corners];
        // Indoors we meet neither terrain nor shells (W7.5), so the peers get holes where those would cap a cellar.
        if matches!(polygon.obstacle, Obstacle::Terrain(_) | Obstacle::Shell(_)) && polygon.normal.z.abs() > 0.5 {
            for pit in &pits {
                pieces = pieces.into_iter().flat_map(|piece| pit.cut_from(piece)).collect();
            }
        }
        for piece in pieces {
            let fan =
                piece[1..].windows(2).map(|pair| [piece[0], pair[0], pair[1]]).filter(|corners| has_area(corners));
            triangles.extend(fan.map(|corners| corners.map(y_up)));
        }
    }
    let mut solids = round_objects(block, origin);
    solids.extend((!triangles.is_empty()).then_some(Solid::Mesh(triangles)));
    solids
}

/// Only the first kind of geometry that an object has is solid: meshes, cylinders, spheres (H4.4).
fn round_objects(block: &Block, origin: BlockId) -> Vec<Solid> {
    let mut solids = Vec::new();
    for object in block.objects() {
        let (model, position, scale) = (object.model(), object.position(), object.scale());
        let def = model.def();
        let place = |point: Vec3| position.frame().place(point * scale) + origin.offset_to(position.cell.block());
        if def.parts.iter().any(|part| part.mesh.is_some()) {
            continue;
        }
        for cylinder in &def.cylinders {
            let half_height = cylinder.height * scale / 2.0;
            let centre = y_up(place(cylinder.base) + Vec3::new(0.0, 0.0, half_height));
            solids.push(Solid::Cylinder { centre, radius: cylinder.radius * scale, half_height });
        }
        for sphere in def.spheres.iter().filter(|_| def.cylinders.is_empty()) {
            solids.push(Solid::Sphere { centre: y_up(place(sphere.centre)), radius: sphere.radius * scale });
        }
    }
    solids
}

/// The upright box round a room.
struct Pit {
    /// A point on each side, and its outward normal.
    sides: [(Vec3, Vec3); 4],
    bottom: f32,
    top: f32,
}

impl Pit {
    fn new(walls: impl Iterator<Item = impl AsRef<[Vec3]>>, frame: &Frame, offset: Vec3) -> Self {
        let corners: Vec<_> =
            walls.flat_map(|wall| wall.as_ref().to_vec()).map(|at| frame.place(at) + offset).collect();
        let farthest =
            |way: Vec3| corners.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap_or(offset);
        let ways = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
        let sides = ways.map(|(x, y)| frame.rotation.rotate(Vec3::new(x, y, 0.0))).map(|way| (farthest(way), way));
        let [bottom, top] = [-1.0, 1.0].map(|z| farthest(Vec3::new(0.0, 0.0, z)).z);
        Self { sides, bottom, top }
    }

    /// What is left of a convex polygon without the part that lies in the box, above its floor.
    fn cut_from(&self, polygon: Vec<Vec3>) -> Vec<Vec<Vec3>> {
        let (mut outside, mut inside) = (Vec::new(), polygon.clone());
        for &(point, normal) in &self.sides {
            outside.push(behind(&inside, point, normal * -1.0));
            inside = behind(&inside, point, normal);
        }
        outside.retain(|piece| has_area(piece));
        let caps = has_area(&inside) && inside.iter().all(|at| at.z > self.bottom + FLUSH && at.z < self.top + FLUSH);
        if caps { outside } else { vec![polygon] }
    }
}

/// The part of a convex polygon behind a plane.
fn behind(polygon: &[Vec3], point: Vec3, normal: Vec3) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|corner| (corner - point).dot(normal));
        kept.extend((start <= 0.0).then_some(from));
        kept.extend((start * end < 0.0).then(|| from + (to - from) * (start / (start - end))));
    }
    kept
}

fn has_area(polygon: &[Vec3]) -> bool {
    polygon.windows(2).any(|pair| (pair[0] - polygon[0]).cross(pair[1] - polygon[0]).length() > 1e-3)
}
