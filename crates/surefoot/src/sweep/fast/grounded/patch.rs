//! Shortcut: a walker keeps a rectangle of ground in which its cell list is the same, and nothing fixed is within reach.
//! There a step needs only the terrain's arithmetic, or on a level floor none, and a look at the other bodies.

use arrayvec::ArrayVec;

use super::floor::TerrainUnder;
use super::nearby::{LoadedCell, MARGIN, RISE};
use super::upright::{UprightProbe, UprightShape, stays_upright};
use super::{has_moved, is_short, require, set_out};
use crate::fast::Shortcut;
use crate::level::{CellGeometry, CellList, Level, Square};
use crate::math::{Aabb, CELL_SIZE, CellId, EPSILON, Footprint, Plane, Position, Sphere, Vec3, greatest, least};
use crate::observe::Obstacle;
use crate::sweep::bend::project;
use crate::sweep::placed_mesh::PlacedMesh;
use crate::sweep::settle::FittedDrop;
use crate::sweep::{Contact, Mover, Traits};

/// Wide enough for rounding, where the cell list changes.
const BORDER: f32 = 0.001;

#[derive(Clone, Debug)]
enum PatchFloor {
    Terrain(Square),
    /// One polygon, on which a step from this height has been seen to end at it, in the same contact.
    Level(f32, Plane),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Patch {
    /// The level's version and the body's scale, when it was made.
    key: (u64, f32),
    shape: UprightShape,
    drop: f32,
    turns_freely: bool,
    /// Where the origin may be, and what is under it. The first cell is the one that holds it.
    ground: Option<(Footprint, PatchFloor)>,
    pub cells: ArrayVec<CellId, 4>,
}

impl Patch {
    #[inline(always)]
    pub fn is_for(&self, level: &Level, scale: f32) -> bool {
        self.key == (level.version, scale)
    }

    /// As yet it covers no land. For a mover that is not upright it never will.
    #[cold]
    pub fn new(level: &Level, scale: f32, mover: &Mover) -> Self {
        let (key, shape) = ((level.version, scale), UprightShape::of(mover).unwrap_or_default());
        let drop = FittedDrop::fitted(mover.step_down, mover).height;
        Self { key, shape, drop, turns_freely: mover.is(Traits::ROTATES_FREELY), ..Self::default() }
    }

    #[inline(always)]
    pub fn longest_step_squared(&self) -> f32 {
        0.999 * self.shape.radii[0] * self.shape.radii[0]
    }

    /// Where other bodies could be met from a position, in the space of the whole map.
    #[inline(always)]
    pub fn area(&self, at: &Position) -> Footprint {
        let reach = if Shortcut::Patch.has_planted_fault() { 0.0 } else { self.shape.radii[0] + MARGIN };
        Footprint::around(at.origin + at.cell.block().corner(), reach)
    }

    /// [`walk`](super::walk), for one sub-step with no wall to lean on, as though there were no other bodies.
    #[inline(always)]
    pub fn walk(
        &mut self,
        level: &Level,
        floor_limit: f32,
        stood_on: &Contact,
        start: &Position,
        target: &Position,
    ) -> Option<(Position, Contact)> {
        let (whole, radius) = ((Vec3::ZERO + target.origin) - start.origin, self.shape.radii[0]);
        let (bent, _) = project(whole, Some(stood_on.plane.normal), None);
        require(is_short(whole, radius) & (bent.length_squared() >= EPSILON * EPSILON) & stays_upright(start, target))?;
        let point = start.origin + bent;
        if !self.covers(start.cell, point) {
            self.ground = start.cell.is_outdoor().then(|| self.survey_land(level, start.cell, point)).flatten();
        }
        let cell = *self.cells.first()?;
        let (origin, contact) = match &self.ground.as_ref()?.1 {
            PatchFloor::Terrain(square) => {
                let probe = set_out(UprightProbe::at(start.origin, &self.shape), start.cell, stood_on, radius, bent);
                let ground = TerrainUnder::in_square(square, cell, &probe, floor_limit)?;
                (ground.rest(probe, radius, self.drop)?.origin, ground.contact())
            }
            &PatchFloor::Level(z, plane) => {
                let contact = Contact { plane, cell, water: false };
                require((start.origin.z == z) & (bent.z == 0.0) & (*stood_on == contact) & (floor_limit < 1.0))?;
                (point, contact)
            }
        };
        require(has_moved(start.origin, origin))?;
        let rotation = if self.turns_freely { target.rotation } else { start.rotation.blend(target.rotation, 1.0) };
        Some((Position { cell, origin, rotation }, contact))
    }

    #[inline(always)]
    fn covers(&self, cell: CellId, point: Vec3) -> bool {
        self.ground.as_ref().is_some_and(|(region, _)| region.holds(Footprint::around(point, 0.0)))
            && self.cells.first() == Some(&cell)
    }

    /// After a sub-step in one room that met nothing, and changed neither the height nor the contact.
    #[inline(always)]
    pub fn note_level_floor(&mut self, level: &Level, at: &Position, contact: &Contact) {
        if !self.covers(at.cell, at.origin) {
            self.ground = self.survey_room(level, at, contact);
            self.cells = ArrayVec::from_iter([at.cell]);
        }
    }

    /// On a level polygon in a room that is not tilted, no height depends on x or y.
    #[inline(never)]
    fn survey_room(&self, level: &Level, at: &Position, contact: &Contact) -> Option<(Footprint, PatchFloor)> {
        let (LoadedCell { geometry, loaded, cell }, shape) = (LoadedCell::of(level, at.cell)?, &self.shape);
        let CellGeometry::Room(room) = geometry else { return None };
        let (frame, walls, axes) = (&room.transform, room.def.shape.walls(), room.transform.axes);
        let is_square = axes.up == Vec3::Z
            && axes.right.z == 0.0
            && axes.forward.z == 0.0
            && (axes.right.x * axes.right.y).abs() < 1e-3;
        require(is_square && room.def.keeper.is_none() && self.drop > 0.0 && shape.radii[1] <= shape.radii[0])?;

        let (reach, [foot, head]) = (1.004 * shape.radii[0] + MARGIN, shape.heights);
        let (low, high) = (at.origin.z + least(foot, head), at.origin.z + greatest(foot, head));
        let dropped = Sphere::new(frame.localize(at.origin + Vec3::up(foot - self.drop)), shape.radii[0]);
        let (mut region, mut floor) = (Aabb::point(at.origin).grown(CELL_SIZE), None);
        for (bounds, polygon) in walls.bounded_polygons()? {
            require(bounds.max.x - bounds.min.x < 1e6)?;
            let bounds = Aabb::point(frame.place(bounds.min)).union(Aabb::point(frame.place(bounds.max)));
            if floor.is_none()
                && let Some(under) = polygon.lone_floor().filter(|it| it.is_deep_in(dropped))
            {
                let inner = bounds.grown(-(reach + 3.0 * MARGIN));
                (region, floor) =
                    (Aabb { min: region.min.greatest(inner.min), max: region.max.least(inner.max) }, Some(under));
            } else if !(bounds.min.z > high + RISE + reach || bounds.max.z < low - self.drop - reach) {
                cut(&mut region, at.origin, bounds.grown(reach + 2e-3 * (bounds.max - bounds.min).length()))?;
            }
        }
        for entry in loaded.fixed(cell) {
            cut(&mut region, at.origin, entry.footprint.grown(reach).column().moved(-cell.block().corner()))?;
        }
        let (floor, placed) = (floor?, PlacedMesh::fixture(Obstacle::Room(cell), cell, walls, frame));
        require(
            Footprint::from(region).holds(Footprint::around(at.origin, 0.0)) && floor.polygon.plane.normal == Vec3::Z,
        )?;
        require(*contact == Contact { plane: placed.plane_of(&floor.polygon, cell.block()), cell, water: false })?;

        // The room's inside and the floor are convex.
        let mut centres = Aabb::EMPTY;
        for corner in &region.grown(BORDER).corners()[..4] {
            let probe = UprightProbe::at(Vec3 { z: at.origin.z, ..*corner }, shape);
            let [foot, head] = [0, 1].map(|limb| frame.localize(probe.centre(limb)));
            require(
                loaded.block.is_well_inside(cell, geometry, &probe.spheres(shape)) && floor.is_under(foot, Vec3::Z),
            )?;
            centres = centres.union(Aabb::around([foot, head]));
        }
        (!floor.may_be_buried(&centres.grown(BORDER)))
            .then(|| (region.into(), PatchFloor::Level(at.origin.z, placed.plane_of(&floor.polygon, cell.block()))))
    }

    /// Lists the cells round a point, and finds how far that holds. The cell that is being left must be among them.
    #[inline(never)]
    fn survey_land(&mut self, level: &Level, old: CellId, point: Vec3) -> Option<(Footprint, PatchFloor)> {
        let (block, [radius, head]) = (&level.loaded(old.block())?.block, self.shape.radii);
        require((self.drop > 0.0) & (head <= radius) & (radius < CELL_SIZE / 2.0) & !block.is_sea())?;
        let mut cells = CellList::default();
        let cell = block.list_overhung(&mut cells, Sphere::new(point, radius))?;
        require(cells.contains(&old))?;

        // The list changes where the foot begins to overhang a border (W9.3).
        let band = |along: f32| match along {
            _ if along < radius => [0.0, radius],
            _ if along > CELL_SIZE - radius => [CELL_SIZE - radius, CELL_SIZE],
            _ => [radius, CELL_SIZE - radius],
        };
        let ([west, east], [south, north]) = (band(point.x - cell.corner().x), band(point.y - cell.corner().y));
        let mut region = Aabb { min: Vec3::new(west, south, 0.0), max: Vec3::new(east, north, 0.0) }
            .moved(cell.corner())
            .grown(-BORDER);
        let reach = radius + MARGIN;
        for &cell in cells.iter() {
            let LoadedCell { geometry, loaded, .. } = LoadedCell::of(level, cell)?;
            require(block.keeper(cell, geometry).is_none())?;
            if let CellGeometry::Land { building: Some(building), .. } = geometry {
                let free = Aabb::point(point).grown(building.clear_half_side(block, point, reach));
                region = Aabb { min: region.min.greatest(free.min), max: region.max.least(free.max) };
            }
            for entry in loaded.fixed(cell) {
                cut(&mut region, point, entry.footprint.grown(reach).column().moved(-cell.block().corner()))?;
            }
        }
        self.cells = cells.iter().copied().collect();
        let region = Footprint::from(region);
        Some((region, PatchFloor::Terrain(*block.square(cell)?)))
            .filter(|_| region.holds(Footprint::around(point, 0.0)))
    }
}

/// Cuts an obstacle out of a region, along the side of it that is furthest from a point; unless it holds that.
#[inline(always)]
fn cut(region: &mut Aabb, point: Vec3, obstacle: Aabb) -> Option<()> {
    if Footprint::from(*region).meets(obstacle.into()) {
        let (ahead, behind) = (obstacle.min - point, point - obstacle.max);
        match greatest(greatest(ahead.x, ahead.y), greatest(behind.x, behind.y)) {
            ..=0.0 => return None,
            gap if gap == ahead.x => region.max.x = least(region.max.x, obstacle.min.x),
            gap if gap == ahead.y => region.max.y = least(region.max.y, obstacle.min.y),
            gap if gap == behind.x => region.min.x = greatest(region.min.x, obstacle.max.x),
            _ => region.min.y = greatest(region.min.y, obstacle.max.y),
        }
    }
    Some(())
}
