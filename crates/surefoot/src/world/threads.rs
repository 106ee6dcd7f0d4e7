//! How many threads a world steps on.

use super::World;
use super::input::OptionalObserver;
use crate::step::fast::Workers;

impl World {
    /// Lets [`step`](Self::step) use up to this many threads, the caller's among them. At first it is 1.
    ///
    /// The results, and the order of the events, are the same at any count. Threads are used once 1,024 bodies are
    /// awake, and a clone of the world shares them. Returns false, leaving it at 1, if none could be started.
    pub fn set_threads(&mut self, threads: usize) -> bool {
        self.workers = if threads > 1 { Workers::new(threads.min(256) - 1) } else { None };
        threads <= 1 || self.workers.is_some()
    }

    pub(super) fn speculate(&mut self, dt: f32, observer: &mut OptionalObserver) {
        let Some(workers) = self.workers.clone() else { return };
        let rules = self.rules.clone();
        self.open(observer, |stepper| stepper.speculate(&workers, &rules, dt));
    }

    /// Uses the threads once this many bodies are awake. It lasts until the next [`set_threads`](Self::set_threads).
    pub fn set_thread_threshold(&mut self, bodies: u32) {
        self.workers.iter_mut().for_each(|workers| workers.least_bodies = bodies);
    }
}
