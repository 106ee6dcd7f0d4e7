//! The records of a pcap file and the blocks of a pcapng file (7.1, 7.2), one in memory at a time.

use std::io::{self, BufReader, Read};

use pcap_parser::{Block, parse_block_be, parse_block_le, parse_pcap_header};

use super::error::{Error, Fault};
use super::link;

/// A longer record or block is taken for nonsense. Capture tools stop at 256 KiB a packet.
const MOST_BYTES: u32 = 16 << 20;
const MOST_INTERFACES: usize = 1 << 16;
const SECTION: [u8; 4] = [0x0A, 0x0D, 0x0D, 0x0A];
const CUT_OFF: Next = Next::Fault(Fault::File("the file is cut off here"));

pub(super) enum Next<'a> {
    Frame {
        time: f64,
        link: u16,
        bytes: &'a [u8],
    },
    /// A block that holds no packet.
    Other,
    Fault(Fault),
    End,
}

#[derive(Clone, Copy)]
struct Interface {
    link: u16,
    ticks_a_second: f64,
}

pub(super) struct Frames<R> {
    source: BufReader<R>,
    buffer: Vec<u8>,
    /// How much of the buffer was read ahead to tell the format.
    read_ahead: usize,
    is_big_endian: bool,
    /// The one interface of a pcap file.
    plain: Option<Interface>,
    interfaces: Vec<Interface>,
    /// A simple packet has no time, and is given the last.
    time: f64,
}

impl<R: Read> Frames<R> {
    pub fn new(source: R) -> Result<Self, Error> {
        let (source, buffer, interfaces) = (BufReader::with_capacity(1 << 16, source), Vec::new(), Vec::new());
        let mut frames =
            Self { source, buffer, read_ahead: 12, is_big_endian: false, plain: None, interfaces, time: 0.0 };
        frames.fill(12)?;
        let ticks_a_second = match frames.buffer[..] {
            [0x0A, 0x0D, 0x0D, 0x0A, _, _, _, _, 0x1A, 0x2B, 0x3C, 0x4D]
            | [0x0A, 0x0D, 0x0D, 0x0A, _, _, _, _, 0x4D, 0x3C, 0x2B, 0x1A] => return Ok(frames),
            [0xD4, 0xC3, 0xB2, 0xA1, ..] | [0xA1, 0xB2, 0xC3, 0xD4, ..] => 1e6,
            [0x4D, 0x3C, 0xB2, 0xA1, ..] | [0xA1, 0xB2, 0x3C, 0x4D, ..] => 1e9,
            [] => return Err(Error::NotACapture("an empty file")),
            _ => return Err(Error::NotACapture("a file with another header")),
        };
        frames.fill(24)?;
        let (_, header) = parse_pcap_header(&frames.buffer).map_err(|_| Error::NotACapture("only part of a header"))?;
        let link = header.network.0 as u16;
        if !link::is_known(link) {
            return Err(Error::LinkType(link));
        }
        let (is_big_endian, plain) = (frames.buffer[0] == 0xA1, Some(Interface { link, ticks_a_second }));
        Ok(Self { is_big_endian, plain, read_ahead: 0, ..frames })
    }

    /// Reads until the buffer is this long. Returns whether the file had enough.
    fn fill(&mut self, length: u32) -> io::Result<bool> {
        let wanted = u64::from(length) - self.buffer.len() as u64;
        Ok(self.source.by_ref().take(wanted).read_to_end(&mut self.buffer)? as u64 == wanted)
    }

    fn word(&self, at: usize) -> u32 {
        let bytes = std::array::from_fn(|index| self.buffer[at + index]);
        if self.is_big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) }
    }

    pub fn next(&mut self) -> io::Result<Next<'_>> {
        self.buffer.truncate(std::mem::take(&mut self.read_ahead));
        if !self.fill(if self.plain.is_some() { 16 } else { 12 })? {
            return Ok(if self.buffer.is_empty() { Next::End } else { CUT_OFF });
        }
        let Some(Interface { link, ticks_a_second }) = self.plain else { return self.next_block() };
        let length = self.word(8);
        if length > MOST_BYTES {
            return Ok(Next::Fault(Fault::File("a record claims more than 16 MiB")));
        }
        if !self.fill(16 + length)? {
            return Ok(CUT_OFF);
        }
        let time = (f64::from(self.word(0)) * ticks_a_second + f64::from(self.word(4))) / ticks_a_second;
        Ok(Next::Frame { time, link, bytes: &self.buffer[16..] })
    }

    fn next_block(&mut self) -> io::Result<Next<'_>> {
        if self.buffer.starts_with(&SECTION) {
            self.is_big_endian = self.buffer[8] == 0x1A;
            self.interfaces.clear();
        }
        let (kind, length) = (self.word(0), self.word(4));
        if length % 4 != 0 || !(12..=MOST_BYTES).contains(&length) {
            return Ok(Next::Fault(Fault::File("a block's length is not a multiple of 4 from 12 bytes to 16 MiB")));
        }
        if !self.fill(length)? {
            return Ok(CUT_OFF);
        }
        if self.word(length as usize - 4) != length {
            return Ok(Next::Fault(Fault::File("a block's two lengths differ")));
        }
        if ![1, 3, 6].contains(&kind) {
            return Ok(Next::Other);
        }
        let parsed = if self.is_big_endian { parse_block_be(&self.buffer) } else { parse_block_le(&self.buffer) };
        let (interface, ticks, bytes, length) = match parsed.map(|(_, block)| block) {
            Ok(Block::InterfaceDescription(block)) if self.interfaces.len() < MOST_INTERFACES => {
                let base = if block.if_tsresol < 0x80 { 10.0 } else { 2.0 };
                let ticks_a_second = (0..block.if_tsresol & 0x7F).map(|_| base).product();
                let link = block.linktype.0 as u16;
                self.interfaces.push(Interface { link, ticks_a_second });
                return Ok(if link::is_known(link) { Next::Other } else { Next::Fault(Fault::LinkType(link)) });
            }
            Ok(Block::EnhancedPacket(block)) => {
                (block.if_id, Some(u64::from(block.ts_high) << 32 | u64::from(block.ts_low)), block.data, block.caplen)
            }
            Ok(Block::SimplePacket(block)) => (0, None, block.data, block.origlen),
            _ if kind == 1 => return Ok(Next::Fault(Fault::File("an interface's block is damaged"))),
            _ => return Ok(Next::Fault(Fault::Packet("its block is damaged"))),
        };
        let Some(&Interface { link, ticks_a_second }) = self.interfaces.get(interface as usize) else {
            return Ok(Next::Fault(Fault::Packet("its interface was never described")));
        };
        self.time = ticks.map_or(self.time, |ticks| ticks as f64 / ticks_a_second);
        Ok(Next::Frame { time: self.time, link, bytes: bytes.get(..length as usize).unwrap_or(bytes) })
    }
}
