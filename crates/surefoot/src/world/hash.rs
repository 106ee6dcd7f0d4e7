//! One number for a world's whole state.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

use super::World;
use crate::sweep::Occupants;

/// FNV-1a, over bytes that are the same on every platform.
struct Hasher<'a>(&'a mut u64);

impl Flavor for Hasher<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        *self.0 = (*self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

fn mix(hash: &mut u64, value: &impl Serialize) {
    postcard::serialize_with_flavor(value, Hasher(hash)).expect("state is plain data of known length");
}

impl World {
    /// A hash of every bit of the bodies, their order in each cell, the clock and the rules.
    ///
    /// It is the same on every platform for one version of the engine. It leaves out the geometry and the events.
    pub fn hash(&self) -> u64 {
        let mut hash = 0xCBF2_9CE4_8422_2325;
        mix(&mut hash, &(&self.clock, &self.rules, self.local_player, &*self.bodies.barriers));
        self.held.iter().for_each(|update| mix(&mut hash, update));
        for body in self.bodies.iter() {
            mix(&mut hash, body);
            for &cell in body.cells.iter() {
                mix(&mut hash, &self.bodies.place_in(cell, body.id.slot));
            }
        }
        hash
    }
}
