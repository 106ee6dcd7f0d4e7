//! From frames to whole messages.

use std::collections::VecDeque;
use std::io::Read;
use std::net::SocketAddrV4;
use std::ops::RangeInclusive;

use super::error::{Damage, Error, Fault};
use super::file::{Frames, Next};
use super::link::Datagram;
use super::packet::{self, Packet};
use super::stream::Streams;
use crate::{Direction, Message};

/// The ports that are taken for a server's, unless others are given (7.4).
pub const SERVER_PORTS: RangeInclusive<u16> = 9000..=10013;

/// A complete message of any kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Captured {
    /// The number, from 1, of the packet that completed it.
    pub frame: u64,
    /// That packet's time in seconds, as the file gives it.
    pub time: f64,
    /// Which way it went.
    pub direction: Direction,
    /// The client that sent or got it.
    pub client: SocketAddrV4,
    /// The id that its fragments share.
    pub id: u64,
    /// The queue that it travelled on.
    pub queue: u16,
    /// How many fragments it had.
    pub fragments: u16,
    /// All its bytes, from its opcode on.
    pub bytes: Vec<u8>,
    /// What it says, if it is a movement message.
    pub message: Option<Message>,
}

/// What [`Messages`] gives out.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly every item is a message")]
pub enum Item {
    /// A message, as it completes.
    Message(Captured),
    /// Something that was skipped.
    Damage(Damage),
}

/// What has been read so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Packets of every kind.
    pub frames: u64,
    /// Packets that are not the game's.
    pub foreign: u64,
    /// Packets that had been seen before.
    pub repeated: u64,
    /// Messages given out.
    pub messages: u64,
    /// [`Damage`]s given out.
    pub damaged: u64,
    /// Messages that lack a fragment. They are normal at either end of a capture.
    pub incomplete: u64,
}

/// The messages in a pcap or pcapng file, reassembled and without repeats, in the order of completion.
pub struct Messages<R> {
    frames: Option<Frames<R>>,
    ports: RangeInclusive<u16>,
    streams: Streams,
    ready: VecDeque<Item>,
    counts: Counts,
}

impl<R: Read> Messages<R> {
    /// Reads the file's header. The source need not be buffered.
    pub fn new(source: R) -> Result<Self, Error> {
        let (frames, streams) = (Some(Frames::new(source)?), Streams::default());
        Ok(Self { frames, ports: SERVER_PORTS, streams, ready: VecDeque::new(), counts: Counts::default() })
    }

    /// The same, for a server on other ports.
    #[must_use]
    pub fn with_server_ports(self, ports: RangeInclusive<u16>) -> Self {
        Self { ports, ..self }
    }

    /// What has been read so far.
    pub fn counts(&self) -> Counts {
        Counts { incomplete: self.streams.incomplete(), ..self.counts }
    }

    fn skip_over(&mut self, frame: u64, fault: Fault) {
        self.counts.damaged += 1;
        self.ready.push_back(Item::Damage(Damage { frame, fault }));
    }

    fn take_in(&mut self, time: f64, link: u16, bytes: &[u8]) -> Result<(), &'static str> {
        let is_server = |end: SocketAddrV4| self.ports.contains(&end.port());
        let Some(Datagram { from, to, payload }) =
            Datagram::find(link, bytes).filter(|datagram| is_server(datagram.from) || is_server(datagram.to))
        else {
            self.counts.foreign += 1;
            return Ok(());
        };
        let packet = Packet::parse(payload.ok_or("it was not captured whole")?)?;
        let (direction, client, server) = if is_server(to) && (!is_server(from) || packet.looks_like_a_clients()) {
            (Direction::ToServer, from, to)
        } else {
            (Direction::ToClient, to, from)
        };
        let (frame, connection) = (self.counts.frames, (client, *server.ip()));
        if packet.is_handshake() {
            self.streams.shake_hands(connection, &packet);
        }
        let stream = self.streams.get((from, to), connection, frame);
        stream.numbers.may_be_reused |= packet.is_handshake();
        if packet.is_keyed() && !stream.numbers.is_first_copy(&packet) {
            self.counts.repeated += 1;
            return Ok(());
        }
        let outcomes: Vec<_> = packet.fragments.iter().map(|fragment| stream.add(fragment, frame)).collect();
        for (&packet::Fragment { id, queue, count: fragments, .. }, outcome) in packet.fragments.iter().zip(outcomes) {
            match outcome.map(|whole| whole.map(|bytes| (Message::decode(direction, &bytes), bytes))) {
                Err(cause) => self.skip_over(frame, Fault::Fragment(id, cause)),
                Ok(None) => {}
                Ok(Some((Err(cause), _))) => self.skip_over(frame, Fault::Message(id, cause)),
                Ok(Some((Ok(message), bytes))) => {
                    let whole = Captured { frame, time, direction, client, id, queue, fragments, bytes, message };
                    self.counts.messages += 1;
                    self.ready.push_back(Item::Message(whole));
                }
            }
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Messages<R> {
    type Item = Result<Item, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let (mut frames, frame) = (self.frames.take()?, self.counts.frames + 1);
            match frames.next() {
                Err(cause) => return Some(Err(cause.into())),
                Ok(Next::End) => continue,
                Ok(Next::Other) => {}
                Ok(Next::Fault(fault @ Fault::File(_))) => {
                    self.skip_over(frame, fault);
                    continue;
                }
                Ok(Next::Fault(fault)) => {
                    self.counts.frames += u64::from(matches!(fault, Fault::Packet(_)));
                    self.skip_over(frame, fault);
                }
                Ok(Next::Frame { time, link, bytes }) => {
                    self.counts.frames = frame;
                    if let Err(cause) = self.take_in(time, link, bytes) {
                        self.skip_over(frame, Fault::Packet(cause));
                    }
                }
            }
            self.frames = Some(frames);
        }
        self.ready.pop_front().map(Ok)
    }
}
