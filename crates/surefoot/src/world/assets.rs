//! Where a world's shared data comes from.

use std::sync::Arc;

use crate::level::{Block, Model};
use crate::math::BlockId;
use crate::motion::MotionTable;

/// Why an [`Assets`] could not give what it has: a damaged record, or a failed read.
pub type AssetError = Box<dyn std::error::Error + Send + Sync>;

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
