//! What the tests of the shortcuts can see and do, on their own thread.

use std::cell::Cell;

pub use super::Shortcut;

thread_local! {
    /// A bit for each shortcut that has been used.
    static USED: Cell<u32> = const { Cell::new(0) };
    /// The shortcut that goes wrong.
    pub static PLANTED: Cell<Option<Shortcut>> = const { Cell::new(None) };
}

#[inline]
pub(super) fn count(shortcut: Shortcut) {
    USED.set(USED.get() | 1 << shortcut as u32);
}

/// Whether a shortcut has been used since this was last asked of it.
pub fn was_used(shortcut: Shortcut) -> bool {
    let bit = 1 << shortcut as u32;
    USED.replace(USED.get() & !bit) & bit != 0
}
