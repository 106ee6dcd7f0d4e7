//! The list of shortcuts. Each lives in the `fast` folder of its layer, and gives the bits of the reference code.
//!
//! With the feature `test-shortcuts`, which is for this crate's own tests and is not promised, each counts its uses and
//! can be made to go wrong.

#[cfg(feature = "test-shortcuts")]
pub mod audit;

/// One way of skipping work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// A mesh's polygons are sifted before its tree is walked (`shape::fast`).
    PolygonIndex,
    /// A cell list is known without being built (`level::fast`).
    Interior,
    /// Objects out of reach are not tested (`sweep::fast::culling`).
    Culling,
    /// A plain walker's step is taken in a straight line (`step::fast::grounded`).
    Grounded,
    /// A sweep that got nowhere is remembered (`step::fast::blocked_cache`).
    BlockedCache,
    /// Bodies step ahead of their turn, on threads (`step::fast::parallel`).
    Speculation,
    /// What the next bodies need is read early (`step::fast::prefetch`).
    Prefetch,
}

impl Shortcut {
    /// Notes that it has saved some work.
    #[inline(always)]
    pub(crate) fn count_use(self) {
        #[cfg(feature = "test-shortcuts")]
        audit::count(self);
    }

    /// Whether a test wants it to go wrong.
    #[inline(always)]
    pub(crate) fn has_planted_fault(self) -> bool {
        #[cfg(feature = "test-shortcuts")]
        return audit::PLANTED.get() == Some(self);
        #[cfg(not(feature = "test-shortcuts"))]
        false
    }
}
