//! Wrong files, damage and absurd sizes.

use surefoot_dat::{Dats, Fault};

use crate::fixture::*;
use crate::support::{DatWriter, EnvCell, ROOT_OFFSET_AT, Record, set_word, word_at};

const PORTAL: &str = "client_portal.dat";
const CELL: &str = "client_cell_1.dat";

#[track_caller]
fn assert_folder_refused(files: &[(&str, &[u8])], culprit: &str, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let message = surefoot_dat::open(folder.path()).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{}: ", folder.path().join(culprit).display())), "{message}");
    assert!(message.contains(cause), "{message}");
}

#[track_caller]
fn assert_spoilt(dats: &Dats, culprit: u32, cause: &str) {
    let error = dats.block(HOME).unwrap_err();
    assert!(error.record == Some(culprit) && error.to_string().contains(cause), "{error}");
}

fn with_word(mut bytes: Vec<u8>, at: usize, word: u32) -> Vec<u8> {
    set_word(&mut bytes, at, word);
    bytes
}

#[test]
fn the_wrong_files_are_refused_by_name_and_cause() {
    let [portal, cell] = Files::new().bytes();
    let old = with_word(vec![0; 0x800], 0x12C, 0x5442);
    assert_folder_refused(&[("Portal.dat", &old), ("cell.dat", &old)], "Portal.dat", "before Throne of Destiny");
    assert_folder_refused(&[("cell.dat", &old)], "cell.dat", "before Throne of Destiny");
    assert_folder_refused(&[(PORTAL, &portal)], CELL, "not found");
    assert_folder_refused(&[(PORTAL, &cell), (CELL, &portal)], PORTAL, "the cell file, not the portal file");
    assert_folder_refused(&[(PORTAL, &portal), (CELL, &cell[..cell.len() - 1])], CELL, "truncated");
    for (bytes, cause) in [
        (old, "before Throne of Destiny"),
        (with_word(portal.clone(), 0x150, 0x6946_6948), "highres"),
        (with_word(portal.clone(), 0x14C, 3), "language"),
        (with_word(portal.clone(), 0x144, 4), "block size of 4"),
        (with_word(portal.clone(), ROOT_OFFSET_AT, 0x7000_0000), "beyond the end"),
        (b"a text file ".repeat(200), "not an Asheron's Call data file"),
        (Vec::new(), "not an Asheron's Call data file"),
    ] {
        assert_folder_refused(&[(PORTAL, &bytes), (CELL, &cell)], PORTAL, cause);
    }
    assert_eq!(surefoot_dat::open("no/such/folder").unwrap_err().to_string(), "no/such/folder: not found");
}

#[test]
fn a_broken_chain_spoils_its_record() {
    let [mut portal, cell] = Files::new().without(REGION).writers();
    let first = portal.add(&region(36));
    let (portal, cell) = (portal.finish(), cell.finish());
    for (link, cause) in
        [(first as u32, "circle"), (0, "early"), (0x8000_0400, "free"), (0x200, "header"), (0x7FFF_FFFF, "beyond")]
    {
        assert_spoilt(&open([with_word(portal.clone(), first, link), cell.clone()]).unwrap(), REGION, cause);
    }
}

#[test]
fn a_damaged_directory_is_an_error_and_not_a_hang() {
    let [portal, cell] = Files::new().bytes();
    let root = word_at(&portal, ROOT_OFFSET_AT) as usize;
    let (count_at, first_entry_at) = (root + 4 + 248, root + 4 + 252);
    let refusal = |portal| open([portal, cell.clone()]).and_then(|dats| dats.info()).unwrap_err().to_string();
    let circle = with_word(portal.clone(), root + 4, root as u32);
    assert!(refusal(circle.clone()).contains("circle"));
    assert!(refusal(with_word(circle, count_at, 0)).contains("32 levels"));
    assert!(refusal(with_word(portal.clone(), count_at, 62)).contains("62 entries"));
    assert!(refusal(with_word(portal.clone(), first_entry_at + 4, u32::MAX)).contains("out of order"));
    assert_spoilt(&open([with_word(portal, first_entry_at + 12, u32::MAX), cell]).unwrap(), SLAB, "whole file");
}

#[test]
fn a_zlib_bomb_is_not_inflated() {
    let zeros = vec![0; 1 << 20];
    for (stored, cause) in [
        (compressed(usize::MAX, &zeros), "limit of 67108864 bytes"),
        (compressed(100, &zeros), "does not inflate to the 100 bytes"),
        (compressed(100, &zeros[..99]), "does not inflate to the 100 bytes"),
        (b"\x10\0\0\0not zlib".to_vec(), "cannot be inflated"),
        (vec![1], "no size"),
    ] {
        let [mut portal, cell] = Files::new().without(SLAB).writers();
        portal.add_raw(SLAB, &stored, true);
        assert_spoilt(&open([portal, cell].map(DatWriter::finish)).unwrap(), SLAB, cause);
    }
}

#[test]
fn a_record_that_would_swell_in_memory_is_refused() {
    let frames = Record::new(ANIMATION).u32s(&[0, 0, 4 << 20]).bytes(&vec![0; 16 << 20]);
    assert_spoilt(&Files::new().with(ANIMATION, frames).open(), ANIMATION, "over the limit");
    assert_spoilt(&Files::new().with(POST, setup(POST, &[SLAB; 1025])).open(), POST, "1024 parts");
}

#[test]
fn a_tree_may_be_4096_deep_and_no_deeper() {
    let files = |depth| {
        let descent = |record: Record| record.each(1..depth, |record, _| record.node(b"BPnn", 0.0)).solid_leaf();
        let tree = |record| descent(record).each(1..depth, |record, _| record.ball(3.0));
        Files::new().with(SLAB, gfx_obj(SLAB, 1.0, tree, None)).open()
    };
    assert!(files(4096).model(SLAB).unwrap().is_some());
    assert_spoilt(&files(4097), SLAB, "4096 levels");
}

#[test]
fn a_bad_field_is_an_error_that_names_its_record() {
    for (id, at, word, cause) in [
        (LAND, 0, 5, "begins with the id 0x00000005"),
        (INFO, 4, 65_279, "65278 interior cells"),
        (INFO, 8, u32::MAX, "a count of 4294967295"),
        (INFO, 16, f32::NAN.to_bits(), "NaN"),
        (ANIMATION, 76, 27, "type 27"),
        (REGION, 8, 2, "version is 2"),
        (REGION, 56, 801f32.to_bits(), "height table is 801"),
        (SLAB, 530, 2, "kind 2"),
    ] {
        assert_spoilt(&Files::new().edited(id, |bytes| set_word(bytes, at, word)).open(), id, cause);
    }
    for (room, cause) in [
        (EnvCell { portals: vec![[0, 5, 0x101, 0]], ..room() }, "polygon 5"),
        (EnvCell { portals: vec![[0, 0, 1, 0]], ..room() }, "leads to 0x0001"),
        (EnvCell { origin: [f32::INFINITY; 3], ..room() }, "out of range"),
    ] {
        assert_spoilt(&Files::new().with(ROOM, room.record(ROOM)).open(), ROOM, cause);
    }
    assert_eq!(Files::new().without(REGION).open().block(HOME).unwrap_err().fault, Fault::Missing);
}

#[test]
fn any_record_cut_short_or_made_longer_is_the_one_fault() {
    let files = Files::new().with(SCENE, scene(0));
    for (id, bytes) in files.records() {
        for length in (0..bytes.len()).chain([bytes.len() + 4]) {
            let report = files.clone().edited(id, |bytes| bytes.resize(length, 0)).open().verify(|_| ());
            assert_eq!(report.faults.iter().map(|fault| fault.record).collect::<Vec<_>>(), [Some(id)], "{length}");
        }
    }
}

#[test]
fn no_flipped_byte_in_a_record_or_in_the_container_panics() {
    let (mut sound, mut spoilt) = (0, 0);
    let files = Files::new().bytes();
    for file in 0..2 {
        for at in (0x140..files[file].len()).filter(|&at| files[file][at] != crate::support::FILLER) {
            let mut files = files.clone();
            files[file][at] ^= [0xFF, 0x80, 0x01][at % 3];
            let is_sound = open(files).is_ok_and(|dats| dats.verify(|_| ()).faults.is_empty());
            *if is_sound { &mut sound } else { &mut spoilt } += 1;
        }
    }
    assert!(sound > 500 && spoilt > 500, "{sound} and {spoilt}");
}
