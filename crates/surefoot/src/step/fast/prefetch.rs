//! Reading ahead in a large world, whose bodies are met in no order of place.
//!
//! Each step begins with a chain of reads that miss the cache, one after another. Made for many bodies in a few short
//! loops, the same reads overlap.

use std::hint::black_box;

use arrayvec::ArrayVec;

use crate::fast::Shortcut;
use crate::math::{CellId, Footprint};
use crate::step::Stepper;
use crate::sweep::Occupants;
use crate::sweep::fast::CROWD;

/// Fewer bodies, with the land under them, stay in the cache.
const LEAST_BODIES: usize = 4096;
const BATCH: usize = 32;

impl Stepper<'_> {
    /// Before a body's turn. `unfetched` is the first slot that has not been read ahead.
    #[inline(always)]
    pub fn prefetch_from(&self, slot: u32, unfetched: &mut u32) {
        if slot >= *unfetched {
            *unfetched = self.prefetch(slot);
        }
    }

    /// Reads what the next few bodies from a slot on will need, and returns the slot after them.
    #[inline(never)]
    fn prefetch(&self, mut next: u32) -> u32 {
        if !self.shortcuts.has(Shortcut::Prefetch) || self.bodies.slots() < LEAST_BODIES {
            return u32::MAX;
        }
        Shortcut::Prefetch.count_use();
        let mut cells = ArrayVec::<CellId, BATCH>::new();
        for _ in 0..BATCH {
            let Some(slot) = self.bodies.next_scheduled(next) else { break };
            let body = &self.bodies[slot];
            if !body.is_idle {
                // One field from each part of it that a step reads.
                black_box((body.state.scale, body.state.flags, body.children.len(), body.ramp.is_some()));
                black_box((body.attempt.is_some(), body.previous.is_some(), body.cells.len(), body.records.len()));
                black_box(body.patch.cells.len());
                cells.push(body.state.position.cell);
            }
            next = slot + 1;
        }
        let lists: ArrayVec<&[u32], BATCH> = cells.iter().map(|&cell| self.bodies.in_cell(cell)).collect();
        black_box(lists.iter().fold(0, |all, list| all | list.first().copied().unwrap_or(0)));
        let others = lists.iter().copied().filter(|list| list.len() < CROWD).flatten();
        black_box(others.fold(Footprint::NONE, |all, &other| all.union(self.bodies.footprint(other))));
        next
    }
}
