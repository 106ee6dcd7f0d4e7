//! Finding the cell of a point whose own id may be wrong.

use super::{BlockLookup, Level};
use crate::math::{BlockId, EPSILON, Position, Vec3};

impl Level {
    /// A body's position, named by the cell that holds its foot. The foot's centre is in the body's axes.
    pub fn find_foot(&self, position: &Position, foot: Vec3) -> Option<Position> {
        let foot = position.rotation.rotate(foot);
        let found = self.find_cell(Position { origin: position.origin + foot, ..*position })?;
        let origin = position.origin + found.cell.offset_to(position.cell);
        self.locate(&Position { origin, ..found }, found.origin)
    }

    /// [`World::find_cell`](crate::World::find_cell).
    pub fn find_cell(&self, point: Position) -> Option<Position> {
        let home = point.cell.block();
        let named = self.block(home).and_then(|block| block.room(point.cell.index()));
        if named.is_some_and(|room| room.contains(point.origin)) {
            return Some(point);
        }
        let in_rooms_of = |id: BlockId, sealed_too: bool| {
            let (block, origin) = (self.block(id)?, point.origin - home.offset_to(id));
            let rooms = block.rooms().filter(|room| sealed_too || room.seen_from_outside);
            let room = rooms.filter_map(|room| block.room(room.index)).find(|room| room.contains(origin))?;
            Some(Position { cell: id.cell(room.def.index), origin, ..point })
        };
        in_rooms_of(home, true).or_else(|| {
            let is_open = point.cell.is_outdoor() || named.is_some_and(|room| room.def.seen_from_outside);
            let land @ Position { cell, origin, .. } = point.outdoors().filter(|_| is_open)?;
            let (under, is_present) = (cell.block(), self.is_present(cell));
            let ground = self.block(under).and_then(|block| block.terrain_height(origin.x, origin.y));
            // Another block's dungeon may share space with this one's open air, and is no part of it.
            let is_in_the_open = ground.is_some_and(|ground| origin.z >= ground - EPSILON);
            let mut others = under.neighbourhood(1).filter(|&id| id != home);
            others.find_map(|id| in_rooms_of(id, id == under || !is_in_the_open)).or(is_present.then_some(land))
        })
    }
}
