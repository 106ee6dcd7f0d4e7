//! Reassembly, for each stream (9). Past a limit, the oldest is forgotten.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{Ipv4Addr, SocketAddrV4};

use super::numbers::Numbers;
use super::packet::{Fragment, Packet};

const MOST_STREAMS: usize = 256;
/// Held for one stream.
const MOST_FRAGMENTS: usize = 1 << 11;

/// A stream's source and destination.
type Ends = (SocketAddrV4, SocketAddrV4);
/// A client, and its server's address.
type Connection = (SocketAddrV4, Ipv4Addr);

fn is_part_of((client, server): Connection, (from, to): Ends) -> bool {
    (from, *to.ip()) == (client, server) || (to, *from.ip()) == (client, server)
}

struct Partial {
    count: u16,
    first_frame: u64,
    pieces: BTreeMap<u16, Vec<u8>>,
}

#[derive(Default)]
pub(super) struct Stream {
    last_frame: u64,
    pub numbers: Numbers,
    partials: BTreeMap<u64, Partial>,
    by_age: BTreeSet<(u64, u64)>,
    held: usize,
    abandoned: u64,
}

impl Stream {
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
    by_ends: BTreeMap<Ends, Stream>,
    /// The incomplete messages of forgotten streams.
    abandoned: u64,
}

impl Streams {
    pub fn get(&mut self, ends: Ends, connection: Connection, frame: u64) -> &mut Stream {
        let is_new = !self.by_ends.contains_key(&ends);
        let follows_handshake = is_new && self.of(connection).any(|stream| stream.numbers.may_be_reused);
        if is_new && self.by_ends.len() >= MOST_STREAMS {
            let idlest = self.by_ends.iter().min_by_key(|(_, stream)| stream.last_frame).map(|(&ends, _)| ends);
            self.abandoned += idlest.and_then(|ends| self.by_ends.remove(&ends)).map_or(0, |it| it.incomplete());
        }
        let stream = self.by_ends.entry(ends).or_default();
        stream.last_frame = frame;
        stream.numbers.may_be_reused |= follows_handshake;
        stream
    }

    /// Any packet of a handshake begins a new connection, since a capture may lack the others (9.2).
    pub fn shake_hands(&mut self, connection: Connection, packet: &Packet) {
        // The client repeats its response until the server's first packets reach it.
        if packet.is_connect_response() && self.of(connection).all(|stream| stream.numbers.have_just_begun()) {
            return;
        }
        for stream in self.of(connection) {
            let (numbers, abandoned) = (std::mem::take(&mut stream.numbers), stream.incomplete());
            *stream = Stream { last_frame: stream.last_frame, numbers, abandoned, ..Stream::default() };
            stream.numbers.start_again();
        }
    }

    fn of(&mut self, connection: Connection) -> impl Iterator<Item = &mut Stream> {
        self.by_ends.iter_mut().filter(move |(ends, _)| is_part_of(connection, **ends)).map(|(_, stream)| stream)
    }

    pub fn incomplete(&self) -> u64 {
        self.abandoned + self.by_ends.values().map(Stream::incomplete).sum::<u64>()
    }
}
