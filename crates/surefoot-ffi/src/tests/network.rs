use surefoot::{Action, ClientReport, EventKind, InterpretedMotion, Keys, MotionCommand, Movement, PositionUpdate};
use surefoot::{ServerUpdate, Slot, Stamps, StateFlags, Update, Vec3};
use surefoot_wire::{Message, Relay};

use super::commands::order;
use super::*;
use crate::body::sf_body_find;
use crate::bytes::*;
use crate::motion::*;
use crate::report::*;
use crate::status::SF_BAD_ARGUMENT;
use crate::update::*;
use crate::value::SfStamps;

const UPDATE: usize = size_of::<SfUpdate>();
const REPORT: usize = size_of::<SfReport>();
const WAVE: MotionCommand = MotionCommand(0x1300_0087);

#[rustfmt::skip]
const STAMPS: SfStamps = SfStamps {
    position: 1, movement: 2, state: 3, vector: 4, teleport: 5, server_control: 6, force_position: 7, appearance: 8,
    instance: 0, unused: 0,
};

pub(super) fn receive(world: SfWorld, update: SfUpdate) -> SfReceipt {
    got(|out| unsafe { sf_world_receive(world, &update, UPDATE, out) })
}

fn deliver(world: SfWorld, bytes: &[u8]) -> SfDelivery {
    got(|out| unsafe { sf_world_receive_bytes(world, bytes.as_ptr(), bytes.len(), out, size_of::<SfDelivery>()) })
}

fn receive_bytes(world: SfWorld, bytes: &[u8]) -> SfReceipt {
    deliver(world, bytes).receipt
}

fn encode(update: &SfUpdate) -> Vec<u8> {
    listed(|out, room, count| unsafe { sf_update_encode(update, UPDATE, out, room, count) })
}

/// Each kind of movement, for object 2 to follow object 1 by.
pub(super) fn movements() -> [(SfMovement, Movement); 3] {
    let ((order, params), position, object) = (order(), field(80.0, 12.0, 94.0), Some(1));
    let slot = |command, speed| SfSlot { command, speed, hold_key: SF_HOLD_KEY_UNSPECIFIED };
    let mut given = SfMotion { forward: slot(SF_MOTION_RUN_FORWARD, 1.5), action_count: 1, ..SfMotion::default() };
    (given.sidestep, given.turn) = (slot(SF_MOTION_SIDESTEP_RIGHT, -1.0), slot(SF_MOTION_TURN_RIGHT, 0.5));
    given.actions[0] = SfMotionAction { command: WAVE.0, speed: 2.0, autonomous: 1, stamp: 9, unused: 0 };
    let mut motion = InterpretedMotion::default();
    motion.forward = Slot::new(MotionCommand::RUN_FORWARD, 1.5);
    motion.sidestep = Some(Slot::new(MotionCommand::SIDESTEP_RIGHT, -1.0));
    motion.turn = Some(Slot::new(MotionCommand::TURN_RIGHT, 0.5));
    motion.actions = vec![Action { command: WAVE, speed: 2.0, stamp: 9, autonomous: true }];
    let of = |kind| SfMovement {
        kind,
        style: SF_MOTION_NON_COMBAT,
        target: 1,
        standing_long_jump: 1,
        run_rate: 1.25,
        position: position.into(),
        order,
        motion: given,
    };
    [
        (of(SF_MOVEMENT_STATE), Movement::State { motion, stick_to: object, standing_long_jump: true }),
        (of(SF_MOVEMENT_MOVE_TO), Movement::MoveTo { object, position, params, run_rate: 1.25 }),
        (of(SF_MOVEMENT_TURN_TO), Movement::TurnTo { object, params }),
    ]
}

#[test]
fn every_update_does_what_it_does_in_rust_and_has_the_same_bytes() {
    let (position, velocity, omega) = (field(88.0, 10.0, 94.0).facing(30.0), Vec3::new(1.0, 2.0, 3.0), Vec3::Z);
    let of = |kind| SfUpdate {
        kind,
        object_id: 2,
        stamps: STAMPS,
        position: position.into(),
        contact: 1,
        has_placement: 1,
        placement: 0x65,
        velocity: velocity.into(),
        omega: omega.into(),
        flags: 0x404,
        child: 1,
        place: 2,
        autonomous: 1,
        movement: SfMovement::default(),
    };
    let mut placed = PositionUpdate::after(Stamps::default(), position);
    (placed.teleport, placed.force_position, placed.placement) = (5, 7, Some(0x65));
    let mut cases = vec![
        (of(SF_UPDATE_POSITION), Update::Position(placed)),
        (of(SF_UPDATE_VECTOR), Update::Vector { stamp: 4, velocity, omega }),
        (of(SF_UPDATE_STATE), Update::State { stamp: 3, flags: StateFlags::GRAVITY | StateFlags::ETHEREAL }),
        (of(SF_UPDATE_APPEARANCE), Update::Appearance { stamp: 8 }),
        (of(SF_UPDATE_HOLD), Update::Hold { child: 1, stamp: 1, place: 2, placement: 0x65 }),
        (of(SF_UPDATE_PICKUP), Update::Pickup { stamp: 1 }),
        (of(SF_UPDATE_DELETE), Update::Delete),
    ];
    cases.extend(movements().map(|(given, movement)| {
        let style = Some(MotionCommand::NON_COMBAT);
        let update = Update::Movement { stamp: 2, server_control: 6, autonomous: true, style, movement };
        (SfUpdate { movement: given, ..of(SF_UPDATE_MOVEMENT) }, update)
    }));
    assert_covers("SF_UPDATE_", cases.iter().map(|case| case.0.kind));
    assert_covers("SF_MOVEMENT_", cases.iter().map(|case| case.0.movement.kind));

    let scene = Scene::new();
    for (given, update) in cases {
        let update = ServerUpdate { object: 2, instance: 0, update };
        let in_c = |world| assert_eq!(receive(world, given), SF_RECEIPT_APPLIED);
        scene.clone().assert_alike(&update, in_c, |world| world.receive(update.clone()).map(drop).unwrap());

        let Some(message) = Message::from_update(&update) else {
            assert_eq!(unsafe { sf_update_encode(&given, UPDATE, &mut 0, 1, &mut 0) }, SF_BAD_ARGUMENT);
            continue;
        };
        assert_eq!(encode(&given), message.encode(), "{update:?}");
        let in_c = |world| assert_eq!(receive_bytes(world, &message.encode()), SF_RECEIPT_APPLIED);
        let in_rust = |world: &mut World| drop(message.apply(world, &surefoot_dat::embedded()).unwrap());
        scene.clone().assert_alike(&message, in_c, in_rust);
    }
}

#[test]
fn every_receipt_is_given_for_an_update_and_for_its_bytes() {
    let mut scene = Scene::new();
    scene.world.set_local_player(Some(scene.me)).unwrap();
    let (position, movement) = (field(88.0, 10.0, 94.0).into(), movements()[0].0);
    let of = |kind, object_id, stamps| SfUpdate { kind, object_id, stamps, position, movement, ..SfUpdate::default() };
    let (moved, played) = (SF_UPDATE_POSITION, SF_UPDATE_MOVEMENT);
    let cases = [
        (of(moved, 2, STAMPS), SF_RECEIPT_APPLIED),
        (of(played, 2, STAMPS), SF_RECEIPT_APPLIED),
        (of(moved, 3, STAMPS), SF_RECEIPT_HELD),
        (of(moved, 2, STAMPS), SF_RECEIPT_STALE),
        (of(moved, 2, SfStamps { instance: 0xFFFF, ..STAMPS }), SF_RECEIPT_OLD_INSTANCE),
        (of(moved, 2, SfStamps { position: 2, teleport: 4, ..STAMPS }), SF_RECEIPT_BEFORE_TELEPORT),
        (of(played, 2, SfStamps { movement: 3, server_control: 5, ..STAMPS }), SF_RECEIPT_BEFORE_SERVER_CONTROL),
        (SfUpdate { autonomous: 1, ..of(played, 1, STAMPS) }, SF_RECEIPT_OWN_ECHO),
    ];
    let (typed, as_bytes) = (scene.twin(), scene.twin());
    let shapeless = Message::from_body(&human(Kind::Object, 4, field(80.0, 7.0, 94.0)), 0x0200_FFFF, None).encode();
    assert_covers("SF_RECEIPT_", cases.map(|case| case.1).into_iter().chain([receive_bytes(as_bytes.0, &shapeless)]));
    for (update, receipt) in cases {
        assert_eq!([receive(typed.0, update), receive_bytes(as_bytes.0, &encode(&update))], [receipt; 2]);
    }
    assert_eq!(receive_bytes(as_bytes.0, &[1, 2, 3, 4]), SF_RECEIPT_IGNORED);
}

#[test]
fn the_message_that_creates_an_object_spawns_it() {
    let message = Message::from_body(&human(Kind::Creature, 3, field(80.0, 7.0, 94.0)), HUMAN, None);
    let in_c = |world| {
        assert_eq!(receive_bytes(world, &message.encode()), SF_RECEIPT_APPLIED);
        assert_ne!(got(|out| unsafe { sf_body_find(world, 3, out) }), 0);
    };
    Scene::new().assert_alike(&message, in_c, |world| drop(message.apply(world, &surefoot_dat::embedded()).unwrap()));
}

#[test]
fn a_delivery_tells_of_each_body_that_comes_or_goes() {
    let (twin, mut def) = (Scene::new().twin(), human(Kind::Player, 3, field(80.0, 7.0, 94.0)));
    let login = SfDelivery { object_id: 3, flags: SF_DELIVERY_LOGIN, ..SfDelivery::default() };
    assert_eq!(deliver(twin.0, &Message::login(3).encode()), login);

    let first = deliver(twin.0, &Message::from_body(&def, HUMAN, None).encode());
    assert_eq!((first.flags, first.removed, first.cell), (SF_DELIVERY_SPAWNED, 0, def.position.unwrap().cell.0));
    def.velocity.x = f32::NAN;
    def.stamps.position = 1;
    let again = deliver(twin.0, &Message::from_body(&def, HUMAN, None).encode());
    assert_eq!(again, SfDelivery { flags: SF_DELIVERY_PARTIAL, ..first });

    (def.velocity.x, def.stamps.instance) = (0.0, 1);
    let next = deliver(twin.0, &Message::from_body(&def, HUMAN, None).encode());
    assert_eq!((next.flags, next.removed), (SF_DELIVERY_SPAWNED, first.body));
    let delete = Message::from_update(&ServerUpdate { object: 3, instance: 1, update: Update::Delete }).unwrap();
    let last = deliver(twin.0, &delete.encode());
    assert_eq!((last.flags, last.body, last.removed), (0, 0, next.body));
}

#[test]
fn every_report_has_the_bytes_and_the_updates_that_it_has_in_rust() {
    let mut scene = Scene::new();
    let mut def = human(Kind::Player, 1, field(84.0, 7.0, 94.0).facing(30.0)).with_skills(Skills::new(100.0, 100.0));
    def.stamps = SfStamps { instance: 9, ..STAMPS }.into();
    scene.me = scene.world.spawn(def).unwrap();
    scene.world.set_local_player(Some(scene.me)).unwrap();
    for keys in [Keys::empty(), Keys::JUMP, Keys::JUMP | Keys::BACKWARD | Keys::TURN_LEFT | Keys::RUN, Keys::FORWARD] {
        scene.tell(Command::Keys(keys));
        scene.run(30);
    }
    let twin = scene.twin();
    let taken = listed(|out, room, count| unsafe { sf_world_take_reports(twin.0, out, REPORT, room, count) });
    let report = |kind| if let EventKind::Report(report) = kind { Some(report) } else { None };
    let reports: Vec<ClientReport> = scene.world.drain_events().filter_map(|event| report(event.kind)).collect();
    assert_eq!(taken.len(), reports.len());
    assert_covers("SF_REPORT_", taken.iter().map(|report| report.kind));

    let mut relay = Relay::new(1, STAMPS.into(), 1.5);
    let mut ours = SfRelay { object_id: 1, run_rate: 1.5, stamps: STAMPS, ..SfRelay::default() };
    for (taken, report) in taken.iter().zip(&reports) {
        let message = Message::from_report(7, report).unwrap();
        let bytes = listed(|out, room, count| unsafe { sf_report_encode(taken, REPORT, 7, out, room, count) });
        assert_eq!((&taken.to_engine().unwrap(), &bytes), (report, &message.encode()));
        let heard = got(|out| unsafe { sf_report_decode(bytes.as_ptr(), bytes.len(), out, REPORT) });
        assert_eq!(heard.to_engine().ok(), message.report());

        let updates = listed(|out, room, count| unsafe {
            sf_relay_report(&mut ours, size_of::<SfRelay>(), taken, REPORT, out, UPDATE, room, count)
        });
        assert_eq!(updates.iter().map(|update| update.to_engine().unwrap()).collect::<Vec<_>>(), relay.updates(report));
    }
}
