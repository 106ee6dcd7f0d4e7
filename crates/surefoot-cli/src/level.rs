//! The choice between the game's landblocks and a builder's mesh.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use surefoot::{Assets, BlockId, CellId, Location, Vec3};
use surefoot_dat::Dats;
use surefoot_lab::Run;
use surefoot_lab::mesh::{MeshWorld, UpAxis};

use crate::options::DatOption;
use crate::output;

/// `--dat DIR`, `--mesh FILE` and `--up y|z`.
#[derive(clap::Args)]
pub struct LevelOption {
    #[command(flatten)]
    dat: DatOption,
    /// Your own level, as .gltf, .glb or .obj in metres, in place of the landblocks; it is cell 0x80800100
    #[arg(long, value_name = "FILE")]
    mesh: Option<PathBuf>,
    /// The mesh's up axis; with y, its (x, y, z) becomes (x, -z, y)
    #[arg(long, value_name = "AXIS", requires = "mesh", default_value = "y", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["y", "z"]).try_map(|word| word.parse::<UpAxis>()))]
    up: UpAxis,
}

impl LevelOption {
    /// Which world is meant, in words.
    pub fn describe(&self) -> String {
        self.mesh.as_ref().map_or_else(|| self.dat.describe(), |mesh| mesh.display().to_string())
    }

    pub fn open(&self) -> Result<Level> {
        let dats = self.dat.open()?;
        let Some(path) = &self.mesh else { return Ok(Level { dats, mesh: None }) };
        let mesh = MeshWorld::open(path, self.up)?.with_models(dats.clone());
        output::warn_of(mesh.warnings());
        Ok(Level { dats, mesh: Some(mesh) })
    }
}

/// The DAT files, and the mesh that stands in for their landblocks, if one does.
pub struct Level {
    pub dats: Dats,
    pub mesh: Option<MeshWorld>,
}

impl Level {
    pub fn assets(&self) -> &(dyn Assets + Sync) {
        match &self.mesh {
            Some(mesh) => mesh,
            None => &self.dats,
        }
    }

    /// The mesh's files, which no output may replace.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.mesh.iter().flat_map(MeshWorld::files).map(PathBuf::as_path)
    }

    /// The same, and one more.
    pub fn files_with<'a>(&'a self, other: &'a Path) -> Vec<&'a Path> {
        self.files().chain([other]).collect()
    }

    /// Reads the location given to a flag. A mesh has one cell, so in one, three numbers are enough.
    pub fn location(&self, flag: &str, text: &str) -> Result<Location> {
        let words = text.split([' ', '\t', ',', '[', ']', '(', ')']).filter(|word| !word.is_empty());
        let numbers: Result<Vec<f32>, _> = words.map(str::parse).collect();
        let whole = match (&self.mesh, numbers.as_deref()) {
            (Some(mesh), Ok([x, y, z])) => &format!("{} [{x} {y} {z}]", mesh.start().cell),
            _ => text,
        };
        whole.parse().with_context(|| flag.to_owned())
    }

    /// Why the cell that a location names is absent, if the cell file has it.
    pub fn note_on(&self, location: &Location) -> Option<String> {
        let Location::Exact(given) = location else { return None };
        self.uncounted_rooms(given.cell.block()).contains(&given.cell).then(|| uncounted(given.cell))
    }

    /// A block that cannot be read fails where it is loaded.
    fn uncounted_rooms(&self, block: BlockId) -> Vec<CellId> {
        self.dats.uncounted_rooms(block).ok().filter(|_| self.mesh.is_none()).unwrap_or_default()
    }

    /// Warns of the bodies that a run has just left out, and says where in the mesh one can stand.
    pub fn warn_of_placements(&self, run: &Run) {
        output::warn_of(run.warnings());
        let warnings: String = run.warnings().iter().map(ToString::to_string).collect();
        if !warnings.is_empty() {
            let rooms = run.world().blocks().flat_map(|block| self.uncounted_rooms(block.id()));
            rooms.filter(|cell| warnings.contains(&cell.to_string())).map(uncounted).for_each(output::warn);
        }
        if let Some(mesh) = self.mesh.as_ref().filter(|_| !run.warnings().is_empty()) {
            let (cell, Vec3 { x, y, z }) = (mesh.start().cell, mesh.start().origin);
            output::warn(format_args!("the mesh is cell {cell}, and has a floor at [{x:.3}, {y:.3}, {z:.3}]"));
        }
    }
}

fn uncounted(cell: CellId) -> String {
    format!("{cell} is in the cell file, but past its LandBlockInfo's count of cells, so it is not loaded")
}
