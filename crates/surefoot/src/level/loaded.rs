//! The loaded blocks, and the fixed objects that each of their cells offers for collision (W11.6).

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::fixed::{Dependencies, FixedObject};
use super::{Block, BlockLookup, CellList};
use crate::math::{BlockId, CellId, Footprint};

/// A fixed object in a cell's occupant list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FixedEntry {
    pub footprint: Footprint,
    pub block: BlockId,
    pub index: u32,
}

/// A block with its occupant lists, which may name objects of its neighbours.
#[derive(Clone, Debug)]
pub(crate) struct LoadedBlock {
    pub block: Arc<Block>,
    /// Where each cell's list begins in `entries`, and then where the last ends.
    starts: Arc<[u32]>,
    entries: Arc<[FixedEntry]>,
}

impl LoadedBlock {
    #[inline(always)]
    pub fn fixed(&self, cell: CellId) -> &[FixedEntry] {
        let number = Block::cell_number(cell);
        &self.entries[self.starts[number] as usize..self.starts[number + 1] as usize]
    }
}

/// Where a block's objects are registered, and the other blocks on whose presence that depends.
#[derive(Debug)]
struct Registrations {
    entries: Vec<(CellId, FixedEntry)>,
    depends_on: Vec<BlockId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Level {
    /// By block id: a place in `loaded`, or a number past its end.
    places: Vec<u16>,
    loaded: Vec<LoadedBlock>,
    registrations: BTreeMap<BlockId, Arc<Registrations>>,
    /// Pairs of a block, loaded or not, and a loaded block whose registrations depend on it.
    dependents: BTreeSet<(BlockId, BlockId)>,
    /// How many times a block has come or gone.
    pub version: u64,
}

impl BlockLookup for Level {
    #[inline]
    fn block(&self, id: BlockId) -> Option<&Block> {
        self.loaded(id).map(|loaded| &*loaded.block)
    }
}

impl Level {
    #[inline(always)]
    pub fn loaded(&self, id: BlockId) -> Option<&LoadedBlock> {
        self.loaded.get(usize::from(*self.places.get(usize::from(id.0))?))
    }

    /// In ascending id.
    pub fn blocks(&self) -> impl Iterator<Item = &Arc<Block>> {
        self.registrations.keys().filter_map(|&id| self.loaded(id)).map(|loaded| &loaded.block)
    }

    #[inline]
    pub fn object(&self, entry: &FixedEntry) -> &FixedObject {
        let owner = self.block(entry.block).expect("a block's objects are unregistered when it is dropped");
        &owner.objects[entry.index as usize]
    }

    /// The block must not be loaded already.
    pub fn insert(&mut self, block: Arc<Block>) {
        let id = block.id();
        self.places.resize(self.places.len().max(usize::from(id.0) + 1), u16::MAX);
        self.places[usize::from(id.0)] = self.loaded.len() as u16;
        self.loaded.push(LoadedBlock { block, starts: Arc::default(), entries: Arc::default() });
        self.register_around(id);
    }

    /// The block must be loaded.
    pub fn remove(&mut self, id: BlockId) {
        let place = std::mem::replace(&mut self.places[usize::from(id.0)], u16::MAX);
        self.loaded.swap_remove(usize::from(place));
        if let Some(moved) = self.loaded.get(usize::from(place)) {
            self.places[usize::from(moved.block.id().0)] = place;
        }
        self.register_around(id);
    }

    fn dependents_of(&self, id: BlockId) -> impl Iterator<Item = BlockId> {
        self.dependents.range((id, BlockId(0))..=(id, BlockId(u16::MAX))).map(|&(_, dependent)| dependent)
    }

    /// Redoes all that a block's coming or going can change, so that the order of loading never shows.
    fn register_around(&mut self, changed: BlockId) {
        self.version += 1;
        let mut stale = BTreeSet::from([changed]);
        for owner in self.dependents_of(changed).chain([changed]).collect::<Vec<_>>() {
            let old = self.registrations.remove(&owner);
            for &other in old.iter().flat_map(|old| &old.depends_on) {
                self.dependents.remove(&(other, owner));
                stale.insert(other);
            }
            if let Some(new) = self.block(owner).map(|block| self.register(block)) {
                self.dependents.extend(new.depends_on.iter().map(|&other| (other, owner)));
                stale.extend(new.depends_on.iter().chain([&owner]));
                self.registrations.insert(owner, Arc::new(new));
            }
        }
        stale.into_iter().for_each(|id| self.gather_lists(id));
    }

    fn register(&self, block: &Block) -> Registrations {
        let (dependencies, mut list, mut entries) =
            (Dependencies::new(self, block.id()), CellList::default(), Vec::new());
        for (index, object) in block.objects.iter().enumerate() {
            match &object.cells {
                Some(cells) => list.copy_from(cells),
                None => object.placed().fixed_cells(&dependencies, &mut list),
            }
            let entry = FixedEntry { footprint: object.placed().footprint(), block: block.id(), index: index as u32 };
            entries.extend(list.iter().filter(|&&cell| dependencies.is_present(cell)).map(|&cell| (cell, entry)));
        }
        Registrations { entries, depends_on: dependencies.others() }
    }

    fn gather_lists(&mut self, id: BlockId) {
        let Some(block) = self.block(id) else { return };
        let owners = self.dependents_of(id).chain([id]).filter_map(|owner| self.registrations.get(&owner));
        let mut found: Vec<_> =
            owners.flat_map(|owner| &owner.entries).filter(|(cell, _)| cell.block() == id).collect();
        found.sort_unstable_by_key(|(cell, entry)| (*cell, entry.block, entry.index));
        let start = |number| found.partition_point(|(cell, _)| Block::cell_number(*cell) < number) as u32;
        let starts = (0..=64 + block.rooms.len()).map(start).collect();
        let entries = found.iter().map(|(_, entry)| *entry).collect();
        let loaded = &mut self.loaded[usize::from(self.places[usize::from(id.0)])];
        (loaded.starts, loaded.entries) = (starts, entries);
    }
}
