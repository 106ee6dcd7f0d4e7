//! The Region and its Scenes (D8, D9).

use std::sync::Arc;

use surefoot::geometry::SceneEntry;

use super::Cursor;
use crate::Fault;
use crate::error::{Limit, damaged};

const SCENE_ENTRIES: Limit = Limit(1024, "entries in a Scene");

pub(crate) struct Region {
    pub name: String,
    pub heights: [f32; 256],
    scenery: SceneryTables,
}

struct SceneryTables {
    scene_lists: Vec<Vec<u32>>,
    /// For each terrain type and slot, a place in `scene_lists`. The −1 for none is past its end.
    slots: Vec<Vec<u32>>,
}

impl Region {
    /// The scenes that a terrain type has in a slot (W13.3).
    pub fn scene_ids(&self, terrain_type: u8, slot: u8) -> &[u32] {
        let SceneryTables { scene_lists, slots } = &self.scenery;
        let list = slots.get(usize::from(terrain_type)).and_then(|slots| slots.get(usize::from(slot)));
        list.and_then(|&list| scene_lists.get(list as usize)).map_or(&[], Vec::as_slice)
    }
}

/// Reads a Region: the world's height table and its scenery tables (D8.1).
pub(crate) fn region(cursor: &mut Cursor) -> Result<Arc<Region>, Fault> {
    cursor.skip(4)?;
    let version = cursor.u32()?;
    if version != 3 {
        return Err(damaged!("its version is {version}, not 3"));
    }
    let name = cursor.string()?;
    cursor.skip(32)?;
    let heights: [f32; 256] = cursor.floats()?;
    if let Some(stray) = heights.iter().position(|height| !(0.0..=800.0).contains(height)) {
        return Err(damaged!("entry {stray} of its height table is {}, outside 0 to 800", heights[stray]));
    }
    skip_calendar(cursor)?;
    // Nothing marks the size of a sky object (D8.3). A reading that reaches the very end beats one that had to stop.
    let scenery = match [36, 32].map(|sky_object_size| parts(cursor.clone(), sky_object_size)) {
        [Ok((tables, true)), _] | [_, Ok((tables, true))] | [Ok((tables, _)), _] | [_, Ok((tables, _))] => tables,
        [Err(fault), _] => return Err(fault),
    };
    cursor.skip_rest();
    Ok(Arc::new(Region { name, heights, scenery }))
}

/// Reads a Scene: the things that may stand near a terrain vertex (D9.1).
pub(crate) fn scene(cursor: &mut Cursor) -> Result<Arc<[SceneEntry]>, Fault> {
    let entries = cursor.list(76, |cursor| {
        let mut entry = SceneEntry::default();
        (entry.model, entry.base, entry.frequency) = (cursor.u32()?, cursor.frame()?, cursor.f32()?);
        (entry.spread, entry.scale, entry.greatest_turn) = (cursor.floats()?, cursor.floats()?, cursor.f32()?);
        (entry.slope, entry.aligned) = (cursor.floats()?, cursor.u32()? != 0);
        cursor.skip(4)?;
        entry.server_side = cursor.u32()? != 0;
        Ok(entry)
    })?;
    SCENE_ENTRIES.check(entries.len())?;
    Ok(entries.into())
}

/// Passes over a Region's calendar (D8.2).
fn skip_calendar(cursor: &mut Cursor) -> Result<(), Fault> {
    cursor.skip(20)?;
    cursor.text()?;
    for before_name in [8, 0, 4] {
        cursor.list(before_name + 2, |cursor| cursor.skip(before_name).and_then(|()| cursor.text().map(drop)))?;
    }
    Ok(())
}

/// Everything after the calendar, and whether it could be followed to the end of the record.
fn parts(mut cursor: Cursor, sky_object_size: usize) -> Result<(SceneryTables, bool), Fault> {
    let parts = cursor.u32()?;
    cursor.when(parts & 0x10 != 0, |cursor| skip_sky(cursor, sky_object_size))?;
    cursor
        .when(parts & 0x1 != 0, |cursor| cursor.list(8, |cursor| cursor.skip(4).and_then(|()| cursor.skip_list(20))))?;
    let words_after_one = |cursor: &mut Cursor| cursor.skip(4).and_then(|()| cursor.list(4, Cursor::u32));
    let scene_lists = cursor.when(parts & 0x2 != 0, |cursor| cursor.list(8, words_after_one))?.unwrap_or_default();
    let slots = cursor.list(12, |cursor| cursor.text().and_then(|_| words_after_one(cursor)))?;
    let has_known_pictures = cursor.u32()? == 0;
    if has_known_pictures {
        cursor.skip(4)?;
        [8, 8, 8, 44].into_iter().try_for_each(|size| cursor.skip_list(size))?;
        cursor.when(parts & 0x200 != 0, |cursor| cursor.skip(24))?;
        cursor.check_end()?;
    }
    Ok((SceneryTables { scene_lists, slots }, has_known_pictures))
}

/// Passes over a Region's sky (D8.3).
fn skip_sky(cursor: &mut Cursor, object_size: usize) -> Result<(), Fault> {
    cursor.skip(16)?;
    let day_kinds = cursor.list(16, |cursor| {
        cursor.skip(4)?;
        cursor.text()?;
        cursor.skip_list(object_size)?;
        cursor.list(48, |cursor| cursor.skip(44).and_then(|()| cursor.skip_list(24))).map(drop)
    });
    day_kinds.map(drop)
}
