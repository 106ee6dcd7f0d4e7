//! Decoding and encoding.

use surefoot::geometry::{HoldingPlace, Model, ModelDef};
use surefoot::{BodyDef, Frame, Kind, PkStatus, Update, World};
use surefoot_wire::Direction::{self, ToClient, ToServer};
use surefoot_wire::{DecodeError, Message};

use crate::laid_out::{cases, full_create};
use crate::{bytes, fields};

fn decode(direction: Direction, hex: &str) -> Message {
    Message::decode(direction, &bytes(hex)).unwrap().unwrap()
}

#[test]
fn each_layout_decodes_and_encodes_to_the_same_bytes() {
    for (direction, hex, pointer, expected) in cases() {
        let message = decode(direction, &hex);
        assert_eq!(fields(&message).pointer(pointer), Some(&expected), "{hex}");
        assert_eq!(message.encode(), bytes(&hex), "{hex}");
        if let Some(report) = message.report() {
            assert_eq!(Message::from_report(5, &report), Some(message));
        }
    }
}

#[test]
fn a_cut_or_changed_message_is_refused_or_settles_on_one_encoding() {
    for (direction, hex, ..) in cases() {
        let whole = bytes(&hex);
        for at in 0..whole.len() {
            let changed = [0x01, 0x80, 0xFF].map(|mask| [&whole[..at], &[whole[at] ^ mask], &whole[at + 1..]].concat());
            for bytes in changed.iter().map(Vec::as_slice).chain([&whole[..at]]) {
                if let Ok(Some(message)) = Message::decode(direction, bytes) {
                    let once = message.encode();
                    assert_eq!(Message::decode(direction, &once).unwrap().unwrap().encode(), once);
                    assert!(fields(&message).is_object() && message.updates().len() <= 2);
                }
            }
        }
    }
}

#[test]
fn a_message_may_lack_its_last_align_but_no_field() {
    assert_eq!(decode(ToClient, "51f70000 0100").encode(), bytes("51f70000 0100 0000"));
    let error = Message::decode(ToClient, &bytes("51f70000 01")).unwrap_err();
    assert_eq!(error.to_string(), "the message ends inside `stamp`, which begins at byte 4");
    let inner_type = bytes("4cf70000 02000050 5a00 0600 0000 01 00 03 00 0000");
    assert_eq!(Message::decode(ToClient, &inner_type), Err(DecodeError::UnsupportedMovement(3)));
    assert_eq!(Message::decode(ToServer, &inner_type), Ok(None));
}

#[test]
fn an_index_that_names_no_command_is_kept_but_not_given_to_the_engine() {
    let message = decode(ToClient, "4cf70000 02000050 5a00 0600 0000 01 00 00 00 0000 03000000 0000 0002");
    assert_eq!(fields(&message)["movement"]["state"]["forward_command"], 0x200);
    let Update::Movement { style, movement: surefoot::Movement::State { motion, .. }, .. } =
        &message.updates()[0].update
    else {
        panic!("not a state");
    };
    assert_eq!((*style, motion), (None, &Default::default()));
}

fn body_of(message: &Message) -> BodyDef {
    let mut seen = None;
    message.apply_with(&mut World::new(), &surefoot_dat::embedded(), |def| seen = Some(def.clone())).unwrap();
    seen.unwrap()
}

#[test]
fn a_created_object_is_a_body_with_its_stamps() {
    let def = body_of(&decode(ToClient, &full_create()));
    assert_eq!((def.kind, def.pk, def.scale, def.friction), (Kind::Player, PkStatus::Pk, 2.0, 0.5));
    assert!(!def.must_fit && def.position.is_none() && def.movement.is_some());
    assert_eq!((def.stamps.position, def.stamps.instance), (1, 9));
    let again = body_of(&Message::from_body(&def, 0x0200_0001, Some(0x0900_0001)));
    assert_eq!(serde_json::to_value(again).unwrap(), serde_json::to_value(&def).unwrap());
}

#[test]
fn a_created_object_is_joined_to_its_holder_or_to_what_it_holds() {
    let (me, holder, child) = (0x5000_0001, 0x5000_0002, 0x8000_0005);
    let mut hands = ModelDef::walker(0.5, 1.8);
    hands.holding_places = [1, 3].map(|number| (number, HoldingPlace { part: 0, frame: Frame::IDENTITY })).to_vec();
    let hands = Model::new(hands).unwrap();
    for (known, held, by) in [(holder, me, holder), (child, child, me)] {
        let mut world = World::new();
        world.spawn(BodyDef::new(Kind::Creature, hands.clone()).for_object(known)).unwrap();
        let message = decode(ToClient, &full_create());
        message.apply_with(&mut world, &surefoot_dat::embedded(), |def| def.model = hands.clone()).unwrap();
        assert_eq!(world.body(world.find(held).unwrap()).unwrap().holder(), Some(world.find(by).unwrap()));
    }
}
