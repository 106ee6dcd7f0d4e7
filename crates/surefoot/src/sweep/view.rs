//! A cell as one sweep sees it: looked up once and, with shortcuts, cut down to what is within reach (H11.1).

use super::{Occupants, Path, Sweep, Traits};
use crate::level::{Block, FixedEntry, PlacedBuilding, Room, Square};
use crate::math::{CELL_SIZE, CellId, Footprint, Sphere};

/// How far the probe may stray from the straight way before the views must be taken again.
const LEEWAY: f32 = 0.05;

#[derive(Clone, Copy)]
pub(super) enum Fabric<'a> {
    Absent,
    Land { square: Option<&'a Square>, building: Option<&'a PlacedBuilding> },
    Room(&'a Room),
}

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub cell: CellId,
    pub block: Option<&'a Block>,
    pub fabric: Fabric<'a>,
    /// Only if the mover is subject to barriers.
    pub keeper: Option<u32>,
    pub fixed: &'a [FixedEntry],
    pub bodies: &'a [u32],
}

impl View<'_> {
    /// No cell has the id 0.
    pub const NONE: Self =
        Self { cell: CellId::NONE, block: None, fabric: Fabric::Absent, keeper: None, fixed: &[], bodies: &[] };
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
        let Some(loaded) = self.scene.level.loaded(cell.block()).filter(|loaded| loaded.block.has_cell(cell)) else {
            return *view = View { cell, ..View::NONE };
        };
        let (block, occupants): (&'a Block, &'a O) = (&loaded.block, self.scene.occupants);
        (view.cell, view.block) = (cell, Some(block));
        (view.fabric, view.keeper) = match block.room(cell.index()) {
            Some(room) => (Fabric::Room(room), room.def.keeper),
            None => {
                (Fabric::Land { square: block.square(cell), building: block.building(cell) }, block.land_keeper(cell))
            }
        };
        view.keeper =
            view.keeper.filter(|_| self.mover.is(Traits::PLAYER) && !self.mover.is(Traits::BYPASSES_BARRIERS));
        (view.fixed, view.bodies) = (loaded.fixed(cell), occupants.in_cell(cell));
        if P::SHORTCUTS {
            let (area, own) = (self.area, self.mover.slot);
            view.fixed = trim(view.fixed, |entry| entry.footprint.meets(area));
            view.bodies = trim(view.bodies, |&slot| occupants.footprint(slot).meets(area) & (Some(slot) != own));
        }
    }

    /// Whether the probe's cell list would surely be its own cell alone, which would also contain it (W9).
    #[inline(always)]
    pub(super) fn is_in_heart_of_cell(&self, spheres: &[Sphere; 2]) -> bool {
        let View { cell, block: Some(block), fabric, .. } = self.views[0] else { return false };
        cell == self.probe.cell()
            && match fabric {
                Fabric::Absent => false,
                Fabric::Room(room) => room.heart.as_ref().is_some_and(|heart| heart.holds(spheres)),
                Fabric::Land { building, .. } => {
                    is_in_heart_of_land(cell, spheres)
                        && building.is_none_or(|house| house.is_not_entered(block, spheres))
                }
            }
    }
}

/// Whether the spheres are clear of every side of a land cell, with room to spare for rounding (W9.3).
#[inline(always)]
pub(super) fn is_in_heart_of_land(cell: CellId, [foot, head]: &[Sphere; 2]) -> bool {
    const HALF: f32 = CELL_SIZE / 2.0;
    let square = Footprint::around(cell.corner() + crate::math::Vec3::splat(HALF), HALF - 0.001);
    square.holds(Footprint::around(foot.centre, foot.radius).union(Footprint::around(head.centre, head.radius)))
}
