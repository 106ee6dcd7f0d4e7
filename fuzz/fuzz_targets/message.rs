//! Game messages in both directions. One that decodes must encode to bytes that decode.
#![no_main]

use surefoot_wire::{Direction, Message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for direction in [Direction::ToClient, Direction::ToServer] {
        let Ok(Some(message)) = Message::decode(direction, bytes) else { continue };
        let written = message.encode();
        assert_eq!(Message::decode(direction, &written).unwrap().unwrap().encode(), written);
        drop((message.updates(), message.report()));
    }
});
