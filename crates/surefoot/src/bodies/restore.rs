//! What saving needs of the bodies, and how they are put back.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Bodies, Body};
use crate::math::CellId;
use crate::sweep::Occupants;

impl Bodies {
    pub fn generations(&self) -> &[u32] {
        &self.generations
    }

    pub fn is_scheduled(&self, slot: u32) -> bool {
        self.scheduled[slot as usize / 64] >> (slot % 64) & 1 == 1
    }

    /// The bodies, each with whether it is scheduled, must agree with the generations and the occupants.
    pub fn restored(generations: &[u32], saved: Vec<(Body, bool)>, occupants: &[(CellId, Vec<u32>)]) -> Self {
        let mut bodies = Self::default();
        bodies.grow_to(generations.len());
        bodies.generations.copy_from_slice(generations);
        bodies.lists.reserve_for(saved.len(), generations.len());
        for (body, is_scheduled) in saved {
            let slot = body.id.slot;
            bodies.seat(body);
            if !is_scheduled {
                bodies.unschedule(slot);
            }
        }
        bodies.free =
            (0..).zip(&bodies.slots).filter(|(_, body)| body.is_none()).map(|(slot, _)| Reverse(slot)).collect();
        for (cell, slots) in occupants {
            slots.iter().for_each(|&slot| bodies.enlist(*cell, slot));
        }
        bodies
    }

    /// A copy of the bodies in these slots, which ascend, and include each one's holder and all that it holds.
    pub fn only(&self, kept: &[u32]) -> Self {
        let cells: BTreeSet<CellId> = kept.iter().flat_map(|&slot| self[slot].cells.iter().copied()).collect();
        let list = |cell| self.in_cell(cell).iter().copied().filter(|slot| kept.binary_search(slot).is_ok()).collect();
        let occupants: Vec<_> = cells.into_iter().map(|cell| (cell, list(cell))).collect();
        let saved = kept.iter().map(|&slot| (self[slot].clone(), self.is_scheduled(slot))).collect();
        Self { barriers: self.barriers.clone(), ..Self::restored(&self.generations, saved, &occupants) }
    }
}
