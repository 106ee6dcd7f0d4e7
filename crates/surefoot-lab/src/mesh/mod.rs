//! A builder's own level, from a glTF or OBJ file, in place of the game's landblocks.
//!
//! ```no_run
//! use surefoot::{BodyDef, Kind, World};
//! use surefoot_lab::mesh::{MeshWorld, UpAxis};
//!
//! let level = MeshWorld::open("crypt.glb", UpAxis::Y)?;
//! let mut world = World::new();
//! world.load_around(&level, level.cell().block(), 0)?;
//! world.spawn(BodyDef::load(&level, Kind::Player, 0x0200_0001)?.at(level.start()))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod buffers;
mod floor;
mod obj;
mod scene;
mod triangles;

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use surefoot::geometry::{Aabb, Block, BlockDef, GeometryError, Mesh, Model, MotionTable, RoomDef, RoomShape};
use surefoot::{AssetError, Assets, BlockId, CellId, Position, Vec3};

use self::triangles::{Triangle, Triangles};
use crate::{Error, Place};

/// In the middle of the map, so that the land under every coordinate has an id.
const CELL: CellId = CellId(0x8080_0100);
/// How far the cell reaches beside and below the level. A body that goes further is lost (B6.1).
const MARGIN: f32 = 20.0;
/// How far it reaches above, which is beyond any jump.
const SKY: f32 = 1000.0;

/// Which of a file's axes points up. It is read from `y` or `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpAxis {
    /// As glTF's standard has it, and most OBJ files. The file's (x, y, z) is the engine's (x, −z, y).
    #[default]
    Y,
    /// As the engine has it. The coordinates stay as they are.
    Z,
}

/// A word that names no [`UpAxis`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected y or z")]
#[non_exhaustive]
pub struct UpAxisError;

impl FromStr for UpAxis {
    type Err = UpAxisError;

    fn from_str(word: &str) -> Result<Self, UpAxisError> {
        match word {
            "y" | "Y" => Ok(Self::Y),
            "z" | "Z" => Ok(Self::Z),
            _ => Err(UpAxisError),
        }
    }
}

impl fmt::Display for UpAxis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Y { "y" } else { "z" })
    }
}

/// A level in one interior cell, `0x80800100`, of the only landblock there is.
///
/// The cell reaches 20 m beside and below the level, and a body that falls out of it is lost. Models and motion tables
/// are the embedded world's, unless [`with_models`](Self::with_models) gives others.
#[derive(Clone)]
pub struct MeshWorld {
    block: Arc<Block>,
    models: Arc<dyn Assets + Send + Sync>,
    files: Vec<PathBuf>,
    bounds: Aabb,
    triangles: usize,
    degenerate: usize,
    start: Position,
}

impl MeshWorld {
    /// Reads a `.gltf`, `.glb` or `.obj` file, whose unit is the metre.
    ///
    /// It refuses a level with no walkable floor, more than 500,000 triangles, or a coordinate beyond ±2,000 m, and
    /// files of more than 256 MiB.
    pub fn open(path: impl AsRef<Path>, up: UpAxis) -> Result<Self, Error> {
        let path = path.as_ref();
        let invalid = |cause: String| Place::file(&path.display().to_string()).invalid(cause);
        let (mut read, mut files) = (Triangles::new(up), vec![path.to_owned()]);
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("obj") => obj::read(path, &mut read)?,
            Some("gltf" | "glb") => files.extend(scene::read(path, &mut read)?),
            _ => return Err(invalid("a mesh's name must end in .gltf, .glb or .obj".into())),
        }
        let Triangles { kept, degenerate, .. } = read;
        floor::check(&kept, degenerate, up).map_err(invalid)?;
        let bounds = Aabb::around(kept.as_flattened().iter().copied());
        let block = Arc::new(build(&kept, bounds).map_err(|cause| invalid(cause.to_string()))?);
        let models = Arc::new(surefoot_dat::embedded());
        let start = floor::start(&kept, &block, &*models).map_err(invalid)?;
        Ok(Self { block, models, files, bounds, triangles: kept.len(), degenerate, start })
    }

    /// Takes models and motion tables from other assets. Their landblocks are not used.
    #[must_use]
    pub fn with_models(self, assets: impl Assets + Send + Sync + 'static) -> Self {
        Self { models: Arc::new(assets), ..self }
    }

    /// The cell that holds the whole level.
    pub fn cell(&self) -> CellId {
        CELL
    }

    /// The box round the triangles, in the engine's axes.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// How many triangles bodies collide with.
    pub fn triangles(&self) -> usize {
        self.triangles
    }

    /// How many more were skipped, being less than 0.1 mm wide.
    pub fn degenerate_triangles(&self) -> usize {
        self.degenerate
    }

    /// A place near the middle of the largest connected floor that has room for a human.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The files that were read: the mesh, and then its buffers.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

fn build(triangles: &[Triangle], Aabb { min, max }: Aabb) -> Result<Block, GeometryError> {
    let space = Aabb { min: min - Vec3::new(MARGIN, MARGIN, MARGIN), max: max + Vec3::new(MARGIN, MARGIN, SKY) };
    let mut def = BlockDef::new(CELL.block());
    def.rooms.push(RoomDef::new(CELL.index(), RoomShape::cuboid(space, Mesh::surface(triangles)?)));
    Block::new(def)
}

impl Assets for MeshWorld {
    fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, AssetError> {
        Ok((id == self.block.id()).then(|| self.block.clone()))
    }

    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, AssetError> {
        self.models.model(id)
    }

    fn motion_table(&self, id: u32) -> Result<Option<Arc<MotionTable>>, AssetError> {
        self.models.motion_table(id)
    }
}

impl fmt::Debug for MeshWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { files, triangles, .. } = self;
        f.debug_struct("MeshWorld").field("files", files).field("triangles", triangles).finish_non_exhaustive()
    }
}

/// Compiles the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/levels.md")]
struct Manual;
