//! A whole world, saved.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::check;
use super::error::{RestoreError, damaged};
use super::item::{Item, Link};
use super::pack::Packer;
use super::unpack::Unpacker;
use crate::crowd::{Body, Crowd};
use crate::level::{Level, Model};
use crate::math::{BlockId, BodyId, CellId, Position};
use crate::message::{Barrier, ServerUpdate};
use crate::rules::Rules;
use crate::sweep::Occupants;
use crate::world::{Assets, Clock, World};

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedWorld {
    pub clock: Clock,
    pub rules: Rules,
    pub local_player: Option<BodyId>,
    pub held: Vec<ServerUpdate>,
    pub barriers: Vec<(u32, Barrier)>,
    pub blocks: Vec<(BlockId, Link)>,
    /// Of every slot, free or not.
    pub generations: Vec<u32>,
    pub bodies: Vec<SavedBody>,
    /// Each cell's slots, in the order they are met (W11.5).
    pub occupants: Vec<(CellId, Vec<u32>)>,
    pub geometry: Vec<Item>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedBody {
    pub model: Link,
    pub motion_table: Option<Link>,
    pub roused: bool,
    pub previous: Option<(u32, Position)>,
    pub body: Body,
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
    let (crowd, no_model) = (&world.crowd, Model::empty());
    let blocks = world.blocks().map(|block| (block.id(), packer.block(block))).collect();
    let bodies = crowd.iter().map(|live| {
        // A snapshot in memory holds no more than one that has been read from a file.
        let mut body = Body { model: no_model.clone(), attempt: None, ..live.clone() };
        let table = body.motion.as_mut().and_then(|motion| motion.table.take());
        SavedBody {
            model: packer.model(&live.model),
            motion_table: table.map(|table| packer.table(&table)),
            roused: crowd.is_roused(live.id.slot),
            previous: body.previous.take(),
            body,
        }
    });
    let cells: BTreeSet<CellId> = crowd.iter().flat_map(|body| body.cells.iter().copied()).collect();
    SavedWorld {
        clock: world.clock.clone(),
        rules: world.rules.clone(),
        local_player: world.local_player,
        held: world.held.iter().cloned().collect(),
        barriers: crowd.barriers.clone().into_iter().collect(),
        blocks,
        generations: crowd.generations().to_vec(),
        bodies: bodies.collect(),
        occupants: cells.into_iter().map(|cell| (cell, crowd.in_cell(cell).to_vec())).collect(),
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
        world.crowd = Crowd::restored(&saved.generations, bodies, &saved.occupants);
        world.crowd.barriers = BTreeMap::from_iter(saved.barriers.iter().cloned());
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
