//! The world that is looked at: where it comes from, and its geometry.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use surefoot::geometry::{Block, Model, MotionTable};
use surefoot::{AssetError, Assets, BlockId, BodyDef, Kind, Location, Position, Vec3, World};
use surefoot_dat::Dats;
use surefoot_lab::Spot;
use surefoot_lab::capture::Label;
use surefoot_lab::mesh::{MeshWorld, UpAxis};

use crate::file::File;
use crate::paged::Paged;

/// Outside the cottage of the built-in world, facing its door. In retail's files it is in Holtburg.
const START: &str = "0xA9B40029 [139.3 23 94.005] 0 0 0 1";
/// Small, so that an excerpt holds little but what was asked for.
const EXCERPT_PAGE: u64 = 4096;
/// A log of sweeps may range over the whole world.
const MOST_BLOCKS: usize = 256;
const THICKEST_ROOF: f32 = 1.2;
pub const HUMAN: u32 = 0x0200_0001;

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

#[derive(Clone, Serialize, Deserialize)]
pub struct MeshFiles {
    pub file: File,
    pub buffers: Vec<File>,
    pub is_z_up: bool,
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

    pub fn open(&self) -> Result<Geometry> {
        Geometry::new(&self.dats, self.mesh.as_ref().map(MeshFiles::open).transpose()?)
    }
}

impl DatFiles {
    /// The same files, noting what is read of them.
    pub fn noted(self) -> Result<Self> {
        let Self::Picked([portal, cell]) = self else { return Ok(self) };
        let noted = |file: File| anyhow::Ok(Paged::over(file.source()?, EXCERPT_PAGE, usize::MAX)?);
        Ok(Self::Paged([noted(portal)?, noted(cell)?]))
    }

    pub fn excerpt(self) -> Self {
        if let Self::Paged(files) = self { Self::Paged(files.map(Paged::excerpt)) } else { self }
    }

    fn open(&self) -> Result<Dats> {
        Ok(match self {
            Self::BuiltIn => surefoot_dat::embedded(),
            Self::Folder(folder) => surefoot_dat::open(folder)?,
            Self::Picked([portal, cell]) => Dats::from_sources(portal.reader()?, cell.reader()?)?,
            Self::Paged([portal, cell]) => Dats::from_sources(portal.clone(), cell.clone())?,
        })
    }
}

impl MeshFiles {
    pub fn open(&self) -> Result<MeshWorld> {
        let up = if self.is_z_up { UpAxis::Z } else { UpAxis::Y };
        let buffers: Vec<_> = self.buffers.iter().filter_map(|it| Some((&*it.name, it.bytes()?))).collect();
        Ok(match self.file.path() {
            Some(path) => MeshWorld::open(path, up)?,
            None => MeshWorld::from_parts(self.file.reader()?, &self.file.name, &buffers, up)?,
        })
    }
}

/// An open level. It keeps the blocks that are asked for, so they can be built ahead, one at a time.
pub struct Geometry {
    dats: Dats,
    pub mesh: Option<MeshWorld>,
    blocks: RefCell<BTreeMap<BlockId, Option<Arc<Block>>>>,
}

impl Geometry {
    pub fn new(dats: &DatFiles, mesh: Option<MeshWorld>) -> Result<Self> {
        Ok(Self { dats: dats.open()?, mesh, blocks: RefCell::default() })
    }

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
            Some(mesh) => self.under_roof(mesh.start()).unwrap_or(mesh.start()).into(),
            None if self.block(usual.block())?.is_some() => usual,
            None => {
                let first = *self.dats.blocks()?.first().context("the cell file has no landblock")?;
                Location::Ground(Position::new(first.cell(1), [96.0, 96.0, 0.0]))
            }
        })
    }

    /// A closed level's largest floor is its roof, and nobody wants to start there.
    fn under_roof(&self, top: Position) -> Option<Position> {
        let mut world = World::new();
        world.load_around(self, top.cell.block(), 0).ok()?;
        let raised = |at: Position, by: f32| Position { origin: at.origin + Vec3::Z * by, ..at };
        let floor = world.floor_under(raised(top, -THICKEST_ROOF), Spot::DEPTH).ok()?.filter(|it| it.is_walkable)?;
        let human = BodyDef::load(self, Kind::Player, HUMAN).ok()?;
        let body = world.spawn(human.at(raised(floor.position, 0.02))).ok()?;
        Some(world.body(body).ok()?.position())
    }
}

impl Assets for Geometry {
    fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, AssetError> {
        if let Some(mesh) = &self.mesh {
            return mesh.block(id);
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
