//! Parting the bodies among threads. An island is a group of occupied blocks, with the ring of blocks round it, that no
//! link and no other island's ring reaches.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use rustc_hash::FxHashMap;

use super::{Owner, Shard};
use crate::bodies::{Bodies, Body};
use crate::math::{BlockId, BodyId};

impl Bodies {
    pub fn count_scheduled(&self) -> u32 {
        self.scheduled.iter().map(|word| word.count_ones()).sum()
    }

    /// The blocks of all that a body's step may read or change, but for what its sweeps come upon.
    fn reach_of(&self, body: &Body) -> impl Iterator<Item = BlockId> {
        let followed = body.motion.iter().flat_map(|motion| motion.linked_bodies());
        let linked = followed.chain(body.records.iter().map(|record| record.other));
        let homes = linked.filter_map(|id| self.get(id)).map(|other| self.homes[other.id.slot as usize]);
        homes.chain(body.cells.iter().map(|cell| cell.block()))
    }

    /// Whether the last step's islands still hold, given the bodies that inputs have changed.
    pub fn is_still_parted(&self, changed: &[BodyId]) -> bool {
        let owner = |block| self.lists.owner(block);
        let is_home = |slot: usize| {
            let (Owner { shard, is_inner }, generation) = (owner(self.homes[slot]), self.generations[slot]);
            is_inner && self.lists.lent_to.get(slot).is_none_or(|&last| last.0 != generation || last.1 == shard)
        };
        (0..self.slots.len()).all(|slot| is_home(slot) || self.slots[slot].is_none())
            && changed.iter().filter_map(|&id| self.get(id)).all(|body| {
                self.reach_of(body).all(|block| owner(block).shard == owner(self.homes[body.id.slot as usize]).shard)
            })
    }

    /// Each island's blocks and its count of scheduled bodies, by their lowest block.
    fn islands(&self) -> Vec<(Vec<BlockId>, u32)> {
        let mut blocks = FxHashMap::<BlockId, (u32, Vec<BlockId>)>::default();
        for body in self.iter() {
            let home = self.homes[body.id.slot as usize];
            blocks.entry(home).or_default().0 += u32::from(self.is_scheduled(body.id.slot));
            for other in self.reach_of(body).filter(|&other| other != home) {
                blocks.entry(home).or_default().1.push(other);
                blocks.entry(other).or_default().1.push(home);
            }
        }
        let mut left: BTreeMap<_, _> = blocks.into_iter().collect();
        let flood = || {
            let (mut island, mut count, mut waiting) = (Vec::new(), 0, vec![*left.first_key_value()?.0]);
            while let Some(block) = waiting.pop() {
                if let Some((bodies, links)) = left.remove(&block) {
                    island.push(block);
                    waiting.extend(block.neighbourhood(2).chain(links));
                    count += bodies;
                }
            }
            Some((island, count))
        };
        std::iter::from_fn(flood).collect()
    }

    /// Shares the islands among so many threads. Returns false if one would have them all.
    pub fn part(&mut self, threads: usize) -> bool {
        let (islands, total) = (self.islands(), self.count_scheduled() as usize + 1);
        if islands.iter().filter(|(_, count)| *count > 0).count() < 2 {
            return false;
        }
        // Runs of equal weight, so that most blocks stay with their thread from one parting to the next.
        let (mut owners, mut before) = (vec![Owner::default(); 1 << 16], 0);
        for (blocks, count) in islands {
            let shard = ((before + count as usize / 2) * threads / total + 1) as u8;
            before += count as usize;
            let ring = blocks.iter().flat_map(|block| block.neighbourhood(1));
            ring.for_each(|block| owners[usize::from(block.0)] = Owner { shard, is_inner: false });
            blocks.iter().for_each(|block| owners[usize::from(block.0)] = Owner { shard, is_inner: true });
        }

        let lists = &mut self.lists;
        let is_moved = |block: BlockId| lists.owner(block).shard != owners[usize::from(block.0)].shard;
        let cells = lists.others.iter().chain([&lists.shard]).flat_map(|shard| shard.all.cells());
        let moved: Vec<_> = cells
            .filter(|cell| is_moved(cell.block()))
            .map(|cell| (cell, lists.of(cell).all.list(cell).to_vec()))
            .collect();
        for &(cell, _) in &moved {
            let Shard { all, crowds: [players, others] } = lists.of_mut(cell);
            [all, players, others].into_iter().for_each(|lists| lists.clear(cell));
        }
        lists.owners = owners.into();
        lists.others.resize_with(lists.others.len().max(threads), Shard::default);
        lists.others.iter_mut().for_each(|shard| shard.all.reserve_hints(self.slots.len()));
        for (cell, slots) in moved {
            slots.into_iter().for_each(|slot| self.enlist(cell, slot));
        }
        true
    }

    /// Moves each body and each list to its thread.
    pub fn lend(&mut self, threads: &mut [&mut Self]) {
        for (place, thread) in threads.iter_mut().enumerate() {
            thread.slots.resize_with(self.slots.len(), || None);
            thread.footprints.clone_from(&self.footprints);
            thread.homes.clone_from(&self.homes);
            thread.scheduled.clear();
            thread.scheduled.resize(self.scheduled.len(), 0);
            std::mem::swap(&mut thread.lists.shard, &mut self.lists.others[place]);
            (thread.lists.number, thread.lists.owners) = (place as u8 + 1, self.lists.owners.clone());
            thread.barriers = self.barriers.clone();
        }
        self.lists.lent_to.resize(self.slots.len(), (0, 0));
        for (slot, body) in self.slots.iter_mut().enumerate() {
            let shard = if body.is_some() { self.lists.owner(self.homes[slot]).shard } else { 0 };
            self.lists.lent_to[slot] = (self.generations[slot], shard);
            if let Some(thread) = threads.get_mut(usize::from(shard).wrapping_sub(1)) {
                std::mem::swap(&mut thread.slots[slot], body);
                thread.scheduled[slot / 64] |= self.scheduled[slot / 64] & 1 << (slot % 64);
            }
        }
    }

    /// Returns whether any thread left its islands, which spoils all that they did.
    pub fn take_back(&mut self, threads: &mut [&mut Self]) -> bool {
        for (slot, &(_, shard)) in self.lists.lent_to.iter().enumerate() {
            if let Some(thread) = threads.get_mut(usize::from(shard).wrapping_sub(1)) {
                std::mem::swap(&mut thread.slots[slot], &mut self.slots[slot]);
                (self.footprints[slot], self.homes[slot]) = (thread.footprints[slot], thread.homes[slot]);
            }
        }
        self.scheduled.fill(0);
        for (thread, shard) in threads.iter_mut().zip(&mut self.lists.others) {
            self.scheduled.iter_mut().zip(&thread.scheduled).for_each(|(own, word)| *own |= word);
            std::mem::swap(&mut thread.lists.shard, shard);
        }
        threads.iter().any(|thread| thread.lists.has_escaped.load(Ordering::Relaxed))
    }
}
