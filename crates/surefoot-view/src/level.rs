//! The world that is looked at: where it comes from, and its geometry.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use surefoot::geometry::{Block, Model, MotionTable};
use surefoot::{AssetError, Assets, BlockId, Location, Position};
use surefoot_dat::Dats;
use surefoot_lab::capture::Label;

use crate::file::File;
use crate::mesh::{Mesh, MeshFiles};
use crate::paged::Paged;

/// Outside the cottage of the built-in world, facing its door. In retail's files it is in Holtburg.
const START: &str = "0xA9B40029 [139.3 23 94.005] 0 0 0 1";
/// Records lie all over a file, so larger pages would save few reads and take much memory.
const PAGE: u64 = 16 << 10;
/// Of each file, when no excerpt is wanted.
const MOST_PAGES: usize = 1024;
/// A log of sweeps may range over the whole world.
const MOST_BLOCKS: usize = 256;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Level {
    pub dats: DatFiles,
    /// It stands in for the landblocks.
    pub mesh: Option<MeshFiles>,
}

/// Of two, the portal file is first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum DatFiles {
    #[default]
    BuiltIn,
    Folder(PathBuf),
    /// Only a worker reads these.
    Picked([File; 2]),
    /// What a worker has read of those.
    Paged([Paged; 2]),
}

impl Level {
    pub fn name(&self) -> &str {
        match (&self.mesh, &self.dats) {
            (Some(mesh), _) => &mesh.file.name,
            (None, DatFiles::BuiltIn) => "the built-in world",
            (None, _) => "your DAT files",
        }
    }

    /// Whether it is more than the built-in world.
    pub fn is_own(&self) -> bool {
        self.mesh.is_some() || !matches!(self.dats, DatFiles::BuiltIn)
    }

    /// With a mesh's other axis up.
    pub fn turned(mut self) -> Self {
        self.mesh.iter_mut().for_each(|mesh| mesh.is_z_up ^= true);
        self
    }

    /// A mesh is built unless it is given.
    pub fn open(&self, mesh: Option<Mesh>) -> Result<Geometry> {
        let mesh = mesh.map(Ok).or_else(|| self.mesh.as_ref().map(MeshFiles::build)).transpose()?;
        Ok(Geometry { dats: self.dats.open()?, mesh, blocks: RefCell::default() })
    }
}

impl DatFiles {
    /// The same files, keeping up to so many of the pages that are read of each.
    pub fn paged(self, most: usize) -> Result<Self> {
        let Self::Picked([portal, cell]) = self else { return Ok(self) };
        let paged = |file: File| anyhow::Ok(Paged::over(file.source()?, PAGE, most)?);
        Ok(Self::Paged([paged(portal)?, paged(cell)?]))
    }

    pub fn excerpt(self) -> Self {
        if let Self::Paged(files) = self { Self::Paged(files.map(Paged::excerpt)) } else { self }
    }

    fn open(&self) -> Result<Dats> {
        Ok(match self {
            Self::BuiltIn => surefoot_dat::embedded(),
            Self::Folder(folder) => surefoot_dat::open(folder)?,
            Self::Picked(_) => self.clone().paged(MOST_PAGES)?.open()?,
            Self::Paged([portal, cell]) => Dats::from_sources(portal.clone(), cell.clone())?,
        })
    }
}

/// An open level. It keeps the blocks that are asked for, so they can be built ahead, one at a time.
pub struct Geometry {
    dats: Dats,
    pub mesh: Option<Mesh>,
    blocks: RefCell<BTreeMap<BlockId, Option<Arc<Block>>>>,
}

impl Geometry {
    /// For the captures that are saved.
    pub fn label(&self) -> Label {
        Label::new(self.dats.identity())
    }

    pub fn blocks_asked_for(&self) -> Vec<BlockId> {
        self.blocks.borrow().keys().copied().collect()
    }

    /// Where to play, unless the user says.
    pub fn start(&self) -> Result<Location> {
        let usual: Location = START.parse()?;
        Ok(match &self.mesh {
            Some(mesh) => mesh.start.into(),
            None if self.block(usual.block())?.is_some() => usual,
            None => {
                let first = *self.dats.blocks()?.first().context("the cell file has no landblock")?;
                Location::Ground(Position::new(first.cell(1), [96.0, 96.0, 0.0]))
            }
        })
    }
}

impl Assets for Geometry {
    fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, AssetError> {
        if let Some(mesh) = &self.mesh {
            return Ok((id == mesh.block.id()).then(|| mesh.block.clone()));
        }
        let mut blocks = self.blocks.borrow_mut();
        if blocks.len() > MOST_BLOCKS {
            blocks.clear();
        }
        let block = blocks.get(&id).cloned().map_or_else(|| Assets::block(&self.dats, id), Ok)?;
        Ok(blocks.entry(id).or_insert(block).clone())
    }

    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, AssetError> {
        Assets::model(&self.dats, id)
    }

    fn motion_table(&self, id: u32) -> Result<Option<Arc<MotionTable>>, AssetError> {
        Assets::motion_table(&self.dats, id)
    }
}
