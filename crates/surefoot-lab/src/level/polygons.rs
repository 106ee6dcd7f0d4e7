//! Collision geometry for drawing: the engine's faces and its round shapes, each classed by how a walker takes it.

use surefoot::geometry::{Block, Face, Model};
use surefoot::observe::Obstacle;
use surefoot::{BlockId, BodyRef, Frame, Plane, Presence, Rule, Rules, Vec3};

/// How many flat sides stand for a circle.
const SIDES: usize = 12;

/// What a surface is to a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub(crate) fn of(normal: Vec3, rules: &Rules) -> Self {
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
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Polygon {
    /// What it belongs to.
    pub obstacle: Obstacle,
    /// Whether it is one of the flat sides that stand for a sphere or a cylinder.
    pub is_facet: bool,
    /// What it is to a walker.
    pub class: Class,
    /// The way it faces.
    pub normal: Vec3,
    /// Anticlockwise, seen from the front.
    pub corners: Vec<Vec3>,
}

/// A block's terrain, rooms, shells and fixed objects, in the space of the block `origin`.
///
/// ```
/// use surefoot::{BlockId, Rules};
/// use surefoot_lab::polygons::{self, Class};
///
/// let block = surefoot::Assets::block(&surefoot_dat::embedded(), BlockId(0xA9B4))?.expect("the cottage's block");
/// assert!(polygons::of_block(&block, block.id(), &Rules::default()).iter().any(|it| it.class == Class::Ceiling));
/// # Ok::<(), surefoot::AssetError>(())
/// ```
pub fn of_block(block: &Block, origin: BlockId, rules: &Rules) -> Vec<Polygon> {
    let mut all = Gatherer { rules, offset: origin.offset_to(block.id()), found: Vec::new() };
    block.faces().for_each(|face| all.face(face));
    for (object, index) in block.objects().iter().zip(0..) {
        all.rounds(Obstacle::Fixed(block.id(), index), object.model(), &object.position().frame(), object.scale());
    }
    all.found
}

/// What others meet of a body as it now stands, in the space of the block `origin`.
pub fn of_body(body: BodyRef, origin: BlockId, rules: &Rules) -> Vec<Polygon> {
    let position = body.position();
    let mut all = Gatherer { rules, offset: origin.offset_to(position.cell.block()), found: Vec::new() };
    if body.presence() == Presence::InWorld {
        body.faces().for_each(|face| all.face(face));
        all.rounds(Obstacle::Body(body.id()), body.model(), &position.frame(), body.scale());
    }
    all.found
}

struct Gatherer<'a> {
    rules: &'a Rules,
    offset: Vec3,
    found: Vec<Polygon>,
}

impl Gatherer<'_> {
    fn add(&mut self, obstacle: Obstacle, mut corners: Vec<Vec3>) -> Option<&mut Polygon> {
        corners.dedup();
        let normal = Plane::of_polygon(&corners)?.normal;
        corners.iter_mut().for_each(|corner| *corner += self.offset);
        self.found.push(Polygon { obstacle, is_facet: true, class: Class::of(normal, self.rules), normal, corners });
        self.found.last_mut()
    }

    fn face(&mut self, face: Face) {
        if let Some(polygon) = self.add(face.obstacle, face.corners) {
            polygon.is_facet = false;
            if face.is_wet && polygon.class == Class::Walkable {
                polygon.class = Class::Water;
            }
        }
    }

    /// Only the first kind of geometry that an object has is solid: meshes, cylinders, spheres (H4.4).
    fn rounds(&mut self, obstacle: Obstacle, model: &Model, frame: &Frame, scale: f32) {
        let def = model.def();
        if def.parts.iter().any(|part| part.mesh.is_some()) {
            return;
        }
        for cylinder in &def.cylinders {
            let (radius, height) = (cylinder.radius * scale, cylinder.height * scale);
            let outline = [(0.0, 0.0), (radius, 0.0), (radius, height), (0.0, height)];
            self.lathe(obstacle, frame.place(cylinder.base * scale), &outline);
        }
        for sphere in def.spheres.iter().filter(|_| def.cylinders.is_empty()) {
            let ring = |(across, up): (f32, f32)| (across * sphere.radius * scale, up * sphere.radius * scale);
            let outline = [(0.0, -1.0), (0.6, -0.8), (1.0, 0.0), (0.6, 0.8), (0.0, 1.0)].map(ring);
            self.lathe(obstacle, frame.place(sphere.centre * scale), &outline);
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
                self.add(obstacle, disc.collect());
            } else {
                for side in 0..SIDES {
                    self.add(obstacle, vec![at(side, low), at(side + 1, low), at(side + 1, high), at(side, high)]);
                }
            }
        }
    }
}
