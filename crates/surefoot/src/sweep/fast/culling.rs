//! Shortcut: a cell is looked up once in a sweep, and its lists are cut down to what is within reach (H11.1).

use super::Tuned;
use crate::fast::{Shortcut, Shortcuts};
use crate::level::FixedEntry;
use crate::math::{CellId, Footprint, Position, greatest};
use crate::sweep::collide::cell::{Contents, pass};
use crate::sweep::probe::Pose;
use crate::sweep::{Mover, Occupants, Sweep, Traits};
use crate::verdict::{Mode, Verdict};

/// How far the probe may stray from the straight way before the cells must be looked at again.
const LEEWAY: f32 = 0.05;
/// A longer move looks about it afresh at each sub-step, since most of its way is not yet near.
const SHORT_MOVE: u32 = 8;

pub(super) struct Culling<'a> {
    /// How far the mover's spheres reach from its origin in x and y, in any rotation that the probe has had.
    reach: f32,
    /// What was seen holds good while the probe stays inside this.
    area: Footprint,
    /// The probe's own cell, and the last other one asked. No cell has the id 0.
    cells: [CellId; 2],
    seen: [Option<Contents<'a>>; 2],
}

impl<'a> Culling<'a> {
    #[inline(always)]
    pub fn new(mover: &Mover, start: &Pose) -> Self {
        Self { reach: reach_of(mover, start), area: Footprint::NONE, cells: [CellId::NONE; 2], seen: [None; 2] }
    }

    #[inline(always)]
    pub fn allow_for(&mut self, mover: &Mover, pose: &Pose) {
        self.reach = greatest(self.reach, reach_of(mover, pose));
    }

    /// One look at each cell lasts a short move.
    #[inline(always)]
    pub fn expect_move(&mut self, start: &Position, target: &Position, sub_steps: u32) {
        if sub_steps <= SHORT_MOVE {
            self.expect(self.footprint_at(start).union(self.footprint_at(target)));
        }
    }

    #[inline(always)]
    pub fn last_own_cell(&self) -> Option<&Contents<'a>> {
        self.seen[0].as_ref()
    }

    #[inline(always)]
    fn expect(&mut self, area: Footprint) {
        (self.area, self.cells) = (area.grown(LEEWAY), [CellId::NONE; 2]);
    }

    /// Holds the spheres, in the space of the whole map.
    #[inline(always)]
    fn footprint_at(&self, position: &Position) -> Footprint {
        Footprint::around(position.origin + position.cell.block().corner(), self.reach)
    }
}

/// How far the spheres reach from the origin in x and y, each given the larger radius.
#[inline]
fn reach_of(mover: &Mover, pose: &Pose) -> f32 {
    let arms = pose.arms[0].abs().greatest(pose.arms[1].abs());
    let radius = greatest(mover.foot.radius, mover.head.unwrap_or(mover.foot).radius);
    greatest(arms.x, arms.y) + if Shortcut::Culling.has_planted_fault() { 0.5 * radius } else { radius }
}

/// A cell with so many bodies has them sorted by who can meet whom.
pub(crate) const CROWD: usize = 32;

/// A run of a cell's list that holds every body which a mover may meet in an area.
#[inline(always)]
pub(super) fn bodies_in_reach<'a>(
    occupants: &'a impl Occupants,
    mover: &Mover,
    shortcuts: Shortcuts,
    cell: CellId,
    area: Footprint,
) -> &'a [u32] {
    let is_near = |&slot: &u32| occupants.footprint(slot).meets(area) & (Some(slot) != mover.slot);
    let all = occupants.in_cell(cell);
    if all.len() < CROWD || !shortcuts.has(Shortcut::Crowds) {
        return trim(all, is_near);
    }
    Shortcut::Crowds.count_use();
    let [players, others] = occupants.crowd_in(cell);
    let passes =
        mover.passes_through(Traits::OWNED | Traits::CREATURE | Traits::PLAYER, None) && mover.target.is_none();
    let met = others.iter().chain(if passes || Shortcut::Crowds.has_planted_fault() { &[] } else { players });
    let places = met.filter(|slot| is_near(slot)).filter_map(|&slot| occupants.place_in(cell, slot));
    let (first, end) = places.fold((usize::MAX, 0), |(first, end), place| (first.min(place), end.max(place + 1)));
    all.get(first..end).unwrap_or_default()
}

/// Whether a mover passes through every body of a cell that is in an area.
#[inline(always)]
pub(crate) fn passes_all(
    occupants: &impl Occupants,
    mover: &Mover,
    shortcuts: Shortcuts,
    cell: CellId,
    area: Footprint,
) -> bool {
    bodies_in_reach(occupants, mover, shortcuts, cell, area).iter().all(|&slot| {
        !occupants.footprint(slot).meets(area)
            || Some(slot) == mover.slot
            || occupants.occupant(slot).is_none_or(|other| mover.passes_through(other.traits, Some(other.id)))
    })
}

/// From the first item that is wanted to the last, so that their order stands.
#[inline(always)]
fn trim<T>(list: &[T], is_wanted: impl Fn(&T) -> bool) -> &[T] {
    let (mut first, mut end) = (list.len(), 0);
    for (place, item) in list.iter().enumerate() {
        if is_wanted(item) {
            (first, end) = (first.min(place), place + 1);
        }
    }
    list.get(first..end).unwrap_or_default()
}

/// What follows an item in its list.
fn after<T>(list: &[T], is_it: impl Fn(&T) -> bool) -> &[T] {
    list.iter().position(is_it).map_or(&[], |place| &list[place + 1..])
}

impl<'a, O: Occupants> Sweep<'a, O, Tuned> {
    #[inline(always)]
    fn probe_footprint(&self) -> Footprint {
        self.cache.culling.footprint_at(&self.probe.pose.position)
    }

    #[inline(always)]
    pub(super) fn contents_in_reach(&mut self, cell: CellId) -> &Option<Contents<'a>> {
        let (place, footprint) = (usize::from(cell != self.probe.cell()), self.probe_footprint());
        if !self.cache.culling.area.holds(footprint) {
            self.cache.culling.expect(footprint);
        }
        if self.cache.culling.cells[place] != cell || cell == CellId::NONE {
            self.look_at(cell, place);
        }
        &self.cache.culling.seen[place]
    }

    fn look_at(&mut self, cell: CellId, place: usize) {
        let area = self.cache.culling.area;
        (self.cache.culling.cells[place], self.cache.culling.seen[place]) = (cell, self.contents(cell));
        let Some(seen) = &mut self.cache.culling.seen[place] else { return };
        Shortcut::Culling.count_use();
        seen.fixed = trim(seen.fixed, |entry| entry.footprint.meets(area));
        seen.bodies = bodies_in_reach(self.scene.occupants, self.mover, self.strategy.0, cell, area);
    }

    #[inline(always)]
    pub(super) fn test_objects_in_reach(&mut self, contents: &Contents<'a>) -> Verdict {
        // A step up has asked other cells, and may have moved the probe.
        let now = if self.mode(false) == Mode::Grounded {
            self.contents_in_reach(contents.cell).as_ref()
        } else {
            Some(contents)
        };
        match now {
            Some(&Contents { cell, fixed, bodies, .. }) if !(fixed.is_empty() && bodies.is_empty()) => {
                self.test_those_touched(cell, fixed, bodies)
            }
            _ => Verdict::Ok,
        }
    }

    /// [`Sweep::test_objects`]. The footprint is that of the probe as it is now.
    fn test_those_touched(&mut self, cell: CellId, mut fixed: &'a [FixedEntry], mut bodies: &'a [u32]) -> Verdict {
        let (level, occupants) = (self.scene.level, self.scene.occupants);
        // An object can move the probe and yet answer OK, and so bring it near what was out of reach.
        let area = self.cache.culling.area;
        let has_strayed = |sweep: &Self| !area.holds(sweep.probe_footprint());
        while let Some(entry) = fixed.split_off_first() {
            if entry.footprint.meets(self.probe_footprint()) {
                pass!(self.test_fixed(entry));
                if has_strayed(self) {
                    let all = level.loaded(cell.block()).map_or(&[][..], |loaded| loaded.fixed(cell));
                    (fixed, bodies) = (after(all, |other| std::ptr::eq(other, entry)), occupants.in_cell(cell));
                }
            }
        }
        while let Some(&slot) = bodies.split_off_first() {
            if Some(slot) != self.mover.slot && occupants.footprint(slot).meets(self.probe_footprint()) {
                pass!(self.test_body(slot));
                if has_strayed(self) {
                    bodies = after(occupants.in_cell(cell), |&other| other == slot);
                }
            }
        }
        Verdict::Ok
    }
}
