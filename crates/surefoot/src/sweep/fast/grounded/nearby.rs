//! All that one walker's sub-step can meet, in the order that the cells would offer it.

use arrayvec::ArrayVec;

use super::upright::UprightProbe;
use super::{BentSubStep, require};
use crate::level::fast::ByInterior;
use crate::level::{CellGeometry, CellList, FixedEntry, Level, LoadedBlock, Placed};
use crate::math::fast::VerticalLine;
use crate::math::{Aabb, BodyId, CellId, Footprint, Sphere, greatest};
use crate::observe::Obstacle;
use crate::shape::fast::Candidates;
use crate::sweep::collide::cylinder::CylinderObstacle;
use crate::sweep::placed_mesh::PlacedMesh;
use crate::sweep::{Mover, Occupant, Occupants, Scene, Traits};

/// How far the ground may lift the probe.
pub(super) const RISE: f32 = 0.3;
const MARGIN: f32 = 0.02;

/// A present cell.
#[derive(Clone, Copy)]
pub(super) struct LoadedCell<'a> {
    pub cell: CellId,
    pub geometry: CellGeometry<'a>,
    loaded: &'a LoadedBlock,
}

impl BentSubStep {
    /// How far a slide may take the probe: about as far as the start is.
    #[inline(always)]
    pub fn stray(&self) -> f32 {
        let travel = (self.probe.origin - self.accepted.origin).abs();
        travel.x + travel.y + travel.z
    }

    /// How far the spheres can be from the probe's centres, but for the drop and the rise.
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

    #[inline(always)]
    pub fn area(&self, sub_step: &BentSubStep) -> Footprint {
        Footprint::around(sub_step.probe.origin + self.cell.block().corner(), sub_step.reach())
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

    /// Whether there is nothing within reach but this cell's terrain.
    #[inline(always)]
    pub fn is_bare<O: Occupants>(
        &self,
        scene: &Scene<O>,
        mover: &Mover,
        sub_step: &BentSubStep,
        area: Footprint,
    ) -> bool {
        let CellGeometry::Land { building: None, .. } = self.geometry else { return false };
        if !self.is_well_inside(&sub_step.probe.spheres(&sub_step.shape)) || !self.is_open_to(mover) {
            return false;
        }
        let mut is_met = false;
        for entry in self.loaded.fixed(self.cell) {
            is_met |= entry.footprint.meets(area);
        }
        for &slot in scene.occupants.in_cell(self.cell) {
            is_met |= scene.occupants.footprint(slot).meets(area) & (Some(slot) != mover.slot);
        }
        !is_met
    }
}

pub(super) struct NearbyMesh<'a> {
    pub placed: PlacedMesh<'a>,
    pub near: Candidates<'a>,
    /// The probe's axis, in the tree's space.
    pub axis: VerticalLine,
    pub trusts_centre: bool,
}

pub(super) enum NearbyRound {
    /// With its body, if that is a creature which simply blocks.
    Sphere(Sphere, Option<BodyId>),
    Cylinder(CylinderObstacle),
}

pub(super) struct Nearby<'a, 's> {
    level: &'a Level,
    sub_step: &'s BentSubStep,
    pub home: LoadedCell<'a>,
    has_neighbours: bool,
    /// How many of the trees are the probe's own cell's.
    pub own_trees: usize,
    pub trees: ArrayVec<NearbyMesh<'a>, 6>,
    pub rounds: ArrayVec<NearbyRound, 10>,
}

impl<'a, 's> Nearby<'a, 's> {
    #[inline(always)]
    pub fn new(level: &'a Level, home: LoadedCell<'a>, sub_step: &'s BentSubStep) -> Self {
        Self {
            level,
            sub_step,
            home,
            has_neighbours: false,
            own_trees: 0,
            trees: ArrayVec::new(),
            rounds: ArrayVec::new(),
        }
    }

    /// Makes the cell list, and returns whether the probe's own cell contains it.
    #[inline(always)]
    pub fn list(&self, cells: &mut CellList, at: &UprightProbe) -> bool {
        let is_alone = self.home.is_well_inside(&at.spheres(&self.sub_step.shape));
        if is_alone {
            cells.set_one(self.home.cell);
        }
        is_alone || self.list_in_full(cells, at)
    }

    #[inline(never)]
    fn list_in_full(&self, cells: &mut CellList, at: &UprightProbe) -> bool {
        let (LoadedCell { cell, geometry, .. }, shape) = (self.home, &self.sub_step.shape);
        if let CellGeometry::Room(room) = geometry
            && let Some(beside) = self.home.loaded.block.room_beside(room, &at.spheres(shape))
        {
            cells.set_one(cell);
            beside.inspect(|&beside| cells.add(beside));
            return true;
        }
        cells.fill::<ByInterior>(self.level, cell, &at.spheres(shape)[..1 + usize::from(shape.has_head)]);
        matches!(geometry, CellGeometry::Room(room) if room.interior.as_ref().is_some_and(|interior| interior.holds(at.foot())))
            || cells.containing(self.level, cell, at.foot()) == Some(cell)
    }

    /// Whether the probe's cell and its list are still those that were gathered from.
    #[inline(always)]
    pub fn is_listed_as_before(&self, cells: &CellList, at: &UprightProbe) -> bool {
        let shape = &self.sub_step.shape;
        at.spheres(shape) == self.sub_step.probe.spheres(shape)
            || (!self.has_neighbours && self.home.is_well_inside(&at.spheres(shape)))
            || {
                let mut now = CellList::default();
                self.list_in_full(&mut now, at) && now == *cells
            }
    }

    #[inline(always)]
    pub fn gather<O: Occupants>(&mut self, occupants: &'a O, mover: &Mover, cells: &mut CellList) -> Option<()> {
        require(self.list(cells, &self.sub_step.probe))?;
        let (own, area) = (self.home, self.home.area(self.sub_step));
        self.has_neighbours = cells.len() > 1;
        let is_shell_trusted = own.cell.is_outdoor() && !(self.has_neighbours && cells.reaches_indoors());
        self.add_cell(occupants, mover, own, area, is_shell_trusted)?;
        self.own_trees = self.trees.len();
        if self.has_neighbours {
            self.add_neighbours(occupants, mover, cells, area, is_shell_trusted)
        } else {
            Some(())
        }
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
        if let Some((name, mesh, transform, trusts_centre)) = fixture {
            self.add_tree(PlacedMesh::fixture(name, cell, mesh, transform), trusts_centre)?;
        }
        for entry in place.loaded.fixed(cell) {
            if entry.footprint.meets(area) {
                self.add_fixed(entry)?;
            }
        }
        for &slot in occupants.in_cell(cell) {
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
            return self.add_rounds(&object, None);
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
        let blocks = !mover.is_ghostly_to(traits) && !mover.is(Traits::IGNORES_CREATURES);
        let is_creature = traits.contains(Traits::CREATURE) && !traits.contains(Traits::STATIC);
        self.add_rounds(&placed, (blocks && is_creature).then_some(id))
    }

    /// Gathers an object's cylinders, or else its spheres (H4.4).
    fn add_rounds(&mut self, object: &Placed, creature: Option<BodyId>) -> Option<()> {
        let offset = self.home.cell.offset_to(object.position.cell);
        if object.model.def().cylinders.is_empty() {
            for mut sphere in object.spheres() {
                sphere.centre += offset;
                self.rounds.try_push(NearbyRound::Sphere(sphere, creature)).ok()?;
            }
        } else {
            for mut cylinder in object.cylinders() {
                cylinder.base += offset;
                self.rounds
                    .try_push(NearbyRound::Cylinder(CylinderObstacle::new(cylinder, self.sub_step.shape.radii[0])))
                    .ok()?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn add_tree(&mut self, placed: PlacedMesh<'a>, trusts_centre: bool) -> Option<()> {
        require((placed.scale == 1.0) & (placed.block == self.home.cell.block()) & !self.trees.is_full())?;
        let BentSubStep { probe: UprightProbe { origin, .. }, shape, drop, .. } = *self.sub_step;
        let axis = VerticalLine::through(origin, placed.transform);
        let [foot, head] = shape.heights.map(|height| origin.z + height);
        let (low, high) = (crate::math::least(foot, head) - drop, greatest(foot, head) + RISE);
        // A stored rotation may be a little off unit length (D3.6), which stretches what it turns.
        let bounds: Aabb = axis.bounds(low, high, 1.004 * self.sub_step.reach());
        self.trees.push(NearbyMesh { placed, near: placed.mesh.near(&bounds), axis, trusts_centre });
        Some(())
    }
}
