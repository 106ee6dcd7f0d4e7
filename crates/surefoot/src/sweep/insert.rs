//! The insert: asking the cells about the probe until none objects (S5, S6).

use std::ops::ControlFlow::{self, Break, Continue};

use super::probe::{Limb, PosedSpheres};
use super::{Occupants, Strategy, Sweep, Traits};
use crate::level::RoomTests;
use crate::math::{CellId, Vec3};
use crate::observe::Fact;
use crate::rules::Rule;
use crate::verdict::{Purpose, Verdict};

/// `Break` ends the insert with a verdict; `Continue` leads to the next attempt, with the latest verdict.
pub(super) type Retry = ControlFlow<Verdict, Verdict>;

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    /// S5.3. A nested insert has its own attempts.
    ///
    /// Also in `fast::grounded`: `Walker::walk`.
    #[doc(alias("transitional_insert", "TransitionalInsert"))]
    pub(super) fn insert(&mut self, budget: u8) -> Verdict {
        let mut verdict = Verdict::Ok;
        if !self.probe.pose.has_cell {
            return verdict;
        }
        for _ in 0..budget {
            verdict = self.ask_cells(budget);
            if verdict == Verdict::Ok {
                match self.after_clean_attempt(budget) {
                    Break(last) => return last,
                    Continue(latest) => verdict = latest,
                }
            } else {
                self.back_face = None;
                if verdict == Verdict::Collided {
                    break;
                }
            }
        }
        verdict
    }

    #[inline]
    pub(super) fn ask_cells(&mut self, budget: u8) -> Verdict {
        match self.ask_own_cell(budget) {
            Verdict::Ok => S::ask_neighbours(self),
            objection => objection,
        }
    }

    /// Asks the probe's own cell, and again each time that it moves the probe (S5.1).
    #[doc(alias("insert_into_cell", "InsertIntoCell"))]
    #[inline]
    fn ask_own_cell(&mut self, budget: u8) -> Verdict {
        let mut verdict = Verdict::Collided;
        if self.probe.pose.has_cell {
            let cell = self.probe.cell();
            for _ in 0..budget {
                verdict = self.ask_cell(cell);
                if matches!(verdict, Verdict::Ok | Verdict::Collided) {
                    break;
                }
            }
        }
        verdict
    }

    #[inline]
    fn ask_cell(&mut self, cell: CellId) -> Verdict {
        let verdict = self.test_cell(cell);
        if verdict == Verdict::Slid {
            self.drop_contact();
        }
        verdict
    }

    /// Asks the other cells that the probe touches, and then moves it into the one that holds it (S5.2).
    #[doc(alias("check_other_cells", "CheckOtherCells"))]
    pub(super) fn ask_neighbours(&mut self) -> Verdict {
        let own = self.probe.pose.has_cell.then_some(self.probe.cell());
        let containing = S::list_cells(self);
        // Quirk: a step up in a neighbour rebuilds the one list. The walk goes on by index in the new list, and
        // the containing cell is still the one from before the step.
        let mut next = 0;
        while let Some(&cell) = self.scratch.cells.get(next) {
            next += 1;
            if Some(cell) != own {
                let verdict = self.ask_cell(cell);
                if verdict != Verdict::Ok {
                    return verdict;
                }
            }
        }
        self.enter(containing)
    }

    /// Gives the probe the cell that holds it, or none (steps 3 and 4 of S5.2).
    #[inline]
    pub(super) fn enter(&mut self, containing: Option<CellId>) -> Verdict {
        self.probe.pose.has_cell = containing.is_some();
        let old = self.probe.cell();
        match containing {
            Some(cell) => {
                if cell.is_outdoor() && cell.block() != old.block() {
                    self.probe.shift(cell.offset_to(old));
                }
                self.probe.pose.position.cell = cell;
            }
            None if self.settling.is_some() => return Verdict::Collided,
            None if old.is_outdoor() => {
                let Some(position) = self.probe.pose.position.outdoors() else { return Verdict::Collided };
                self.probe.pose.position = position;
                self.probe = PosedSpheres::at(self.probe.pose);
            }
            None => {}
        }
        Verdict::Ok
    }

    /// Rebuilds the cell list at the probe, and returns the cell that contains the foot's centre (W9).
    pub(super) fn list_cells<T: RoomTests>(&mut self) -> Option<CellId> {
        let (home, spheres) = (self.probe.cell(), self.mover.spheres_at(self.probe.centres));
        let (cells, level) = (&mut self.scratch.cells, self.scene.level);
        cells.fill::<T>(level, home, &spheres[..1 + usize::from(self.mover.head.is_some())]);
        cells.containing(level, home, self.probe.foot())
    }

    /// With no objection left: concludes a landing, answers a graze, or steps down (S5.4).
    #[inline]
    fn after_clean_attempt(&mut self, budget: u8) -> Retry {
        if let Some(normal) = self.landing.take() {
            return Break(self.conclude_landing(normal, budget));
        }
        let is_settling = self.settling.is_some();
        if let Some(note) = self.back_face.take_if(|_| !is_settling && !self.rising) {
            // Quirk (S5.5): even Collided does not end the insert. The next attempt meets the same geometry.
            return Continue(match note.limb {
                Limb::Foot => self.step_up_or_slide(note.direction),
                Limb::Head => self.slide(Limb::Foot, note.direction),
            });
        }
        let needs_ground = self.found.contact.is_none() && self.in_contact() && !is_settling;
        if needs_ground && self.probe.pose.has_cell && !self.mover.is(Traits::MISSILE) {
            self.keep_to_ground()
        } else {
            Break(Verdict::Ok)
        }
    }

    /// Whether the spheres overlap nothing where they are (S5.7).
    #[inline]
    pub(super) fn has_clearance(&mut self, budget: u8) -> bool {
        let purpose = std::mem::replace(&mut self.purpose, Purpose::Clearance);
        let verdict = self.insert(budget);
        self.purpose = purpose;
        verdict == Verdict::Ok
    }

    /// An airborne foot has met something: the next attempt will try to rest on it (S6.1).
    pub(super) fn arm_landing(&mut self, normal: Vec3) -> Verdict {
        self.save();
        (self.landing, self.reserve) = (Some(normal), 1.0);
        self.allowance = self.scene.rules.get(Rule::LandingLimit);
        Verdict::Adjusted
    }

    /// S6.2. A landing that does not hold is how an airborne body hits a wall.
    fn conclude_landing(&mut self, normal: Vec3, budget: u8) -> Verdict {
        let allowance = self.scene.rules.get(Rule::LandingLimit);
        let held = self.found.contact.is_some() && self.is_supported(allowance) && self.has_clearance(budget);
        self.support = None;
        self.note(|_| Fact::Landing { held });
        if held {
            return Verdict::Ok;
        }
        self.restore();
        self.drop_contact();
        match self.found.last_known.take() {
            Some(_) => self.found.wants_stop = true,
            None => self.record(normal, "S6.2"),
        }
        Verdict::Collided
    }
}
