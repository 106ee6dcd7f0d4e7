//! Between the engine's enums, options and conditions and C's numbers.

use crate::status::{Outcome, no_such};

/// The C number of each variant of an enum.
pub(crate) struct Numbering<T: 'static> {
    pub what: &'static str,
    pub pairs: &'static [(u32, T)],
}

impl<T: Copy + PartialEq> Numbering<T> {
    pub fn variant(&self, number: u32) -> Outcome<T> {
        self.pairs.iter().find(|pair| pair.0 == number).map(|pair| pair.1).ok_or_else(|| no_such(self.what, number))
    }

    /// A variant that the ABI does not know yet is 0.
    pub fn number(&self, variant: T) -> u32 {
        self.pairs.iter().find(|pair| pair.1 == variant).map_or(0, |pair| pair.0)
    }
}

/// For an id or a handle, of which 0 is none.
pub(crate) fn nonzero<T: Default + PartialEq>(id: T) -> Option<T> {
    (id != T::default()).then_some(id)
}

/// The bits whose conditions hold.
pub(crate) fn bits<const N: usize>(conditions: [(bool, u32); N]) -> u32 {
    conditions.into_iter().filter(|&(holds, _)| holds).map(|(_, bit)| bit).sum()
}
