//! The motions that are waiting for their clips to finish (M7).

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::MotionContext;
use super::playback::Count;
use crate::message::{EventKind, MotionCommand};

/// Retail lets a backlog grow without end, in a body that is not animating. Past this it is flushed.
const MAX_PENDING: usize = 256;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Entry {
    command: MotionCommand,
    count: Count,
    forbids_jumping: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Pending {
    entries: SmallVec<[Entry; 12]>,
    tally: Count,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub fn oldest_count(&self) -> Option<Count> {
        self.entries.first().map(|oldest| oldest.count)
    }

    pub fn forbids_jumping(&self) -> bool {
        self.entries.first().is_some_and(|oldest| oldest.forbids_jumping)
    }

    /// M7.2: the place of an entry that the later ones only lead back to.
    fn detour_start(&self) -> Option<usize> {
        for (place, entry) in self.entries.iter().enumerate().rev().filter(|(_, entry)| entry.count != 0) {
            let is_loop = entry.command.is_substate() && !entry.command.is_modifier();
            let blockers = match (is_loop, entry.command.is_style()) {
                (true, _) => 0xB000_0000,
                (false, true) => 0x7000_0000,
                (false, false) => return None,
            };
            for (older_place, older) in self.entries[..place].iter().enumerate().rev() {
                if older.command == entry.command && (older.count != 0 || !is_loop) {
                    return Some(older_place);
                }
                if older.count != 0 && older.command.0 & blockers != 0 {
                    return None;
                }
            }
        }
        None
    }
}

impl MotionContext<'_> {
    /// M7.1. Detours are cut, so that tapping a key does not build up a backlog.
    pub(super) fn queue(&mut self, command: MotionCommand, count: Count, forbids_jumping: bool) {
        let pending = &mut self.motion.pending;
        // With no table nothing is ever completed (M10.2), so only the oldest entry can matter.
        if self.motion.table.is_some() || pending.is_empty() {
            pending.entries.push(Entry { command, count, forbids_jumping });
        }
        if let Some(start) = pending.detour_start() {
            let counts = pending.entries[start + 1..].iter_mut().map(|entry| std::mem::take(&mut entry.count));
            self.motion.sequence.remove_links(counts.fold(0, Count::wrapping_add) as usize);
        }
        if pending.entries.len() > MAX_PENDING {
            self.drop_link_animations();
        }
    }

    /// Counts a finished clip, and completes the motions that waited for it (M7.3).
    pub fn on_animation_done(&mut self) {
        if !self.motion.pending.is_empty() {
            self.motion.pending.tally = self.motion.pending.tally.saturating_add(1);
        }
        while let Some(left) = self.oldest_count().and_then(|count| self.motion.pending.tally.checked_sub(count)) {
            self.motion.pending.tally = left;
            self.complete_oldest();
        }
        if self.motion.pending.is_empty() {
            self.motion.pending.tally = 0;
        }
    }

    /// Completes the motions that wait for no clip (M7.4).
    pub fn complete_ready_motions(&mut self) {
        while self.motion.has_ready_motion() {
            self.complete_oldest();
        }
    }

    /// Cuts all transition clips short, and completes every motion (M7.6).
    pub fn drop_link_animations(&mut self) {
        if self.motion.table.is_some() {
            self.motion.sequence.remove_links(usize::MAX);
            while self.oldest_count().is_some() {
                self.complete_oldest();
            }
            self.motion.pending.tally = 0;
        }
    }

    fn oldest_count(&self) -> Option<Count> {
        self.motion.table.as_ref().and(self.motion.pending.oldest_count())
    }

    /// An action that completes is reported, and ends sticky (M7.5).
    fn complete_oldest(&mut self) {
        let Entry { command, .. } = self.motion.pending.entries.remove(0);
        if command.is_action() {
            self.emit(EventKind::ActionDone(command));
            self.unstick();
            self.motion.interpreter.forget_oldest_action();
        }
    }
}
