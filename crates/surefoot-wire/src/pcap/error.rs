//! What can be wrong with a capture.

use std::io;

use crate::DecodeError;

/// Why a capture could not be read. The caller knows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not start as a capture does. The text says what it is instead.
    #[error("this is {0}, not a pcap or pcapng capture")]
    NotACapture(&'static str),
    /// The capture is of a kind of network that is not read (7.3).
    #[error("link type {0} is unsupported; capture on Ethernet, loopback, raw IP or Linux cooked")]
    LinkType(u16),
}

/// Something that was skipped. It prints as where and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("frame {frame}: {fault}")]
pub struct Damage {
    /// The packet's number, from 1.
    pub frame: u64,
    pub(super) fault: Fault,
}

/// What is wrong in a capture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    /// Nothing from here on can be read.
    #[error("{0}; the rest is not read")]
    File(&'static str),
    /// A record of the file, or the game's packet in it, is spoiled.
    #[error("a packet is skipped: {0}")]
    Packet(&'static str),
    /// A fragment does not fit its message (9.1).
    #[error("a fragment of message 0x{0:016X} is skipped: {1}")]
    Fragment(u64, &'static str),
    /// A message with this id does not decode.
    #[error("message 0x{0:016X} is skipped: {1}")]
    Message(u64, DecodeError),
    /// An interface of a pcapng file is of a kind that is not read.
    #[error("the packets of an interface with link type {0} are skipped")]
    LinkType(u16),
}
