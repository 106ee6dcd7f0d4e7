//! The cells that spheres touch, in the order that the sweep asks them (W9).

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::terrain::is_over;
use super::{Block, Portal, Room};
use crate::math::{BlockId, CELL_SIZE, CellId, EPSILON, Position, Sphere, Vec3};

/// Says which blocks are loaded. Looking a cell up never loads anything (W1.7).
pub(crate) trait Atlas {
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

#[inline(always)]
fn is_touched(room: &Room, spheres: &[Sphere], shortcuts: bool) -> bool {
    for sphere in spheres {
        if if shortcuts { room.is_quickly_touched_by(sphere) } else { room.is_touched_by(sphere) } {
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
    #[inline(always)]
    pub fn fill(&mut self, atlas: &impl Atlas, home: CellId, spheres: &[Sphere], shortcuts: bool) {
        self.clear();
        if home.is_outdoor() {
            self.add_land_under(home, spheres);
        } else {
            self.add(home);
        }
        if !atlas.is_present(home) {
            return;
        }
        // Quirk (W9.4): the centres stay in the home block's space, even for a cell of another block.
        let mut next = 0;
        while let Some(&cell) = self.get(next) {
            next += 1;
            let Some(block) = atlas.block(cell.block()) else { continue };
            if cell.is_outdoor() {
                self.add_entrances(block, cell, spheres, shortcuts);
            } else if let Some(room) = block.room(cell.index())
                && self.add_through_portals(block, room, spheres, shortcuts)
            {
                self.add_land_under(home, spheres);
            }
        }
    }

    /// Adds the land cell under each sphere, and the neighbours that it overhangs (W9.3).
    fn add_land_under(&mut self, home: CellId, spheres: &[Sphere]) {
        for sphere in spheres {
            let Some((cell, centre)) = home.land_under(sphere.centre) else { return };
            self.add(cell);
            let (place, (gx, gy)) = (centre - cell.corner(), cell.grid());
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
    }

    /// Adds the rooms behind a building's entrances that the spheres touch (W9.4).
    #[inline(always)]
    fn add_entrances(&mut self, block: &Block, cell: CellId, spheres: &[Sphere], shortcuts: bool) {
        for entrance in block.entrances(cell) {
            if block.room(entrance.room).is_some_and(|room| is_touched(room, spheres, shortcuts)) {
                self.add(block.id().cell(entrance.room));
            }
        }
    }

    /// W9.5. Returns whether the outside is reached.
    #[inline(always)]
    fn add_through_portals(&mut self, block: &Block, room: &Room, spheres: &[Sphere], shortcuts: bool) -> bool {
        let mut reaches_outside = false;
        let Some(heart) = room.heart.as_ref().filter(|_| shortcuts) else {
            for portal in &room.def.portals {
                reaches_outside |= self.add_through(portal, block, room, spheres, shortcuts);
            }
            return reaches_outside;
        };
        // Passes over the portals that are far away, or lead to a cell that is listed already.
        let mut near = spheres.iter().fold(0, |near, sphere| near | heart.portals_near(sphere));
        while let Some(portal) = room.def.portals.get(near.trailing_zeros() as usize) {
            near &= near - 1;
            if portal.leads_to.is_none_or(|index| !self.contains(&block.id().cell(index))) {
                reaches_outside |= self.add_through(portal, block, room, spheres, shortcuts);
            }
        }
        reaches_outside
    }

    #[inline(always)]
    fn add_through(
        &mut self,
        portal: &Portal,
        block: &Block,
        room: &Room,
        spheres: &[Sphere],
        shortcuts: bool,
    ) -> bool {
        let inward = |sphere: &Sphere| portal.plane.height(room.transform.localize(sphere.centre));
        let Some(index) = portal.leads_to else {
            return spheres.iter().any(|sphere| inward(sphere).abs() < sphere.radius + EPSILON);
        };
        let is_reached = match block.room(index) {
            Some(beyond) => is_touched(beyond, spheres, shortcuts),
            None => spheres.iter().any(|sphere| inward(sphere) < sphere.radius + EPSILON),
        };
        if is_reached {
            self.add(block.id().cell(index));
        }
        false
    }

    /// W9.6: the first interior cell that contains the point, or else the last land cell.
    pub fn containing(&self, atlas: &impl Atlas, home: CellId, point: Vec3) -> Option<CellId> {
        if !atlas.is_present(home) {
            return None;
        }
        let mut land = None;
        for &cell in self.iter() {
            let point = point - home.offset_to(cell);
            if !cell.is_outdoor() {
                if atlas.room(cell).is_some_and(|room| room.contains(point)) {
                    return Some(cell);
                }
            } else if is_over(cell.corner(), point) && atlas.is_present(cell) {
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
    pub fn trim(&mut self, atlas: &impl Atlas, home: CellId) {
        if let Some(room) = atlas.room(home) {
            let is_visible = |cell: CellId| cell.block() == home.block() && room.def.visible.contains(&cell.index());
            self.0.retain(|cell| *cell == home || is_visible(*cell));
        }
    }
}
