//! Reading everything, to find every fault.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use surefoot::BlockId;

use crate::error::OnFault;
use crate::load::{self, Portal};
use crate::record::{self, ITERATIONS, land};
use crate::role::Role;
use crate::{Dats, Error, RecordKind, retail};

/// How far [`Dats::verify`] has come, counting portal records and then landblocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many are done.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

/// What [`Dats::verify`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many of the portal file's records were read.
    pub portal_records: usize,
    /// How many landblocks were loaded.
    pub blocks: usize,
    /// How many interior cells they have.
    pub rooms: usize,
    /// How many buildings they have.
    pub buildings: usize,
    /// How many solid fixed objects they have, scenery included.
    pub objects: usize,
    /// Whether these are the end-of-retail files, and so were compared with its known values (D22).
    pub compared_with_retail: bool,
    /// Each fault once, by file and record. The files are sound if there is none.
    pub faults: Vec<Error>,
}

impl Dats {
    /// Reads every portal record that movement needs and loads every block, going on past any fault.
    pub fn verify(&self, mut progress: impl FnMut(Progress)) -> Report {
        // Caches of its own, so that the caller's are not left holding the whole portal file.
        let dats = Self { portal: Arc::new(Portal::new(self.portal.file.clone())), cell: self.cell.clone() };
        let (faults, is_spoilt) = (RefCell::new(BTreeSet::new()), Cell::new(false));
        let note = |error| {
            faults.borrow_mut().insert(error);
            is_spoilt.set(true);
        };
        let go_on = |error| {
            note(error);
            Ok(())
        };
        let mut records = Vec::new();
        let listed = dats.portal.file.walk(0..=u32::MAX, &go_on, &mut |entry| records.push(entry.id));
        records.retain(|&id| RecordKind::of(Role::Portal, id) != RecordKind::Other);
        let blocks = dats.list_blocks(&go_on).map_err(note).unwrap_or_default();
        let (region, patches) = (dats.portal.region(), dats.cell.parse(ITERATIONS, record::iterations));
        [listed.err(), region.err(), patches.err()].into_iter().flatten().for_each(note);

        let mut state = Progress { done: 0, total: records.len() + blocks.len() };
        let mut advance = || {
            state.done += 1;
            progress(state);
        };
        let mut report = Report { portal_records: records.len(), ..Report::default() };
        for id in records {
            dats.portal.check(id).unwrap_or_else(note);
            advance();
        }
        for &id in &blocks {
            is_spoilt.set(false);
            if let Ok(Some(block)) = load::block(&dats, id, &go_on).map_err(note) {
                report.blocks += 1;
                report.rooms += block.rooms().count();
                report.buildings += block.buildings().len();
                report.objects += block.objects().len();
            }
            if is_spoilt.get() {
                dats.check_records_of(id, &go_on).unwrap_or_else(note);
            }
            advance();
        }
        // Whatever makes `info` fail has been noted above.
        report.compared_with_retail =
            retail::has_retail_sizes(&dats) && dats.info().is_ok_and(|info| info.is_end_of_retail);
        if report.compared_with_retail {
            retail::differences(&dats, &blocks).into_iter().for_each(note);
        }
        Report { faults: faults.into_inner().into_iter().collect(), ..report }
    }

    /// Parses each of a block's records on its own, since a bad one hides those that are reached through it.
    fn check_records_of(&self, block: BlockId, on_fault: OnFault) -> Result<(), Error> {
        let mut entries = Vec::new();
        self.cell.walk(block.cell(0x100).0..=block.cell(0xFFFD).0, on_fault, &mut |entry| entries.push(entry))?;
        let rooms = self.cell.parse_each(entries, land::env_cell).filter_map(|(_, room)| room.err());
        rooms.chain(self.cell.parse(block.cell(0xFFFE).0, land::land_block_info).err()).try_for_each(on_fault)
    }
}
