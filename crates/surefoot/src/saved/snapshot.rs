//! A whole world, saved.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::check;
use super::error::{RestoreError, damaged};
use super::layout::{SavedBody, SavedWorld};
use super::pack::Packer;
use super::unpack::Unpacker;
use crate::bodies::{Bodies, Body};
use crate::level::{Level, Model};
use crate::math::CellId;
use crate::sweep::Occupants;
use crate::world::{Assets, World};

/// A world as plain data, from [`World::save`].
///
/// It is written with a format version, and reading refuses one that is newer than this library knows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    /// First in the alphabet too, so that it is read first even if the keys have been sorted.
    version: Version,
    world: SavedWorld,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "u64")]
struct Version(u64);

impl Version {
    const CURRENT: Self = Self(1);
}

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(number: u64) -> Result<Self, String> {
        match Self::CURRENT.0 {
            newest if (1..=newest).contains(&number) => Ok(Self(number)),
            newest => Err(format!("the snapshot has format version {number}, and this surefoot reads up to {newest}")),
        }
    }
}

impl World {
    /// The world as plain data, from which [`Snapshot::restore`] makes one that continues to the same bits.
    ///
    /// Undrained events, [`last_sweep`](crate::BodyRef::last_sweep) and the journal are not saved.
    pub fn save(&self) -> Snapshot {
        Snapshot { version: Version::CURRENT, world: pack(self, &mut Packer::default()) }
    }
}

pub(super) fn pack(world: &World, packer: &mut Packer) -> SavedWorld {
    let (bodies, no_model) = (&world.bodies, Model::empty());
    let blocks = world.blocks().map(|block| (block.id(), packer.block(block))).collect();
    let saved = bodies.iter().map(|live| {
        // A snapshot in memory holds no more than one that has been read from a file.
        let mut body = Body {
            model: no_model.clone(),
            attempt: None,
            turned_solid: None,
            patch: Default::default(),
            is_idle: false,
            ..live.clone()
        };
        let table = body.motion.as_mut().and_then(|motion| motion.table.take());
        SavedBody {
            model: packer.model(&live.model),
            motion_table: table.map(|table| packer.table(&table)),
            roused: bodies.is_scheduled(live.id.slot),
            previous: body.previous.take(),
            body,
        }
    });
    let cells: BTreeSet<CellId> = bodies.iter().flat_map(|body| body.cells.iter().copied()).collect();
    SavedWorld {
        clock: world.clock.clone(),
        rules: world.rules.clone(),
        local_player: world.local_player,
        held: world.held.iter().cloned().collect(),
        barriers: (*bodies.barriers).clone().into_iter().collect(),
        blocks,
        generations: bodies.generations().to_vec(),
        bodies: saved.collect(),
        occupants: cells.into_iter().map(|cell| (cell, bodies.in_cell(cell).to_vec())).collect(),
        geometry: std::mem::take(&mut packer.items),
    }
}

impl Snapshot {
    /// The world that was saved, with the same [`hash`](World::hash), which honours the same handles.
    ///
    /// `assets` must hold the very data that it used; [`NoAssets`](super::NoAssets) will do if the host built it all.
    pub fn restore(&self, assets: &dyn Assets) -> Result<World, RestoreError> {
        let saved = &self.world;
        check::saved(saved)?;
        let mut unpacker = Unpacker { unpacked: &mut Vec::new(), claimed: &mut Default::default(), assets };
        unpacker.add(&saved.geometry)?;

        let mut level = Level::default();
        for &(id, link) in &saved.blocks {
            if level.loaded(id).is_some() {
                return Err(damaged(format!("landblock {id} is listed twice")));
            }
            level.insert(unpacker.block(id, link)?);
        }
        let bodies = saved.bodies.iter().map(|body| Ok((unpack_body(body, &unpacker, &level)?, body.roused)));
        let bodies = bodies.collect::<Result<Vec<_>, RestoreError>>()?;

        let mut world = World::new();
        world.bodies = Bodies::restored(&saved.generations, bodies, &saved.occupants);
        world.bodies.barriers = BTreeMap::from_iter(saved.barriers.iter().cloned()).into();
        world.held = saved.held.iter().cloned().collect();
        (world.level, world.local_player) = (Arc::new(level), saved.local_player);
        (world.clock, world.rules) = (saved.clock.clone(), saved.rules.clone());
        Ok(world)
    }
}

fn unpack_body(saved: &SavedBody, unpacker: &Unpacker, level: &Level) -> Result<Body, RestoreError> {
    let mut body = Body { model: unpacker.model(saved.model)?, previous: saved.previous, ..saved.body.clone() };
    if let Some(link) = saved.motion_table {
        body.motion_mut().table = Some(unpacker.table(link)?);
    }
    check::fit(&body, level)?;
    Ok(body)
}
