//! What a pair of files holds.

use std::collections::{BTreeMap, BTreeSet};

use surefoot::{BlockId, CellId};

use crate::container::DatFile;
use crate::record::land::{self, ROOM_INDEXES};
use crate::record::{self, ITERATIONS};
use crate::{Dats, Error, RecordKind, retail};

/// A summary of both files, from [`Dats::info`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The portal file.
    pub portal: FileInfo,
    /// The cell file.
    pub cell: FileInfo,
    /// The name of the world: "Dereth" in the game.
    pub region: String,
    /// Whether the sizes, record counts and iterations are all those of the game's last patch.
    pub is_end_of_retail: bool,
    /// The [uncounted rooms](Dats::uncounted_rooms) of every landblock whose records can be read, ascending.
    pub uncounted_rooms: Vec<CellId>,
}

/// A summary of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileInfo {
    /// Its path, or its usual name if it came from another source.
    pub name: String,
    /// Its size in bytes.
    pub size: u64,
    /// The size of the blocks that it is cut into.
    pub block_size: usize,
    /// How many patches were applied to it, if it says (D1.8).
    pub iterations: Option<u32>,
    /// How many records it has of each kind that occurs.
    pub records: BTreeMap<RecordKind, usize>,
}

impl FileInfo {
    /// How many records it has in all.
    pub fn record_count(&self) -> usize {
        self.records.values().sum()
    }

    fn of(file: &DatFile, mut visit: impl FnMut(u32, RecordKind)) -> Result<Self, Error> {
        let mut records = BTreeMap::new();
        file.walk(0..=u32::MAX, &Err, &mut |entry| {
            let kind = RecordKind::of(file.role, entry.id);
            *records.entry(kind).or_default() += 1;
            visit(entry.id, kind);
        })?;
        let iterations = file.parse(ITERATIONS, record::iterations)?.map(|total| total.value);
        Ok(Self { name: file.name.clone(), size: file.size, block_size: file.block_size, iterations, records })
    }
}

/// The iterations alone would not do: modified and made-up files often keep them (D20.5).
fn is_end_of_retail(portal: &FileInfo, cell: &FileInfo) -> bool {
    [portal.size, cell.size] == retail::SIZES
        && [portal.record_count(), cell.record_count()] == retail::RECORDS
        && [portal.iterations, cell.iterations] == retail::ITERATIONS
}

impl Dats {
    /// Says what the files hold. It reads both directories in full, and two records of each landblock that has rooms.
    pub fn info(&self) -> Result<Info, Error> {
        let (portal, mut with_rooms) = (FileInfo::of(&self.portal.file, |_, _| ())?, BTreeSet::new());
        let cell = FileInfo::of(&self.cell, |id, kind| {
            with_rooms.extend((kind == RecordKind::EnvCell).then(|| CellId(id).block()));
        })?;
        let is_end_of_retail = is_end_of_retail(&portal, &cell);
        // A bad record is for `verify` to name.
        let uncounted_rooms = with_rooms.into_iter().flat_map(|id| self.uncounted_rooms(id)).flatten().collect();
        Ok(Info { portal, cell, region: self.portal.region()?.value.name.clone(), is_end_of_retail, uncounted_rooms })
    }

    /// The interior cells that the file holds past a landblock's own count of them, ascending. They are not loaded
    /// with it (D11.1).
    pub fn uncounted_rooms(&self, block: BlockId) -> Result<Vec<CellId>, Error> {
        let land = self.cell.parse(block.cell(0xFFFF).0, land::land_block)?;
        let has_info = land.is_some_and(|land| land.value.has_info);
        let info = if has_info { self.cell.parse(block.cell(0xFFFE).0, land::land_block_info)? } else { None };
        let first = block.cell(*ROOM_INDEXES.start()).0 + info.map_or(0, |info| info.value.room_count as u32);
        let mut rooms = Vec::new();
        self.cell.walk(first..=block.cell(*ROOM_INDEXES.end()).0, &Err, &mut |entry| rooms.push(CellId(entry.id)))?;
        Ok(rooms)
    }
}
