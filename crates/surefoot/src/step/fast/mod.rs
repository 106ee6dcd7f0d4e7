//! The step's shortcuts. Each gives way to the reference step at anything unusual, having changed nothing.

mod blocked_cache;
mod grounded;
#[cfg(feature = "rayon")]
mod parallel;
mod prefetch;

pub(super) use blocked_cache::BlockedCache;
#[cfg(feature = "rayon")]
pub(crate) use parallel::Workers;

use super::Stepper;

impl Stepper<'_> {
    #[inline(always)]
    fn is_tuned(&self) -> bool {
        self.takes_shortcuts && self.observer.is_none()
    }

    /// Before a body's turn in a fixed step. Returns whether it has taken its step already, on another thread.
    #[inline(always)]
    pub fn has_stepped_ahead(&mut self, slot: u32, unfetched: &mut u32) -> bool {
        if slot >= *unfetched {
            *unfetched = self.prefetch(slot);
        }
        let Some(step) = self.bodies.commit_or_undo(slot) else { return false };
        if step.has_motion {
            self.finish_step(slot);
        }
        true
    }
}
