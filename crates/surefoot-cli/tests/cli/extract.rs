use crate::support::{Desk, assert_has};

/// Body 2 walks into body 3 at about tick 13. Body 1 is far away.
const MEETING: &str = r#"{"dt": 0.04, "ticks": 25,
  "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0xA9B40019", "position": [76, 7, 94]},
             {"id": 2, "setup": "0x02000001", "cell": "0xA9B40019", "position": [84, 7, 94]},
             {"id": 3, "setup": "0x02000002", "cell": "0xA9B40019", "position": [84.2, 10, 94], "kind": "creature"}],
  "events": [{"tick": 1, "body": 2, "do": "drive", "velocity": [0, 4, 0]}]}"#;

#[test]
fn an_extract_says_what_it_kept_and_can_be_cut_again() {
    let desk = Desk::new().with("meeting.json", MEETING);
    let printed = desk.exits(0, "extract meeting.json --body 2 --ticks 5..99 --out cut.jsonl.gz");
    let expected = "wrote cut.jsonl.gz: body 2, ticks 5..25\nother bodies kept: 3 (1 left out)\nlandblocks kept: 1\n";
    assert_eq!(printed.out, expected);
    let printed = desk.exits(0, "extract cut.jsonl.gz --body 0x2 --ticks ..7 --out early.jsonl");
    assert_has(&printed.out, "ticks 4..7\nother bodies kept: none");
}

#[test]
fn a_body_or_ticks_that_are_not_there_are_refused_and_nothing_is_written() {
    let desk = Desk::new().with("meeting.json", MEETING);
    let refusals = [("9 --ticks 1..5", "there is no body 9"), ("2 --ticks 40..50", "the recording ends at tick 25")];
    for (arguments, cause) in refusals {
        assert_has(&desk.exits(2, &format!("extract meeting.json --out cut.jsonl --body {arguments}")).err, cause);
        assert!(!desk.path("cut.jsonl").exists());
    }
}

#[test]
fn without_a_name_the_extract_is_named_after_its_file_and_replaces_nothing() {
    let desk = Desk::new().with("evening/meeting.json", MEETING);
    for (name, ticks) in [("meeting-extract.jsonl.gz", "5..9"), ("meeting-extract-2.jsonl.gz", "5-20")] {
        assert_has(&desk.exits(0, &format!("extract evening/meeting.json --body 2 --ticks {ticks}")).out, name);
    }
    assert_eq!(desk.exits(0, "replay meeting-extract.jsonl.gz").out, "identical from tick 4 to tick 9\n");
    assert_has(&desk.exits(2, "extract evening/meeting.json --body 2 --ticks 5 --out -").err, "standard output");
}
