//! Questions about a place: what fits there, what is seen from it, and its ground.

use super::{BodyRef, SweepShape, SweepState, World, check};
use crate::error::Error;
use crate::level::BlockLookup;
use crate::math::{BodyId, CellId, Position, Vec3};
use crate::observe::Obstacle;
use crate::rules::RuleBook;
use crate::sweep::{Occupants, Plain, Scene, Scratch, Sweep};

/// A body on a floor touches it, so a fit is tested this many metres higher.
const LIFT: f32 = 0.01;

/// Whether a shape fits at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fit {
    /// It does. This is the place, in the cell that holds it.
    Clear(Position),
    /// This is in the way.
    Blocked(Obstacle),
    /// No loaded cell holds the place: it is in solid rock, or its block is not loaded.
    NoCell,
}

/// The terrain at a point of the map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Its height. Over water it is that of the surface.
    pub height: f32,
    /// The normal of its slope.
    pub normal: Vec3,
    /// How far below that a body stands: 0 on dry land, and up to 0.9 m in water (W5.2).
    pub water_depth: f32,
    /// Whether the whole block is water, so that nothing may walk into it (W5.4).
    pub is_sea: bool,
}

impl World {
    /// Whether a shape fits just where a position says, whichever of its landblock's cells that names.
    ///
    /// Ask it before a spawn or a teleport, which take the cell as given and may slide the body by up to 4 m.
    /// The shape is [`SweepShape::of_model`], or a body's own from [`sweep_start`](Self::sweep_start).
    pub fn fit(&self, shape: &SweepShape, position: Position) -> Result<Fit, Error> {
        check::sweep(shape, &SweepState::new(position))?;
        let (mover, position) = (self.mover_of(shape)?, check::tidy(&position));
        let Some(at) = self.level.find_foot(&position, mover.foot.centre) else { return Ok(Fit::NoCell) };
        // On a slope the foot of a body that stands on the point is higher still.
        let slope =
            self.floor_under(at, LIFT)?.filter(|floor| floor.is_walkable).map_or(1.0, |floor| floor.plane.normal.z);
        let lifted = Position { origin: at.origin + Vec3::up(LIFT + mover.foot.radius * (1.0 / slope - 1.0)), ..at };
        let (rules, mut scratch) = (RuleBook::new(&self.rules), Scratch::default());
        let scene = || Scene { level: &self.level, occupants: &self.bodies, rules: &rules };
        let fits = Sweep::new(scene(), &mover, &mut scratch, Plain, &lifted).fits()
            && Sweep::new(scene(), &mover, &mut scratch, Plain, &at).place(&at, true).is_ok();
        Ok(if fits { Fit::Clear(at) } else { scratch.blocker.map_or(Fit::NoCell, Fit::Blocked) })
    }

    /// Whether the first body's spheres overlap the second, or are within 2 cm of it. An ethereal body can be touched;
    /// one that the first passes through unnoticed, as a player does another, cannot.
    #[doc(alias("is_touching", "check_collision"))]
    pub fn are_touching(&self, body: BodyId, other: BodyId) -> Result<bool, Error> {
        let (own, _) = (self.body(body)?.body, self.body(other)?);
        let (mover, rules, mut scratch) = (own.mover().grown(0.02), RuleBook::new(&self.rules), Scratch::default());
        let scene = Scene { level: &self.level, occupants: &self.bodies, rules: &rules };
        let share_a_cell = own.cells.iter().any(|cell| self.bodies[other.slot].cells.contains(cell));
        if share_a_cell && body != other {
            let overlaps = Sweep::new(scene, &mover, &mut scratch, Plain, &own.state.position).overlaps(other.slot);
            return Ok(overlaps || !scratch.touched.is_empty());
        }
        Ok(false)
    }

    /// The loaded cells that may be seen from one, itself included, in ascending id.
    ///
    /// From a room they are those that it lists (W6.8). From outdoors, and from a room that is seen from outside, they
    /// are also all such cells of the 3 × 3 blocks round it.
    #[doc(alias("VisibleCells", "stab_list"))]
    pub fn visible_cells(&self, from: CellId) -> Vec<CellId> {
        let room = self.block(from.block()).and_then(|block| block.room(from.index())).map(|room| &room.def);
        let listed = room.iter().flat_map(|room| room.visible.iter().chain([&room.index]));
        let mut cells: Vec<_> = listed.map(|&index| from.block().cell(index)).collect();
        if room.map_or(from.is_outdoor() && self.level.is_present(from), |room| room.seen_from_outside) {
            for block in from.block().neighbourhood(1).filter_map(|id| self.block(id)) {
                let rooms = block.rooms().filter(|room| room.seen_from_outside).map(|room| room.index);
                cells.extend((1..=64).chain(rooms).map(|index| block.id().cell(index)));
            }
        }
        cells.retain(|&cell| self.level.is_present(cell));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The bodies that reach into those cells, in the order they are stepped.
    #[doc(alias("GetVisibleObjects", "ObjectMaint"))]
    pub fn visible_bodies(&self, from: CellId) -> impl Iterator<Item = BodyRef<'_>> {
        let mut slots: Vec<u32> =
            self.visible_cells(from).into_iter().flat_map(|cell| self.bodies.in_cell(cell)).copied().collect();
        slots.sort_unstable();
        slots.dedup();
        slots.into_iter().map(|slot| BodyRef::new(self, &self.bodies[slot]))
    }

    /// The terrain over or under a point, whatever is built on it. `None` if its block is not loaded or has none.
    #[doc(alias("GetZ", "get_water_depth"))]
    pub fn ground_at(&self, point: Position) -> Option<Ground> {
        let Position { cell, origin, .. } = check::position(&point).ok().and_then(|()| point.outdoors())?;
        let block = self.block(cell.block())?;
        let under = block.triangle(cell, origin)?;
        let (normal, water_depth) = (under.plane.normal, under.water_depth);
        Some(Ground { height: under.height_at(origin), normal, water_depth, is_sea: block.is_sea() })
    }
}
