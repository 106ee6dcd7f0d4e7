//! All that one walker's sub-step can meet, in the order that the cells would offer it.

use arrayvec::ArrayVec;

use super::upright::{UprightProbe, is_on_axis};
use super::{BentSubStep, require};
use crate::level::fast::ByInterior;
use crate::level::{CellGeometry, CellList, FixedEntry, Level, LoadedBlock, Placed};
use crate::math::fast::VerticalLine;
use crate::math::{Aabb, CellId, Cylinder, EPSILON, Footprint, Position, Sphere, Vec3, greatest, least};
use crate::observe::Obstacle;
use crate::shape::fast::Candidates;
use crate::sweep::fast::culling::bodies_in_reach;
use crate::sweep::placed_mesh::PlacedMesh;
use crate::sweep::{Mover, Occupant, Occupants, Traits};

/// How far the ground may lift the probe above where a slide could take it.
pub(super) const RISE: f32 = 0.3;
pub(super) const MARGIN: f32 = 0.02;

/// A present cell.
#[derive(Clone, Copy)]
pub(super) struct LoadedCell<'a> {
    pub cell: CellId,
    pub geometry: CellGeometry<'a>,
    pub loaded: &'a LoadedBlock,
}

impl BentSubStep {
    /// How far from the accepted position a slide may take the probe: about as far as it is.
    #[inline(always)]
    pub fn stray(&self) -> f32 {
        let travel = (self.probe.origin - self.accepted.origin).abs();
        travel.x + travel.y + travel.z
    }

    /// How far the spheres can be from the accepted centres, but for the drop and the rise.
    #[inline(always)]
    fn reach(&self) -> f32 {
        greatest(self.shape.radii[0], self.shape.radii[1]) + self.stray() + MARGIN
    }
}

impl<'a> LoadedCell<'a> {
    #[inline(always)]
    pub fn of(level: &'a Level, cell: CellId) -> Option<Self> {
        let loaded = level.loaded(cell.block())?;
        Some(Self { cell, geometry: loaded.block.geometry(cell)?, loaded })
    }

    /// Whether neither deep water nor a barrier could object.
    #[inline(always)]
    fn is_open_to(&self, mover: &Mover) -> bool {
        let block = &self.loaded.block;
        let is_flooded = block.is_sea() && self.cell.is_outdoor();
        !(is_flooded || (mover.is_subject_to_barriers() && block.keeper(self.cell, self.geometry).is_some()))
    }

    #[inline(always)]
    fn is_well_inside(&self, spheres: &[Sphere; 2]) -> bool {
        self.loaded.block.is_well_inside(self.cell, self.geometry, spheres)
    }
}

pub(super) struct NearbyMesh<'a> {
    pub placed: PlacedMesh<'a>,
    pub near: Candidates<'a>,
    /// The probe's axis, in the tree's space.
    pub axis: VerticalLine,
    pub trusts_centre: bool,
}

/// What a sphere or a cylinder belongs to.
#[derive(Clone, Copy)]
pub(super) struct RoundOwner {
    /// Unless it counts as environment.
    pub slot: Option<u32>,
    pub is_creature: bool,
    /// A touch is not merely noticed.
    pub blocks: bool,
}

pub(super) enum NearbyObstacle<'a> {
    Tree(NearbyMesh<'a>),
    Sphere(Sphere, RoundOwner),
    Cylinder(Cylinder, RoundOwner),
}

pub(super) struct Nearby<'a, 's> {
    level: &'a Level,
    pub sub_step: &'s BentSubStep,
    pub home: LoadedCell<'a>,
    has_neighbours: bool,
    /// The list is of land cells with no buildings, and so does not depend on the probe's height.
    is_open_land: bool,
    /// How many of the obstacles are the probe's own cell's.
    pub own: usize,
    pub obstacles: ArrayVec<NearbyObstacle<'a>, 24>,
}

impl<'a, 's> Nearby<'a, 's> {
    #[inline(always)]
    pub fn new(level: &'a Level, home: LoadedCell<'a>, sub_step: &'s BentSubStep) -> Self {
        Self { level, sub_step, home, has_neighbours: false, is_open_land: false, own: 0, obstacles: ArrayVec::new() }
    }

    /// Makes the cell list, and returns the cell that contains the foot.
    #[inline(always)]
    pub fn list(&self, cells: &mut CellList, at: &UprightProbe) -> Option<CellId> {
        if self.home.is_well_inside(&at.spheres(&self.sub_step.shape)) {
            cells.set_one(self.home.cell);
            return Some(self.home.cell);
        }
        self.list_in_full(cells, at)
    }

    #[inline(never)]
    fn list_in_full(&self, cells: &mut CellList, at: &UprightProbe) -> Option<CellId> {
        let (LoadedCell { cell, geometry, loaded }, shape) = (self.home, &self.sub_step.shape);
        match geometry {
            CellGeometry::Room(room) => {
                if let Some(beside) = loaded.block.room_beside(room, &at.spheres(shape)) {
                    cells.set_one(cell);
                    beside.inspect(|&beside| cells.add(beside));
                    return Some(cell);
                }
            }
            CellGeometry::Land { .. } => {
                if let Some(under) = loaded.block.list_land(cells, &at.spheres(shape)) {
                    return Some(under);
                }
            }
        }
        cells.fill::<ByInterior>(self.level, cell, &at.spheres(shape)[..1 + usize::from(shape.has_head)]);
        cells.containing(self.level, cell, at.foot())
    }

    /// Whether the probe's cell and its list are still those that were gathered from.
    #[inline(always)]
    pub fn is_listed_as_before(&self, cells: &CellList, at: &UprightProbe) -> bool {
        let (shape, first) = (&self.sub_step.shape, &self.sub_step.probe);
        (at.origin.level() == first.origin.level() && (self.is_open_land || at.spheres(shape) == first.spheres(shape)))
            || (!self.has_neighbours && self.home.is_well_inside(&at.spheres(shape)))
            || {
                let mut now = CellList::default();
                self.list_in_full(&mut now, at) == Some(self.home.cell) && now == *cells
            }
    }

    /// Returns the cell that contains the foot.
    #[inline(always)]
    pub fn gather<O: Occupants>(&mut self, occupants: &'a O, mover: &Mover, cells: &mut CellList) -> Option<CellId> {
        let (containing, own) = (self.list(cells, &self.sub_step.probe)?, self.home);
        let area = Footprint::around(self.sub_step.accepted.origin + own.cell.block().corner(), self.sub_step.reach());
        (self.has_neighbours, self.is_open_land) = (cells.len() > 1, true);
        let is_shell_trusted = own.cell.is_outdoor() && !(self.has_neighbours && cells.reaches_indoors());
        self.add_cell(occupants, mover, own, area, is_shell_trusted)?;
        self.own = self.obstacles.len();
        if self.has_neighbours {
            self.add_neighbours(occupants, mover, cells, area, is_shell_trusted)?;
        }
        Some(containing)
    }

    #[inline(never)]
    fn add_neighbours<O: Occupants>(
        &mut self,
        occupants: &'a O,
        mover: &Mover,
        cells: &[CellId],
        area: Footprint,
        is_shell_trusted: bool,
    ) -> Option<()> {
        let (own, has_terrain) =
            (self.home.cell, matches!(self.home.geometry, CellGeometry::Land { square: Some(_), .. }));
        for &cell in cells.iter().filter(|&&cell| cell != own) {
            // Only a probe that is inside a land cell of its own is known to be over no other's terrain.
            require(has_terrain || !cell.is_outdoor())?;
            if let Some(neighbour) = LoadedCell::of(self.level, cell) {
                self.add_cell(occupants, mover, neighbour, area, is_shell_trusted)?;
            }
        }
        Some(())
    }

    /// Gathers a cell's walls or shell, and then its objects (H2.1, H4.1).
    #[inline(always)]
    fn add_cell<O: Occupants>(
        &mut self,
        occupants: &'a O,
        mover: &Mover,
        place: LoadedCell<'a>,
        area: Footprint,
        is_shell_trusted: bool,
    ) -> Option<()> {
        require(place.is_open_to(mover))?;
        let cell = place.cell;
        let fixture = match place.geometry {
            CellGeometry::Room(room) => Some((Obstacle::Room(cell), room.def.shape.walls(), &room.transform, true)),
            CellGeometry::Land { building, .. } => {
                let shell = building.and_then(|building| building.shell.as_ref());
                shell.map(|(mesh, transform)| (Obstacle::Shell(cell), &**mesh, transform, is_shell_trusted))
            }
        };
        self.is_open_land &= matches!(place.geometry, CellGeometry::Land { building: None, .. });
        if let Some((name, mesh, transform, trusts_centre)) = fixture {
            self.add_tree(PlacedMesh::fixture(name, cell, mesh, transform), trusts_centre)?;
        }
        for entry in place.loaded.fixed(cell) {
            if entry.footprint.meets(area) {
                self.add_fixed(entry)?;
            }
        }
        for &slot in bodies_in_reach(occupants, mover, self.sub_step.shortcuts, cell, area) {
            if occupants.footprint(slot).meets(area) & (Some(slot) != mover.slot) {
                self.add_body(occupants, mover, slot)?;
            }
        }
        Some(())
    }

    #[inline(never)]
    fn add_fixed(&mut self, entry: &FixedEntry) -> Option<()> {
        let object = self.level.object(entry).placed();
        if !object.model.has_mesh() {
            return self.add_rounds(&object, RoundOwner { slot: None, is_creature: false, blocks: true });
        }
        let (name, block) = (Obstacle::Fixed(entry.block, entry.index), object.position.cell.block());
        PlacedMesh::parts(name, &object, block).try_for_each(|placed| self.add_tree(placed, true))
    }

    #[inline(never)]
    fn add_body<O: Occupants>(&mut self, occupants: &O, mover: &Mover, slot: u32) -> Option<()> {
        let Some(Occupant { id, traits, placed }) = occupants.occupant(slot) else { return Some(()) };
        if mover.passes_through(traits, Some(id)) {
            return Some(());
        }
        require(!placed.model.has_mesh())?;
        let (slot, is_creature) =
            ((!traits.contains(Traits::STATIC)).then_some(slot), traits.contains(Traits::CREATURE));
        let blocks = !mover.is_ghostly_to(traits) && !mover.is(Traits::IGNORES_CREATURES);
        self.add_rounds(&placed, RoundOwner { slot, is_creature, blocks })
    }

    /// Gathers an object's cylinders, or else its spheres (H4.4).
    #[inline(always)]
    fn add_rounds(&mut self, object: &Placed, owner: RoundOwner) -> Option<()> {
        let (offset, from) = (self.home.cell.offset_to(object.position.cell), self.sub_step.accepted.origin);
        let reach = self.sub_step.reach();
        let is_near =
            |axis: Vec3, radius: f32| (axis - from).level().length_squared() < (radius + reach) * (radius + reach);
        if object.model.def().cylinders.is_empty() {
            let Position { origin, rotation, .. } = *object.position;
            for sphere in &object.model.def().spheres {
                let mut sphere = sphere.scaled(object.scale);
                // But for the signs of zeros, which adding the offset drops.
                let is_unturned = rotation.is_upright() & is_on_axis(sphere);
                sphere.centre =
                    origin + if is_unturned { sphere.centre } else { rotation.rotate(sphere.centre) } + offset;
                if is_near(sphere.centre, sphere.radius) {
                    self.obstacles.try_push(NearbyObstacle::Sphere(sphere, owner)).ok()?;
                }
            }
        } else {
            for mut cylinder in object.cylinders() {
                cylinder.base += offset;
                if is_near(cylinder.base, cylinder.radius) {
                    self.obstacles.try_push(NearbyObstacle::Cylinder(cylinder, owner)).ok()?;
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn add_tree(&mut self, placed: PlacedMesh<'a>, trusts_centre: bool) -> Option<()> {
        require((placed.scale == 1.0) & (placed.block == self.home.cell.block()) & !self.obstacles.is_full())?;
        let BentSubStep { accepted: UprightProbe { origin, .. }, probe, shape, drop, .. } = *self.sub_step;
        let [foot, head] = shape.heights.map(|height| origin.z + height);
        let (low, high) = (least(foot, head) - drop, greatest(foot, head) + RISE);
        // A stored rotation may be a little off unit length (D3.6), which stretches what it turns.
        let bounds: Aabb =
            VerticalLine::through(origin, placed.transform).bounds(low, high, 1.004 * self.sub_step.reach());
        let near = placed.mesh.near(&bounds);
        if !(near.are_out_of_reach(&bounds, trusts_centre) && shape.radii[0] > EPSILON && shape.radii[1] > EPSILON) {
            let axis = VerticalLine::through(probe.origin, placed.transform);
            self.obstacles.push(NearbyObstacle::Tree(NearbyMesh { placed, near, axis, trusts_centre }));
        }
        Some(())
    }
}
