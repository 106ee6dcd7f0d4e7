use serde_json::{Value, json};

use crate::support::*;

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn one_message_is_decoded_from_hexadecimal() {
    let printed = Desk::new().exits(0, "messages --hex 51F7000001000000 --dir s2c --json");
    let fields = json!({"stamps": {"teleport": 1}});
    let line = json!({"dir": "s2c", "opcode": "0xF751", "kind": "player_teleport", "hex": "51f7000001000000", "fields": fields});
    assert_eq!(lines(&printed.out), [line]);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let desk = Desk::new().with("walk.pcap", WALK);
    assert_has(&desk.exits(2, "messages walk.pcap").err, "walk.pcap: this is a file with another header, not a pcap");
    assert_has(&desk.exits(2, "messages --hex 51f7000001 --dir s2c").err, "ends inside `stamp`");
    assert_has(&desk.exits(2, "messages --hex 5g --dir s2c").err, "'g' is not a hexadecimal digit");
}

#[test]
#[ignore = "needs ../shared/samples"]
fn a_sample_capture_prints_as_expected_and_a_cut_one_as_far_as_it_goes() {
    let read = |name: &str| std::fs::read(repository().join("../shared/samples").join(name)).expect(name);
    let (file, expected) = (read("arrival.pcapng"), read("arrival.expected.jsonl"));
    let desk = Desk::new().with("whole", &file).with("cut", &file[..file.len() - 9]).with("expected", expected);
    let expected = lines(&desk.read("expected"));
    assert_eq!(lines(&desk.exits(0, "messages whole --json").out), expected);
    let printed = desk.exits(0, "messages cut --json");
    assert_eq!(lines(&printed.out), expected[..expected.len() - 1]);
    assert_has(&printed.err, "cut: frame 22: the file is cut off here");
    assert_has(&desk.exits(0, "messages whole --ports 80").err, "see --ports");
}
