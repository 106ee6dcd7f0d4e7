//! The records of the cell file: LandBlock, LandBlockInfo and EnvCell (D10, D11, D13).

use std::ops::RangeInclusive;

use surefoot::{CellId, Frame};

use super::{Cursor, is_in_range};
use crate::Fault;
use crate::error::Limit;

pub(crate) const ROOM_INDEXES: RangeInclusive<u16> = 0x100..=0xFFFD;
const ROOMS: Limit = Limit(65_278, "interior cells in a block");

/// Its arrays are indexed `[east][north]`.
pub(crate) struct LandBlock {
    pub has_info: bool,
    pub words: [[u16; 9]; 9],
    pub height_bytes: [[u8; 9]; 9],
}

#[derive(Default)]
pub(crate) struct LandBlockInfo {
    pub room_count: usize,
    pub objects: Vec<PlacedModel>,
    pub buildings: Vec<(PlacedModel, Vec<Entrance>)>,
    pub keepers: Vec<(CellId, u32)>,
}

#[derive(Clone, Copy)]
pub(crate) struct PlacedModel {
    pub model: u32,
    pub frame: Frame,
}

pub(crate) struct Entrance {
    pub room: u16,
    pub portal: Option<u16>,
    pub visible_count: u16,
}

pub(crate) struct EnvCell {
    pub seen_from_outside: bool,
    pub surface_count: u8,
    pub environment: u32,
    pub shape: u16,
    pub frame: Frame,
    pub portals: Vec<CellPortal>,
    pub visible: Vec<u16>,
    pub objects: Vec<PlacedModel>,
    pub keeper: Option<u32>,
}

pub(crate) struct CellPortal {
    pub flags: u16,
    pub polygon: u16,
    pub leads_to: Option<u16>,
}

impl CellPortal {
    /// Whether its polygon's normal points into the room (D13.5).
    pub fn faces_inwards(&self) -> bool {
        self.flags & 2 != 0
    }
}

/// Reads a LandBlock: a block's terrain (D10.1).
pub(crate) fn land_block(cursor: &mut Cursor) -> Result<LandBlock, Fault> {
    let mut land = LandBlock { has_info: cursor.u32()? != 0, words: [[0; 9]; 9], height_bytes: [[0; 9]; 9] };
    land.words.as_flattened_mut().iter_mut().zip(cursor.u16s(81)?).for_each(|(place, word)| *place = word);
    land.height_bytes.as_flattened_mut().copy_from_slice(cursor.take(81)?);
    cursor.align()?;
    Ok(land)
}

/// Reads a LandBlockInfo: a block's objects and buildings (D11.1).
pub(crate) fn land_block_info(cursor: &mut Cursor) -> Result<LandBlockInfo, Fault> {
    let room_count = ROOMS.check(cursor.count()?)?;
    let objects = cursor.list(32, placed_model)?;
    let (building_count, flags) = (cursor.u16()?, cursor.u16()?);
    let buildings = cursor.items(building_count.into(), 40, |cursor| {
        let shell = placed_model(cursor)?;
        cursor.skip(4)?;
        Ok((shell, cursor.list(8, entrance)?))
    })?;
    let keepers = cursor.when(flags & 1 != 0, |cursor| {
        let count = cursor.u16()?;
        cursor.skip(2)?;
        cursor.items(count.into(), 8, |cursor| Ok((CellId(cursor.u32()?), cursor.u32()?)))
    })?;
    Ok(LandBlockInfo { room_count, objects, buildings, keepers: keepers.unwrap_or_default() })
}

/// Reads an EnvCell: one interior cell (D13.1).
pub(crate) fn env_cell(cursor: &mut Cursor) -> Result<EnvCell, Fault> {
    let flags = cursor.u32()?;
    cursor.skip(4)?;
    let (surface_count, portal_count, visible_count) = (cursor.u8()?, cursor.u8()?, cursor.u16()?);
    cursor.skip_items(surface_count.into(), 2)?;
    let (environment, shape, frame) = (0x0D00_0000 | u32::from(cursor.u16()?), cursor.u16()?, cursor.frame()?);
    if !is_in_range(frame.origin) {
        return Err(cursor.fault(format_args!("the cell's origin {} is out of range", frame.origin)));
    }
    Ok(EnvCell {
        seen_from_outside: flags & 1 != 0,
        surface_count,
        environment,
        shape,
        frame,
        portals: cursor.items(portal_count.into(), 8, portal)?,
        visible: cursor.u16s(visible_count.into())?.collect(),
        objects: cursor.when(flags & 2 != 0, |cursor| cursor.list(32, placed_model))?.unwrap_or_default(),
        keeper: cursor.when(flags & 8 != 0, Cursor::id)?.flatten(),
    })
}

fn placed_model(cursor: &mut Cursor) -> Result<PlacedModel, Fault> {
    Ok(PlacedModel { model: cursor.u32()?, frame: cursor.frame()? })
}

/// Reads a way into a building (D11.3).
fn entrance(cursor: &mut Cursor) -> Result<Entrance, Fault> {
    cursor.skip(2)?;
    let (room, portal, visible_count) = (cursor.u16()?, cursor.u16()?, cursor.u16()?);
    cursor.skip_items(visible_count.into(), 2)?;
    cursor.align()?;
    Ok(Entrance { room, portal: (portal.cast_signed() >= 0).then_some(portal), visible_count })
}

/// Reads an opening of an interior cell (D13.3, D13.4).
fn portal(cursor: &mut Cursor) -> Result<CellPortal, Fault> {
    let (flags, polygon, beyond) = (cursor.u16()?, cursor.u16()?, cursor.u16()?);
    let leads_to = (flags & 4 == 0 && beyond != 0xFFFF).then_some(beyond);
    if leads_to.is_some_and(|index| !ROOM_INDEXES.contains(&index)) {
        return Err(cursor.fault(format_args!("a portal leads to {beyond:#06X}, which is no interior cell's index")));
    }
    cursor.skip(2)?;
    Ok(CellPortal { flags, polygon, leads_to })
}
