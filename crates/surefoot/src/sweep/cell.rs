//! One cell's answer: its barrier, its ground or walls, and its objects, first objection first (H2, H4).

use super::owner::Owner;
use super::view::View;
use super::{Admission, Occupant, Occupants, Path, Sweep, Traits};
use crate::level::{Fabric, FixedEntry, Placed};
use crate::math::{CELL_SIZE, CellId, Vec3};
use crate::observe::{Fact, Mode, Obstacle, Purpose, Verdict};

/// Returns a verdict other than OK at once (H1.1).
macro_rules! pass {
    ($verdict:expr) => {
        match $verdict {
            Verdict::Ok => {}
            objection => return objection,
        }
    };
}

/// What follows an item in its list.
fn after<T>(list: &[T], is_it: impl Fn(&T) -> bool) -> &[T] {
    list.iter().position(is_it).map_or(&[], |place| &list[place + 1..])
}

impl<'a, O: Occupants, P: Path> Sweep<'a, O, P> {
    /// H2.1. An absent cell has no objection.
    pub(super) fn test_cell(&mut self, cell: CellId) -> Verdict {
        let mut place = self.look_at(cell);
        let View { fabric: Some((block, fabric)), keeper, .. } = self.views[place] else { return Verdict::Ok };
        if let Some(keeper) = keeper {
            pass!(self.test_barrier(cell, keeper));
        }
        match fabric {
            Fabric::Land { square, building } => {
                let verdict = square.map_or(Verdict::Ok, |square| self.test_terrain(square, block.is_sea(), cell));
                pass!(self.answer(Obstacle::Terrain(cell), verdict));
                if let Some((mesh, transform)) = building.and_then(|building| building.shell.as_ref()) {
                    pass!(self.test_shell(&Owner::fixture(Obstacle::Shell(cell), cell, mesh, transform)));
                }
            }
            Fabric::Room(room) => {
                let walls = Owner::fixture(Obstacle::Room(cell), cell, room.def.shape.walls(), &room.transform);
                let verdict = self.test_tree(&walls, self.mode(false));
                pass!(self.answer_as_environment(walls.name, verdict));
            }
        }
        // A step up has asked other cells, and may have moved the probe.
        if P::SHORTCUTS && self.mode(false) == Mode::Grounded {
            place = self.look_at(cell);
        }
        let View { fixed, bodies, .. } = self.views[place];
        if (fixed.is_empty() && bodies.is_empty()) || self.purpose == Purpose::PushOut {
            return Verdict::Ok;
        }
        self.test_objects(cell, fixed, bodies)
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
    fn test_shell(&mut self, shell: &Owner<'a>) -> Verdict {
        self.testing_shell = true;
        let verdict = self.test_part(shell, self.mode(false));
        self.testing_shell = false;
        self.answer_as_environment(shell.name, verdict)
    }

    /// H4.1. The footprint is that of the probe as it is now.
    fn test_objects(&mut self, cell: CellId, mut fixed: &'a [FixedEntry], mut bodies: &'a [u32]) -> Verdict {
        let (level, occupants) = (self.scene.level, self.scene.occupants);
        // An object can move the probe and yet answer OK, and so bring it near what was out of view.
        let area = self.area;
        let has_strayed = |sweep: &Self| P::SHORTCUTS && !area.holds(sweep.probe_footprint());
        while let Some(entry) = fixed.split_off_first() {
            if !P::SHORTCUTS || entry.footprint.meets(self.probe_footprint()) {
                let name = Obstacle::Fixed(entry.block, entry.index);
                pass!(self.test_object(name, Traits::STATIC, &level.object(entry).placed()));
                if has_strayed(self) {
                    self.scratch.trail.has_met_body = true;
                    let all = level.loaded(cell.block()).map_or(&[][..], |loaded| loaded.fixed(cell));
                    (fixed, bodies) = (after(all, |other| std::ptr::eq(other, entry)), occupants.in_cell(cell));
                }
            }
        }
        while let Some(&slot) = bodies.split_off_first() {
            if Some(slot) != self.mover.slot
                && (!P::SHORTCUTS || occupants.footprint(slot).meets(self.probe_footprint()))
            {
                pass!(self.test_body(slot));
                if has_strayed(self) {
                    bodies = after(occupants.in_cell(cell), |&other| other == slot);
                }
            }
        }
        Verdict::Ok
    }

    pub(super) fn test_body(&mut self, slot: u32) -> Verdict {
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
    fn test_geometry(&mut self, name: Obstacle, object: &Placed<'a>, mode: Mode, is_creature: bool) -> Verdict {
        let (def, block) = (object.model.def(), object.position.cell.block());
        if object.model.has_mesh() {
            for part in Owner::parts(name, object, block) {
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
