//! Shortcuts in the occupant lists: crowds are sorted by who can meet whom, and each thread has its own lists.

mod crowds;
#[cfg(feature = "rayon")]
mod islands;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Bodies;
use super::occupancy::Occupancy;
use crate::math::{BlockId, CellId, Footprint};

/// The lists of some landblocks.
#[derive(Clone, Debug, Default)]
pub(super) struct Shard {
    pub all: Occupancy,
    /// Only for crowded cells, and in no order: the players whom other players pass through, and the other solid bodies.
    crowds: [Occupancy; 2],
}

/// Which thread has a block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Owner {
    /// 0 for none, and otherwise the thread's number from 1.
    shard: u8,
    /// It has the eight blocks round it too.
    is_inner: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lists {
    /// Of the blocks that no thread has. On a thread, its own.
    shard: Shard,
    /// Which shard that is.
    number: u8,
    /// The threads' shards. On a thread there are none.
    others: Vec<Shard>,
    /// By block. It is empty until threads are used.
    owners: Arc<[Owner]>,
    /// By slot: the body's generation, and its shard in the last step.
    #[cfg(feature = "rayon")]
    lent_to: Vec<(u32, u8)>,
    /// A thread has asked for a cell that is not its own.
    has_escaped: Arc<AtomicBool>,
}

impl Lists {
    #[inline(always)]
    fn owner(&self, block: BlockId) -> Owner {
        self.owners.get(usize::from(block.0)).copied().unwrap_or_default()
    }

    /// A place in `others`, unless the cell is in `shard`. A thread that escapes goes on harmlessly in its own.
    #[inline(always)]
    fn other(&self, cell: CellId) -> Option<usize> {
        let shard = self.owner(cell.block()).shard;
        if shard != self.number && self.number != 0 {
            self.has_escaped.store(true, Ordering::Relaxed);
        }
        (shard != self.number && self.number == 0).then(|| usize::from(shard) - 1)
    }

    #[inline(always)]
    pub fn of(&self, cell: CellId) -> &Shard {
        self.other(cell).map_or(&self.shard, |place| &self.others[place])
    }

    #[inline(always)]
    pub fn of_mut(&mut self, cell: CellId) -> &mut Shard {
        match self.other(cell) {
            Some(place) => &mut self.others[place],
            None => &mut self.shard,
        }
    }

    pub fn reserve_for(&mut self, bodies: usize, slots: usize) {
        self.shard.all.reserve_for(bodies);
        self.others.iter_mut().chain([&mut self.shard]).for_each(|shard| shard.all.reserve_hints(slots));
    }
}

impl Bodies {
    /// [`register`](Self::register) in the one cell that a body is in already, if no other's footprint meets an area.
    #[inline(always)]
    pub fn move_to_end_if_alone(&mut self, cell: CellId, slot: u32, area: Footprint) -> bool {
        let footprints = &self.footprints[..];
        self.lists.of_mut(cell).all.move_to_end_unless(cell, slot, |other| footprints[other as usize].meets(area))
    }
}
