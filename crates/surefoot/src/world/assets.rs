//! Where a world's shared data comes from.

use std::error::Error;
use std::sync::Arc;

use crate::level::{Block, Model};
use crate::math::BlockId;
use crate::motion::MotionTable;

/// Why an [`Assets`] could not give what it has: a damaged record, or a failed read.
///
/// It prints as the error that it wraps.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct AssetError(Box<dyn Error + Send + Sync>);

impl AssetError {
    /// Wraps any error, or a message.
    pub fn new(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(cause.into())
    }

    /// The error that it wraps, if that is an `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

/// Blocks, models and motion tables by the game's ids. `surefoot_dat::Dats` is one.
///
/// Something that is simply not there is `Ok(None)`.
pub trait Assets {
    /// A landblock with everything in it.
    fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, AssetError>;

    /// The object that a Setup or GfxObj id makes (W11.1).
    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, AssetError>;

    /// A motion table with its animations.
    fn motion_table(&self, id: u32) -> Result<Option<Arc<MotionTable>>, AssetError>;
}
