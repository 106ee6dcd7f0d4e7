//! Reads Asheron's Call's `client_portal.dat` and `client_cell_1.dat` into the geometry of the `surefoot` engine.
//!
//! Records are read when they are first wanted. The crate never writes to the files, and never panics on what they
//! hold.
//!
//! ```
//! use surefoot::BlockId;
//!
//! let dats = surefoot_dat::embedded(); // or surefoot_dat::open(folder)?
//! let town = dats.block(BlockId(0xA9B4))?.expect("the built-in world has a town");
//! assert_eq!(town.terrain_height(84.0, 7.1), Some(94.0));
//! # Ok::<(), surefoot_dat::Error>(())
//! ```
#![forbid(unsafe_code)]

mod cache;
mod container;
mod digest;
mod error;
mod folder;
mod info;
mod installed;
mod load;
mod record;
mod retail;
mod role;
mod verify;

use std::fmt;
use std::sync::Arc;

use surefoot::geometry::{Block, Model, MotionTable};
use surefoot::{AssetError, Assets, BlockId};

pub use container::ByteSource;
use container::DatFile;
use digest::Digest;
pub use error::{Error, Fault};
pub use folder::open;
pub use info::{FileInfo, Info};
pub use installed::find_installed;
use load::Portal;
pub use record::RecordKind;
use role::Role;
pub use verify::{Progress, Report};

/// The small synthetic world that is built in. It holds no game data.
pub fn embedded() -> Dats {
    static PORTAL: &[u8] = include_bytes!("../world/client_portal.dat");
    static CELL: &[u8] = include_bytes!("../world/client_cell_1.dat");
    Dats::from_sources(PORTAL, CELL).expect("the built-in files are sound")
}

/// A portal file and a cell file, open for reading from any number of threads.
///
/// Models, motion tables and room shapes are parsed once and shared. Blocks are not kept: hold on to the `Arc` for as
/// long as you need one. Clones share the files and the caches.
#[derive(Clone)]
pub struct Dats {
    portal: Arc<Portal>,
    cell: Arc<DatFile>,
}

impl Dats {
    /// Opens the two files from any source of bytes. Errors call them by their usual names.
    pub fn from_sources(portal: impl ByteSource + 'static, cell: impl ByteSource + 'static) -> Result<Self, Error> {
        Ok(Self::new(
            DatFile::open(Role::Portal.file_name().into(), Role::Portal, Box::new(portal))?,
            DatFile::open(Role::Cell.file_name().into(), Role::Cell, Box::new(cell))?,
        ))
    }

    fn new(portal: DatFile, cell: DatFile) -> Self {
        Self { portal: Arc::new(Portal::new(Arc::new(portal))), cell: Arc::new(cell) }
    }

    /// A landblock with its rooms, buildings, fixed objects and scenery, or `None` if the files lack it.
    pub fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, Error> {
        Ok(load::block(self, id, &Err)?.map(Arc::new))
    }

    /// The model that a Setup or GfxObj id makes, or `None` if it makes no object (W11.1).
    ///
    /// An id below 0x01000000 gives the Setup 0x02000000 + id. The game makes such an object ethereal and has it
    /// ignore collisions, which is the caller's to do.
    pub fn model(&self, id: u32) -> Result<Option<Arc<Model>>, Error> {
        Ok(self.portal.model(id)?.map(|model| model.value))
    }

    /// A motion table with its animations, or `None` if the files lack it.
    pub fn motion_table(&self, id: u32) -> Result<Option<Arc<MotionTable>>, Error> {
        Ok(self.portal.motion_table(id)?.map(|table| table.value))
    }

    /// The ids of all landblocks, ascending. It reads the whole directory of the cell file.
    pub fn blocks(&self) -> Result<Vec<BlockId>, Error> {
        self.list_blocks(&Err)
    }

    fn list_blocks(&self, on_fault: error::OnFault) -> Result<Vec<BlockId>, Error> {
        let mut blocks = Vec::new();
        self.cell.walk(0..=u32::MAX, on_fault, &mut |entry| {
            if RecordKind::of(Role::Cell, entry.id) == RecordKind::LandBlock {
                blocks.push(surefoot::CellId(entry.id).block());
            }
        })?;
        Ok(blocks)
    }

    /// A number that tells one edition of the files from another, from their headers, root nodes and patch lists.
    ///
    /// It reads nothing more, so it misses a record that was overwritten in place. The `source` of a block, model or
    /// motion table does not.
    pub fn identity(&self) -> u64 {
        let mut digest = Digest::default();
        digest.mix(self.portal.file.identity);
        digest.mix(self.cell.identity);
        digest.hash
    }
}

impl Assets for Dats {
    fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, AssetError> {
        Dats::block(self, id).map_err(AssetError::new)
    }

    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, AssetError> {
        Dats::model(self, id).map_err(AssetError::new)
    }

    fn motion_table(&self, id: u32) -> Result<Option<Arc<MotionTable>>, AssetError> {
        Dats::motion_table(self, id).map_err(AssetError::new)
    }
}

impl fmt::Debug for Dats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dats").field("portal", &self.portal.file.name).field("cell", &self.cell.name).finish()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/clients.md")]
struct ClientsPage;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/servers.md")]
struct ServersPage;
