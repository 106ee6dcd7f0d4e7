//! Geometry, from the game's files or from the host.

use std::ffi::c_char;
use std::sync::Arc;

use surefoot::geometry::{Block, BlockDef, Mesh, Model, Portal, RoomDef, RoomShape, Terrain};
use surefoot::{BlockId, Frame, Vec3};

use crate::handle::{ASSETS, SfAssets, SfWorld, with_world};
use crate::memory::{items, place, read_sized, text};
use crate::status::{Outcome, SfStatus, bad_argument, bad_data, guard};
use crate::value::{SfPlane, SfVec3};

/// An opening of a room.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfPortal {
    /// It faces into the room.
    pub plane: SfPlane,
    /// The index of the room beyond, or 0 for the outdoors.
    pub leads_to: u16,
}

/// A convex interior cell, in the landblock's axes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfRoom {
    /// The low half of its cell id, from 0x100.
    pub index: u16,
    /// The planes that bound its space, facing in.
    pub planes: *const SfPlane,
    pub plane_count: usize,
    /// Its floors and walls: three corners for each triangle, anticlockwise from the open side.
    pub corners: *const SfVec3,
    pub corner_count: usize,
    /// A body passes only into the rooms that these name.
    pub portals: *const SfPortal,
    pub portal_count: usize,
}

/// A landblock of the host's own geometry.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfBlockDef {
    pub size: u32,
    /// The high half of its cell ids.
    pub block: u16,
    /// Null, or 81 heights of the ground 24 m apart, at `[9 * east + north]`.
    pub heights: *const f32,
    /// Triangles outdoors, as for a room.
    pub corners: *const SfVec3,
    pub corner_count: usize,
    pub rooms: *const SfRoom,
    pub room_count: usize,
}

/// Opens the DAT files in a folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_assets_open(folder: *const c_char, out: *mut SfAssets) -> SfStatus {
    guard(|| {
        let dats = surefoot_dat::open(unsafe { text("folder", folder) }?).map_err(bad_data)?;
        unsafe { place("out", out) }?.write(ASSETS.add(dats));
        Ok(())
    })
}

/// Opens the built-in synthetic world, which needs no game data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_assets_embedded(out: *mut SfAssets) -> SfStatus {
    guard(|| {
        unsafe { place("out", out) }?.write(ASSETS.add(surefoot_dat::embedded()));
        Ok(())
    })
}

/// Gives up the handle. Worlds that were made with it go on working.
#[unsafe(no_mangle)]
pub extern "C" fn sf_assets_destroy(assets: SfAssets) -> SfStatus {
    guard(|| ASSETS.take(assets).map(drop))
}

/// Loads from the assets whichever blocks within `radius` of one are not loaded yet. A radius of 1 is 3 x 3.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_load_around(world: SfWorld, block: u16, radius: u8) -> SfStatus {
    with_world(world, |hosted| {
        let dats = hosted.dats()?;
        hosted.world.load_around(&dats, BlockId(block), radius).map_err(bad_data)
    })
}

/// Drops a block, if it is loaded. The bodies in it are lost until it returns.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_drop_block(world: SfWorld, block: u16) -> SfStatus {
    with_world(world, |hosted| {
        hosted.world.drop_block(BlockId(block));
        Ok(())
    })
}

/// Builds a block and loads it, in place of any with its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_build_block(world: SfWorld, def: *const SfBlockDef) -> SfStatus {
    with_world(world, |hosted| {
        let given = unsafe { read_sized("def", def) }?;
        let mut def = BlockDef::new(BlockId(given.block));
        if !given.heights.is_null() {
            let (heights, mut terrain) = (unsafe { items("heights", given.heights, 81) }?, Terrain::default());
            terrain.heights.as_flattened_mut().copy_from_slice(heights);
            def.terrain = Some(terrain);
        }
        for given in unsafe { items("rooms", given.rooms, given.room_count) }? {
            def.rooms.push(unsafe { room(given) }?);
        }
        let mut block = Block::new(def).map_err(bad_data)?;
        if given.corner_count != 0 {
            let model = Model::new(unsafe { mesh(given.corners, given.corner_count) }?).map_err(bad_data)?;
            block.add_object(model, Frame::IDENTITY).map_err(bad_data)?;
        }
        hosted.world.load_block(Arc::new(block));
        Ok(())
    })
}

unsafe fn mesh(corners: *const SfVec3, count: usize) -> Outcome<Mesh> {
    let (triangles, []) = unsafe { items("corners", corners, count) }?.as_chunks::<3>() else {
        return Err(bad_argument(format!("{count} corners are not a whole number of triangles")));
    };
    Mesh::surface(&triangles.iter().map(|corners| corners.map(Vec3::from)).collect::<Vec<_>>()).map_err(bad_data)
}

unsafe fn room(given: &SfRoom) -> Outcome<RoomDef> {
    let planes = unsafe { items("planes", given.planes, given.plane_count) }?.iter().map(|&plane| plane.into());
    let walls = unsafe { mesh(given.corners, given.corner_count) }?;
    let mut room = RoomDef::new(given.index, RoomShape::new(planes.collect(), walls));
    for portal in unsafe { items("portals", given.portals, given.portal_count) }? {
        let leads_to = Some(portal.leads_to).filter(|&index| index != 0);
        room.portals.push(Portal { plane: portal.plane.into(), leads_to });
        room.visible.extend(leads_to);
        room.seen_from_outside |= leads_to.is_none();
    }
    Ok(room)
}
