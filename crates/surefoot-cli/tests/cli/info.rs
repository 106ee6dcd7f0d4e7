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

#[test]
fn cells_past_their_blocks_count_are_counted_and_named_when_asked_for() {
    let start = [0xA9B4_FFFE_u32, 74].map(u32::to_le_bytes).concat();
    let desk = Desk::new().with_world(|file| {
        let at = (4..file.len()).step_by(256).find(|&at| file[at..].starts_with(&start)).expect("the town's record");
        file[at + 4] = 65;
    });
    let printed = desk.exits(0, "info --dat ac --verify");
    assert_has(&printed.out, "not loaded: 9\n        9  in landblock 0xA9B4, from 0xA9B40141");
    let note = "0xA9B40147 is in the cell file, but past its LandBlockInfo's count";
    assert_has(&desk.exits(0, "where --dat ac 0xA9B40147 141 10 92").out, note);
    assert_has(&desk.exits(2, "survey --dat ac --from 0xA9B40147,141,10,92").err, note);
    let desk = desk.with("walk.json", crate::support::WALK.replace("0xA9B40019", "0xA9B40147"));
    assert_has(&desk.exits(0, "run walk.json --dat ac").err, note);
}
