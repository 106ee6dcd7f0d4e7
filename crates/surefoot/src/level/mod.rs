//! What stands still: terrain, rooms, buildings and fixed objects, and which cells a shape touches (W4 to W14).

mod animation;
mod block;
mod boxes;
mod building;
mod cell;
mod cell_list;
mod faces;
pub(crate) mod fast;
mod find_cell;
mod fixed;
mod loaded;
mod model;
mod placed;
mod rebuild;
mod room;
mod scenery;
mod terrain;

use serde::{Deserialize, Serialize};

pub use animation::{Animation, AnimationFrame, Hook, HookDirection};
pub use block::{Block, BlockDef};
pub(crate) use building::PlacedBuilding;
pub use building::{Building, Entrance};
pub(crate) use cell::CellGeometry;
pub(crate) use cell_list::{BlockLookup, CellList, Exact, RoomTests};
pub use faces::Face;
pub use fixed::FixedObject;
pub(crate) use loaded::{FixedEntry, Level, LoadedBlock};
pub(crate) use model::RESTING_PLACEMENT;
pub use model::{HoldingPlace, Model, ModelDef, Part};
pub(crate) use placed::{Placed, PlacedPart, pose_parts};
pub(crate) use room::Room;
pub use room::{Portal, RoomDef, RoomShape};
pub use scenery::{SceneEntry, ScenerySource};
pub use terrain::Terrain;
pub(crate) use terrain::{Square, Triangle};

/// Names the data that something was read from, so that a saved snapshot need not hold a copy of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Source {
    /// The id that it is loaded by.
    pub id: u32,
    /// A hash of every record that went into it.
    pub hash: u64,
}
