//! Shortcut: cell lists by planes worked out in advance, in the block's space.

mod interior;
mod ray;

pub(crate) use interior::Interior;

use super::{Block, CellList, Exact, Room, RoomTests};
use crate::math::Sphere;

pub(crate) struct ByInterior;

impl RoomTests for ByInterior {
    #[inline(always)]
    fn touches(room: &Room, sphere: &Sphere) -> bool {
        room.is_quickly_touched_by(sphere)
    }

    /// Passes over the portals that are far away, or lead to a cell that is listed already.
    #[inline(always)]
    fn add_through_portals(list: &mut CellList, block: &Block, room: &Room, spheres: &[Sphere]) -> bool {
        let Some(interior) = &room.interior else { return Exact::add_through_portals(list, block, room, spheres) };
        let mut near = spheres.iter().fold(0, |near, sphere| near | interior.portals_near(sphere));
        let mut reaches_outside = false;
        while let Some(portal) = room.def.portals.get(near.trailing_zeros() as usize) {
            near &= near - 1;
            if portal.leads_to.is_none_or(|index| !list.contains(&block.id().cell(index))) {
                reaches_outside |= list.add_through::<Self>(portal, block, room, spheres);
            }
        }
        reaches_outside
    }
}
