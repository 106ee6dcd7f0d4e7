//! Chains, the directory, compression and laziness.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use surefoot::BlockId;
use surefoot_dat::{ByteSource, Dats, Fault};

use crate::fixture::*;
use crate::support::{DatWriter, EnvCell, land_block, land_block_info};

#[derive(Default)]
struct Meter {
    reads: AtomicUsize,
    bytes: AtomicUsize,
    is_failing: AtomicBool,
}

struct Metered(Vec<u8>, Arc<Meter>);

impl ByteSource for Metered {
    fn size(&self) -> io::Result<u64> {
        self.0.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.1.reads.fetch_add(1, Relaxed);
        self.1.bytes.fetch_add(buffer.len(), Relaxed);
        if self.1.is_failing.load(Relaxed) {
            Err(io::Error::other("unplugged"))
        } else {
            self.0.read_at(offset, buffer)
        }
    }
}

fn metered(writers: [DatWriter; 2]) -> (Dats, Arc<Meter>) {
    let meter = Arc::<Meter>::default();
    let [portal, cell] = writers.map(|writer| Metered(writer.finish(), meter.clone()));
    (Dats::from_sources(portal, cell).unwrap(), meter)
}

fn add_dungeon(cell: &mut DatWriter, block: u16, rooms: u32) {
    let room = EnvCell { visible: vec![0x100; 120], ..room() };
    for index in 0..rooms {
        cell.add(&room.record((u32::from(block) << 16) + 0x100 + index));
    }
    cell.add(&land_block_info(block, rooms, &[]));
    cell.add(&land_block(block, true, 0));
}

#[test]
fn every_record_of_a_deep_directory_is_found_on_both_sides_of_the_sign_bit() {
    let [portal, _] = Files::new().without(SCENE).writers();
    let mut cell = DatWriter::cell();
    cell.node_entries = 2;
    let blocks: Vec<_> = (0..255).map(|x| BlockId::new(x, 7)).collect();
    blocks.iter().for_each(|id| add_dungeon(&mut cell, id.0, (id.x() % 5).into()));
    let dats = open([portal.finish(), cell.finish()]).unwrap();
    assert_eq!(dats.blocks().unwrap(), blocks);
    for id in blocks {
        assert_eq!(dats.block(id).unwrap().unwrap().rooms().count(), usize::from(id.x() % 5));
        assert!(dats.block(BlockId(id.0 + 1)).unwrap().is_none());
    }
}

#[test]
fn block_size_scattering_and_compression_change_nothing_that_is_read() {
    let files = Files::new();
    for (block_size, scatter, compress) in [(32, false, false), (256, true, false), (4096, true, true)] {
        let dats = open([(1, &files.portal), (2, &files.cell)].map(|(data_set, records)| {
            let mut writer = DatWriter::new(data_set, block_size);
            writer.scatter = scatter;
            for (&id, record) in records.iter().rev() {
                let stored = if compress { compressed(record.0.len(), &record.0) } else { record.0.clone() };
                writer.add_raw(id, &stored, compress);
            }
            writer.finish()
        }));
        assert_eq!(dats.unwrap().block(HOME).unwrap().unwrap().source(), files.home().source());
    }
}

#[test]
fn opening_and_loading_a_block_reads_little_else_and_a_dungeon_takes_few_reads() {
    let [portal, mut cell] = Files::new().writers();
    (0x2000..0x2008).for_each(|block| add_dungeon(&mut cell, block, 4000));
    let (dats, meter) = metered([portal, cell]);
    assert!(meter.bytes.swap(0, Relaxed) < 16_000);
    assert_ne!(dats.identity(), Files::new().open().identity());
    assert_eq!(meter.bytes.load(Relaxed), 0);

    dats.block(HOME).unwrap().unwrap();
    assert!(meter.bytes.swap(0, Relaxed) < 24_000);
    meter.reads.store(0, Relaxed);
    assert_eq!(dats.block(BlockId(0x2003)).unwrap().unwrap().rooms().count(), 4000);
    assert!(meter.bytes.load(Relaxed) < 4000 * 512 * 11 / 10);
    assert!(meter.reads.load(Relaxed) < 100);
}

#[test]
fn a_scattered_chain_is_not_read_over_and_over() {
    let [mut portal, cell] = Files::new().without(POST).writers();
    let post = setup(POST, &[SLAB; 1000]);
    portal.scatter = true;
    portal.add(&post);
    let (dats, meter) = metered([portal, cell]);
    dats.model(POST).unwrap().unwrap();
    assert!(meter.bytes.load(Relaxed) < 2 * post.0.len());
}

#[test]
fn a_failed_read_is_tried_again() {
    let (dats, meter) = metered(Files::new().writers());
    meter.is_failing.store(true, Relaxed);
    let error = dats.model(POST).unwrap_err();
    assert!(matches!(error.fault, Fault::Io { .. }));
    assert_eq!(error.to_string(), "client_portal.dat: record 0x02000001: cannot be read: unplugged");
    meter.is_failing.store(false, Relaxed);
    assert!(dats.model(POST).unwrap().is_some());
}

#[test]
fn a_folder_is_opened_whatever_the_case_of_its_names() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in ["CLIENT_PORTAL.DAT", "Client_Cell_1.dat"].into_iter().zip(Files::new().bytes()) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let dats = surefoot_dat::open(folder.path()).unwrap();
    assert_eq!(dats.block(HOME).unwrap().unwrap().source(), Files::new().home().source());
    assert_eq!(dats.identity(), Files::new().open().identity());
}
