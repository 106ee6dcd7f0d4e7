//! The check of a whole pair of files.

use std::io;

use surefoot_dat::{ByteSource, Dats, Fault};

use crate::fixture::*;
use crate::support::{DatWriter, Record, land_block};

#[test]
fn every_fault_is_listed_once_even_behind_another() {
    let spoilt = [ROOM, INFO, LAND, SLAB, ANIMATION, SCENE];
    let files = spoilt.iter().fold(Files::new(), |files, &id| files.edited(id, |bytes| bytes.truncate(9)));
    let dats = files.with(0x2020_FFFF, land_block(0x2020, false, 0)).open();
    let report = dats.verify(|_| ());
    assert_eq!(report.faults.iter().map(|fault| fault.record.unwrap()).collect::<Vec<_>>(), spoilt);
    assert_eq!(report.blocks, 1);
    assert!(dats.model(SLAB).is_err() && dats.info().is_ok());
}

/// A file with unused space after it.
struct Padded(Vec<u8>, u64);

impl ByteSource for Padded {
    fn size(&self) -> io::Result<u64> {
        Ok(self.1)
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        buffer.fill(0);
        let held = (self.0.len() - offset as usize).min(buffer.len());
        self.0.read_at(offset, &mut buffer[..held])
    }
}

/// Made up to the retail size, iterations and number of records with empty ones that nothing reads.
fn posing_as_retail(mut writer: DatWriter, spare_records: usize, iterations: u32, size: u64) -> Padded {
    writer.add_raw(0xFFFF_0001, &Record::new(iterations).u32s(&[iterations.wrapping_neg(), 1]).0, false);
    for id in (0x2000_0100..).filter(|id| id & 0xFFFF < 0xFFFE).take(spare_records - 1) {
        writer.add_raw(id, &[], false);
    }
    Padded(writer.finish(), size)
}

#[test]
fn only_files_with_the_retail_sizes_and_counts_are_held_to_its_values() {
    let mut town = land_block(0xA9B4, false, 47);
    for (vertex, byte) in [(0, 45), (72, 48), (8, 20), (80, 15)] {
        town.0[170 + vertex] = byte;
    }
    let files = Files::new().with(REGION, region_named(b"Dereth", 36)).with(0xA9B4_FFFF, town);
    let files = files.with(0x9011_FFFF, land_block(0x9011, false, 255)).with(0x9111_FFFF, land_block(0x9111, false, 1));
    let verify = |added_records| {
        let [portal, cell] = files.writers();
        let portal = posing_as_retail(portal, 79_694 - files.portal.len() + added_records, 2072, 926_941_184);
        let cell = posing_as_retail(cell, 805_348 - files.cell.len(), 982, 348_127_232);
        Dats::from_sources(portal, cell).unwrap().verify(|_| ())
    };
    assert_eq!(verify(1).faults, []);
    let report = verify(0);
    assert!(
        report.compared_with_retail && report.faults.iter().all(|error| matches!(error.fault, Fault::NotAsRetail(_)))
    );
    let mut records: Vec<_> = report.faults.iter().map(|fault| fault.record.unwrap()).collect();
    records.dedup();
    assert_eq!(records, [0x0002_0102, 0x1455_FFFE, 0x9011_FFFF, 0xA9B4_0100, 0xA9B4_FFFE, 0x0200_0001, 0x0300_0514]);
}
