//! Setup (D14).

use surefoot::geometry::{Cylinder, HoldingPlace, ModelDef};

use super::cursor::FRAME_SIZE;
use super::{Cursor, motion};
use crate::Fault;
use crate::error::Limit;

const PARTS: Limit = Limit(1024, "parts in a Setup");

pub(crate) struct Setup {
    /// All but the parts and the default animation.
    pub def: ModelDef,
    /// Each part's GfxObj and scale.
    pub parts: Vec<(u32, f32)>,
    pub default_animation: Option<u32>,
}

/// Reads a Setup: a model's parts, spheres and step heights (D14.1).
pub(crate) fn setup(cursor: &mut Cursor) -> Result<Setup, Fault> {
    let flags = cursor.u32()?;
    let mut parts = cursor.list(4, |cursor| Ok((cursor.u32()?, 1.0)))?;
    let count = PARTS.check(parts.len())?;
    cursor.when(flags & 1 != 0, |cursor| cursor.skip_items(count, 4))?;
    if flags & 2 != 0 {
        for (_, scale) in &mut parts {
            *scale = cursor.vec3()?.z;
        }
    }
    let mut def = ModelDef::default();
    def.free_heading = flags & 4 != 0;
    def.holding_places = cursor.list(8 + FRAME_SIZE, |cursor| {
        Ok((cursor.u32()?, HoldingPlace { part: cursor.u32()?, frame: cursor.frame()? }))
    })?;
    cursor.skip_list(8 + FRAME_SIZE)?;
    def.placements = cursor.list(8, |cursor| Ok((cursor.u32()?, motion::pose(cursor, count)?.parts)))?;
    def.cylinders = cursor
        .list(20, |cursor| Ok(Cylinder { base: cursor.vec3()?, radius: cursor.f32()?, height: cursor.f32()? }))?;
    def.spheres = cursor.list(16, Cursor::sphere)?;
    [def.height, def.radius, def.step_up, def.step_down] = cursor.floats()?;
    def.sorting_sphere = cursor.sphere()?;
    cursor.skip(16)?;
    cursor.skip_list(48)?;
    let default_animation = cursor.id()?;
    cursor.skip(4)?;
    def.default_motion_table = cursor.id()?;
    cursor.skip(8)?;
    cursor.align()?;
    Ok(Setup { def, parts, default_animation })
}
