//! One cell of a block.

use super::{Block, PlacedBuilding, Room, Square};
use crate::math::CellId;

/// What a cell is made of.
#[derive(Clone, Copy)]
pub(crate) enum CellGeometry<'a> {
    Land { square: Option<&'a Square>, building: Option<&'a PlacedBuilding> },
    Room(&'a Room),
}

impl Block {
    #[inline(always)]
    pub(crate) fn geometry(&self, cell: CellId) -> Option<CellGeometry<'_>> {
        if (1..=64).contains(&cell.index()) {
            Some(CellGeometry::Land { square: self.square(cell), building: self.building(cell) })
        } else {
            self.room(cell.index()).map(CellGeometry::Room)
        }
    }

    /// The object that decides which players may enter a cell (W8.2).
    #[inline(always)]
    pub(crate) fn keeper(&self, cell: CellId, geometry: CellGeometry) -> Option<u32> {
        match geometry {
            CellGeometry::Land { .. } => {
                self.keepers.iter().rfind(|(kept, _)| *kept == cell).map(|&(_, keeper)| keeper)
            }
            CellGeometry::Room(room) => room.def.keeper,
        }
    }
}
