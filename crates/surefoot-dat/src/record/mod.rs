//! The layout of each kind of record. Nothing here follows a reference to another record.

mod cursor;
pub(crate) mod land;
pub(crate) mod mesh;
pub(crate) mod motion;
pub(crate) mod region;
pub(crate) mod setup;
mod tree;

use std::fmt;

pub(crate) use cursor::Cursor;
use surefoot::{CellId, Vec3};

use crate::Fault;
use crate::role::Role;

pub(crate) const REGION: u32 = 0x1300_0000;
pub(crate) const ITERATIONS: u32 = 0xFFFF_0001;

/// The type of a record, which follows from its file and its id (D4.1). It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RecordKind {
    /// A landblock's terrain.
    LandBlock,
    /// A landblock's buildings and fixed objects.
    LandBlockInfo,
    /// An interior cell.
    EnvCell,
    /// One rigid mesh.
    GfxObj,
    /// A model of several parts.
    Setup,
    /// An animation.
    Animation,
    /// A motion table.
    MotionTable,
    /// The shapes of interior cells.
    Environment,
    /// A mesh's levels of detail.
    DegradeInfo,
    /// A set of scenery.
    Scene,
    /// The height table and the scenery tables.
    Region,
    /// The list of patches applied.
    Iterations,
    /// Anything that movement does not need, such as textures and sounds.
    Other,
}

impl RecordKind {
    pub(crate) fn of(role: Role, id: u32) -> Self {
        let block = CellId(id).block();
        match (role, id >> 24, id & 0xFFFF) {
            _ if id == ITERATIONS => Self::Iterations,
            (Role::Portal, 0x01, _) => Self::GfxObj,
            (Role::Portal, 0x02, _) => Self::Setup,
            (Role::Portal, 0x03, _) => Self::Animation,
            (Role::Portal, 0x09, _) => Self::MotionTable,
            (Role::Portal, 0x0D, _) => Self::Environment,
            (Role::Portal, 0x11, _) => Self::DegradeInfo,
            (Role::Portal, 0x12, _) => Self::Scene,
            (Role::Portal, ..) if id == REGION => Self::Region,
            (Role::Cell, ..) if block.x() == 0xFF || block.y() == 0xFF => Self::Other,
            (Role::Cell, _, 0xFFFF) => Self::LandBlock,
            (Role::Cell, _, 0xFFFE) => Self::LandBlockInfo,
            (Role::Cell, _, 0x100..) => Self::EnvCell,
            _ => Self::Other,
        }
    }
}

impl fmt::Display for RecordKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// The number of patches applied (D1.8).
pub(crate) fn iterations(cursor: &mut Cursor) -> Result<u32, Fault> {
    let total = cursor.u32()?;
    let mut left = total;
    while left > 0 {
        let item = cursor.i32()?;
        cursor.when(item < 0, Cursor::i32)?;
        left = left.saturating_sub(if item < 0 { item.unsigned_abs() } else { 1 });
    }
    Ok(total)
}

/// Whether a point is within the engine's range, and so neither filler nor a NaN.
fn is_in_range(point: Vec3) -> bool {
    <[f32; 3]>::from(point).iter().all(|value| value.abs() <= 100_000.0)
}
