//! Reassembly and the dropping of repeats, for each stream (9). Past a limit, the oldest is forgotten.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{Ipv4Addr, SocketAddrV4};

use super::packet::Fragment;

const MOST_STREAMS: usize = 256;
/// Of one stream: the sequences remembered, and the fragments held.
const MOST_SEQUENCES: usize = 1 << 14;
const MOST_FRAGMENTS: usize = 1 << 11;

struct Partial {
    count: u16,
    first_frame: u64,
    pieces: BTreeMap<u16, Vec<u8>>,
}

#[derive(Default)]
pub(super) struct Stream {
    last_frame: u64,
    seen: BTreeSet<u32>,
    seen_in_order: VecDeque<u32>,
    partials: BTreeMap<u64, Partial>,
    by_age: BTreeSet<(u64, u64)>,
    held: usize,
    abandoned: u64,
}

impl Stream {
    /// 9.2.
    pub fn is_first_copy(&mut self, sequence: u32) -> bool {
        if !self.seen.insert(sequence) {
            return false;
        }
        self.seen_in_order.push_back(sequence);
        if self.seen.len() > MOST_SEQUENCES
            && let Some(oldest) = self.seen_in_order.pop_front()
        {
            self.seen.remove(&oldest);
        }
        true
    }

    /// Returns the message that a fragment completes (9.1).
    pub fn add(&mut self, fragment: &Fragment, frame: u64) -> Result<Option<Vec<u8>>, &'static str> {
        let &Fragment { id, count, index, data, .. } = fragment;
        if index >= count {
            return Err("its index is not below its count");
        }
        let partial = self.partials.entry(id).or_insert(Partial { count, first_frame: frame, pieces: BTreeMap::new() });
        if partial.count != count {
            return Err("its count differs from that of the others");
        }
        if partial.pieces.contains_key(&index) {
            return Err("its index is already held");
        }
        partial.pieces.insert(index, data.to_vec());
        self.held += 1;
        if partial.pieces.len() == usize::from(count) {
            return Ok(self.remove(id).map(|whole| whole.pieces.into_values().flatten().collect()));
        }
        self.by_age.insert((partial.first_frame, id));
        if self.held > MOST_FRAGMENTS
            && let Some(&(_, oldest)) = self.by_age.first()
        {
            self.remove(oldest);
            self.abandoned += 1;
        }
        Ok(None)
    }

    fn remove(&mut self, id: u64) -> Option<Partial> {
        let partial = self.partials.remove(&id)?;
        self.by_age.remove(&(partial.first_frame, id));
        self.held -= partial.pieces.len();
        Some(partial)
    }

    fn incomplete(&self) -> u64 {
        self.abandoned + self.partials.len() as u64
    }
}

#[derive(Default)]
pub(super) struct Streams {
    by_ends: BTreeMap<(SocketAddrV4, SocketAddrV4), Stream>,
    /// The incomplete messages of forgotten streams.
    abandoned: u64,
}

impl Streams {
    pub fn get(&mut self, from: SocketAddrV4, to: SocketAddrV4, frame: u64) -> &mut Stream {
        if self.by_ends.len() >= MOST_STREAMS && !self.by_ends.contains_key(&(from, to)) {
            let idlest = self.by_ends.iter().min_by_key(|(_, stream)| stream.last_frame).map(|(&ends, _)| ends);
            self.forget_where(|ends| Some(ends) == idlest);
        }
        let stream = self.by_ends.entry((from, to)).or_default();
        stream.last_frame = frame;
        stream
    }

    /// Numbers start again with a new connection.
    pub fn forget(&mut self, client: SocketAddrV4, server: Ipv4Addr) {
        self.forget_where(|(from, to)| (from, *to.ip()) == (client, server) || (to, *from.ip()) == (client, server));
    }

    fn forget_where(&mut self, is_over: impl Fn((SocketAddrV4, SocketAddrV4)) -> bool) {
        let over = self.by_ends.extract_if(.., |&ends, _| is_over(ends));
        self.abandoned += over.map(|(_, stream)| stream.incomplete()).sum::<u64>();
    }

    pub fn incomplete(&self) -> u64 {
        self.abandoned + self.by_ends.values().map(Stream::incomplete).sum::<u64>()
    }
}
