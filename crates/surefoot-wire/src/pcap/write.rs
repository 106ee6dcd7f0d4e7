//! A simulated game as a pcap file.

use std::io::{self, ErrorKind, Write};

use etherparse::PacketBuilder;

use super::packet::{FRAGMENT_DATA, HAS_FRAGMENTS, KEYED};
use crate::layout::codec::{Field, write_each};
use crate::{Direction, Message};

/// Addresses that are set aside for examples.
const CLIENT: ([u8; 4], u16) = ([192, 0, 2, 10], 50000);
const SERVER: ([u8; 4], u16) = ([192, 0, 2, 1], 9000);

/// Writes the messages of one client and its server as a pcap file, a fragment to a packet.
///
/// It is for tools that read captures. The game's own checksums are 0, since they need a connection's key (8.4).
///
/// ```
/// use surefoot_wire::Message;
/// use surefoot_wire::pcap::{Item, Messages, Writer};
///
/// let mut writer = Writer::new(Vec::new())?;
/// writer.write(1.5, &Message::login(0x5000_0001))?;
/// let file = writer.into_inner();
/// let Some(Ok(Item::Message(captured))) = Messages::new(&file[..])?.next() else { panic!("no message") };
/// assert_eq!((captured.time, captured.message), (1.5, Some(Message::login(0x5000_0001))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<W> {
    out: W,
    /// For each direction, how many packets and how many messages have been written.
    written: [(u32, u32); 2],
}

impl<W: Write> Writer<W> {
    /// Writes the file's header.
    pub fn new(mut out: W) -> io::Result<Self> {
        let mut header = Vec::new();
        write_each(&[0xA1B2_C3D4_u32, 0x0004_0002, 0, 0, 0xFFFF, 1], &mut header);
        out.write_all(&header)?;
        Ok(Self { out, written: [(0, 0); 2] })
    }

    /// Writes a message, at a time in seconds that is kept to the microsecond.
    pub fn write(&mut self, time: f64, message: &Message) -> io::Result<()> {
        let (from, to, high_half, queue) = match message.direction() {
            Direction::ToClient => (SERVER, CLIENT, 0x8000_0000, 10),
            Direction::ToServer => (CLIENT, SERVER, 0x0300_0000, 3),
        };
        let (bytes, micros) = (message.encode(), (time * 1e6).round() as u64);
        let count = u16::try_from(bytes.len().div_ceil(FRAGMENT_DATA))
            .map_err(|_| io::Error::new(ErrorKind::InvalidInput, "the message needs more than 65,535 fragments"))?;
        let (packets, messages) = &mut self.written[message.direction() as usize];
        *messages = messages.wrapping_add(1);
        for (index, data) in (0..count).zip(bytes.chunks(FRAGMENT_DATA)) {
            *packets = packets.wrapping_add(1);
            let (mut packet, size) = (Vec::new(), 16 + data.len() as u16);
            write_each(&[packets.wrapping_add(1), KEYED | HAS_FRAGMENTS, 0, 0], &mut packet);
            u32::from(size).write(&mut packet);
            write_each(&[*messages, high_half], &mut packet);
            write_each(&[count, size, index, queue], &mut packet);
            packet.extend(data);
            let headers = PacketBuilder::ethernet2([2; 6], [6; 6]).ipv4(from.0, to.0, 64).udp(from.1, to.1);
            let (mut record, length) = (Vec::new(), headers.size(packet.len()) as u32);
            write_each(&[(micros / 1_000_000) as u32, (micros % 1_000_000) as u32, length, length], &mut record);
            headers.write(&mut record, &packet).map_err(io::Error::other)?;
            self.out.write_all(&record)?;
        }
        Ok(())
    }

    /// Gives back what it wrote to.
    pub fn into_inner(self) -> W {
        self.out
    }
}
