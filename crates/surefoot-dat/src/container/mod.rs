//! One data file: its header, and its records as bytes (D1, D2).

mod chain;
mod directory;
mod source;

use std::io::Read;
use std::sync::Arc;

use chain::Chains;
pub(crate) use chain::Entry;
use directory::{NODE_SIZE, Node};
pub use source::ByteSource;

use crate::cache::Cache;
use crate::digest::{Digest, Digested};
use crate::error::{Limit, damaged, io_fault};
use crate::record::{Cursor, ITERATIONS};
use crate::role::Role;
use crate::{Error, Fault};

const HEADER_SIZE: usize = 0x400;
const MAGIC: u32 = 0x5442;
const RECORD_SIZE: Limit = Limit(64 << 20, "bytes in a record");
/// About 300 KB: the paths to the blocks in use, and no trail behind a traveller.
const CACHED_NODES: usize = 256;

pub(crate) struct DatFile {
    pub name: String,
    pub role: Role,
    pub size: u64,
    pub block_size: usize,
    pub identity: u64,
    root: u32,
    source: Box<dyn ByteSource>,
    nodes: Cache<Arc<Node>>,
}

impl DatFile {
    pub fn open(name: String, role: Role, source: Box<dyn ByteSource>) -> Result<Self, Error> {
        let mut file = Self::from_header(name.clone(), role, source).map_err(|fault| fault.in_file(name))?;
        // Without its root nothing in the file can be found, whereas a bad patch list spoils only itself.
        file.node(file.root)?;
        let root = Chains::new(&file).read(file.root, NODE_SIZE).map_err(|fault| fault.in_file(&file.name))?;
        let patches =
            file.find(ITERATIONS).ok().flatten().and_then(|entry| file.bytes(&mut Chains::new(&file), entry).ok());
        let mut digest = Digest::of(&[root, patches.unwrap_or_default()].concat());
        digest.mix(file.identity);
        file.identity = digest.hash;
        Ok(file)
    }

    fn from_header(name: String, role: Role, source: Box<dyn ByteSource>) -> Result<Self, Fault> {
        let size = source.size().map_err(io_fault)?;
        let mut header = [0; HEADER_SIZE];
        source.read_at(0, &mut header[..size.min(HEADER_SIZE as u64) as usize]).map_err(io_fault)?;
        let word = |offset: usize| u32::from_le_bytes(header.as_chunks().0[offset / 4]);
        if size < HEADER_SIZE as u64 {
            return Err(Fault::Foreign);
        }
        if word(0x140) != MAGIC {
            return Err(if word(0x12C) == MAGIC { Fault::BeforeThroneOfDestiny } else { Fault::Foreign });
        }
        role.check(word(0x14C), word(0x150))?;
        let (block_size, expected) = (word(0x144) as usize, u64::from(word(0x148)));
        if size < expected {
            return Err(Fault::Truncated { actual: size, expected });
        }
        if !(32..=1 << 20).contains(&block_size) {
            return Err(damaged!("the header gives a block size of {block_size}, outside 32 to 1048576"));
        }
        // The banner and the write journal are left out: they say nothing of the content.
        let identity = Digest::of(&header[0x140..0x190]).hash;
        Ok(Self {
            name,
            role,
            size,
            block_size,
            identity,
            root: word(0x160),
            source,
            nodes: Cache::bounded(CACHED_NODES),
        })
    }

    pub fn error(&self, id: u32, fault: Fault) -> Error {
        Error { record: Some(id), ..fault.in_file(&self.name) }
    }

    /// Finds and parses a record. The parser starts after the id, and must use up the rest (D3.2, D4.2).
    pub fn parse<T>(
        &self,
        id: u32,
        parser: impl FnOnce(&mut Cursor) -> Result<T, Fault>,
    ) -> Result<Option<Digested<T>>, Error> {
        self.find(id)?.map(|entry| self.parse_entry(&mut Chains::new(self), entry, parser)).transpose()
    }

    /// Parses many records, in the order they lie in the file, with one read for those that lie together.
    pub fn parse_each<T>(
        &self,
        mut entries: Vec<Entry>,
        parser: impl Fn(&mut Cursor) -> Result<T, Fault>,
    ) -> impl Iterator<Item = (u32, Result<Digested<T>, Error>)> {
        entries.sort_by_key(|entry| entry.offset);
        let mut chains = Chains::new(self);
        (0..entries.len()).map(move |next| {
            chains.expect(&entries[next..]);
            (entries[next].id, self.parse_entry(&mut chains, entries[next], &parser))
        })
    }

    fn parse_entry<T>(
        &self,
        chains: &mut Chains,
        entry: Entry,
        parser: impl FnOnce(&mut Cursor) -> Result<T, Fault>,
    ) -> Result<Digested<T>, Error> {
        let parsed = self.bytes(chains, entry).and_then(|bytes| Cursor::parse(entry.id, &bytes, parser));
        parsed.map_err(|fault| self.error(entry.id, fault))
    }

    fn bytes(&self, chains: &mut Chains, entry: Entry) -> Result<Vec<u8>, Fault> {
        if u64::from(entry.size) > self.size {
            return Err(damaged!("its size of {} bytes is more than the whole file's", entry.size));
        }
        let stored = chains.read(entry.offset, RECORD_SIZE.check(entry.size as usize)?)?;
        if entry.is_compressed { inflate(&stored) } else { Ok(stored) }
    }
}

/// Unpacks a compressed record (D1.7).
fn inflate(stored: &[u8]) -> Result<Vec<u8>, Fault> {
    let (size, stream) = stored.split_first_chunk().ok_or_else(|| damaged!("it is compressed, but has no size"))?;
    let size = RECORD_SIZE.check(u32::from_le_bytes(*size) as usize)?;
    let mut bytes = Vec::new();
    let mut inflated = flate2::bufread::ZlibDecoder::new(stream).take(size as u64 + 1);
    inflated.read_to_end(&mut bytes).map_err(|error| damaged!("it cannot be inflated: {error}"))?;
    if bytes.len() == size {
        Ok(bytes)
    } else {
        Err(damaged!("it does not inflate to the {size} bytes that it states"))
    }
}
