//! All that one walker's sub-step can meet, in the order that the cells would offer it.

use arrayvec::ArrayVec;

use super::given;
use crate::level::{Block, CellList, Fabric, FixedEntry, LoadedBlock, Placed, Square};
use crate::math::{Aabb, BodyId, CellId, Footprint, Sphere, Vec3, greatest};
use crate::observe::Obstacle;
use crate::shape::Near;
use crate::sweep::cylinder::Post;
use crate::sweep::probe::{Limb, Stance};
use crate::sweep::tree::Owner;
use crate::sweep::{Mover, Occupant, Occupants, Scene, Scratch, Traits};

/// How far the ground may lift the probe.
const RISE: f32 = 0.3;
const MARGIN: f32 = 0.02;

pub(super) enum Shape<'a> {
    Tree {
        owner: Owner<'a>,
        near: Near<'a>,
        trusts_centre: bool,
    },
    /// With its body, if that is a creature which simply blocks.
    Sphere {
        sphere: Sphere,
        creature: Option<BodyId>,
    },
    Cylinder(Post),
}

pub(super) struct Reach<'a> {
    loaded: &'a LoadedBlock,
    fabric: Fabric<'a>,
    cell: CellId,
    /// How far the probe may be from where it was gathered for, but for the drop and the rise.
    stray: f32,
    drop: f32,
    highest: f32,
    /// The cell is not alone in its list.
    has_neighbours: bool,
    pub shapes: ArrayVec<Shape<'a>, 12>,
    /// How many of the shapes the probe's own cell offers.
    pub own_shapes: usize,
}

impl<'a> Reach<'a> {
    #[inline(always)]
    pub fn new<O>(scene: &Scene<'a, O>, probe: &Stance, stray: f32, drop: f32) -> Option<Self> {
        let cell = probe.cell();
        let loaded = scene.level.loaded(cell.block())?;
        let fabric = loaded.block.fabric(cell).filter(|_| drop > 0.0)?;
        let (stray, highest) = (stray + MARGIN, probe.pose.position.origin.z + RISE);
        Some(Self {
            loaded,
            fabric,
            cell,
            stray,
            drop,
            highest,
            has_neighbours: false,
            shapes: ArrayVec::new(),
            own_shapes: 0,
        })
    }

    /// The terrain of the probe's own cell.
    #[inline(always)]
    pub fn square(&self) -> Option<&'a Square> {
        if let Fabric::Land { square, .. } = self.fabric { square } else { None }
    }

    /// Whether what was gathered still holds after a lift.
    #[inline(always)]
    pub fn covers(&self, probe: &Stance) -> bool {
        self.shapes.is_empty() || probe.pose.position.origin.z <= self.highest
    }

    /// Makes the cell list, and returns whether the probe's own cell contains it.
    #[inline(always)]
    pub fn list<O>(&self, scene: &Scene<O>, mover: &Mover, cells: &mut CellList, at: &Stance) -> bool {
        let spheres = mover.spheres_at(at.centres);
        if self.loaded.block.has_in_heart(self.cell, self.fabric, &spheres) {
            cells.set_one(self.cell);
            return true;
        }
        self.list_in_full(scene, &spheres[..1 + usize::from(mover.head.is_some())], cells)
    }

    #[inline(never)]
    fn list_in_full<O>(&self, scene: &Scene<O>, spheres: &[Sphere], cells: &mut CellList) -> bool {
        cells.fill(scene.level, self.cell, spheres, true);
        let centre = spheres[0].centre;
        matches!(self.fabric, Fabric::Room(room) if room.heart.as_ref().is_some_and(|heart| heart.holds(centre)))
            || cells.containing(scene.level, self.cell, centre) == Some(self.cell)
    }

    /// Whether the probe's cell and its list are still those that were gathered from.
    #[inline(always)]
    pub fn is_listed_as_before<O>(&self, scene: &Scene<O>, mover: &Mover, cells: &CellList, at: &Stance) -> bool {
        let spheres = mover.spheres_at(at.centres);
        (!self.has_neighbours && self.loaded.block.has_in_heart(self.cell, self.fabric, &spheres)) || {
            let mut now = CellList::default();
            self.list_in_full(scene, &spheres[..1 + usize::from(mover.head.is_some())], &mut now) && now == *cells
        }
    }

    /// `radius` is how far the spheres reach from the origin before any turn.
    #[inline(always)]
    pub fn gather<O: Occupants>(
        &mut self,
        scene: &Scene<'a, O>,
        mover: &Mover,
        scratch: &mut Scratch,
        probe: &Stance,
        radius: f32,
    ) -> Option<()> {
        scratch.touched.clear();
        given(self.list(scene, mover, &mut scratch.cells, probe))?;
        let radius = greatest(radius, probe.pose.reach(mover)) + self.stray;
        let area = Footprint::around(probe.pose.position.origin + self.cell.block().corner(), radius);
        let gatherer = Gatherer { scene, mover, probe, area, reaches_indoors: scratch.cells.reaches_indoors() };
        gatherer.add_cell(self, self.loaded, self.cell, self.fabric)?;
        (self.own_shapes, self.has_neighbours) = (self.shapes.len(), scratch.cells.len() > 1);
        if self.has_neighbours { gatherer.add_neighbours(self, &scratch.cells) } else { Some(()) }
    }
}

struct Gatherer<'a, 'g, O> {
    scene: &'g Scene<'a, O>,
    mover: &'g Mover,
    probe: &'g Stance,
    area: Footprint,
    reaches_indoors: bool,
}

impl<'a, O: Occupants> Gatherer<'a, '_, O> {
    #[inline(never)]
    fn add_neighbours(&self, reach: &mut Reach<'a>, cells: &[CellId]) -> Option<()> {
        // Outdoors the low point is checked to be inside its own cell, and so is over no other's terrain.
        let has_own_terrain = reach.square().is_some();
        let own = reach.cell;
        for &cell in cells.iter().filter(|&&cell| cell != own) {
            given(has_own_terrain || !cell.is_outdoor())?;
            if let Some(loaded) = self.scene.level.loaded(cell.block())
                && let Some(fabric) = loaded.block.fabric(cell)
            {
                self.add_cell(reach, loaded, cell, fabric)?;
            }
        }
        Some(())
    }

    /// H2.1 and H4.1.
    #[inline(always)]
    fn add_cell(&self, reach: &mut Reach<'a>, loaded: &'a LoadedBlock, cell: CellId, fabric: Fabric<'a>) -> Option<()> {
        let block: &'a Block = &loaded.block;
        given(!block.is_sea() || !cell.is_outdoor())?;
        given(!self.mover.is_subject_to_barriers() || block.keeper(cell, fabric).is_none())?;
        match fabric {
            Fabric::Room(room) => {
                self.add_tree(
                    reach,
                    Owner::fixture(Obstacle::Room(cell), cell, room.def.shape.walls(), &room.transform),
                    true,
                )?;
            }
            Fabric::Land { building, .. } => {
                if let Some((mesh, transform)) = building.and_then(|building| building.shell.as_ref()) {
                    self.add_tree(
                        reach,
                        Owner::fixture(Obstacle::Shell(cell), cell, mesh, transform),
                        !self.reaches_indoors,
                    )?;
                }
            }
        }
        for entry in loaded.fixed(cell) {
            if entry.footprint.meets(self.area) {
                self.add_fixed(reach, entry)?;
            }
        }
        for &slot in self.scene.occupants.in_cell(cell) {
            if self.scene.occupants.footprint(slot).meets(self.area) & (Some(slot) != self.mover.slot) {
                self.add_body(reach, slot)?;
            }
        }
        Some(())
    }

    #[inline(never)]
    fn add_fixed(&self, reach: &mut Reach<'a>, entry: &FixedEntry) -> Option<()> {
        let object = self.scene.level.object(entry).placed();
        if !object.model.has_mesh() {
            return self.add_rounds(reach, &object, None);
        }
        let (name, block) = (Obstacle::Fixed(entry.block, entry.index), object.position.cell.block());
        Owner::parts(name, &object, block).try_for_each(|owner| self.add_tree(reach, owner, true))
    }

    #[inline(never)]
    fn add_body(&self, reach: &mut Reach<'a>, slot: u32) -> Option<()> {
        let Some(Occupant { id, traits, placed }) = self.scene.occupants.occupant(slot) else { return Some(()) };
        if self.mover.passes_through(traits, Some(id)) {
            return Some(());
        }
        given(!placed.model.has_mesh())?;
        let blocks = !self.mover.is_ghostly_to(traits) && !self.mover.is(Traits::IGNORES_CREATURES);
        let is_creature = traits.contains(Traits::CREATURE) && !traits.contains(Traits::STATIC);
        self.add_rounds(reach, &placed, (blocks && is_creature).then_some(id))
    }

    /// H4.4.
    #[inline(always)]
    fn add_rounds(&self, reach: &mut Reach<'a>, object: &Placed, creature: Option<BodyId>) -> Option<()> {
        let offset = reach.cell.offset_to(object.position.cell);
        if object.model.def().cylinders.is_empty() {
            for mut sphere in object.spheres() {
                sphere.centre += offset;
                reach.shapes.try_push(Shape::Sphere { sphere, creature }).ok()?;
            }
        } else {
            for mut cylinder in object.cylinders() {
                cylinder.base += offset;
                reach.shapes.try_push(Shape::Cylinder(Post::new(cylinder, self.mover.foot.radius))).ok()?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn add_tree(&self, reach: &mut Reach<'a>, owner: Owner<'a>, trusts_centre: bool) -> Option<()> {
        let [foot, head] = self.mover.spheres_at(self.probe.centres);
        // A turn moves the spheres from their stored centres, by which the stray was measured.
        let turn = (self.probe.pose.centre(Limb::Foot) - foot.centre).abs();
        let radius = 1.004 * (greatest(foot.radius, head.radius) + reach.stray + turn.x + turn.y + turn.z);
        let Sphere { centre: foot, radius } = owner.localize(&self.probe.pose, Limb::Foot, radius);
        let head = owner.localize(&self.probe.pose, Limb::Head, 0.0).centre;
        let up: Vec3 = if owner.scale == 1.0 { owner.up() } else { owner.up() / owner.scale };
        let heights = Aabb::point(up * -reach.drop).union(Aabb::point(up * RISE));
        let spheres = Aabb::point(foot).union(Aabb::point(head)).grown(radius);
        let near = owner.mesh.near(&Aabb { min: spheres.min + heights.min, max: spheres.max + heights.max });
        reach.shapes.try_push(Shape::Tree { owner, near, trusts_centre }).ok()
    }
}
