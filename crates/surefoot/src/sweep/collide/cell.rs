//! One cell's answer: its barrier, its ground or walls, and its objects, first objection first (H2, H4).

use crate::sweep::placed_mesh::PlacedMesh;

use crate::level::{Block, CellGeometry, FixedEntry, Placed};
use crate::math::{CELL_SIZE, CellId, Vec3};
use crate::observe::{Fact, Obstacle};
use crate::sweep::{Admission, Occupant, Occupants, Strategy, Sweep, Traits};
use crate::verdict::{Mode, Purpose, Verdict};

/// Returns a verdict other than OK at once (H1.1).
macro_rules! pass {
    ($verdict:expr) => {
        match $verdict {
            Verdict::Ok => {}
            objection => return objection,
        }
    };
}

pub(in crate::sweep) use pass;

/// What a present cell holds.
#[derive(Clone, Copy)]
pub(crate) struct Contents<'a> {
    pub cell: CellId,
    pub block: &'a Block,
    pub geometry: CellGeometry<'a>,
    /// Only if the mover is subject to barriers.
    pub keeper: Option<u32>,
    pub fixed: &'a [FixedEntry],
    pub bodies: &'a [u32],
}

impl<'a, O: Occupants, S: Strategy> Sweep<'a, O, S> {
    #[inline(always)]
    pub(in crate::sweep) fn contents(&self, cell: CellId) -> Option<Contents<'a>> {
        let loaded = self.scene.level.loaded(cell.block())?;
        let (block, geometry) = (&*loaded.block, loaded.block.geometry(cell)?);
        let keeper = block.keeper(cell, geometry).filter(|_| self.mover.is_subject_to_barriers());
        let (fixed, bodies) = (loaded.fixed(cell), self.scene.occupants.in_cell(cell));
        Some(Contents { cell, block, geometry, keeper, fixed, bodies })
    }

    /// An absent cell has no objection (H2.1). Also in `fast::grounded::nearby`, which gathers in this order.
    #[doc(alias("find_collisions", "FindCollisions"))]
    pub(in crate::sweep) fn test_cell(&mut self, cell: CellId) -> Verdict {
        let Some(contents @ Contents { block, geometry, keeper, .. }) = S::contents(self, cell) else {
            return Verdict::Ok;
        };
        if let Some(keeper) = keeper {
            pass!(self.test_barrier(cell, keeper));
        }
        match geometry {
            CellGeometry::Land { square, building } => {
                let verdict = square.map_or(Verdict::Ok, |square| self.test_terrain(square, block.is_sea(), cell));
                pass!(self.answer(Obstacle::Terrain(cell), verdict));
                if let Some((mesh, transform)) = building.and_then(|building| building.shell.as_ref()) {
                    pass!(self.test_shell(&PlacedMesh::fixture(Obstacle::Shell(cell), cell, mesh, transform)));
                }
            }
            CellGeometry::Room(room) => {
                let walls = PlacedMesh::fixture(Obstacle::Room(cell), cell, room.def.shape.walls(), &room.transform);
                let verdict = self.test_tree(&walls, self.mode(false));
                pass!(self.answer_as_environment(walls.name, verdict));
            }
        }
        if self.purpose == Purpose::PushOut { Verdict::Ok } else { S::test_objects(self, &contents) }
    }

    #[inline]
    fn answer(&mut self, obstacle: Obstacle, verdict: Verdict) -> Verdict {
        if verdict != Verdict::Ok {
            if self.settling.is_none() {
                self.scratch.blocker = Some(obstacle);
            }
            self.note(|_| Fact::Objection { obstacle, verdict });
        }
        verdict
    }

    #[inline]
    fn answer_as_environment(&mut self, obstacle: Obstacle, verdict: Verdict) -> Verdict {
        self.found.hit_environment |= verdict != Verdict::Ok && !self.in_contact();
        self.answer(obstacle, verdict)
    }

    /// H2.2. It holds inside the cell too, so a barrier that closes round a player holds the player.
    #[cold]
    fn test_barrier(&mut self, cell: CellId, keeper: u32) -> Verdict {
        let Some(player) = self.mover.slot else { return Verdict::Ok };
        match self.scene.occupants.admission(keeper, player) {
            Admission::Admitted => return Verdict::Ok,
            Admission::Refused if cell.is_outdoor() => {
                let half = CELL_SIZE / 2.0;
                let origin = cell.offset_to(self.accepted.cell()) + self.accepted.pose.position.origin;
                let normal = match origin - (cell.corner() + Vec3::splat(half)) {
                    Vec3 { y, .. } if y < -half => -Vec3::Y,
                    Vec3 { y, .. } if y > half => Vec3::Y,
                    Vec3 { x, .. } if x < -half => -Vec3::X,
                    _ => Vec3::X,
                };
                self.record(normal, "H2.2");
            }
            Admission::Refused | Admission::KeeperUnknown => {}
        }
        self.answer(Obstacle::Barrier(cell), Verdict::Collided)
    }

    /// There is one building flag for the whole sweep, so a nested test of the shell lowers it early.
    fn test_shell(&mut self, shell: &PlacedMesh<'a>) -> Verdict {
        self.testing_shell = true;
        let verdict = self.test_part(shell, self.mode(false));
        self.testing_shell = false;
        self.answer_as_environment(shell.name, verdict)
    }

    /// The fixed objects and then the bodies, in the order of the cell's lists (H4.1). Also in `fast::culling`.
    #[doc(alias("find_obj_collisions", "FindObjCollisions"))]
    pub(in crate::sweep) fn test_objects(&mut self, contents: &Contents<'a>) -> Verdict {
        for entry in contents.fixed {
            pass!(self.test_fixed(entry));
        }
        for &slot in contents.bodies {
            if Some(slot) != self.mover.slot {
                pass!(self.test_body(slot));
            }
        }
        Verdict::Ok
    }

    #[inline]
    pub(in crate::sweep) fn test_fixed(&mut self, entry: &FixedEntry) -> Verdict {
        let name = Obstacle::Fixed(entry.block, entry.index);
        self.test_object(name, Traits::STATIC, &self.scene.level.object(entry).placed())
    }

    pub(in crate::sweep) fn test_body(&mut self, slot: u32) -> Verdict {
        match self.scene.occupants.occupant(slot) {
            Some(Occupant { id, traits, placed }) if !self.mover.passes_through(traits, Some(id)) => {
                self.test_object(Obstacle::Body(id), traits, &placed)
            }
            _ => Verdict::Ok,
        }
    }

    /// Tests one object, and notes a body that is touched (H4.3, H4.5).
    fn test_object(&mut self, name: Obstacle, traits: Traits, object: &Placed<'a>) -> Verdict {
        let (is_ghostly, is_creature) = (self.mover.is_ghostly_to(traits), traits.contains(Traits::CREATURE));
        if is_ghostly && self.settling.is_some() {
            return Verdict::Ok;
        }
        let verdict = self.test_geometry(name, object, self.mode(is_ghostly), is_creature);
        if self.answer(name, verdict) == Verdict::Ok || self.settling.is_some() {
            return verdict;
        }
        // Quirk: being static comes first, so a static ethereal object blocks.
        let (Obstacle::Body(id), false) = (name, traits.contains(Traits::STATIC)) else {
            self.found.hit_environment |= !self.in_contact();
            return verdict;
        };
        if !self.scratch.touched.contains(&id.slot) {
            self.scratch.touched.push(id.slot);
        }
        if is_ghostly || (is_creature && self.mover.is(Traits::IGNORES_CREATURES)) {
            // Quirk: this cancels whatever recorded a normal earlier, and with it the slide and the bounce.
            self.found.collision_normal = None;
            self.note(|_| Fact::CollisionNormal { normal: None, rule: "H4.5" });
            return Verdict::Ok;
        }
        verdict
    }

    /// H4.4: only the first kind of geometry that the object has is used.
    ///
    /// Also in `fast::grounded`: `Nearby::add_fixed` and `Nearby::add_rounds`.
    fn test_geometry(&mut self, name: Obstacle, object: &Placed<'a>, mode: Mode, is_creature: bool) -> Verdict {
        let (def, block) = (object.model.def(), object.position.cell.block());
        if object.model.has_mesh() {
            for part in PlacedMesh::parts(name, object, block) {
                pass!(self.test_part(&part, mode));
            }
        } else if def.cylinders.is_empty() {
            for mut sphere in object.spheres() {
                sphere.centre += self.probe.cell().block().offset_to(block);
                pass!(self.test_sphere(name, sphere, mode, is_creature));
            }
        } else {
            for mut cylinder in object.cylinders() {
                cylinder.base += self.probe.cell().block().offset_to(block);
                pass!(self.test_cylinder(name, cylinder, object.position.rotation, mode));
            }
        }
        Verdict::Ok
    }
}
