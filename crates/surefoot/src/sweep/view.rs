//! A cell as one sweep sees it: looked up once and, with shortcuts, cut down to what is within reach (H11.1).

use super::{Occupants, Path, Sweep};
use crate::level::{Block, CellList, Fabric, FixedEntry};
use crate::math::{CellId, Footprint, Sphere};

/// How far the probe may stray from the straight way before the views must be taken again.
const LEEWAY: f32 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub cell: CellId,
    /// `None` for an absent cell.
    pub fabric: Option<(&'a Block, Fabric<'a>)>,
    /// Only if the mover is subject to barriers.
    pub keeper: Option<u32>,
    pub fixed: &'a [FixedEntry],
    pub bodies: &'a [u32],
}

impl View<'_> {
    /// No cell has the id 0.
    pub const NONE: Self = Self { cell: CellId::NONE, fabric: None, keeper: None, fixed: &[], bodies: &[] };
}

/// Where a tuned sweep looked for other bodies.
#[derive(Debug)]
pub(crate) struct Trail {
    pub cells: CellList,
    pub area: Footprint,
    /// Whether any was there.
    pub has_met_body: bool,
}

impl Default for Trail {
    fn default() -> Self {
        Self { cells: CellList::default(), area: Footprint::NONE, has_met_body: false }
    }
}

impl Trail {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        (self.area, self.has_met_body) = (Footprint::NONE, false);
    }
}

/// From the first item that is wanted to the last, so that their order stands.
#[inline(always)]
fn trim<T>(list: &[T], is_wanted: impl Fn(&T) -> bool) -> &[T] {
    let Some(first) = list.iter().position(&is_wanted) else { return &[] };
    let others = list[first + 1..].iter().rposition(is_wanted).map_or(0, |last| last + 1);
    &list[first..=first + others]
}

impl<'a, O: Occupants, P: Path> Sweep<'a, O, P> {
    /// Says where the probe is expected to go, so that one view of each cell lasts the sweep.
    #[inline(always)]
    pub(super) fn expect(&mut self, area: Footprint) {
        self.area = area.grown(LEEWAY);
        self.views.iter_mut().for_each(|view| view.cell = CellId::NONE);
    }

    /// Makes sure of a view of a cell, and returns its place in `views`.
    #[inline(always)]
    pub(super) fn look_at(&mut self, cell: CellId) -> usize {
        let place = usize::from(cell != self.probe.cell());
        if P::SHORTCUTS && !self.area.holds(self.probe_footprint()) {
            self.expect(self.probe_footprint());
        }
        if !P::SHORTCUTS || self.views[place].cell != cell || cell == CellId::NONE {
            self.take_view(cell, place);
        }
        place
    }

    fn take_view(&mut self, cell: CellId, place: usize) {
        let view = &mut self.views[place];
        let loaded = self.scene.level.loaded(cell.block());
        let Some((loaded, fabric)) = loaded.and_then(|loaded| Some((loaded, loaded.block.fabric(cell)?))) else {
            return *view = View { cell, ..View::NONE };
        };
        let (block, occupants): (&'a Block, &'a O) = (&loaded.block, self.scene.occupants);
        (view.cell, view.fabric) = (cell, Some((block, fabric)));
        view.keeper = block.keeper(cell, fabric).filter(|_| self.mover.is_subject_to_barriers());
        (view.fixed, view.bodies) = (loaded.fixed(cell), occupants.in_cell(cell));
        if P::SHORTCUTS {
            let (area, own) = (self.area, self.mover.slot);
            view.fixed = trim(view.fixed, |entry| entry.footprint.meets(area));
            view.bodies = trim(view.bodies, |&slot| occupants.footprint(slot).meets(area) & (Some(slot) != own));
            let trail = &mut self.scratch.trail;
            trail.cells.add(cell);
            (trail.area, trail.has_met_body) = (trail.area.union(area), trail.has_met_body || !view.bodies.is_empty());
        }
    }

    /// Whether the probe's cell list would surely be its own cell alone, which would also contain it (W9).
    #[inline(always)]
    pub(super) fn is_in_heart_of_cell(&self, spheres: &[Sphere; 2]) -> bool {
        let View { cell, fabric: Some((block, fabric)), .. } = self.views[0] else { return false };
        cell == self.probe.cell() && block.has_in_heart(cell, fabric, spheres)
    }
}
