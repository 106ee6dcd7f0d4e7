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
    /// In a crowded cell, bodies that cannot be met are not looked at (`bodies::fast::crowds`).
    Crowds,
    /// Sub-steps through empty space test nothing (`sweep::fast::empty_space`).
    EmptySpace,
    /// A walker's sweep is made in a straight line (`sweep::fast::grounded`).
    Grounded,
    /// A walker keeps the piece of open ground that it is on (`sweep::fast::grounded::patch`).
    Patch,
    /// A clip plays on with no search for its frames (`motion::fast`).
    Animation,
    /// A body that only breathes moves its frame counter, and no more (`step::fast::idle`).
    Idle,
    /// What the next bodies need is read early (`step::fast::prefetch`).
    Prefetch,
    /// Groups of landblocks are stepped on threads (`world::fast`).
    Islands,
}

/// Which shortcuts a world takes. The default is all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shortcuts {
    off: u16,
}

impl Shortcuts {
    pub const NONE: Self = Self { off: u16::MAX };

    #[inline(always)]
    pub fn has(self, shortcut: Shortcut) -> bool {
        self.off >> shortcut as u16 & 1 == 0
    }

    pub fn set(&mut self, shortcut: Shortcut, on: bool) {
        self.off = self.off & !(1 << shortcut as u16) | u16::from(!on) << shortcut as u16;
    }
}

impl Shortcut {
    /// Each shortcut, with its name.
    pub const ALL: [(Self, &str); 11] = [
        (Self::PolygonIndex, "polygon_index"),
        (Self::Interior, "interior"),
        (Self::Culling, "culling"),
        (Self::Crowds, "crowds"),
        (Self::EmptySpace, "empty_space"),
        (Self::Grounded, "grounded"),
        (Self::Patch, "patch"),
        (Self::Animation, "animation"),
        (Self::Idle, "idle"),
        (Self::Prefetch, "prefetch"),
        (Self::Islands, "islands"),
    ];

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
