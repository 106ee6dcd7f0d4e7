//! Animation and MotionTable (D15, D16).

use std::collections::BTreeMap;
use std::sync::Arc;

use surefoot::geometry::{Animation, AnimationFrame, Clip, Hook, HookDirection, MotionRecord, MotionTableDef};

use super::Cursor;
use super::cursor::FRAME_SIZE;
use crate::Fault;
use crate::error::geometry_fault;

/// The size of each type of hook's body (D15.3). That of type 5 may be two more.
const HOOK_SIZES: [usize; 27] =
    [0, 4, 4, 28, 0, 3, 4, 16, 12, 16, 12, 16, 8, 40, 4, 4, 4, 0, 4, 8, 12, 16, 12, 8, 12, 4, 40];

/// D15.1. One with no frames has nothing to play, and counts as missing.
pub(crate) fn animation(cursor: &mut Cursor) -> Result<Option<Arc<Animation>>, Fault> {
    let (flags, parts, count) = (cursor.u32()?, cursor.count()?, cursor.count()?);
    // A frame may be four bytes in the file, and takes far more memory than other items.
    cursor.weigh(count.saturating_mul(3))?;
    let roots = cursor.when(flags & 1 != 0, |cursor| cursor.items(count, FRAME_SIZE, Cursor::frame))?;
    let mut frames = cursor.items(count, 4, |cursor| pose(cursor, parts))?;
    frames.iter_mut().zip(roots.unwrap_or_default()).for_each(|(frame, root)| frame.root = Some(root));
    (count > 0).then(|| Animation::new(frames).map(Arc::new).map_err(geometry_fault)).transpose()
}

/// Reads one frame of an animation (D15.2).
pub(super) fn pose(cursor: &mut Cursor, parts: usize) -> Result<AnimationFrame, Fault> {
    let mut pose = AnimationFrame::default();
    pose.parts = cursor.items(parts, FRAME_SIZE, Cursor::frame)?;
    pose.hooks = cursor.list(8, hook)?.into_iter().flatten().collect();
    Ok(pose)
}

/// `None` for a hook that can never fire.
fn hook(cursor: &mut Cursor) -> Result<Option<(HookDirection, Hook)>, Fault> {
    let kind = cursor.u32()?;
    let direction = match cursor.i32()? {
        0 => Some(HookDirection::Both),
        1 => Some(HookDirection::Forwards),
        -1 => Some(HookDirection::Backwards),
        _ => None,
    };
    let hook = match kind {
        // The engine says for itself when an animation is done (M9.2).
        4 => None,
        6 => Some(Hook::Ethereal(cursor.u32()? != 0)),
        12 => Some(Hook::Scale { to: cursor.f32()?, seconds: cursor.f32()? }),
        22 => Some(Hook::Spin(cursor.vec3()?)),
        _ => Some(host_hook(cursor, kind)?),
    };
    cursor.align()?;
    Ok(direction.zip(hook))
}

fn host_hook(cursor: &mut Cursor, kind: u32) -> Result<Hook, Fault> {
    let unknown = || cursor.fault(format_args!("a hook is of type {kind}, which is unknown"));
    let size = *HOOK_SIZES.get(kind as usize).ok_or_else(unknown)?;
    let mut body = [0; 40];
    body[..size].copy_from_slice(cursor.take(size)?);
    // The long form of a short id (D3.5).
    if kind == 5 && body[2] >= 0x80 {
        body[3..5].copy_from_slice(cursor.take(2)?);
    }
    Ok(Hook::Host { kind, words: std::array::from_fn(|index| u32::from_le_bytes(body.as_chunks().0[index])) })
}

/// D16.1, without the animations. Where a key repeats, the later wins (D16.3).
pub(crate) fn motion_table(cursor: &mut Cursor) -> Result<MotionTableDef, Fault> {
    let mut def = MotionTableDef::default();
    def.default_style = cursor.u32()?;
    def.default_substates.extend(cursor.list(8, |cursor| Ok((cursor.u32()?, cursor.u32()?)))?);
    def.cycles.extend(cursor.list(8, entry)?);
    def.modifiers.extend(cursor.list(8, entry)?);
    let mut links = BTreeMap::new();
    links.extend(cursor.list(8, |cursor| Ok((cursor.u32()?, cursor.list(8, entry)?)))?);
    for (from, entries) in links {
        def.links.extend(entries.into_iter().map(|(to, record)| ((from, to), record)));
    }
    Ok(def)
}

/// Reads one entry of a motion table (D16.2).
fn entry(cursor: &mut Cursor) -> Result<(u32, MotionRecord), Fault> {
    let (key, [clips, behaviour, contents]) = (cursor.u32()?, cursor.array()?);
    cursor.align()?;
    let mut record = MotionRecord::default();
    (record.no_modifiers, record.only_from_rest) = (behaviour & 1 != 0, behaviour & 2 != 0);
    record.clips = cursor.items(clips.into(), 16, |cursor| {
        Ok(Clip { animation: cursor.u32()?, low: cursor.i32()?, high: cursor.i32()?, rate: cursor.f32()? })
    })?;
    record.velocity = cursor.when(contents & 1 != 0, Cursor::vec3)?.unwrap_or_default();
    record.omega = cursor.when(contents & 2 != 0, Cursor::vec3)?.unwrap_or_default();
    Ok((key, record))
}
