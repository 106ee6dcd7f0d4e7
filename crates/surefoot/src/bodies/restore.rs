//! What saving needs of the bodies, and how they are put back.

use std::cmp::Reverse;

use super::{Bodies, Body};
use crate::math::CellId;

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
        for &generation in generations {
            let slot = bodies.grow();
            bodies.generations[slot as usize] = generation;
        }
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
            slots.iter().for_each(|&slot| bodies.occupancy.append(*cell, slot));
        }
        bodies
    }
}
