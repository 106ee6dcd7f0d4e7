//! The bodies of one world, and the cells that they are registered in (W11).

mod body;
pub(crate) mod fast;
mod occupancy;
mod peers;
mod restore;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use body::{Body, Grip, ScaleRamp, TouchRecord};

pub(crate) use peers::Others;

use crate::math::{BlockId, BodyId, CellId, Footprint};
use crate::message::Barrier;
use crate::sweep::{Admission, Occupant, Occupants};

/// Bodies by slot. They are stepped in slot order, and a new one takes the lowest free slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    /// Boxed, so that a thread can be lent its bodies cheaply.
    slots: Vec<Option<Box<Body>>>,
    /// Apart from the bodies, since most of those that a sweep asks about are far away.
    footprints: Vec<Footprint>,
    /// The block that each body's position names, so that a block's bodies are found without reading them all.
    homes: Vec<BlockId>,
    /// Each slot's latest generation.
    generations: Vec<u32>,
    free: BinaryHeap<Reverse<u32>>,
    /// A bit for each slot that may have something to do in a tick, so that sleepers cost nothing.
    scheduled: Vec<u64>,
    by_object: FxHashMap<u32, BodyId>,
    lists: fast::Lists,
    pub barriers: Arc<BTreeMap<u32, Barrier>>,
}

impl Bodies {
    pub fn insert(&mut self, make: impl FnOnce(BodyId) -> Body) -> BodyId {
        let Reverse(slot) = self.free.pop().unwrap_or(Reverse(self.slots.len() as u32));
        self.grow_to(slot as usize + 1);
        self.lists.reserve_for(self.slots.len() - self.free.len(), self.slots.len());
        let generation = &mut self.generations[slot as usize];
        // No generation is 0, so that the number 0 is never a handle.
        *generation = generation.checked_add(1).unwrap_or(1);
        let id = BodyId { slot, generation: *generation };
        self.seat(make(id));
        id
    }

    fn grow_to(&mut self, slots: usize) {
        if slots > self.slots.len() {
            self.slots.resize_with(slots, || None);
            self.footprints.resize(slots, Footprint::NONE);
            self.homes.resize(slots, BlockId(0));
            self.generations.resize(slots, 0);
            self.scheduled.resize(slots.div_ceil(64), 0);
        }
    }

    fn seat(&mut self, body: Body) {
        let (id, object) = (body.id, body.state.owner.object);
        if object != 0 {
            self.by_object.insert(object, id);
        }
        self.slots[id.slot as usize] = Some(Box::new(body));
        self.relocate(id.slot);
        self.schedule(id.slot);
    }

    pub fn remove(&mut self, slot: u32) {
        self.register(slot, &[]);
        if let Some(body) = self.slots[slot as usize].take() {
            self.by_object.remove(&body.state.owner.object);
            self.free.push(Reverse(slot));
            self.unschedule(slot);
        }
    }

    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.slots.get(id.slot as usize)?.as_deref().filter(|body| body.id == id)
    }

    pub fn find(&self, object: u32) -> Option<BodyId> {
        self.by_object.get(&object).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Body> {
        self.slots.iter().filter_map(Option::as_deref)
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// One body, and the rest.
    #[inline]
    pub fn split(&mut self, slot: u32) -> (&mut Body, Others<'_>) {
        Others::split(&mut self.slots, slot)
    }

    /// Before anything is done to a body from outside its own step.
    #[inline]
    pub fn schedule(&mut self, slot: u32) {
        self[slot].is_idle = false;
        self.scheduled[slot as usize / 64] |= 1 << (slot % 64);
    }

    #[inline]
    pub fn unschedule(&mut self, slot: u32) {
        self.scheduled[slot as usize / 64] &= !(1 << (slot % 64));
    }

    /// The bodies whose positions name a block within `radius` blocks of one, in slot order.
    pub fn around(&self, middle: BlockId, radius: u8) -> impl Iterator<Item = &Body> {
        let is_near =
            move |home: &BlockId| (home.x().abs_diff(middle.x()) <= radius) & (home.y().abs_diff(middle.y()) <= radius);
        self.homes
            .iter()
            .zip(&self.slots)
            .filter(move |(home, _)| is_near(home))
            .filter_map(|(_, body)| body.as_deref())
    }

    /// The bodies whose footprints meet an area, in slot order. A footprint holds its body's origin.
    pub fn over(&self, area: Footprint) -> impl Iterator<Item = &Body> {
        let near = self.footprints.iter().zip(&self.slots).filter(move |(footprint, _)| footprint.meets(area));
        near.filter_map(|(_, body)| body.as_deref())
    }

    /// After any change of a body's position or shape.
    #[inline(always)]
    pub fn relocate(&mut self, slot: u32) {
        self.homes[slot as usize] = self[slot].state.position.cell.block();
        self.refresh_footprint(slot);
    }

    /// The first scheduled slot from `from` on.
    #[inline]
    pub fn next_scheduled(&self, from: u32) -> Option<u32> {
        let mut word = from as usize / 64;
        let mut bits = self.scheduled.get(word)? & u64::MAX << (from % 64);
        while bits == 0 {
            word += 1;
            bits = *self.scheduled.get(word)?;
        }
        Some(word as u32 * 64 + bits.trailing_zeros())
    }

    /// The first slot from `from` on that holds a body.
    pub fn next_filled(&self, from: u32) -> Option<u32> {
        self.slots.get(from as usize..)?.iter().flatten().next().map(|body| body.id.slot)
    }

    #[inline(always)]
    pub fn refresh_footprint(&mut self, slot: u32) {
        self.footprints[slot as usize] = self[slot].placed().footprint();
    }

    /// W11.3. An absent cell is listed too, since no sweep asks it.
    #[inline(always)]
    pub fn register(&mut self, slot: u32, cells: &[CellId]) {
        let Some(body) = &mut self.slots[slot as usize] else { return };
        if *body.cells == *cells {
            for &cell in cells {
                self.lists.of_mut(cell).all.move_to_end(cell, slot);
            }
        } else {
            self.register_anew(slot, cells);
        }
    }

    #[inline(never)]
    fn register_anew(&mut self, slot: u32, cells: &[CellId]) {
        let Some(body) = &mut self.slots[slot as usize] else { return };
        let old = std::mem::take(&mut body.cells);
        for &cell in old.iter() {
            self.unlist(cell, slot);
        }
        for &cell in cells {
            self.enlist(cell, slot);
        }
        self[slot].cells = old;
        self[slot].cells.copy_from(cells);
    }

    fn enlist(&mut self, cell: CellId, slot: u32) {
        let count = self.lists.of_mut(cell).all.append(cell, slot);
        self.join_crowd(cell, slot, count);
    }

    fn unlist(&mut self, cell: CellId, slot: u32) {
        let count = self.lists.of_mut(cell).all.remove(cell, slot);
        self.leave_crowd(cell, slot, count);
    }
}

impl Index<u32> for Bodies {
    type Output = Body;
    #[inline(always)]
    fn index(&self, slot: u32) -> &Body {
        self.slots[slot as usize].as_deref().expect("a slot in use holds a body")
    }
}

impl IndexMut<u32> for Bodies {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut Body {
        self.slots[slot as usize].as_deref_mut().expect("a slot in use holds a body")
    }
}

impl Occupants for Bodies {
    #[inline(always)]
    fn in_cell(&self, cell: CellId) -> &[u32] {
        self.lists.of(cell).all.list(cell)
    }

    fn place_in(&self, cell: CellId, slot: u32) -> Option<usize> {
        self.lists.of(cell).all.place(cell, slot)
    }

    #[inline]
    fn crowd_in(&self, cell: CellId) -> [&[u32]; 2] {
        self.sorted_crowd(cell)
    }

    #[inline(always)]
    fn footprint(&self, slot: u32) -> Footprint {
        self.footprints[slot as usize]
    }

    #[inline]
    fn occupant(&self, slot: u32) -> Option<Occupant<'_>> {
        let body = &self[slot];
        body.grip.is_none().then(|| Occupant { id: body.id, traits: body.state.traits(), placed: body.placed() })
    }

    fn admission(&self, keeper: u32, player: u32) -> Admission {
        match self.barriers.get(&keeper) {
            None | Some(Barrier::Open) => Admission::Admitted,
            Some(Barrier::Admits(guests)) if guests.contains(&self[player].state.owner.object) => Admission::Admitted,
            Some(Barrier::Admits(_)) => Admission::Refused,
            Some(Barrier::Unknown) => Admission::KeeperUnknown,
        }
    }
}
