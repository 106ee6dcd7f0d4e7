//! The occupant list of each cell. Its order is state: it decides which body a sweep meets first (W11.5).

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::math::CellId;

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
}

impl Occupancy {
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

    pub fn append(&mut self, cell: CellId, slot: u32) {
        let span = self.spans.entry(cell).or_insert_with(|| self.arena.take(LEAST_CAPACITY));
        if span.len == span.capacity {
            let larger = Span { len: span.len, ..self.arena.take(2 * span.capacity) };
            self.arena.words.copy_within(span.range(), larger.start as usize);
            self.arena.give_back(std::mem::replace(span, larger));
        }
        self.arena.words[span.range().end] = slot;
        span.len += 1;
    }

    pub fn remove(&mut self, cell: CellId, slot: u32) {
        self.move_to_end(cell, slot);
        if let Entry::Occupied(mut span) = self.spans.entry(cell) {
            span.get_mut().len -= 1;
            if span.get().len == 0 {
                self.arena.give_back(span.remove());
            }
        }
    }

    /// What taking a body out and appending it again amounts to: it changes places with the last.
    #[inline(always)]
    pub fn move_to_end(&mut self, cell: CellId, slot: u32) {
        let Some(span) = self.spans.get(&cell) else { return };
        let list = &mut self.arena.words[span.range()];
        if let Some(place) = list.iter().position(|&listed| listed == slot) {
            list.swap(place, list.len() - 1);
        }
    }

    /// The same, if every body of the list passes a test. Returns whether they do.
    #[inline(always)]
    pub fn move_to_end_if_all(&mut self, cell: CellId, slot: u32, passes: impl Fn(u32) -> bool) -> bool {
        let Some(span) = self.spans.get(&cell) else { return false };
        let (list, mut all_pass, mut own) = (&mut self.arena.words[span.range()], true, 0);
        for (place, &listed) in list.iter().enumerate() {
            (all_pass, own) = (all_pass & passes(listed), if listed == slot { place } else { own });
        }
        if all_pass {
            list.swap(own, list.len() - 1);
        }
        all_pass
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_that_is_registered_again_changes_places_with_the_last() {
        let (mut occupancy, cell) = (Occupancy::default(), CellId(1));
        (0..9).for_each(|slot| occupancy.append(cell, slot));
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
