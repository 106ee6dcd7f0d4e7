//! What a pair of files holds.

use std::collections::BTreeMap;

use crate::container::DatFile;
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

    fn of(file: &DatFile) -> Result<Self, Error> {
        let mut records = BTreeMap::new();
        file.walk(0..=u32::MAX, &Err, &mut |entry| {
            *records.entry(RecordKind::of(file.role, entry.id)).or_default() += 1
        })?;
        let iterations = file.parse(ITERATIONS, record::iterations)?.map(|total| total.value);
        Ok(Self { name: file.name.clone(), size: file.size, block_size: file.block_size, iterations, records })
    }
}

impl Dats {
    /// Says what the files hold. It reads both directories in full, but only three records.
    pub fn info(&self) -> Result<Info, Error> {
        let (portal, cell) = (FileInfo::of(&self.portal.file)?, FileInfo::of(&self.cell)?);
        let is_end_of_retail = retail::is_end_of_retail(&portal, &cell);
        Ok(Info { portal, cell, region: self.portal.region()?.value.name.clone(), is_end_of_retail })
    }
}
