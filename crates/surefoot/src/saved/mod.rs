//! Worlds and inputs as plain data, for any serde format.
//!
//! What has a [`Source`](crate::geometry::Source) is named by its id and hash, so no game data is copied. Geometry
//! that the host built is embedded, once each. With `serde_json`, switch on its `float_roundtrip` feature, or the
//! last bit of a time may change.
//!
//! ```
//! use surefoot::World;
//! use surefoot::saved::{NoAssets, Snapshot};
//!
//! let mut world = World::new();
//! world.step(0.04)?;
//! let text = serde_json::to_string(&world.save())?;
//! let restored = serde_json::from_str::<Snapshot>(&text)?.restore(&NoAssets)?;
//! assert_eq!(restored.hash(), world.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod error;
mod input;
mod item;
mod layout;
mod limits;
mod numbers;
mod pack;
mod snapshot;
mod unpack;

use std::sync::Arc;

pub use error::{Asset, RestoreError};
pub use input::{InputLoader, InputSaver, SavedInput};
pub use snapshot::Snapshot;

use crate::level::{Block, Model};
use crate::math::BlockId;
use crate::motion::MotionTable;
use crate::world::{AssetError, Assets};

/// World data with nothing in it, which is enough to restore a world that the host built.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoAssets;

impl Assets for NoAssets {
    fn block(&self, _: BlockId) -> Result<Option<Arc<Block>>, AssetError> {
        Ok(None)
    }

    fn model(&self, _: u32) -> Result<Option<Arc<Model>>, AssetError> {
        Ok(None)
    }

    fn motion_table(&self, _: u32) -> Result<Option<Arc<MotionTable>>, AssetError> {
        Ok(None)
    }
}
