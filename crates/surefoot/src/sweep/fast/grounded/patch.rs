//! Shortcut: a walker keeps a rectangle of land in which its cell list is the same, and nothing fixed is within reach.
//! There a step needs only the terrain's arithmetic, and a look at the other bodies.

use arrayvec::ArrayVec;

use super::floor::TerrainUnder;
use super::nearby::{LoadedCell, MARGIN};
use super::upright::{UprightProbe, UprightShape, stays_upright};
use super::{has_moved, is_short, require, set_out};
use crate::fast::Shortcut;
use crate::level::{CellGeometry, CellList, Level, Square};
use crate::math::{Aabb, CELL_SIZE, CellId, EPSILON, Footprint, Position, Sphere, Vec3, greatest, least};
use crate::sweep::bend::project;
use crate::sweep::settle::FittedDrop;
use crate::sweep::{Contact, Mover, Traits};

/// Wide enough for rounding, where the cell list changes.
const BORDER: f32 = 0.001;

#[derive(Clone, Debug, Default)]
pub(crate) struct Patch {
    /// The level's version and the body's scale, when it was made.
    key: (u64, f32),
    shape: UprightShape,
    drop: f32,
    turns_freely: bool,
    /// Where the origin may be, and the terrain there. The first cell is the one that holds it.
    land: Option<(Footprint, Square)>,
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

    /// Where other bodies could be met from a position, in the space of the whole map.
    #[inline(always)]
    pub fn area(&self, at: &Position) -> Footprint {
        Footprint::around(at.origin + at.cell.block().corner(), self.shape.radii[0] + MARGIN)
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
        let probe = set_out(UprightProbe::at(start.origin, &self.shape), start.cell, stood_on, radius, bent);

        let is_inside = |(region, _): &(Footprint, Square)| region.holds(Footprint::around(probe.origin, 0.0));
        if !(self.land.as_ref().is_some_and(is_inside) && self.cells.first() == Some(&start.cell)) {
            self.land = self.survey(level, start.cell, probe.origin);
        }
        let ((_, square), cell) = (self.land.as_ref()?, *self.cells.first()?);
        let ground = TerrainUnder::in_square(square, cell, &probe, floor_limit)?;
        let origin = ground.rest(probe, radius, self.drop)?.origin;
        require(has_moved(start.origin, origin))?;
        let rotation = if self.turns_freely { target.rotation } else { start.rotation.blend(target.rotation, 1.0) };
        Some((Position { cell, origin, rotation }, ground.contact()))
    }

    /// Lists the cells round a point, and finds how far that holds. The cell that is being left must be among them.
    #[inline(never)]
    fn survey(&mut self, level: &Level, old: CellId, point: Vec3) -> Option<(Footprint, Square)> {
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
        let reach = if Shortcut::Patch.has_planted_fault() { 0.0 } else { radius + MARGIN };
        for &cell in cells.iter() {
            let LoadedCell { geometry, loaded, .. } = LoadedCell::of(level, cell)?;
            require(block.keeper(cell, geometry).is_none())?;
            if let CellGeometry::Land { building: Some(building), .. } = geometry {
                let free = Aabb::point(point).grown(building.clear_half_side(block, point, reach));
                region = Aabb { min: region.min.greatest(free.min), max: region.max.least(free.max) };
            }
            for entry in loaded.fixed(cell) {
                cut(&mut region, point, entry.footprint.grown(reach).column().moved(-cell.block().corner()));
            }
        }
        self.cells = cells.iter().copied().collect();
        let region = Footprint::from(region);
        Some((region, *block.square(cell)?)).filter(|_| region.holds(Footprint::around(point, 0.0)))
    }
}

/// Cuts an obstacle out of a region, along the side of it that is furthest from a point.
#[inline(always)]
fn cut(region: &mut Aabb, point: Vec3, obstacle: Aabb) {
    if Footprint::from(*region).meets(obstacle.into()) {
        let (ahead, behind) = (obstacle.min - point, point - obstacle.max);
        match greatest(greatest(ahead.x, ahead.y), greatest(behind.x, behind.y)) {
            gap if gap == ahead.x => region.max.x = least(region.max.x, obstacle.min.x),
            gap if gap == ahead.y => region.max.y = least(region.max.y, obstacle.min.y),
            gap if gap == behind.x => region.min.x = greatest(region.min.x, obstacle.max.x),
            _ => region.min.y = greatest(region.min.y, obstacle.max.y),
        }
    }
}
