//! Capture files that are put together here, byte by byte.

use surefoot_wire::pcap::{Counts, Item, Messages, Writer};
use surefoot_wire::{Direction, Message};

use crate::bytes;

const PICKUP: &[u8] = &[0x4A, 0xF7, 0, 0, 1, 0, 0, 0x80, 0, 0, 1, 0];

fn fragment(id: u64, index: u16, count: u16, data: &[u8]) -> Vec<u8> {
    let head = [count, 16 + data.len() as u16, index, 10].map(u16::to_le_bytes).concat();
    [&id.to_le_bytes()[..], &head, data].concat()
}

fn ip(ports: [u16; 2], sequence: u32, flags: u32, body: &[u8]) -> Vec<u8> {
    let udp = [ports[0], ports[1], 28 + body.len() as u16, 0].map(u16::to_be_bytes).concat();
    let header = [sequence, flags, 0, 0, body.len() as u32].map(u32::to_le_bytes).concat();
    [&bytes("45000000 00004000 40110000 c0000201 c000020a"), &udp, &header, body].concat()
}

fn from_server(sequence: u32, flags: u32, body: &[u8]) -> Vec<u8> {
    ip([9001, 50000], sequence, flags, body)
}

fn pickup(sequence: u32) -> Vec<u8> {
    from_server(sequence, 6, &fragment(sequence.into(), 0, 1, PICKUP))
}

fn pcap_as(word: fn(u32) -> [u8; 4], magic: u32, link: u32, frames: &[Vec<u8>]) -> Vec<u8> {
    let mut file = [magic, 0x0004_0002, 0, 0, 0xFFFF, link].map(word).concat();
    for frame in frames {
        file.extend([3, 500_000, frame.len() as u32, frame.len() as u32].map(word).concat());
        file.extend(frame);
    }
    file
}

fn pcap(frames: &[Vec<u8>]) -> Vec<u8> {
    pcap_as(u32::to_le_bytes, 0xA1B2_C3D4, 101, frames)
}

/// A big-endian section whose interface counts eighths of a second, with an unknown block and both kinds of packet.
fn pcapng() -> Vec<u8> {
    let block = |kind: u32, mut body: Vec<u8>| {
        body.resize(body.len().next_multiple_of(4), 0);
        let length = (12 + body.len() as u32).to_be_bytes();
        [&kind.to_be_bytes()[..], &length, &body, &length].concat()
    };
    let length = pickup(2).len() as u32;
    [
        block(0x0A0D_0D0A, bytes("1a2b3c4d 00010000 ffffffffffffffff")),
        block(1, bytes("0065 0000 0000ffff 0009 0001 83000000 00000000")),
        block(0x77, vec![1; 5]),
        block(6, [[0, 0, 20, length, length].map(u32::to_be_bytes).concat(), pickup(2)].concat()),
        block(3, [length.to_be_bytes().to_vec(), pickup(3)].concat()),
    ]
    .concat()
}

fn read(file: &[u8]) -> (Vec<String>, Counts) {
    let mut messages = Messages::new(file).unwrap();
    let describe = |item| match item {
        Item::Message(it) => {
            format!("{} {} {} {}", it.frame, it.time, it.direction.name(), it.message.map_or("-", |it| it.kind()))
        }
        Item::Damage(damage) => damage.to_string(),
    };
    (messages.by_ref().map(Result::unwrap).map(describe).collect(), messages.counts())
}

#[test]
fn every_link_type_byte_order_and_unit_of_time_is_read() {
    let macs = "000000000000 000000000000";
    for (link, header) in [
        (0, "02000000".to_owned()),
        (0, "00000002".to_owned()),
        (1, format!("{macs} 0800")),
        (1, format!("{macs} 88a80001 81000002 0800")),
        (228, String::new()),
        (113, format!("{macs} 0000 0800")),
        (276, format!("0800 {macs} 000000000000")),
    ] {
        let frames = [vec![1], [bytes(&header), pickup(2), vec![0; 3]].concat()];
        assert_eq!(read(&pcap_as(u32::to_be_bytes, 0xA1B2_C3D4, link, &frames)).0, ["2 3.5 s2c pickup"], "{link}");
        assert_eq!(read(&pcap_as(u32::to_le_bytes, 0xA1B2_3C4D, link, &frames)).0, ["2 3.0005 s2c pickup"], "{link}");
    }
    assert_eq!(read(&pcapng()).0, ["1 2.5 s2c pickup", "2 2.5 s2c pickup"]);
}

#[test]
fn fragments_come_in_any_order_and_a_repeat_gives_nothing_until_a_new_connection() {
    let last = from_server(2, 6, &fragment(7, 1, 2, &PICKUP[5..]));
    let after_flow_and_acknowledgement = [vec![0; 10], fragment(7, 0, 2, &PICKUP[..5])].concat();
    let first = from_server(3, 0x800_4007, &after_flow_and_acknowledgement);
    let connect = ip([9000, 50000], 0, 0x4_0000, &[0; 32]);
    let (lines, counts) = read(&pcap(&[last.clone(), last, first, pickup(3), connect, pickup(3)]));
    assert_eq!(lines, ["3 3.5 s2c pickup", "6 3.5 s2c pickup"]);
    assert_eq!((counts.repeated, counts.incomplete), (2, 0));
}

/// The packets of a connection that have these sequences. Their message ids count on from `first_id`.
fn talk(first_id: u64, sequences: std::ops::RangeInclusive<u32>) -> Vec<Vec<u8>> {
    sequences.map(|at| from_server(at, 6, &fragment(first_id + u64::from(at), 0, 1, PICKUP))).collect()
}

/// A login request, a world login request, a connect request and a connect response.
fn handshake() -> [Vec<u8>; 4] {
    [([50000, 9000], 0x1_0000), ([50000, 9000], 0x2_0000), ([9000, 50000], 0x4_0000), ([50000, 9001], 0x8_0000)].map(
        |(ports, flag)| {
            let mut frame = ip(ports, 0, flag, &[0; 8]);
            if ports[0] == 50000 {
                frame[12..20].rotate_left(4);
            }
            frame
        },
    )
}

fn messages_and_repeats(parts: &[Vec<Vec<u8>>]) -> (u64, u64) {
    let counts = read(&pcap(&parts.concat())).1;
    assert_eq!((counts.damaged, counts.incomplete), (0, 0));
    (counts.messages, counts.repeated)
}

#[test]
fn any_packet_of_a_handshake_starts_the_numbering_again() {
    for packet in handshake() {
        assert_eq!(messages_and_repeats(&[talk(0, 2..=21), vec![packet], talk(0, 2..=21)]), (40, 0));
    }
}

#[test]
fn a_connection_with_no_handshake_is_told_by_its_other_packets() {
    assert_eq!(messages_and_repeats(&[talk(0, 2..=21), talk(100, 2..=21)]), (40, 0));
    assert_eq!(messages_and_repeats(&[talk(0, 12..=31), talk(100, 2..=21)]), (40, 0));
}

#[test]
fn a_late_packet_of_the_old_connection_uses_up_no_new_number() {
    let around = |late| [talk(0, 2..=21), handshake().to_vec(), late, talk(100, 2..=31), talk(100, 22..=22)];
    assert_eq!(messages_and_repeats(&around(talk(0, 22..=22))), (51, 1));
    assert_eq!(messages_and_repeats(&around(talk(0, 21..=21))), (50, 2));
    assert_eq!(messages_and_repeats(&around(vec![from_server(3, 7, &fragment(3, 0, 1, PICKUP))])), (50, 2));
    assert_eq!(messages_and_repeats(&[handshake()[3..].to_vec(), talk(0, 9..=9), talk(100, 3..=9)]), (8, 0));
}

#[test]
fn a_connect_response_that_is_repeated_starts_nothing() {
    let half = |at, index| vec![from_server(at, 6, &fragment(7, index, 2, &PICKUP[usize::from(index) * 6..][..6]))];
    let parts = [handshake().to_vec(), half(2, 0), handshake()[3..].to_vec(), half(3, 1)];
    assert_eq!(messages_and_repeats(&parts), (1, 0));
}

#[test]
fn with_both_ports_in_range_the_message_id_tells_the_direction() {
    let with_id = |id| ip([9000, 9500], id as u32, 6, &fragment(id, 0, 1, PICKUP));
    let (lines, counts) = read(&pcap(&[with_id(0x23 << 56 | 2), with_id(0x80 << 56 | 3), ip([53, 53], 0, 0, &[])]));
    assert_eq!(lines, ["1 3.5 c2s -", "2 3.5 s2c pickup"]);
    assert_eq!(counts.foreign, 1);
}

#[test]
fn damage_is_named_and_what_follows_it_is_read() {
    let mut file = pcap(&[
        from_server(2, 6, &fragment(2, 0, 1, PICKUP)[..20]),
        pickup(2),
        from_server(3, 6, &fragment(3, 1, 1, PICKUP)),
        from_server(4, 6, &fragment(4, 0, 1, &PICKUP[..6])),
        from_server(5, 0x1002, &[0xFF; 4]),
        pickup(6),
        pickup(7),
    ]);
    file.pop();
    let (lines, counts) = read(&file);
    let expected = [
        "frame 1: a packet is skipped: a fragment runs past its end",
        "2 3.5 s2c pickup",
        "frame 3: a fragment of message 0x0000000000000003 is skipped: its index is not below its count",
        "frame 4: message 0x0000000000000004 is skipped: the message ends inside `object`, which begins at byte 4",
        "6 3.5 s2c pickup",
        "frame 7: the file is cut off here; the rest is not read",
    ];
    assert_eq!((lines, counts.damaged), (expected.map(String::from).to_vec(), 4));
}

#[test]
fn no_change_of_one_byte_makes_more_messages_or_a_panic() {
    for file in [pcap(&[pickup(2), pickup(3)]), pcapng()] {
        for (at, mask) in (0..file.len()).flat_map(|at| [1, 8, 0x80, 0xFF].map(|mask| (at, mask))) {
            let mut changed = file.clone();
            changed[at] ^= mask;
            if let Ok(messages) = Messages::new(&changed[..]) {
                assert!(messages.filter(|item| matches!(item, Ok(Item::Message(_)))).count() <= 2);
            }
        }
    }
}

#[test]
fn past_the_limit_the_oldest_partial_message_is_given_up() {
    let half =
        |sequence, id, index| from_server(sequence, 6, &fragment(id, index, 2, &PICKUP[usize::from(index) * 6..][..6]));
    let mut frames: Vec<_> = (0..3000).map(|id| half(id, id.into(), 0)).collect();
    frames.extend([half(3000, 0, 1), half(3001, 2999, 1)]);
    assert_eq!(read(&pcap(&frames)).0, ["3002 3.5 s2c pickup"]);
}

#[test]
fn a_file_of_another_kind_is_refused() {
    let other = "a file with another header";
    for (file, name) in [(&b"{\"dt\": 1}"[..], other), (b"\x1f\x8b\x08", other), (b"", "an empty file")] {
        assert!(Messages::new(file).err().unwrap().to_string().starts_with(&format!("this is {name}")));
    }
}

#[test]
fn a_written_message_of_several_fragments_is_read_back() {
    let create = [bytes("45f70000 01000050 11000000"), vec![0; 1000]].concat();
    let message = Message::decode(Direction::ToClient, &create).unwrap().unwrap();
    let mut writer = Writer::new(Vec::new()).unwrap();
    writer.write(1.25, &message).unwrap();
    let Some(Ok(Item::Message(it))) = Messages::new(&writer.into_inner()[..]).unwrap().next() else { panic!("none") };
    assert_eq!((it.time, it.direction, it.fragments, it.message), (1.25, Direction::ToClient, 3, Some(message)));
}
