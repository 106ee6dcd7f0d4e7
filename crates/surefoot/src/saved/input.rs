//! The inputs that follow a snapshot, saved one by one.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::{RestoreError, damaged};
use super::item::{Item, Link};
use super::limits::Claimed;
use super::pack::{Packer, Shared};
use super::snapshot::pack;
use super::unpack::Unpacker;
use crate::level::{Block, Model};
use crate::math::{BlockId, BodyId, Position};
use crate::message::{Barrier, ServerUpdate};
use crate::rules::Rules;
use crate::world::{Assets, BodyDef, Command, Input, World};

/// An [`Input`] as plain data, such as `{"step":0.04}`. It has the format version of the snapshot that it follows.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedInput(Saved);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Saved {
    Step(f64),
    Advance(f64),
    Spawn {
        def: Box<BodyDef>,
        model: Link,
        motion_table: Option<Link>,
        geometry: Vec<Item>,
    },
    Remove(BodyId),
    Command(BodyId, Command),
    Receive(ServerUpdate),
    MoveAsReported(BodyId, Position),
    MoveThrough(BodyId, Vec<Position>),
    LoadBlock {
        id: BlockId,
        block: Link,
        geometry: Vec<Item>,
    },
    /// Loading the very block that is loaded does nothing, whereas loading its twin puts its bodies back.
    KeepBlock(BlockId),
    DropBlock(BlockId),
    SetLocalPlayer(Option<BodyId>),
    SetBarrier(u32, Barrier),
    SetRules(Rules),
}

type Loaded = BTreeMap<BlockId, Arc<Block>>;

fn loaded(world: &World) -> Loaded {
    world.blocks().map(|block| (block.id(), block.clone())).collect()
}

/// Saves the inputs that follow a snapshot. It embeds a host's geometry only where neither the snapshot nor an
/// earlier input has it.
#[derive(Debug)]
pub struct InputSaver {
    packer: Packer,
    loaded: Loaded,
}

impl InputSaver {
    /// For the inputs that follow a snapshot of the world as it is now.
    pub fn new(world: &World) -> Self {
        let mut packer = Packer::default();
        pack(world, &mut packer);
        Self { packer, loaded: loaded(world) }
    }

    /// Saves the next input. An [`InputLoader`] must be given all that this returns, in order.
    pub fn save(&mut self, input: &Input) -> SavedInput {
        let packer = &mut self.packer;
        SavedInput(match input {
            Input::Step(dt) => Saved::Step(*dt),
            Input::Advance(seconds) => Saved::Advance(*seconds),
            Input::Spawn(def) => Saved::Spawn {
                def: Box::new(BodyDef { model: Model::empty(), motion_table: None, ..BodyDef::clone(def) }),
                model: packer.model(&def.model),
                motion_table: def.motion_table.as_ref().map(|table| packer.table(table)),
                geometry: take(&mut packer.items),
            },
            Input::Remove(id) => Saved::Remove(*id),
            Input::Command(id, command) => Saved::Command(*id, *command),
            Input::Receive(update) => Saved::Receive(update.clone()),
            Input::MoveAsReported(id, position) => Saved::MoveAsReported(*id, *position),
            Input::MoveThrough(id, path) => Saved::MoveThrough(*id, path.clone()),
            Input::LoadBlock(block) => match self.loaded.insert(block.id(), block.clone()) {
                Some(before) if Arc::ptr_eq(&before, block) => Saved::KeepBlock(block.id()),
                _ => Saved::LoadBlock { id: block.id(), block: packer.block(block), geometry: take(&mut packer.items) },
            },
            Input::DropBlock(id) => {
                self.loaded.remove(id);
                Saved::DropBlock(*id)
            }
            Input::SetLocalPlayer(id) => Saved::SetLocalPlayer(*id),
            Input::SetBarrier(keeper, barrier) => Saved::SetBarrier(*keeper, barrier.clone()),
            Input::SetRules(rules) => Saved::SetRules(rules.clone()),
        })
    }
}

/// Reads back what an [`InputSaver`] saved.
#[derive(Clone, Debug)]
pub struct InputLoader {
    unpacked: Vec<Arc<Shared>>,
    claimed: Claimed,
    loaded: Loaded,
}

impl InputLoader {
    /// For the inputs that follow the snapshot from which this world has just been restored.
    pub fn new(world: &World) -> Self {
        let mut packer = Packer::default();
        pack(world, &mut packer);
        let unpacked = packer.packed.iter().filter_map(|weak| weak.upgrade()).collect();
        Self { unpacked, claimed: Claimed::default(), loaded: loaded(world) }
    }

    /// The next input. Its numbers are checked when it is applied, like any other's.
    pub fn load(&mut self, saved: &SavedInput, assets: &dyn Assets) -> Result<Input, RestoreError> {
        let mut unpacker = Unpacker { unpacked: &mut self.unpacked, claimed: &mut self.claimed, assets };
        Ok(match &saved.0 {
            Saved::Step(dt) => Input::Step(*dt),
            Saved::Advance(seconds) => Input::Advance(*seconds),
            Saved::Spawn { def, model, motion_table, geometry } => {
                unpacker.add(geometry)?;
                let motion_table = motion_table.map(|link| unpacker.table(link)).transpose()?;
                Input::Spawn(Box::new(BodyDef { model: unpacker.model(*model)?, motion_table, ..BodyDef::clone(def) }))
            }
            Saved::Remove(id) => Input::Remove(*id),
            Saved::Command(id, command) => Input::Command(*id, *command),
            Saved::Receive(update) => Input::Receive(update.clone()),
            Saved::MoveAsReported(id, position) => Input::MoveAsReported(*id, *position),
            Saved::MoveThrough(id, path) => Input::MoveThrough(*id, path.clone()),
            Saved::LoadBlock { id, block, geometry } => {
                unpacker.add(geometry)?;
                let mut block = unpacker.block(*id, *block)?;
                if self.loaded.get(id).is_some_and(|before| Arc::ptr_eq(before, &block)) {
                    block = Arc::new(block.twin()?);
                }
                self.loaded.insert(*id, block.clone());
                Input::LoadBlock(block)
            }
            Saved::KeepBlock(id) => {
                let block = self.loaded.get(id).ok_or_else(|| damaged(format!("landblock {id} is not loaded")))?;
                Input::LoadBlock(block.clone())
            }
            Saved::DropBlock(id) => {
                self.loaded.remove(id);
                Input::DropBlock(*id)
            }
            Saved::SetLocalPlayer(id) => Input::SetLocalPlayer(*id),
            Saved::SetBarrier(keeper, barrier) => Input::SetBarrier(*keeper, barrier.clone()),
            Saved::SetRules(rules) => Input::SetRules(rules.clone()),
        })
    }
}
