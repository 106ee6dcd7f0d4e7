//! The occupant list of each cell. Its order is state: it decides which body a sweep meets first (W11.5).

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::math::CellId;
use crate::sweep::fast::CROWD;

const LEAST_CAPACITY: u32 = 4;

/// A list's place in the arena. Its capacity is a power of two.
#[derive(Clone, Copy, Debug)]
struct Span {
    start: u32,
    len: u32,
    capacity: u32,
}

impl Span {
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// All the lists in one allocation, which a fork copies at once and a step does not outgrow.
#[derive(Clone, Debug, Default)]
struct Arena {
    words: Vec<u32>,
    /// For each capacity, one more than the start of a free span, whose first word names the next. 0 is none.
    free: [u32; 32],
}

impl Arena {
    fn take(&mut self, capacity: u32) -> Span {
        let free = &mut self.free[capacity.ilog2() as usize];
        let start = free.checked_sub(1).unwrap_or(self.words.len() as u32);
        match self.words.get(start as usize) {
            Some(&next) => *free = next,
            None => self.words.resize((start + capacity) as usize, 0),
        }
        Span { start, len: 0, capacity }
    }

    fn give_back(&mut self, span: Span) {
        let free = &mut self.free[span.capacity.ilog2() as usize];
        self.words[span.start as usize] = std::mem::replace(free, span.start + 1);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Occupancy {
    spans: FxHashMap<CellId, Span>,
    arena: Arena,
    /// By slot, where a body was last seen in a crowded list. Each of four land cells that meet has its own.
    hints: Vec<[u32; 4]>,
}

fn hint_number(cell: CellId) -> usize {
    (cell.0 & 1 | (cell.0.wrapping_sub(1) >> 2) & 2) as usize
}

#[inline(always)]
fn find(list: &[u32], hints: &[[u32; 4]], cell: CellId, slot: u32) -> Option<usize> {
    let hint = || hints.get(slot as usize).map(|hints| hints[hint_number(cell)] as usize);
    let hinted = (list.len() >= CROWD).then(hint).flatten().filter(|&place| list.get(place) == Some(&slot));
    hinted.or_else(|| list.iter().position(|&listed| listed == slot))
}

#[inline(always)]
fn remember(hints: &mut [[u32; 4]], cell: CellId, slot: u32, place: usize) {
    hints.get_mut(slot as usize).into_iter().for_each(|hints| hints[hint_number(cell)] = place as u32);
}

impl Occupancy {
    pub fn reserve_hints(&mut self, slots: usize) {
        self.hints.resize(self.hints.len().max(slots), [0; 4]);
    }

    /// Makes room for bodies that wander anywhere, so that no step allocates.
    pub fn reserve_for(&mut self, bodies: usize) {
        self.spans.reserve((3 * bodies + 16).saturating_sub(self.spans.len()));
        let (words, wanted) = (&mut self.arena.words, 24 * bodies + 64);
        if words.capacity() < wanted {
            words.reserve_exact(wanted + wanted / 8 - words.len());
        }
    }

    #[inline(always)]
    pub fn list(&self, cell: CellId) -> &[u32] {
        let Some(span) = self.spans.get(&cell) else { return &[] };
        &self.arena.words[span.range()]
    }

    pub fn place(&self, cell: CellId, slot: u32) -> Option<usize> {
        find(self.list(cell), &self.hints, cell, slot)
    }

    /// Returns the list's new length.
    pub fn append(&mut self, cell: CellId, slot: u32) -> usize {
        let span = self.spans.entry(cell).or_insert_with(|| self.arena.take(LEAST_CAPACITY));
        if span.len == span.capacity {
            let larger = Span { len: span.len, ..self.arena.take(2 * span.capacity) };
            self.arena.words.copy_within(span.range(), larger.start as usize);
            self.arena.give_back(std::mem::replace(span, larger));
        }
        self.arena.words[span.range().end] = slot;
        remember(&mut self.hints, cell, slot, span.len as usize);
        span.len += 1;
        span.len as usize
    }

    /// Returns the list's old length, or 0 if the body was not in it.
    pub fn remove(&mut self, cell: CellId, slot: u32) -> usize {
        let (true, Entry::Occupied(mut span)) = (self.move_to_end(cell, slot), self.spans.entry(cell)) else {
            return 0;
        };
        let count = span.get().len as usize;
        span.get_mut().len -= 1;
        if count == 1 {
            self.arena.give_back(span.remove());
        }
        count
    }

    /// What taking a body out and appending it again amounts to: it changes places with the last. Returns whether it
    /// is in the list.
    #[inline(always)]
    pub fn move_to_end(&mut self, cell: CellId, slot: u32) -> bool {
        let Some(span) = self.spans.get(&cell) else { return false };
        let list = &mut self.arena.words[span.range()];
        let (Some(place), last) = (find(list, &self.hints, cell, slot), list.len() - 1) else { return false };
        list.swap(place, last);
        if list.len() >= CROWD {
            remember(&mut self.hints, cell, list[place], place);
            remember(&mut self.hints, cell, slot, last);
        }
        true
    }

    /// The same in a short list, if no other body in it is near. Returns whether it did.
    #[inline(always)]
    pub fn move_to_end_unless(&mut self, cell: CellId, slot: u32, is_near: impl Fn(u32) -> bool) -> bool {
        let Some(span) = self.spans.get(&cell).filter(|span| (span.len as usize) < CROWD) else { return false };
        let (list, mut is_met, mut own) = (&mut self.arena.words[span.range()], false, 0);
        for (place, &listed) in list.iter().enumerate() {
            (is_met, own) = (is_met | is_near(listed) & (listed != slot), if listed == slot { place } else { own });
        }
        if !is_met {
            list.swap(own, list.len() - 1);
        }
        !is_met
    }

    #[cfg(feature = "rayon")]
    pub fn cells(&self) -> impl Iterator<Item = CellId> {
        self.spans.keys().copied()
    }

    pub fn clear(&mut self, cell: CellId) {
        self.spans.remove(&cell).into_iter().for_each(|span| self.arena.give_back(span));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_that_is_registered_again_changes_places_with_the_last() {
        let (mut occupancy, cell) = (Occupancy::default(), CellId(1));
        (0..9).for_each(|slot| _ = occupancy.append(cell, slot));
        occupancy.move_to_end(cell, 0);
        occupancy.remove(cell, 2);
        assert_eq!(occupancy.list(cell), [8, 1, 0, 3, 4, 5, 6, 7]);
    }

    #[test]
    fn a_body_that_crosses_many_cells_leaves_nothing_behind() {
        let mut occupancy = Occupancy::default();
        for cell in (1..1000).map(CellId) {
            occupancy.append(cell, 7);
            occupancy.remove(cell, 7);
        }
        assert_eq!((occupancy.spans.len(), occupancy.arena.words.len()), (0, 4));
    }
}
