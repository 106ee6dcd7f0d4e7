//! Picking the new snaps out of a queue of events that the host drains when it likes.

use surefoot::Event;

use super::Snap;

/// How many of the queue's first events are kept, to tell whether it has been drained.
const WITNESSES: usize = 256;

#[derive(Default)]
pub(super) struct SnapWatch {
    seen: usize,
    first: Vec<Event>,
    snaps: Vec<Event>,
}

impl SnapWatch {
    /// Call it after every input.
    pub(super) fn look(&mut self, queue: &[Event]) {
        if queue.len() < self.seen || !queue.starts_with(&self.first) {
            self.seen = 0;
            self.first.clear();
        }
        self.snaps.extend(queue[self.seen..].iter().filter(|event| Snap::of(event).is_some()).cloned());
        self.first.extend_from_slice(&queue[self.first.len()..queue.len().min(WITNESSES)]);
        self.seen = queue.len();
    }

    /// The snaps since it was last called.
    pub(super) fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.snaps)
    }
}
