//! A builder's own level.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use surefoot::geometry::Block;
use surefoot::{Assets, BodyDef, Kind, Position, Vec3, World};
use surefoot_lab::Spot;
use surefoot_lab::mesh::{MeshWorld, UpAxis};
use surefoot_lab::survey::Names;

use crate::file::File;

pub const HUMAN: u32 = 0x0200_0001;
const THICKEST_ROOF: f32 = 1.2;

#[derive(Clone, Serialize, Deserialize)]
pub struct MeshFiles {
    pub file: File,
    pub buffers: Vec<File>,
    pub is_z_up: bool,
}

#[derive(Clone)]
#[cfg_attr(target_arch = "wasm32", derive(Serialize, Deserialize))]
pub struct Mesh {
    #[cfg_attr(target_arch = "wasm32", serde(with = "snapshot"))]
    pub block: Arc<Block>,
    pub start: Position,
    pub warnings: Vec<String>,
    /// Only a survey wants them, and that runs where the mesh was built.
    #[cfg_attr(target_arch = "wasm32", serde(skip))]
    pub names: Names,
}

impl MeshFiles {
    /// The same files, as they are now, whatever becomes of them.
    pub fn hold(self) -> Result<Self> {
        let buffers = self.buffers.iter().map(File::hold).collect::<Result<_>>()?;
        Ok(Self { file: self.file.hold()?, buffers, ..self })
    }

    pub fn build(&self) -> Result<Mesh> {
        let up = if self.is_z_up { UpAxis::Z } else { UpAxis::Y };
        let buffers: Vec<_> = self.buffers.iter().filter_map(|it| Some((&*it.name, it.bytes()?))).collect();
        let level = match self.file.path() {
            Some(path) => MeshWorld::open(path, up)?,
            None => MeshWorld::from_parts(self.file.reader()?, &self.file.name, &buffers, up)?,
        };
        Ok(Mesh {
            block: level.block(level.start().cell.block())?.context("the level has no block")?,
            start: under_roof(&level).unwrap_or(level.start()),
            warnings: level.warnings().iter().map(ToString::to_string).collect(),
            names: level.names(),
        })
    }
}

/// A closed level's largest floor is its roof, and nobody wants to start there.
fn under_roof(level: &MeshWorld) -> Option<Position> {
    let (mut world, top) = (World::new(), level.start());
    world.load_around(level, top.cell.block(), 0).ok()?;
    let raised = |at: Position, by: f32| Position { origin: at.origin + Vec3::Z * by, ..at };
    let floor = world.floor_under(raised(top, -THICKEST_ROOF), Spot::DEPTH).ok()?.filter(|it| it.is_walkable)?;
    let body = world.spawn(BodyDef::load(level, Kind::Player, HUMAN).ok()?.at(raised(floor.position, 0.02))).ok()?;
    Some(world.body(body).ok()?.position())
}

/// A block leaves a worker in a snapshot, which holds its tree. To grow that is the slow part.
#[cfg(target_arch = "wasm32")]
mod snapshot {
    use serde::{Deserializer, Serializer, de, ser};
    use surefoot::saved::{NoAssets, Snapshot};

    use super::*;

    pub fn serialize<S: Serializer>(block: &Arc<Block>, serializer: S) -> Result<S::Ok, S::Error> {
        let mut world = World::new();
        world.load_block(block.clone());
        serializer.serialize_bytes(&rmp_serde::to_vec_named(&world.save()).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Block>, D::Error> {
        let snapshot: Snapshot =
            rmp_serde::from_slice(&serde_bytes::ByteBuf::deserialize(deserializer)?).map_err(de::Error::custom)?;
        let world = snapshot.restore(&NoAssets).map_err(de::Error::custom)?;
        world.blocks().next().cloned().ok_or_else(|| de::Error::custom("the level has no block"))
    }
}
