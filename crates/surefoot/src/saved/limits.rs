//! The sizes that a few bytes of a snapshot can claim. All else takes memory in proportion to its text.

use super::error::RestoreError;

pub(super) struct Limit(usize, &'static str);

/// A slot takes as much memory free as filled.
pub(super) const FREE_SLOTS: Limit = Limit(500_000, "free slots for bodies");
/// Even an empty block takes kilobytes. The map has room for 65,025.
pub(super) const BLOCKS: Limit = Limit(100_000, "embedded landblocks");
/// A block keeps a place for every index up to its last room's.
pub(super) const ROOM_GAPS: Limit = Limit(500_000, "unused indexes among interior cells");
/// Each fixed object has its own copy of its model's parts.
pub(super) const PLACED_PARTS: Limit = Limit(4_000_000, "parts among fixed objects");

impl Limit {
    pub fn check(&self, count: usize) -> Result<usize, RestoreError> {
        let &Self(limit, what) = self;
        if count <= limit { Ok(count) } else { Err(RestoreError::TooLarge { what, limit }) }
    }
}

/// What the embedded blocks have claimed so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Claimed {
    pub blocks: usize,
    pub room_gaps: usize,
    pub placed_parts: usize,
}
