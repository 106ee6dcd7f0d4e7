//! Why something saved cannot be brought back.

use std::fmt;

use crate::math::BlockId;
use crate::shape::GeometryError;
use crate::world::AssetError;

/// A piece of world data that is saved by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Asset {
    /// A landblock.
    Block(BlockId),
    /// A model.
    Model(u32),
    /// A motion table.
    MotionTable(u32),
}

impl fmt::Display for Asset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Block(id) => write!(f, "landblock {id}"),
            Self::Model(id) => write!(f, "model 0x{id:08X}"),
            Self::MotionTable(id) => write!(f, "motion table 0x{id:08X}"),
        }
    }
}

/// Why a [`Snapshot`](super::Snapshot) or a [`SavedInput`](super::SavedInput) cannot be brought back.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The world data lacks something.
    #[error("the world data has no {0}")]
    Missing(Asset),
    /// The world data has another version of something.
    #[error("this is other world data: {0} differs from the one that was saved")]
    Differs(Asset),
    /// The world data could not be read.
    #[error("cannot read {0}: {1}")]
    Unreadable(Asset, AssetError),
    /// What was saved has been damaged or edited. The text says where.
    #[error("the saved state is damaged: {0}")]
    Damaged(String),
    /// What was saved would take more memory than any real world needs.
    #[error("the saved state has more {what} than the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What it has too many of.
        what: &'static str,
        /// The most allowed.
        limit: usize,
    },
}

impl From<GeometryError> for RestoreError {
    fn from(error: GeometryError) -> Self {
        damaged(error)
    }
}

pub(super) fn damaged(fault: impl fmt::Display) -> RestoreError {
    RestoreError::Damaged(fault.to_string())
}
