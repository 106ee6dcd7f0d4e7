//! Game messages in both directions. One that decodes must encode to bytes that decode, and a world must survive it.
#![no_main]

use std::sync::LazyLock;

use surefoot::{BodyDef, CellId, Kind, Position, World};
use surefoot_wire::{Direction, Message};

static DATS: LazyLock<surefoot_dat::Dats> = LazyLock::new(surefoot_dat::embedded);

fn world_with(object: u32) -> World {
    let (mut world, at) = (World::new(), Position::new(CellId(0xA9B4_0019), [84.0, 7.0, 94.0]));
    world.load_around(&*DATS, at.cell.block(), 0).unwrap();
    world.spawn(BodyDef::load(&*DATS, Kind::Player, 0x0200_0001).unwrap().for_object(object).at(at)).unwrap();
    world
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for direction in [Direction::ToClient, Direction::ToServer] {
        let Ok(Some(message)) = Message::decode(direction, bytes) else { continue };
        let written = message.encode();
        assert_eq!(Message::decode(direction, &written).unwrap().unwrap().encode(), written);
        drop((message.report(), serde_json::to_string(&message).unwrap()));
        let mut world = world_with(message.object().unwrap_or(1));
        drop(message.apply(&mut world, &*DATS));
        (0..3).for_each(|_| world.step(0.04).unwrap());
    }
});
