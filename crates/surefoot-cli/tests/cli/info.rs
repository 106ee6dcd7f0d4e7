use crate::support::{Desk, assert_has};

/// Overwrites the start of an interior cell's record, which is found by the id that it begins with.
fn spoil_the_cellar(file: &mut [u8]) {
    let id = 0xA9B4_0147_u32.to_le_bytes();
    // A record begins after the link word of a 256-byte block.
    let start = (4..file.len()).step_by(256).find(|&at| file[at..].starts_with(&id)).expect("the cellar's record");
    file[start..start + 64].fill(0xFF);
}

#[test]
fn the_built_in_world_is_sound() {
    let printed = Desk::new().exits(0, "info --verify");
    assert_has(&printed.out, "13 landblocks, with 197 interior cells");
    assert_has(&printed.out, "No faults.");
    assert_eq!(printed.err, "");
}

#[test]
fn a_bad_record_fails_the_check_by_its_id() {
    let desk = Desk::new().with_world(|file| spoil_the_cellar(file));
    desk.exits(0, "info --dat ac");
    assert_has(&desk.exits(1, "info --dat ac --verify").out, "0xA9B40147");
}

#[test]
fn a_truncated_file_is_bad_input() {
    let desk = Desk::new().with_world(|file| file.truncate(5000));
    assert_has(&desk.exits(2, "info --dat ac").err, "CLIENT_CELL_1.DAT");
}
