//! The game's packet: header, optional headers and fragments (8).

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::layout::codec::{self, Reader};

const SENT_AGAIN: u32 = 0x1;
pub(super) const KEYED: u32 = 0x2;
pub(super) const HAS_FRAGMENTS: u32 = 0x4;
/// What every fragment but a message's last carries.
pub(super) const FRAGMENT_DATA: usize = 448;
const LOGIN_REQUEST: u32 = 0x1_0000;
const WORLD_LOGIN_REQUEST: u32 = 0x2_0000;
const CONNECT_REQUEST: u32 = 0x4_0000;
const CONNECT_RESPONSE: u32 = 0x8_0000;
const CLIENTS_HANDSHAKE: u32 = LOGIN_REQUEST | WORLD_LOGIN_REQUEST | CONNECT_RESPONSE;

#[derive(Hash)]
pub(super) struct Fragment<'a> {
    pub id: u64,
    pub count: u16,
    pub index: u16,
    pub queue: u16,
    pub data: &'a [u8],
}

pub(super) struct Packet<'a> {
    pub sequence: u32,
    flags: u32,
    pub fragments: Vec<Fragment<'a>>,
}

/// 8.2.
fn skip_optional_header(from: &mut Reader, flag: u32) -> codec::Result<()> {
    let length = match flag {
        WORLD_LOGIN_REQUEST | CONNECT_RESPONSE => 8,
        0x100 | 0x10_0000 | 0x20_0000 | 0x40_0000 | 0x100_0000 | 0x400_0000 => 8,
        0x200 => 16,
        0x800 | CONNECT_REQUEST => 32,
        0x1000 | 0x2000 => from.get::<u32>("count")?.saturating_mul(4),
        0x4000 | 0x200_0000 => 4,
        0x800_0000 => 6,
        LOGIN_REQUEST => {
            let short: u16 = from.get("version")?;
            let length = from.get_if(short == u16::MAX, "version")?.unwrap_or(u32::from(short));
            from.take(length as usize, "version")?;
            from.align();
            from.get("length")?
        }
        _ => 0,
    };
    from.take(length as usize, "header").map(drop)
}

/// `None` for a size out of range.
fn fragment<'a>(from: &mut Reader<'a>) -> codec::Result<Option<Fragment<'a>>> {
    let (id, count, size): (_, _, u16) = (from.get("id")?, from.get("count")?, from.get("size")?);
    let (index, queue) = (from.get("index")?, from.get("queue")?);
    let length = usize::from(size).checked_sub(16).filter(|&length| length <= FRAGMENT_DATA);
    length.map(|length| Ok(Fragment { id, count, index, queue, data: from.take(length, "data")? })).transpose()
}

impl<'a> Packet<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, &'static str> {
        let header: &[u8; 20] = bytes.first_chunk().ok_or("it is shorter than a header")?;
        let [sequence, flags] = [0, 4].map(|at| u32::from_le_bytes(std::array::from_fn(|index| header[at + index])));
        if usize::from(u16::from_le_bytes([header[16], header[17]])) != bytes.len() - 20 {
            return Err("its size field is not its length");
        }
        if flags & 0xF080_0000 != 0 {
            return Err("it has a flag that the game does not use");
        }
        let (from, mut fragments) = (&mut Reader { bytes, offset: 20 }, Vec::new());
        if flags & HAS_FRAGMENTS != 0 {
            (8..28)
                .try_for_each(|bit| skip_optional_header(from, flags & 1 << bit))
                .map_err(|_| "an optional header runs past its end")?;
            while !from.rest().is_empty() {
                let next = fragment(from).map_err(|_| "a fragment runs past its end")?;
                fragments.push(next.ok_or("a fragment's size is not from 16 to 464")?);
            }
        }
        Ok(Self { sequence, flags, fragments })
    }

    pub fn is_keyed(&self) -> bool {
        self.flags & KEYED != 0
    }

    pub fn is_sent_again(&self) -> bool {
        self.flags & SENT_AGAIN != 0
    }

    pub fn is_handshake(&self) -> bool {
        self.flags & (CLIENTS_HANDSHAKE | CONNECT_REQUEST) != 0
    }

    pub fn is_connect_response(&self) -> bool {
        self.flags & CONNECT_RESPONSE != 0
    }

    /// The same for every copy of a packet, whose headers may differ (9.2).
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.fragments.hash(&mut hasher);
        hasher.finish()
    }

    /// For when both ports could be a server's (7.4).
    pub fn looks_like_a_clients(&self) -> bool {
        self.flags & CLIENTS_HANDSHAKE != 0 || self.fragments.iter().any(|it| matches!(it.id >> 56, 0x03 | 0x23))
    }
}
