//! What saving needs of a crowd, and the crowd that is made from it.

use std::cmp::Reverse;

use super::{Body, Crowd};
use crate::math::CellId;

impl Crowd {
    pub fn generations(&self) -> &[u32] {
        &self.generations
    }

    pub fn is_roused(&self, slot: u32) -> bool {
        self.roused[slot as usize / 64] >> (slot % 64) & 1 == 1
    }

    /// The bodies, each with whether it is roused, must agree with the generations and the occupants.
    pub fn restored(generations: &[u32], bodies: Vec<(Body, bool)>, occupants: &[(CellId, Vec<u32>)]) -> Self {
        let mut crowd = Self::default();
        for &generation in generations {
            let slot = crowd.grow();
            crowd.generations[slot as usize] = generation;
        }
        for (body, is_roused) in bodies {
            let slot = body.id.slot;
            crowd.seat(body);
            if !is_roused {
                crowd.lull(slot);
            }
        }
        crowd.free =
            (0..).zip(&crowd.bodies).filter(|(_, body)| body.is_none()).map(|(slot, _)| Reverse(slot)).collect();
        for (cell, slots) in occupants {
            slots.iter().for_each(|&slot| crowd.occupancy.append(*cell, slot));
        }
        crowd
    }
}
