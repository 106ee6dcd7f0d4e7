//! The cells that spheres touch, in the order that the sweep asks them (W9).

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::terrain::is_over;
use super::{Block, Portal, Room};
use crate::math::{BlockId, CELL_SIZE, CellId, EPSILON, Position, Sphere, Vec3};

/// Says which blocks are loaded. Looking a cell up never loads anything (W1.7).
pub(crate) trait BlockLookup {
    fn block(&self, id: BlockId) -> Option<&Block>;

    #[inline]
    fn room(&self, cell: CellId) -> Option<&Room> {
        self.block(cell.block())?.room(cell.index())
    }

    #[inline]
    fn is_present(&self, cell: CellId) -> bool {
        self.block(cell.block()).is_some_and(|block| block.has_cell(cell))
    }

    /// W14: the position with its cell corrected, or `None` if it lies in no loaded cell.
    fn locate(&self, position: &Position, foot_centre: Vec3) -> Option<Position> {
        let outdoors = || position.outdoors().filter(|outdoors| self.is_present(outdoors.cell));
        if !position.cell.is_valid() {
            return None;
        }
        if position.cell.is_outdoor() {
            return outdoors();
        }
        let named = &self.room(position.cell)?.def;
        let mut cells =
            [&named.index].into_iter().chain(&named.visible).map(|&index| position.cell.block().cell(index));
        match cells.find(|&cell| self.room(cell).is_some_and(|room| room.contains(foot_centre))) {
            Some(cell) => Some(Position { cell, ..*position }),
            None => outdoors().filter(|_| named.seen_from_outside),
        }
    }
}

/// Cell ids in order, without repeats. An entry may be absent (W9.1).
#[doc(alias("find_cell_list", "CELLARRAY", "CellArray"))]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct CellList(SmallVec<[CellId; 10]>);

impl Deref for CellList {
    type Target = [CellId];
    #[inline]
    fn deref(&self) -> &[CellId] {
        &self.0
    }
}

/// How a list finds the rooms that spheres reach. The defaults are the specification's; `level::fast` has others.
pub(crate) trait RoomTests: Sized {
    #[inline(always)]
    fn touches(room: &Room, sphere: &Sphere) -> bool {
        room.is_touched_by(sphere)
    }

    /// Adds the rooms reached through each of a room's portals, and returns whether the outside is reached (W9.5).
    #[inline(always)]
    fn add_through_portals(list: &mut CellList, block: &Block, room: &Room, spheres: &[Sphere]) -> bool {
        let mut reaches_outside = false;
        for portal in &room.def.portals {
            reaches_outside |= list.add_through::<Self>(portal, block, room, spheres);
        }
        reaches_outside
    }
}

pub(crate) struct Exact;

impl RoomTests for Exact {}

#[inline(always)]
fn is_touched<T: RoomTests>(room: &Room, spheres: &[Sphere]) -> bool {
    for sphere in spheres {
        if T::touches(room, sphere) {
            return true;
        }
    }
    false
}

impl CellList {
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn add(&mut self, cell: CellId) {
        if !self.0.contains(&cell) {
            self.0.push(cell);
        }
    }

    #[inline(always)]
    pub fn set_one(&mut self, cell: CellId) {
        match &mut self.0[..] {
            [only] => *only = cell,
            _ => {
                self.0.clear();
                self.0.push(cell);
            }
        }
    }

    #[inline]
    pub fn copy_from(&mut self, cells: &[CellId]) {
        self.0.clear();
        self.0.extend_from_slice(cells);
    }

    /// Starts and spreads the list (W9.2). The spheres are in `home`'s block space.
    ///
    /// `level::fast::interior` says where the list is sure to be one cell, or two rooms.
    #[inline(always)]
    pub fn fill<T: RoomTests>(&mut self, blocks: &impl BlockLookup, home: CellId, spheres: &[Sphere]) {
        self.clear();
        if home.is_outdoor() {
            self.add_land_under(home, spheres);
        } else {
            self.add(home);
        }
        if !blocks.is_present(home) {
            return;
        }
        // Quirk (W9.4): the centres stay in the home block's space, even for a cell of another block.
        let mut next = 0;
        while let Some(&cell) = self.get(next) {
            next += 1;
            let Some(block) = blocks.block(cell.block()) else { continue };
            if cell.is_outdoor() {
                self.add_entrances::<T>(block, cell, spheres);
            } else if let Some(room) = block.room(cell.index())
                && T::add_through_portals(self, block, room, spheres)
            {
                self.add_land_under(home, spheres);
            }
        }
    }

    /// Adds the land cell under each sphere, and the neighbours that it overhangs (W9.3).
    fn add_land_under(&mut self, home: CellId, spheres: &[Sphere]) {
        for sphere in spheres {
            let Some((cell, centre)) = home.land_under(sphere.centre) else { return };
            self.add_overhung(cell, Sphere { centre, ..*sphere });
        }
    }

    /// Adds a land cell, and the neighbours that a sphere over it overhangs.
    #[inline]
    pub(super) fn add_overhung(&mut self, cell: CellId, sphere: Sphere) {
        self.add(cell);
        let (place, (gx, gy)) = (sphere.centre - cell.corner(), cell.grid());
        let [east, north] = [place.x, place.y].map(|along| along > CELL_SIZE - sphere.radius);
        let [west, south] = [place.x, place.y].map(|along| along < sphere.radius);
        for (is_reached, dx) in [(east, 1), (west, -1), (true, 0)] {
            for (is_also_reached, dy) in [(dx != 0, 0), (north, 1), (south, -1)] {
                if is_reached
                    && is_also_reached
                    && let Some(neighbour) = CellId::at_grid(gx + dx, gy + dy)
                {
                    self.add(neighbour);
                }
            }
        }
    }

    /// Adds the rooms behind a building's entrances that the spheres touch (W9.4).
    #[inline(always)]
    fn add_entrances<T: RoomTests>(&mut self, block: &Block, cell: CellId, spheres: &[Sphere]) {
        for entrance in block.entrances(cell) {
            if block.room(entrance.room).is_some_and(|room| is_touched::<T>(room, spheres)) {
                self.add(block.id().cell(entrance.room));
            }
        }
    }

    /// Adds the room beyond one portal if it is reached. Returns whether the outside is.
    #[inline(always)]
    pub(super) fn add_through<T: RoomTests>(
        &mut self,
        portal: &Portal,
        block: &Block,
        room: &Room,
        spheres: &[Sphere],
    ) -> bool {
        let inward = |sphere: &Sphere| portal.plane.height(room.transform.localize(sphere.centre));
        let Some(index) = portal.leads_to else {
            return spheres.iter().any(|sphere| inward(sphere).abs() < sphere.radius + EPSILON);
        };
        let is_reached = match block.room(index) {
            Some(beyond) => is_touched::<T>(beyond, spheres),
            None => spheres.iter().any(|sphere| inward(sphere) < sphere.radius + EPSILON),
        };
        if is_reached {
            self.add(block.id().cell(index));
        }
        false
    }

    /// W9.6: the first interior cell that contains the point, or else the last land cell.
    pub fn containing(&self, blocks: &impl BlockLookup, home: CellId, point: Vec3) -> Option<CellId> {
        if !blocks.is_present(home) {
            return None;
        }
        let mut land = None;
        for &cell in self.iter() {
            let point = point - home.offset_to(cell);
            if !cell.is_outdoor() {
                if blocks.room(cell).is_some_and(|room| room.contains(point)) {
                    return Some(cell);
                }
            } else if is_over(cell.corner(), point) && blocks.is_present(cell) {
                land = Some(cell);
            }
        }
        land
    }

    /// The indoors flag (W9.7). An interior cell gets into a list only as the home or by way of an entrance.
    #[inline]
    pub fn reaches_indoors(&self) -> bool {
        self.iter().any(|cell| !cell.is_outdoor())
    }

    /// Keeps, for an interior home, only itself and the cells visible from it (W9.2).
    pub fn trim(&mut self, blocks: &impl BlockLookup, home: CellId) {
        if let Some(room) = blocks.room(home) {
            let is_visible = |cell: CellId| cell.block() == home.block() && room.def.visible.contains(&cell.index());
            self.0.retain(|cell| *cell == home || is_visible(*cell));
        }
    }
}
