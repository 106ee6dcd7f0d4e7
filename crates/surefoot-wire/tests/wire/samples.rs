//! Messages of the retail client and of an ACE server.

use serde_json::{Value, json};
use surefoot_wire::pcap::{Item, Messages};
use surefoot_wire::{Direction, Message};

use crate::{bytes, fields};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../../shared/samples/{name}", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

fn lines(name: &str) -> Vec<Value> {
    let text = String::from_utf8(sample(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn movement_messages() -> impl Iterator<Item = (Value, Direction, Vec<u8>)> {
    let all = lines("messages.jsonl").into_iter().chain(lines("arrival.expected.jsonl"));
    all.filter(|line| !line["kind"].is_null()).map(|line| {
        let direction = if line["dir"] == "s2c" { Direction::ToClient } else { Direction::ToServer };
        let bytes = bytes(line["hex"].as_str().unwrap());
        (line, direction, bytes)
    })
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_sample_decodes_to_its_fields_and_encodes_to_its_bytes() {
    for (line, direction, bytes) in movement_messages() {
        let message = Message::decode(direction, &bytes).unwrap().unwrap();
        assert_eq!((json!(message.kind()), &fields(&message)), (line["kind"].clone(), &line["fields"]));
        assert_eq!(message.encode(), bytes, "{line}");
    }
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_retail_clients_reports_and_the_servers_updates_survive_the_engines_types() {
    for (line, direction, bytes) in movement_messages() {
        let message = Message::decode(direction, &bytes).unwrap().unwrap();
        if let Some(sequence) = message.sequence() {
            assert_eq!(Message::from_report(sequence, &message.report().unwrap()).unwrap().encode(), bytes, "{line}");
        }
        for update in message.updates() {
            let again = Message::from_update(&update).unwrap().encode();
            assert_eq!(Message::decode(direction, &again).unwrap().unwrap().updates(), [update]);
        }
    }
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_sample_captures_give_their_messages_in_both_formats() {
    for (name, repeated, incomplete) in [("arrival", 0, 1), ("retransmit", 1, 0)] {
        for file in ["pcap", "pcapng"].map(|format| sample(&format!("{name}.{format}"))) {
            let mut messages = Messages::new(&file[..]).unwrap();
            let describe = |item| {
                let Ok(Item::Message(it)) = item else { panic!("{item:?}") };
                let opcode = u32::from_le_bytes(*it.bytes.first_chunk().unwrap());
                let mut line = json!({
                    "frame": it.frame, "t": it.time, "dir": it.direction.name(), "queue": it.queue,
                    "message_id": format!("0x{:016X}", it.id), "fragments": it.fragments,
                    "opcode": format!("0x{opcode:04X}"), "kind": it.message.as_ref().map(Message::kind),
                    "hex": it.bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>(),
                });
                it.message.iter().for_each(|message| line["fields"] = fields(message));
                line
            };
            assert_eq!(messages.by_ref().map(describe).collect::<Vec<_>>(), lines(&format!("{name}.expected.jsonl")));
            assert_eq!((messages.counts().repeated, messages.counts().incomplete), (repeated, incomplete), "{name}");
        }
    }
}
