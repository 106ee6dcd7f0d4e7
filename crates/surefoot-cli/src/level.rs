//! The choice between the game's landblocks and a builder's mesh.

use std::path::{Path, PathBuf};

use anyhow::Result;
use surefoot::{Assets, Vec3};
use surefoot_dat::Dats;
use surefoot_lab::LeftOut;
use surefoot_lab::mesh::{MeshWorld, UpAxis};

use crate::options::DatOption;
use crate::output;

/// `--dat DIR`, `--mesh FILE` and `--up y|z`.
#[derive(clap::Args)]
pub struct LevelOption {
    #[command(flatten)]
    pub dat: DatOption,
    /// Your own level, as .gltf, .glb or .obj in metres, in place of the landblocks; it is cell 0x80800100
    #[arg(long, value_name = "FILE")]
    mesh: Option<PathBuf>,
    /// The mesh's up axis; with y, its (x, y, z) becomes (x, -z, y) [default: y]
    #[arg(long, value_name = "y|z", requires = "mesh")]
    up: Option<UpAxis>,
}

impl LevelOption {
    pub fn open(&self) -> Result<Level> {
        let dats = self.dat.open()?;
        let Some(path) = &self.mesh else { return Ok(Level { dats, mesh: None }) };
        let mesh = MeshWorld::open(path, self.up.unwrap_or_default())?.with_models(dats.clone());
        if let skipped @ 1.. = mesh.degenerate_triangles() {
            let all = skipped + mesh.triangles();
            output::warn(format_args!("{}: skipped {skipped} of {all} triangles as degenerate", path.display()));
        }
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

    /// Says where in the mesh a body can stand, if one was left out.
    pub fn suggest_start(&self, left_out: &[LeftOut]) {
        if let Some(mesh) = self.mesh.as_ref().filter(|_| !left_out.is_empty()) {
            let (cell, Vec3 { x, y, z }) = (mesh.cell(), mesh.start().origin);
            output::warn(format_args!("the mesh is cell {cell}, and has a floor at [{x:.3}, {y:.3}, {z:.3}]"));
        }
    }
}
