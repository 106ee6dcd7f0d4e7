//! A builder's own level, from a glTF or OBJ file, in place of the game's landblocks.
//!
//! ```no_run
//! use surefoot::{BodyDef, Kind, World};
//! use surefoot_lab::mesh::{MeshWorld, UpAxis};
//!
//! let level = MeshWorld::open("crypt.glb", UpAxis::Y)?;
//! let mut world = World::new();
//! world.load_around(&level, level.start().cell.block(), 0)?;
//! world.spawn(BodyDef::load(&level, Kind::Player, 0x0200_0001)?.at(level.start()))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod affine;
mod axis;
mod buffers;
mod floor;
mod gltf;
mod obj;
mod scene;
mod triangles;

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use surefoot::geometry::{Aabb, Block, BlockDef, GeometryError, Mesh, Model, MotionTable, RoomDef, RoomShape};
use surefoot::{AssetError, Assets, BlockId, CellId, Position, Vec3};

pub use self::axis::UpAxis;
use self::buffers::Beside;
use self::triangles::{Placed, Triangle, Triangles};
use crate::level::survey::Names;
use crate::support::files::open;
use crate::{Error, Place, Warning};

/// In the middle of the map, so that the land under every coordinate has an id.
const CELL: CellId = CellId(0x8080_0100);
/// How far the cell reaches beside and below the level. A body that goes further is lost (B6.1).
const MARGIN: f32 = 20.0;
/// How far it reaches above, which is beyond any jump.
const SKY: f32 = 1000.0;

/// A level in one interior cell, `0x80800100`, of the only landblock there is.
///
/// The cell reaches 20 m beside and below the level, and a body that falls out of it is lost. Models and motion tables
/// are the embedded world's, unless [`with_models`](Self::with_models) gives others.
#[derive(Clone)]
pub struct MeshWorld {
    block: Arc<Block>,
    models: Arc<dyn Assets + Send + Sync>,
    files: Vec<PathBuf>,
    warnings: Vec<Warning>,
    offset: [f64; 3],
    start: Position,
    names: Names,
}

impl MeshWorld {
    /// Reads a `.gltf`, `.glb` or `.obj` file, whose unit is the metre.
    ///
    /// It refuses a level with no walkable floor, more than 500,000 triangles, or more than 4,000 m across, and
    /// files of more than 256 MiB. One that reaches beyond ±2,000 m is [moved](Self::offset) to the origin.
    pub fn open(path: impl AsRef<Path>, up: UpAxis) -> Result<Self, Error> {
        let (file, name) = open(path.as_ref())?;
        Self::read(file, &name, Beside::Path(path.as_ref()), up)
    }

    /// The same from any source. The ending of `name` gives the format. A glTF file must embed its buffers.
    pub fn from_reader(source: impl Read, name: &str, up: UpAxis) -> Result<Self, Error> {
        Self::from_parts(source, name, &[], up)
    }

    /// The same, with the names and contents of the files that a glTF file's buffers are in. A buffer is sought in
    /// any letter case, by its whole name and then without its folder.
    pub fn from_parts(source: impl Read, name: &str, buffers: &[(&str, &[u8])], up: UpAxis) -> Result<Self, Error> {
        Self::read(source, name, Beside::Given(buffers), up)
    }

    fn read(source: impl Read, name: &str, beside: Beside, up: UpAxis) -> Result<Self, Error> {
        let invalid = |cause: String| Place::file(name).invalid(cause);
        let path = if let Beside::Path(path) = beside { Some(path) } else { None };
        let (mut read, mut files) = (Triangles::new(up), Vec::from_iter(path.map(Path::to_owned)));
        match Path::new(name).extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("obj") => obj::read(source, name, &mut read)?,
            Some("gltf" | "glb") => files.extend(scene::read(source, name, beside, &mut read)?),
            _ => return Err(invalid("a mesh's name must end in .gltf, .glb or .obj".into())),
        }
        let Placed { kept, names, degenerate, offset } = read.place().map_err(invalid)?;
        floor::check(&kept, degenerate, up).map_err(invalid)?;
        let bounds = Aabb::around(kept.as_flattened().iter().copied());
        let block = Arc::new(build(&kept, bounds).map_err(|cause| invalid(cause.to_string()))?);
        let models = Arc::new(surefoot_dat::embedded());
        let start = floor::start(&kept, &block, CELL, &*models).map_err(invalid)?;
        let skipped = format!("skipped {degenerate} of {} triangles as degenerate", degenerate + kept.len());
        let [x, y, z] = offset;
        let moved = format!("moved to the origin: the offset [{x}, {y}, {z}] is added to its positions, with z up");
        let causes = [(degenerate > 0).then_some(skipped), (offset != [0.0; 3]).then_some(moved)];
        let warnings = causes.into_iter().flatten().map(|cause| Warning::new(name, cause)).collect();
        let file = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
        let names = Names::new(&file, kept.iter().zip(names).filter_map(|(corners, name)| Some((corners, name?))));
        Ok(Self { block, models, files, warnings, offset, start, names })
    }

    /// Takes models and motion tables from other assets. Their landblocks are not used.
    #[must_use]
    pub fn with_models(self, assets: impl Assets + Send + Sync + 'static) -> Self {
        Self { models: Arc::new(assets), ..self }
    }

    /// Of the triangles that were skipped, being less than 0.1 mm wide, and of an [offset](Self::offset).
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The whole metres that were added to the file's positions, in the engine's axes. It is zero along each axis on
    /// which the level lies within ±2,000 m.
    pub fn offset(&self) -> [f64; 3] {
        self.offset
    }

    /// A place near the middle of the largest connected floor that has room for a human.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The names of the file and of its objects, for [`Survey::names`](crate::survey::Survey::names).
    pub fn names(&self) -> Names {
        self.names.clone()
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
        f.debug_struct("MeshWorld").field("files", &self.files).finish_non_exhaustive()
    }
}

/// Compiles the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../../../docs/levels.md")]
struct Manual;
