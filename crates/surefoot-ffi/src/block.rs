//! Landblocks

use std::sync::Arc;

use surefoot::BlockId;
use surefoot::geometry::{Block, BlockDef, Building, Entrance, Mesh, Model, Portal, RoomDef, RoomShape, Terrain};

use crate::assets::dats;
use crate::handle::{SfAssets, SfBlock, SfModel, SfWorld, find, read_world, register, with_world};
use crate::memory::{Growable, Out, items, read_each, read_sized};
use crate::model::triangles;
use crate::numbering::nonzero;
use crate::status::{Outcome, SfStatus, bad_argument, bad_data, guard};
use crate::value::{SfFrame, SfPlane, SfVec3};

/// Loads from a world's assets whichever blocks within `radius` of one are not loaded yet. A radius of 1 is 3 x 3.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_load_around(world: SfWorld, block_id: u16, radius: u8) -> SfStatus {
    with_world(world, |hosted| {
        let dats = hosted.dats()?;
        hosted.world.load_around(&dats, BlockId(block_id), radius).map_err(bad_data)
    })
}

/// Loads a block, in place of any with its id.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_load_block(world: SfWorld, block: SfBlock) -> SfStatus {
    with_world(world, |hosted| find("block", block).map(|block| hosted.world.load_block(block)))
}

/// Drops a block, if it is loaded. The bodies in it are lost until it returns.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_drop_block(world: SfWorld, block_id: u16) -> SfStatus {
    with_world(world, |hosted| {
        hosted.world.drop_block(BlockId(block_id));
        Ok(())
    })
}

/// Lists the ids of the loaded blocks, ascending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_blocks(
    world: SfWorld,
    out: *mut u16,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let all: Vec<u16> = hosted.world.blocks().map(|block| block.id().0).collect();
        unsafe { Out::many("out", out, capacity)?.give(&all, count) }
    })
}

/// Reads a block, or gives 0 if the assets lack it. It holds up no world, so it suits another thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_block_read(assets: SfAssets, block_id: u16, out: *mut SfBlock) -> SfStatus {
    guard(|| {
        let out = unsafe { Out::one("out", out) }?;
        out.put(dats(assets)?.block(BlockId(block_id)).map_err(bad_data)?.map_or(0, register));
        Ok(())
    })
}

/// An opening of a room.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfPortal {
    /// It faces into the room.
    pub plane: SfPlane,
    /// The index of the room beyond, or 0 for the outdoors.
    pub leads_to: u16,
    pub unused: u16,
}

/// A convex interior cell, in the landblock's axes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfRoom {
    /// The planes that bound its space, facing in.
    pub planes: *const SfPlane,
    pub plane_count: usize,
    /// Its floors and walls: three corners for each triangle, anticlockwise from the open side.
    pub corners: *const SfVec3,
    pub corner_count: usize,
    /// A body passes only into the rooms that these name.
    pub portals: *const SfPortal,
    pub portal_count: usize,
    /// The game's id of the object whose barrier guards it, or 0.
    pub keeper: u32,
    /// The low half of its cell id, from 0x100.
    pub index: u16,
    pub unused: u16,
}

/// A way into a building from outdoors.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfEntrance {
    /// The index of the room.
    pub room: u16,
    /// Which of that room's portals looks back out, from 0.
    pub portal: u16,
}

/// Something that never moves. With entrances it is a building, of which a land cell may have one.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfFixture {
    pub model: SfModel,
    pub entrances: *const SfEntrance,
    pub entrance_count: usize,
    /// In the landblock's axes.
    pub frame: SfFrame,
    /// The index of the room that it is in, or 0 for the outdoors.
    pub room: u16,
    pub unused: u16,
}

/// A landblock of the host's own geometry.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfBlockDef {
    /// None, or 81 heights of the ground 24 m apart, at `[9 * east + north]`.
    pub heights: *const f32,
    pub height_count: usize,
    pub rooms: *const SfRoom,
    pub room_size: usize,
    pub room_count: usize,
    pub fixtures: *const SfFixture,
    pub fixture_size: usize,
    pub fixture_count: usize,
    /// The high half of its cell ids.
    pub id: u16,
    pub unused: [u16; 3],
}

unsafe impl Growable for SfRoom {}
unsafe impl Growable for SfFixture {}
unsafe impl Growable for SfBlockDef {}

/// Builds a block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_block_create(def: *const SfBlockDef, def_size: usize, out: *mut SfBlock) -> SfStatus {
    guard(|| {
        let (given, out) = unsafe { (read_sized("def", def, def_size)?, Out::one("out", out)?) };
        let mut def = BlockDef::new(BlockId(given.id));
        def.terrain = terrain(unsafe { items("heights", given.heights, given.height_count) }?)?;
        for given in unsafe { read_each("rooms", given.rooms, given.room_size, given.room_count) }? {
            def.rooms.push(unsafe { room(&given) }?);
        }
        let mut block = Block::new(def).map_err(bad_data)?;
        let mut fixtures = unsafe { read_each("fixtures", given.fixtures, given.fixture_size, given.fixture_count) }?;
        // Buildings go in before objects.
        fixtures.sort_by_key(|fixture| fixture.entrance_count == 0);
        for fixture in &fixtures {
            unsafe { add(&mut block, fixture) }?;
        }
        out.put(register(Arc::new(block)));
        Ok(())
    })
}

fn terrain(heights: &[f32]) -> Outcome<Option<Terrain>> {
    let mut terrain = Terrain::default();
    match heights.len() {
        0 => return Ok(None),
        81 => terrain.heights.as_flattened_mut().copy_from_slice(heights),
        count => return Err(bad_argument(format!("a block has 81 heights or none, not {count}"))),
    }
    Ok(Some(terrain))
}

unsafe fn room(given: &SfRoom) -> Outcome<RoomDef> {
    let planes = unsafe { items("planes", given.planes, given.plane_count) }?.iter().map(|&plane| plane.into());
    let walls = Mesh::surface(&unsafe { triangles(given.corners, given.corner_count) }?).map_err(bad_data)?;
    let mut room = RoomDef::new(given.index, RoomShape::new(planes.collect(), walls));
    room.keeper = nonzero(given.keeper);
    for portal in unsafe { items("portals", given.portals, given.portal_count) }? {
        let leads_to = nonzero(portal.leads_to);
        room.portals.push(Portal { plane: portal.plane.into(), leads_to });
        room.visible.extend(leads_to);
        room.seen_from_outside |= leads_to.is_none();
    }
    Ok(room)
}

unsafe fn add(block: &mut Block, given: &SfFixture) -> Outcome {
    let (model, frame) = (find::<Model>("model", given.model)?, given.frame.into());
    match (unsafe { items("entrances", given.entrances, given.entrance_count) }?, given.room) {
        ([], 0) => block.add_object(model, frame).map(drop),
        ([], room) => block.add_room_object(room, model, frame).map(drop),
        (entrances, 0) => {
            let mut building = Building::new(model, frame);
            building.entrances =
                entrances.iter().map(|&SfEntrance { room, portal }| Entrance { room, portal }).collect();
            block.add_building(building).map(drop)
        }
        _ => return Err(bad_argument("a building cannot be in a room")),
    }
    .map_err(bad_data)
}
