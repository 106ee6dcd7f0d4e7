//! How many threads a world steps on.

use super::World;
use super::input::Onlooker;
use crate::step::Crew;

impl World {
    /// Lets [`step`](Self::step) use up to this many threads, the caller's among them. At first it is 1.
    ///
    /// The results, and the order of the events, are the same at any count. Threads are used once 1,024 bodies are
    /// awake, and a clone of the world shares them. Returns false, leaving it at 1, if none could be started.
    pub fn set_threads(&mut self, threads: usize) -> bool {
        self.crew = if threads > 1 { Crew::new(threads.min(256) - 1) } else { None };
        threads <= 1 || self.crew.is_some()
    }

    pub(super) fn give_head_starts(&mut self, dt: f32, onlooker: &mut Onlooker) {
        let Some(crew) = self.crew.clone() else { return };
        let rules = self.rules.clone();
        self.open(onlooker, |world| world.give_head_starts(&crew, &rules, dt));
    }

    /// Uses the threads once this many bodies are awake. It lasts until the next [`set_threads`](Self::set_threads).
    pub fn set_thread_threshold(&mut self, bodies: u32) {
        self.crew.iter_mut().for_each(|crew| crew.least_bodies = bodies);
    }
}
