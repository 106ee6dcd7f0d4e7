//! A world that uses every part of the state, and every kind of geometry that a host can build.

use std::sync::Arc;

use surefoot::geometry::*;
use surefoot::*;

use crate::remote::fixtures::{at, moving, player, running};
use crate::support::{DATS, FIELD, HUMAN, in_field, step};
use crate::world::fixtures::{ball, bounds, cuboid};

const WAVE: MotionCommand = MotionCommand(0x1300_0087);

fn animation() -> Arc<Animation> {
    let frame = |number: u8| {
        let mut frame = AnimationFrame::default();
        frame.parts = vec![Frame::new([0.0, 0.0, 0.0], f32::from(number) * 10.0)];
        frame.root = Some(Frame::new([0.0, 0.01, 0.0], 0.0));
        frame.hooks = Vec::from_iter((number == 1).then_some((HookDirection::Both, Hook::Ethereal(false))));
        frame
    };
    Arc::new(Animation::new((0..3).map(frame).collect()).unwrap())
}

fn table() -> Arc<MotionTable> {
    let (peace, ready) = (MotionCommand::NON_COMBAT.0, MotionCommand::READY.0);
    let record = |rate, velocity: [f32; 3]| {
        let mut record = MotionRecord::default();
        (record.clips, record.velocity) = (vec![Clip { animation: 7, low: 0, high: -1, rate }], velocity.into());
        record
    };
    let mut def = MotionTableDef::default();
    (def.default_style, def.default_substates) = (peace, [(peace, ready)].into());
    def.animations.insert(7, animation());
    def.cycles.insert(MotionTable::key(peace, ready), record(10.0, [0.0; 3]));
    def.modifiers.insert(MotionTable::key(0, MotionCommand::SIDESTEP_RIGHT.0), record(10.0, [1.0, 0.0, 0.0]));
    def.links.insert((MotionTable::key(peace, ready), WAVE.0), record(2.0, [0.0; 3]));
    MotionTable::new(def).unwrap()
}

pub fn furnished_block() -> Arc<Block> {
    let space = bounds([100.0, 100.0, -1.0], [104.0, 104.0, 4.0]);
    let floor = [[100.0, 100.0, 0.1], [104.0, 100.0, 0.1], [104.0, 104.0, 0.1], [100.0, 104.0, 0.1]].map(Vec3::from);
    let mut room = RoomDef::new(0x100, RoomShape::cuboid(space, Mesh::surface(&[floor]).unwrap()));
    room.portals.push(Portal { plane: Plane { normal: Vec3::Y, d: -100.0 }, leads_to: None });
    (room.seen_from_outside, room.keeper, room.visible) = (true, Some(77), vec![0x100]);
    let mut def = BlockDef::new(FIELD);
    (def.terrain, def.rooms, def.keepers) = (Some(Terrain::default()), vec![room], vec![(FIELD.cell(64), 77)]);

    let (mut block, wall) = (Block::new(def).unwrap(), cuboid([-5.0, 0.0, 0.0], [5.0, 1.0, 5.0]));
    let mut building = Building::new(wall.clone(), Frame::new([102.0, 105.0, 0.0], 0.0));
    building.entrances.push(Entrance { room: 0x100, portal: 0 });
    block.add_building(building).unwrap();
    block.add_object(wall, Frame::new([60.0, 60.0, 0.0], 0.0)).unwrap();
    let post = Model::new(Cylinder { base: Vec3::ZERO, radius: 0.3, height: 2.0 }).unwrap();
    block.add_room_object(0x100, post, Frame::new([103.0, 103.0, 0.1], 0.0)).unwrap();
    block.add_object(DATS.model(HUMAN).unwrap().unwrap(), Frame::new([10.0, 10.0, 0.0], 0.0)).unwrap();
    Arc::new(block)
}

/// Its bodies have the object ids 1 to 9 and 11 to 13. An update waits for 10.
pub fn busy_world() -> World {
    let mut world = World::starting_at(1000.1).unwrap();
    world.load_block(furnished_block());
    world.load_around(&*DATS, BlockId(0xA9B4), 0).unwrap();
    world.set_rules(Rules::default().with(Rule::Gravity, -9.0).unwrap());
    world.set_barrier(77, Barrier::Admits(vec![1]));

    let mut door = ModelDef::from(Mesh::cuboid(bounds([-1.0, 0.0, 0.0], [1.0, 0.2, 2.0])).unwrap());
    door.default_animation = Some(animation());
    door.placements.push((101, vec![Frame::IDENTITY]));
    door.holding_places.push((1, HoldingPlace { part: 0, frame: Frame::new([0.0, 0.0, 3.0], 0.0) }));
    let (mut waver, mut arrow) = (player(5, Position::new(FIELD.cell(0x100), [101.0, 102.0, 0.1])), ball(0.1));
    (waver.motion_table, waver.kind) = (Some(table()), Kind::Creature);
    let gone = [(); 2].map(|()| world.spawn(ball(0.2)).unwrap());
    world.remove(gone[0]).unwrap();
    (arrow.missile_target, arrow.velocity) = (Some(gone[0]), Vec3::new(-0.0, 1.0, 5.0));
    let defs = [
        player(1, at(58.0, 59.0)).with_skills(Skills::new(200.0, 200.0)),
        player(2, at(54.0, 50.0)),
        player(3, at(62.0, 52.0)),
        player(4, at(58.0, 57.5)),
        waver,
        BodyDef::new(Kind::Door, Model::new(door).unwrap()).for_object(6).at(at(66.0, 55.0)),
        ball(0.1).for_object(7),
        arrow.for_object(8).at(in_field(70.0, 50.0, 9.0)),
        ball(0.3).for_object(9).at(Position::new(BlockId(0x2020).cell(1), [1.0, 1.0, 0.0])),
    ];
    let [me, remote, chaser, clinger, waver, door, held, arrow, _lost] = defs.map(|def| world.spawn(def).unwrap());
    let blocked = [player(11, at(62.0, 59.4)), player(12, at(66.0, 54.0)), player(13, at(64.0, 59.5))];
    let [slider, pusher, stalled] = blocked.map(|def| world.spawn(def).unwrap());
    world.remove(gone[1]).unwrap();
    world.set_local_player(Some(me)).unwrap();
    step(&mut world, 3);

    let commands = [
        (me, Command::Drive(Vec3::new(0.3, 3.0, 0.0))),
        (chaser, Command::Order(Goal::Body(me), MoveParams::default())),
        (clinger, Command::StickTo(me)),
        (clinger, Command::Drive(Vec3::new(0.0, 5.0, 0.0))),
        (waver, Command::Play(Slot::new(MotionCommand::SIDESTEP_RIGHT, 0.2))),
        (waver, Command::Play(Slot::new(WAVE, 1.0))),
        (slider, Command::Drive(Vec3::new(0.5, 4.0, 0.0))),
        (pusher, Command::Drive(Vec3::new(0.0, 3.0, 0.0))),
        (slider, Command::Start(Slot::new(MotionCommand::SIDESTEP_RIGHT, 0.1))),
        (slider, Command::Start(Slot::new(MotionCommand::TURN_RIGHT, 0.1))),
        (held, Command::Attach(door, 1)),
        (arrow, Command::Hook(Hook::Scale { to: 2.0, seconds: 3.0 })),
    ];
    commands.into_iter().for_each(|(body, command)| world.command(body, command).unwrap());
    for (object, update) in [(2, moving(1, 0, running())), (10, moving(1, 0, running()))] {
        world.receive(ServerUpdate { object, instance: 0, update }).unwrap();
    }
    for y in [59.5, 62.0] {
        let update = Update::Position(PositionUpdate::after(world.body(stalled).unwrap().stamps(), at(64.0, y)));
        world.receive(ServerUpdate { object: 13, instance: 0, update }).unwrap();
    }
    for y in [51.0, 56.0] {
        (0..4).for_each(|_| assert!(world.advance(0.05).unwrap()));
        let update = Update::Position(PositionUpdate::after(world.body(remote).unwrap().stamps(), at(54.0, y)));
        world.receive(ServerUpdate { object: 2, instance: 0, update }).unwrap();
    }
    world.command(me, Command::Keys(Keys::JUMP)).unwrap();
    assert!(world.advance(0.05).unwrap() && !world.advance(0.01).unwrap());
    world.drain_events().for_each(drop);
    world
}
