//! A world as it is stored. These names, and those of a body's private fields, are the snapshot format.

use serde::{Deserialize, Serialize};

use super::item::{Item, Link};
use crate::bodies::Body;
use crate::math::{BlockId, BodyId, CellId, Position};
use crate::message::{Barrier, ServerUpdate};
use crate::rules::Rules;
use crate::world::Clock;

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
