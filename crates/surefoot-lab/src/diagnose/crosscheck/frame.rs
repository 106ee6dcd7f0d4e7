//! Finding which landblock's corner a record measures from.

use surefoot::geometry::Sphere;
use surefoot::{CellId, Position, Vec3, World};

use super::cause::Cause;
use crate::format::resolve::{corner_of, whole_blocks};

/// A body can keep a room's id some way outside it (S5.2), but not this far.
const ASTRAY: f32 = 24.0;

/// A sphere round a room's walls. A land cell that is loaded has one of no size.
pub(super) fn middle_of(world: &World, cell: CellId) -> Option<Sphere> {
    let block = world.block(cell.block()).filter(|_| cell.is_valid())?;
    if cell.is_outdoor() {
        return Some(Sphere::default());
    }
    let room = block.rooms().find(|room| room.index == cell.index())?;
    let Sphere { centre, radius } = room.shape.walls().bound();
    Some(Sphere::new(room.frame.place(centre), radius))
}

/// Where the start's landblock has its corner in the record's frame: the whole blocks that bring it to its cell.
pub(super) fn corner(world: &World, start: &Position) -> Result<Vec3, Cause> {
    let room = middle_of(world, start.cell).ok_or(Cause::MissingCell)?;
    let offset = start.origin - room.centre;
    let is_near = |corner: &Vec3| (offset - *corner).length() <= room.radius + ASTRAY;
    let indoors = || [Vec3::ZERO, whole_blocks(offset)].into_iter().find(is_near);
    corner_of(start.cell, start.origin).or_else(indoors).ok_or(Cause::AmbiguousFrame)
}
