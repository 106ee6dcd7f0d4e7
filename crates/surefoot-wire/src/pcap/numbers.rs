//! Telling a stream's new packets from its repeats, across connections (9.2).

use std::collections::{BTreeMap, VecDeque};

use super::packet::Packet;

/// The sequences remembered. Past this, the oldest is forgotten.
const MOST_SEQUENCES: usize = 1 << 14;
const FIRST_SEQUENCE: u32 = 2;
/// How many packets may overtake another, or pass before the handshake's last copy.
const DISORDER: usize = 8;

#[derive(Default)]
pub(super) struct Numbers {
    /// The digest of the packet that has each sequence.
    seen: BTreeMap<u32, u64>,
    in_order: VecDeque<u32>,
    /// The same of the connection before, whose packets may still be on their way.
    earlier: BTreeMap<u32, u64>,
    /// Whether two connections may have met in the stream, so that a number alone no longer names a packet.
    pub may_be_reused: bool,
}

impl Numbers {
    pub fn start_again(&mut self) {
        if !self.seen.is_empty() {
            self.earlier = std::mem::take(&mut self.seen);
        }
        self.in_order.clear();
        self.may_be_reused = true;
    }

    pub fn have_just_begun(&self) -> bool {
        self.may_be_reused && self.seen.len() <= DISORDER
    }

    pub fn is_first_copy(&mut self, packet: &Packet) -> bool {
        let (sequence, digest) = (packet.sequence, packet.digest());
        let known = self.seen.get(&sequence);
        // A new connection may say just what the old one did, but then it does so in turn.
        let is_early = sequence.saturating_sub(FIRST_SEQUENCE) as usize > self.seen.len() + DISORDER;
        let is_out_of_turn = is_early || known.is_some() || packet.is_sent_again();
        if known == Some(&digest) || (is_out_of_turn && self.earlier.get(&sequence) == Some(&digest)) {
            return false;
        }
        // The whole handshake may be missing. One clash may be damage, but a second is another connection.
        self.may_be_reused |= sequence == FIRST_SEQUENCE && !self.seen.is_empty();
        if known.is_some() && !std::mem::replace(&mut self.may_be_reused, true) {
            return false;
        }
        self.seen.insert(sequence, digest);
        self.in_order.push_back(sequence);
        if self.in_order.len() > MOST_SEQUENCES
            && let Some(oldest) = self.in_order.pop_front()
        {
            self.seen.remove(&oldest);
        }
        true
    }
}
