//! A world's collision geometry as plain polygons, for drawing and for surveys.

use serde::Serialize;
use surefoot::geometry::{Block, Mesh, Model};
use surefoot::observe::Obstacle;
use surefoot::{BlockId, BodyRef, CellId, Frame, Plane, Position, Presence, Rule, Rules, Vec3, World};

/// How many flat sides stand for a circle.
const SIDES: usize = 12;
/// The pose of an object with no animation (W11.2).
const RESTING: u32 = 101;

/// What a surface is to a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Class {
    /// Level enough to stand on.
    Walkable,
    /// It can be landed on, but not walked.
    TooSteep,
    /// Too near the vertical to be landed on.
    Wall,
    /// It faces down.
    Ceiling,
    /// Terrain that would be walkable, in a cell with a wet corner (W5.2).
    Water,
}

impl Class {
    /// The class of a dry surface with this unit normal (S1.1).
    pub fn of(normal: Vec3, rules: &Rules) -> Self {
        let (floor, landing) = (rules.get(Rule::FloorLimit) as f32, rules.get(Rule::LandingLimit) as f32);
        match normal.z {
            z if z >= floor => Self::Walkable,
            z if z >= landing => Self::TooSteep,
            z if z > -landing => Self::Wall,
            _ => Self::Ceiling,
        }
    }
}

/// A convex polygon that bodies collide with.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Polygon {
    /// What it belongs to.
    pub obstacle: Obstacle,
    /// The part of that thing's model.
    pub part: u32,
    /// Its place in its mesh. Terrain has none, nor have the facets that stand for a sphere or a cylinder.
    pub index: Option<u32>,
    /// What it is to a walker.
    pub class: Class,
    /// The way it faces.
    pub normal: Vec3,
    /// Anticlockwise, seen from the front.
    pub corners: Vec<Vec3>,
}

/// The polygons of every loaded block, in the space of the block `origin`. For bodies, see [`of_body`].
pub fn of_world(world: &World, origin: BlockId) -> Vec<Polygon> {
    world.blocks().flat_map(|block| of_block(block, origin, world.rules())).collect()
}

/// A block's terrain, rooms, shells and fixed objects, in the space of the block `origin`.
pub fn of_block(block: &Block, origin: BlockId, rules: &Rules) -> Vec<Polygon> {
    let (id, mut all) = (block.id(), Gatherer { rules, offset: origin.offset_to(block.id()), found: Vec::new() });
    for cell in (1..=64).map(|index| id.cell(index)) {
        let first = all.found.len();
        for corners in terrain_triangles(block, cell).into_iter().flatten() {
            all.add(Obstacle::Terrain(cell), 0, None, corners.to_vec());
        }
        for polygon in all.found[first..].iter_mut().filter(|found| found.class == Class::Walkable) {
            polygon.class = if is_wet(block, cell) { Class::Water } else { Class::Walkable };
        }
    }
    for room in block.rooms() {
        all.mesh(Obstacle::Room(id.cell(room.index)), 0, room.shape.walls(), &room.frame, 1.0);
    }
    for building in block.buildings() {
        let mesh = building.model.def().parts.first().and_then(|part| part.mesh.as_ref());
        if let Some((mesh, land)) = mesh.zip(Position::new(id.cell(1), building.frame.origin).outdoors()) {
            let frame = building.frame.compose(&first_pose(&building.model)[0]);
            all.mesh(Obstacle::Shell(land.cell), 0, mesh, &frame, 1.0);
        }
    }
    for (object, index) in block.objects().iter().zip(0..) {
        let (model, position, scale) = (object.model(), object.position(), object.scale());
        all.offset = origin.offset_to(position.cell.block());
        all.object(Obstacle::Fixed(id, index), model, &position.frame(), scale, &first_pose(model));
    }
    all.found
}

/// What others meet of a body as it now stands, in the space of the block `origin`.
pub fn of_body(body: BodyRef, origin: BlockId, rules: &Rules) -> Vec<Polygon> {
    let position = body.position();
    let mut all = Gatherer { rules, offset: origin.offset_to(position.cell.block()), found: Vec::new() };
    if body.presence() == Presence::InWorld {
        let mut pose = first_pose(body.model());
        pose.iter_mut().zip(body.pose()).for_each(|(frame, now)| *frame = *now);
        all.object(Obstacle::Body(body.id()), body.model(), &position.frame(), body.scale(), &pose);
    }
    all.found
}

/// The vertices of a land cell, anticlockwise from the south-west.
fn vertices(cell: CellId) -> [(usize, usize); 4] {
    let index = usize::from(cell.index()) - 1;
    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(east, north)| (index / 8 + east, index % 8 + north))
}

fn is_wet(block: &Block, cell: CellId) -> bool {
    let is_water = |word: u16| (16..=20).contains(&(word >> 2 & 31));
    block.terrain().is_some_and(|terrain| vertices(cell).iter().any(|&(i, j)| is_water(terrain.words[i][j])))
}

/// A land cell's two triangles. The first's corners and the second's last go round the cell.
pub(crate) fn terrain_triangles(block: &Block, cell: CellId) -> Option<[[Vec3; 3]; 2]> {
    let heights = &block.terrain()?.heights;
    let [sw, se, ne, nw] = vertices(cell).map(|(i, j)| Vec3::new(24.0 * i as f32, 24.0 * j as f32, heights[i][j]));
    // The middle of the cell lies on the diagonal that cuts it (W4.4).
    let middle = block.terrain_height(sw.x + 12.0, sw.y + 12.0)?;
    let miss = |a: Vec3, b: Vec3| ((a.z + b.z) / 2.0 - middle).abs();
    Some(if miss(sw, ne) <= miss(se, nw) { [[sw, se, ne], [sw, ne, nw]] } else { [[nw, sw, se], [nw, se, ne]] })
}

/// A frame for every part of a new object (W11.2).
fn first_pose(model: &Model) -> Vec<Frame> {
    let def = model.def();
    let find = |wanted| def.placements.iter().rfind(|(number, _)| *number == wanted).map(|(_, pose)| pose);
    let animated = def.default_animation.as_ref().map(|animation| &animation.frames()[0].parts);
    let poses = [animated, find(RESTING).or(find(0))];
    let frame_of = |part| poses.iter().flatten().find_map(|pose| pose.get(part).copied()).unwrap_or(Frame::IDENTITY);
    (0..def.parts.len()).map(frame_of).collect()
}

struct Gatherer<'a> {
    rules: &'a Rules,
    offset: Vec3,
    found: Vec<Polygon>,
}

impl Gatherer<'_> {
    fn add(&mut self, obstacle: Obstacle, part: u32, index: Option<u32>, mut corners: Vec<Vec3>) {
        corners.dedup();
        if let Some(Plane { normal, .. }) = Plane::of_polygon(&corners) {
            corners.iter_mut().for_each(|corner| *corner += self.offset);
            self.found.push(Polygon { obstacle, part, index, class: Class::of(normal, self.rules), normal, corners });
        }
    }

    fn mesh(&mut self, obstacle: Obstacle, part: u32, mesh: &Mesh, frame: &Frame, scale: f32) {
        for (corners, index) in mesh.polygons().zip(0..) {
            self.add(obstacle, part, Some(index), corners.iter().map(|&corner| frame.place(corner * scale)).collect());
        }
    }

    /// Only the first kind of geometry that an object has is solid (H4.4).
    fn object(&mut self, obstacle: Obstacle, model: &Model, frame: &Frame, scale: f32, pose: &[Frame]) {
        let def = model.def();
        if def.parts.iter().any(|part| part.mesh.is_some()) {
            for ((part, in_pose), index) in def.parts.iter().zip(pose).zip(0..) {
                let frame = frame.compose(&Frame { origin: in_pose.origin * scale, ..*in_pose });
                part.mesh.iter().for_each(|mesh| self.mesh(obstacle, index, mesh, &frame, part.scale * scale));
            }
        } else if def.cylinders.is_empty() {
            for sphere in &def.spheres {
                let ring = |(across, up): (f32, f32)| (across * sphere.radius * scale, up * sphere.radius * scale);
                let outline = [(0.0, -1.0), (0.6, -0.8), (1.0, 0.0), (0.6, 0.8), (0.0, 1.0)].map(ring);
                self.lathe(obstacle, frame.place(sphere.centre * scale), &outline);
            }
        } else {
            for cylinder in &def.cylinders {
                let (radius, height) = (cylinder.radius * scale, cylinder.height * scale);
                let outline = [(0.0, 0.0), (radius, 0.0), (radius, height), (0.0, height)];
                self.lathe(obstacle, frame.place(cylinder.base * scale), &outline);
            }
        }
    }

    /// Turns an outline of radii and heights about the vertical.
    fn lathe(&mut self, obstacle: Obstacle, centre: Vec3, outline: &[(f32, f32)]) {
        let at = |side: usize, (radius, height): (f32, f32)| {
            let (sin, cos) = libm::sincosf(std::f32::consts::TAU * (side % SIDES) as f32 / SIDES as f32);
            centre + Vec3::new(cos * radius, sin * radius, height)
        };
        for band in outline.windows(2) {
            let (low, high) = (band[0], band[1]);
            if low.1 == high.1 {
                let disc = (0..SIDES).map(|side| if low.0 == 0.0 { at(SIDES - side, high) } else { at(side, low) });
                self.add(obstacle, 0, None, disc.collect());
            } else {
                for side in 0..SIDES {
                    self.add(
                        obstacle,
                        0,
                        None,
                        vec![at(side, low), at(side + 1, low), at(side + 1, high), at(side, high)],
                    );
                }
            }
        }
    }
}
