//! Chains of blocks, read in as few pieces as their layout allows (D1.3, D1.4).

use super::{DatFile, HEADER_SIZE};
use crate::Fault;
use crate::error::{damaged, io_fault};

const LINK_SIZE: usize = 4;
const FREE: u32 = 1 << 31;
const LONGEST_READ: usize = 256 << 10;
/// Reading across a gap this small costs less than a second read.
const WIDEST_GAP: u64 = 2048;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub id: u32,
    pub size: u32,
    pub(super) offset: u32,
    pub(super) is_compressed: bool,
}

/// Reads chains through a window on the file.
pub(super) struct Chains<'a> {
    file: &'a DatFile,
    start: u64,
    window: Vec<u8>,
    /// How much to read next time, for the sake of the records that follow.
    ahead: usize,
}

impl<'a> Chains<'a> {
    pub fn new(file: &'a DatFile) -> Self {
        Self { file, start: 0, window: Vec::new(), ahead: 0 }
    }

    /// Says which records come next, in ascending offset.
    pub fn expect(&mut self, entries: &[Entry]) {
        self.ahead = 0;
        let Some(first) = entries.first().filter(|first| self.held(first.offset, LINK_SIZE).is_none()) else { return };
        for entry in entries {
            let distance = u64::from(entry.offset - first.offset);
            if distance > self.ahead as u64 + WIDEST_GAP || distance > LONGEST_READ as u64 {
                break;
            }
            self.ahead = distance as usize + self.span(LONGEST_READ.min(entry.size as usize));
        }
    }

    pub fn read(&mut self, first: u32, size: usize) -> Result<Vec<u8>, Fault> {
        let block_size = self.file.block_size;
        let mut bytes = Vec::with_capacity(size.min(LONGEST_READ));
        let mut visited = Vec::new();
        // A chain is taken to be consecutive until it proves otherwise, and then trusted again by degrees.
        let (mut offset, mut trusted) = (first, LONGEST_READ);
        while bytes.len() < size {
            let left = size - bytes.len();
            match offset {
                0 => return Err(damaged!("its chain of blocks ends {left} bytes early")),
                FREE.. => return Err(damaged!("its chain of blocks runs into free space")),
                _ if (offset as usize) < HEADER_SIZE => {
                    return Err(damaged!("its chain of blocks leads into the header"));
                }
                _ => visited.push(offset),
            }
            let wanted = block_size.min(LINK_SIZE + left);
            let (link, content) = self.fetch(offset, wanted, self.span(left).min(trusted))?.split_at(LINK_SIZE);
            bytes.extend_from_slice(content);
            let link = u32::from_le_bytes(link.as_chunks().0[0]);
            let is_consecutive = link.checked_sub(offset) == Some(block_size as u32);
            trusted = if is_consecutive { LONGEST_READ.min(trusted * 2) } else { block_size };
            offset = link;
            if (visited.len().is_power_of_two() || bytes.len() == size) && has_repeat(&mut visited) {
                return Err(damaged!("its chain of blocks runs in a circle"));
            }
        }
        Ok(bytes)
    }

    /// The length of the blocks that hold so much content.
    fn span(&self, content: usize) -> usize {
        content.div_ceil(self.file.block_size - LINK_SIZE) * self.file.block_size
    }

    fn held(&self, offset: u32, length: usize) -> Option<&[u8]> {
        self.window.get(u64::from(offset).checked_sub(self.start)? as usize..)?.get(..length)
    }

    fn fetch(&mut self, offset: u32, wanted: usize, likely: usize) -> Result<&[u8], Fault> {
        if self.held(offset, wanted).is_none() {
            let length = wanted.max(likely).max(std::mem::take(&mut self.ahead));
            let mut window = std::mem::take(&mut self.window);
            window.resize(self.file.size.saturating_sub(offset.into()).min(length as u64) as usize, 0);
            if window.len() >= wanted {
                self.file.source.read_at(offset.into(), &mut window).map_err(io_fault)?;
                (self.start, self.window) = (offset.into(), window);
            }
        }
        self.held(offset, wanted).ok_or_else(|| damaged!("its block at {offset:#X} lies beyond the end of the file"))
    }
}

fn has_repeat(offsets: &mut [u32]) -> bool {
    offsets.sort_unstable();
    offsets.windows(2).any(|pair| pair[0] == pair[1])
}
