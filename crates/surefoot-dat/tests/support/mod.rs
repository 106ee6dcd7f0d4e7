//! Writes DAT files, for tests and benchmarks. It uses only the standard library, so `#[path]` can bring it in.
#![allow(dead_code)]

pub const ROOT_OFFSET_AT: usize = 0x160;
pub const FILLER: u8 = 0xCD;

/// The container (D1).
pub struct DatWriter {
    /// Leaves a block unused after each one, so that no chain is consecutive.
    pub scatter: bool,
    /// The most entries in a directory node, from 2 to 61. Fewer make the tree deeper.
    pub node_entries: usize,
    block_size: usize,
    file: Vec<u8>,
    /// Flags, id, offset and size.
    entries: Vec<[u32; 4]>,
}

impl DatWriter {
    pub fn portal() -> Self {
        Self::new(1, 1024)
    }

    pub fn cell() -> Self {
        Self::new(2, 256)
    }

    pub fn new(data_set: u32, block_size: usize) -> Self {
        let mut file = vec![0; 0x400];
        for (at, word) in [(0x140, 0x5442), (0x144, block_size as u32), (0x14C, data_set)] {
            set_word(&mut file, at, word);
        }
        Self { scatter: false, node_entries: 61, block_size, file, entries: Vec::new() }
    }

    /// Adds a record under the id that it begins with, and returns its offset.
    pub fn add(&mut self, record: &Record) -> usize {
        self.add_raw(word_at(&record.0, 0), &record.0, false)
    }

    /// Stores the bytes as they are; `is_compressed` only sets the flag.
    pub fn add_raw(&mut self, id: u32, bytes: &[u8], is_compressed: bool) -> usize {
        let offset = self.chain(bytes);
        self.entries.push([0x3_0000 | u32::from(is_compressed), id, offset, bytes.len() as u32]);
        offset as usize
    }

    pub fn finish(mut self) -> Vec<u8> {
        let mut entries = std::mem::take(&mut self.entries);
        entries.sort_unstable_by_key(|entry| entry[1]);
        let mut child_span = 1;
        while child_span * (self.node_entries + 1) <= entries.len() {
            child_span *= self.node_entries + 1;
        }
        let root = self.node(&entries, child_span);
        let size = self.file.len() as u32;
        set_word(&mut self.file, 0x148, size);
        set_word(&mut self.file, ROOT_OFFSET_AT, root);
        self.file
    }

    /// Each child's subtree holds fewer than `child_span` entries.
    fn node(&mut self, entries: &[[u32; 4]], child_span: usize) -> u32 {
        let (mut node, mut own) = ([FILLER; 1716], Vec::<[u32; 4]>::new());
        if child_span == 1 {
            set_word(&mut node, 0, 0);
            own.extend(entries);
        } else {
            let (slots, children) = (entries.len() + 1, (entries.len() + 1).div_ceil(child_span));
            for child in 0..children {
                let (start, end) = (slots * child / children, slots * (child + 1) / children - 1);
                let offset = self.node(&entries[start..end], child_span / (self.node_entries + 1));
                set_word(&mut node, 4 * child, offset);
                own.extend(entries.get(end));
            }
        }
        set_word(&mut node, 248, own.len() as u32);
        for (index, entry) in own.into_iter().enumerate() {
            entry.iter().enumerate().for_each(|(field, &word)| set_word(&mut node, 252 + 24 * index + 4 * field, word));
        }
        self.chain(&node)
    }

    fn chain(&mut self, bytes: &[u8]) -> u32 {
        let (first, stride) = (self.file.len(), self.block_size << usize::from(self.scatter));
        let mut pieces = bytes.chunks(self.block_size - 4).peekable();
        while let Some(piece) = pieces.next() {
            let end = self.file.len() + stride;
            self.file.extend_from_slice(&pieces.peek().map_or(0, |_| end as u32).to_le_bytes());
            self.file.extend_from_slice(piece);
            self.file.resize(end, FILLER);
        }
        first as u32
    }
}

pub fn word_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap())
}

pub fn set_word(bytes: &mut [u8], at: usize, word: u32) {
    bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
}

/// A record's bytes, field by field (D3).
#[derive(Clone, Default)]
pub struct Record(pub Vec<u8>);

/// A model's id and its origin.
pub type Placed = (u32, [f32; 3]);

impl Record {
    pub fn new(id: u32) -> Self {
        Self::default().u32s(&[id])
    }

    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub fn u16s(self, values: &[u16]) -> Self {
        self.each(values, |record, value| record.bytes(&value.to_le_bytes()))
    }

    pub fn u32s(self, values: &[u32]) -> Self {
        self.each(values, |record, value| record.bytes(&value.to_le_bytes()))
    }

    pub fn f32s(self, values: &[f32]) -> Self {
        self.each(values, |record, value| record.bytes(&value.to_le_bytes()))
    }

    pub fn filler(mut self, length: usize) -> Self {
        self.0.resize(self.0.len() + length, FILLER);
        self
    }

    pub fn align(self) -> Self {
        let length = self.0.len().wrapping_neg() % 4;
        self.filler(length)
    }

    /// A frame with no rotation.
    pub fn frame(self, origin: [f32; 3]) -> Self {
        self.f32s(&origin).f32s(&[1.0, 0.0, 0.0, 0.0])
    }

    pub fn each<T>(self, items: impl IntoIterator<Item = T>, write: impl FnMut(Self, T) -> Self) -> Self {
        items.into_iter().fold(self, write)
    }

    pub fn list<T>(self, items: &[T], write: impl FnMut(Self, &T) -> Self) -> Self {
        self.u32s(&[items.len() as u32]).each(items, write)
    }

    pub fn placed(self, &(model, origin): &Placed) -> Self {
        self.u32s(&[model]).frame(origin)
    }
}

/// A level block of terrain type 0 (D10).
pub fn land_block(block: u16, has_info: bool, height_byte: u8) -> Record {
    let id = u32::from(block) << 16 | 0xFFFF;
    Record::new(id).u32s(&[has_info.into()]).bytes(&[0; 162]).bytes(&[height_byte; 81]).align()
}

/// A LandBlockInfo with no buildings or keepers (D11).
pub fn land_block_info(block: u16, cells: u32, objects: &[Placed]) -> Record {
    Record::new(u32::from(block) << 16 | 0xFFFE).u32s(&[cells]).list(objects, Record::placed).u16s(&[0, 0])
}

/// D13.
#[derive(Clone, Default)]
pub struct EnvCell {
    pub surfaces: u8,
    /// The Environment's id, less 0x0D000000.
    pub environment: u16,
    pub shape: u16,
    pub origin: [f32; 3],
    /// Flags, polygon, the cell beyond and its opposite portal.
    pub portals: Vec<[u16; 4]>,
    pub visible: Vec<u16>,
    pub objects: Vec<Placed>,
}

impl EnvCell {
    pub fn record(&self, id: u32) -> Record {
        let record = Record::new(id)
            .u32s(&[if self.objects.is_empty() { 0 } else { 2 }, id])
            .bytes(&[self.surfaces, self.portals.len() as u8])
            .u16s(&[self.visible.len() as u16])
            .filler(2 * usize::from(self.surfaces))
            .u16s(&[self.environment, self.shape])
            .frame(self.origin)
            .u16s(self.portals.as_flattened())
            .u16s(&self.visible);
        if self.objects.is_empty() { record } else { record.list(&self.objects, Record::placed) }
    }
}
