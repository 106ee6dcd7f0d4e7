//! Where a bake begins: the terrain that needs no sweep, and a point in each column of every other floor.

use surefoot::geometry::{Block, Model};
use surefoot::observe::Obstacle;
use surefoot::{BlockId, CellId, Fit, Frame, Plane, Position, Rule, SweepShape, Vec3, World};

use super::Bake;
use super::lattice::Node;
use crate::math::{Column, Point, SIDE, SPACING, WAYS, beside, column_of, columns, cross, greatest, least, middle_of};
use crate::tile::land_cell;
use crate::walker::Walker;

/// A convex polygon that is level enough to stand on.
#[derive(Clone)]
struct Floor {
    cell: CellId,
    plane: Plane,
    corners: Vec<Vec3>,
}

#[derive(Clone)]
pub(super) struct Seeds {
    /// For each column of the block, whether anything but terrain is near.
    is_built: Vec<bool>,
    floors: Vec<Floor>,
    /// The rows of the last floor that have been taken.
    rows: i32,
    points: Vec<Position>,
}

fn bounds(corners: &[Vec3], margin: f32) -> [Column; 2] {
    let extreme = |pick: fn(f32, f32) -> f32, margin: f32| {
        let corner = corners.iter().fold(corners[0], |a, b| Vec3::new(pick(a.x, b.x), pick(a.y, b.y), 0.0));
        column_of(corner + Vec3::new(margin, margin, 0.0))
    };
    [extreme(least, -margin), extreme(greatest, margin)]
}

fn square(middle: Vec3, half: f32) -> Vec<Vec3> {
    [(-half, -half), (half, -half), (half, half), (-half, half)].map(|(x, y)| middle + Vec3::new(x, y, 0.0)).to_vec()
}

/// A level square over each of a model's spheres and cylinders, which have no faces.
fn tops(model: &Model, frame: Frame, scale: f32) -> impl Iterator<Item = Vec<Vec3>> {
    let cylinders = model.def().cylinders.iter().map(|it| (it.base, it.radius, it.height));
    let rounds = cylinders.chain(model.def().spheres.iter().map(|it| (it.centre, it.radius, it.radius)));
    rounds.map(move |(at, radius, height)| square(frame.place(at * scale) + Vec3::Z * (height * scale), radius * scale))
}

/// All that is solid in a block but its terrain, as polygons with the cells to seek them in.
fn solids(block: &Block) -> impl Iterator<Item = (CellId, Vec<Vec3>)> {
    let outdoors = block.id().cell(1);
    let faces = block.faces().filter_map(move |face| match face.obstacle {
        Obstacle::Terrain(_) => None,
        Obstacle::Room(cell) => Some((cell, face.corners)),
        Obstacle::Fixed(_, object) => Some((block.objects()[object as usize].position().cell, face.corners)),
        _ => Some((outdoors, face.corners)),
    });
    faces.chain(block.objects().iter().flat_map(|object| {
        let at = object.position();
        tops(object.model(), at.frame(), object.scale()).map(move |top| (at.cell, top))
    }))
}

/// The columns of a block that a polygon comes near.
fn covered(corners: &[Vec3], margin: f32) -> impl Iterator<Item = Column> + use<> {
    let [least, most] = bounds(corners, margin);
    columns(least.map(|along| along.max(0)), most.map(|along| along.min(SIDE - 1)))
}

fn margin_of(shape: &SweepShape) -> f32 {
    let reach = |sphere: surefoot::geometry::Sphere| sphere.radius + sphere.centre.level().length();
    greatest(reach(shape.foot), shape.head.map_or(0.0, reach)) + SPACING
}

/// Whether a block has anything that a body in another could touch.
pub(crate) fn reaches_into(block: &Block, other: BlockId, shape: &SweepShape) -> bool {
    let offset = other.offset_to(block.id());
    !block.is_dungeon()
        && solids(block).any(|(_, mut corners)| {
            corners.iter_mut().for_each(|corner| *corner += offset);
            covered(&corners, margin_of(shape)).next().is_some()
        })
}

fn place_of([x, y]: Column) -> Option<usize> {
    ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then(|| (y * SIDE + x) as usize)
}

impl Seeds {
    pub fn new(world: &World, block: &Block, shape: &SweepShape, avoided: &[(Vec3, f32)]) -> Self {
        let (id, steepest) = (block.id(), world.rules().get(Rule::FloorLimit) as f32);
        let (is_built, floors, points) = (vec![false; (SIDE * SIDE) as usize], Vec::new(), Vec::new());
        let mut seeds = Self { is_built, floors, rows: 0, points };
        let mut add = |cell: CellId, mut corners: Vec<Vec3>, is_solid: bool| {
            corners.iter_mut().for_each(|corner| *corner += id.offset_to(cell.block()));
            covered(&corners, margin_of(shape)).filter_map(place_of).for_each(|place| seeds.is_built[place] = true);
            let plane = Plane::of_polygon(&corners).filter(|plane| is_solid && plane.normal.z >= steepest);
            let cell = if cell.block() == id { cell } else { id.cell(1) };
            seeds.floors.extend(plane.map(|plane| Floor { cell, plane, corners }));
        };
        for other in id.neighbourhood(1).filter_map(|other| world.block(other)) {
            if other.id() == id || (!block.is_dungeon() && reaches_into(other, id, shape)) {
                solids(other).for_each(|(cell, corners)| add(cell, corners, true));
            }
        }
        for body in world.bodies() {
            let at = body.position();
            if id.neighbourhood(1).any(|near| near == at.cell.block()) && !body.cells().is_empty() {
                let polygons =
                    body.faces().map(|face| face.corners).chain(tops(body.model(), at.frame(), body.scale()));
                polygons.for_each(|corners| add(at.cell, corners, true));
            }
        }
        avoided.iter().for_each(|&(middle, radius)| add(id.cell(1), square(middle, radius), false));
        seeds
    }

    /// Whether a body outdoors in this column has only the terrain to reckon with.
    pub fn is_open(&self, column: Column) -> bool {
        place_of(column).is_some_and(|place| !self.is_built[place])
    }

    /// The next point of a floor. They are made a row at a time, since a floor may be very wide.
    pub fn next(&mut self) -> Option<Position> {
        while self.points.is_empty() {
            let Floor { cell, plane, corners } = self.floors.last()?;
            let [least, most] = bounds(corners, 0.0);
            let row = least[1] + self.rows;
            let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
            let points = columns([least[0], row], [most[0], row]).map(|column| middle_of(column, corners[0].z));
            let inside = points.filter(|&point| edges().all(|(&a, &b)| cross(b - a, point - a) >= 0.0));
            let on_plane = inside.map(|point| point - Vec3::Z * (plane.height(point) / plane.normal.z));
            self.points.extend(on_plane.map(|point| Position::new(land_cell(*cell, point), point)));
            self.rows += 1;
            if row >= most[1] {
                self.rows = 0;
                self.floors.pop();
            }
        }
        self.points.pop()
    }
}

impl Bake {
    /// Terrain is met only under the middle of the foot, so on open ground its triangles say all.
    pub(super) fn lay_open_terrain(&mut self) {
        if self.block.is_dungeon() || self.block.terrain().is_none() {
            return;
        }
        let (outdoors, steepest) = (self.block.id().cell(1), self.world.rules().get(Rule::FloorLimit) as f32);
        let (all, mut open) = (columns([0, 0], [SIDE - 1; 2]), Vec::with_capacity(self.seeds.is_built.len()));
        self.lattice.nodes.reserve(open.capacity());
        self.lattice.columns.reserve(open.capacity());
        for column in all.clone() {
            let ground = self.world.ground_at(Position::new(outdoors, middle_of(column, 0.0)));
            let point = ground.filter(|ground| !ground.is_sea && ground.normal.z >= steepest).map(|ground| {
                let origin = middle_of(column, ground.height - ground.water_depth + 0.005);
                (Point { cell: land_cell(outdoors, origin), origin }, Plane::through(origin, ground.normal))
            });
            let is_open = self.seeds.is_open(column);
            self.seeds.points.extend(point.filter(|_| !is_open).map(|(point, _)| Position::from(point)));
            let node = point.filter(|_| is_open).map(|(point, plane)| Node::new(point, plane, true, true));
            open.push(node.map(|node| self.lattice.add(node)));
        }
        for (column, node) in all.zip(&open).filter_map(|(column, node)| Some((column, (*node)?))) {
            let around = WAYS.map(|way| beside(column, way));
            for (step, next) in self.lattice.nodes[node as usize].steps.iter_mut().zip(around) {
                *step = place_of(next).and_then(|place| open[place]).unwrap_or(*step);
            }
            if around.iter().any(|&next| !self.seeds.is_open(next)) {
                self.regular.push_back(node);
            }
        }
    }

    /// Puts the body on a floor that no walk has come to, if it fits there.
    pub(super) fn plant(&mut self, seed: Position) {
        let (column, z) = (column_of(seed.origin), seed.origin.z);
        // A foot stands higher than the point under it on a slope, and by a stair.
        let is_known = |Point { cell, origin }| {
            (-0.3..0.65).contains(&(origin.z - z)) && (seed.cell.is_outdoor() || !cell.is_outdoor())
        };
        if self.lattice.in_column(column).any(|node| is_known(self.lattice[node].point)) {
            return;
        }
        self.sweeps += 4;
        let Ok(Fit::Clear(at)) = self.world.fit(&self.shape, seed) else { return };
        if let Some(state) = (Walker { world: &self.world, shape: self.shape }).stand(at) {
            self.settle(state);
        }
    }
}
