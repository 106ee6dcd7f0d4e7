//! Cutting one body's story out of a host's capture.

use surefoot::{BlockId, BodyDef, Command, Goal, Kind, MoveParams, Position, World};
use surefoot_lab::capture::{Label, Recorder};
use surefoot_lab::{OutputFile, Playback, extract};

#[test]
fn a_chaser_that_is_spawned_among_strangers_keeps_only_its_quarry_and_its_block() {
    let (dats, folder) = (surefoot_dat::embedded(), tempfile::tempdir().unwrap());
    let (whole, cut) = (folder.path().join("whole.jsonl"), folder.path().join("cut.jsonl"));
    let def = |object, x: f32, y: f32| {
        let at = Position::new(BlockId(0xA9B4).cell(0x19), [x, y, 94.0]);
        BodyDef::load(&dats, Kind::Creature, 0x0200_0001).unwrap().for_object(object).at(at)
    };
    let mut world = World::new();
    world.load_around(&dats, BlockId(0xA9B4), 1).unwrap();
    let recorder = Recorder::to_file(&mut world, &whole, Label::new(dats.identity())).unwrap();
    for tick in 1..=50 {
        if tick <= 10 {
            world.spawn(def(100 + tick, 74.0, 2.0 * tick as f32)).unwrap();
        } else if tick == 12 {
            let [quarry, chaser] = [def(1, 86.0, 15.0), def(2, 84.0, 7.0)].map(|def| world.spawn(def).unwrap());
            world.command(chaser, Command::Order(Goal::Body(quarry), MoveParams::default())).unwrap();
        }
        world.step(0.04).unwrap();
    }
    recorder.finish().unwrap();

    let mut playback = Playback::open(&whole, &dats, &[]).unwrap();
    let extracted = extract(&mut playback, 2, 6..=40, OutputFile::create(&cut).unwrap()).unwrap();
    assert_eq!(extracted.to_string(), "body 2, ticks 6..40\nother bodies kept: 1 (10 left out)\nlandblocks kept: 1\n");

    let story = |path| {
        let (mut playback, mut lines) = (Playback::open(path, &dats, &[]).unwrap(), Vec::new());
        while playback.tick() < 40 && playback.next_tick().unwrap() {
            assert_eq!(playback.difference(), None);
            lines.extend(playback.lines().filter(|line| line.body == 2));
        }
        lines
    };
    let lines = story(&cut);
    assert_eq!(lines, story(&whole));
    assert!((lines[28].position - lines[0].position).length() > 0.5);
}
