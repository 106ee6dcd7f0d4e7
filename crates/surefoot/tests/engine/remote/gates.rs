//! Stamps, instances and what is refused (R1).

use surefoot::geometry::{HoldingPlace, Model, ModelDef};
use surefoot::*;

use super::fixtures::*;

#[test]
fn every_gate_passes_only_newer_stamps_even_as_they_wrap() {
    let kinds: [fn(u16) -> Update; 6] = [
        |stamp| position(at(31.0, 30.0), stamp, 0),
        |stamp| vector(stamp, Vec3::new(f32::from(stamp % 7), 0.0, 0.0)),
        |stamp| moving(stamp, 0, running()),
        |stamp| Update::State { stamp, flags: StateFlags::default() },
        |stamp| Update::Appearance { stamp },
        |stamp| Update::Pickup { stamp },
    ];
    for update in kinds {
        let mut scene = Scene::remote();
        // Exactly half the range apart, the smaller number is the newer.
        assert_eq!(scene.refuse(update(0x8000)), Ok(Receipt::Dropped(DropReason::Stale)));
        for stamp in [2, 0x8001, 0xFFFF, 0, 0x7FFF, 0x8005, 5] {
            scene.accept(update(stamp));
            for stale in [0, 1, 0x7FFF].map(|age| stamp.wrapping_sub(age)) {
                assert_eq!(scene.refuse(update(stale)), Ok(Receipt::Dropped(DropReason::Stale)));
            }
        }
    }
}

#[test]
fn a_position_from_before_the_last_teleport_changes_neither_stamp() {
    let mut scene = Scene::remote();
    scene.accept(position(at(50.0, 50.0), 5, 1));
    assert_eq!(scene.refuse(position(at(30.0, 30.0), 6, 0)), Ok(Receipt::Dropped(DropReason::BeforeTeleport)));
    assert_eq!(scene.refuse(position(at(30.0, 30.0), 5, 2)), Ok(Receipt::Dropped(DropReason::Stale)));
}

#[test]
fn a_movement_from_before_the_server_took_control_stores_only_its_own_stamp() {
    let mut scene = Scene::remote();
    scene.accept(moving(1, 4, standing()));
    assert_eq!(scene.send(moving(2, 3, running())), Ok(Receipt::Dropped(DropReason::BeforeServerControl)));
    assert_eq!(scene.body().stamps(), Stamps { movement: 2, server_control: 4, ..Stamps::default() });
    scene.step(10).assert_at(30.0, 30.0);
    assert!(scene.accept(moving(3, 4, running())).step(25).origin().y > 32.0);
}

#[test]
fn nonsense_is_refused_before_it_uses_up_a_stamp() {
    for mut scene in [Scene::remote(), Scene::local()] {
        for bad in [f32::NAN, f32::INFINITY, -1e30] {
            let (vec, params) = (Vec3::new(0.0, bad, 0.0), MoveParams::default());
            for update in [
                position(Position::new(FIELD.cell(1), vec), 1, 1),
                vector(1, vec),
                Update::Vector { stamp: 1, velocity: Vec3::ZERO, omega: vec },
                moving(1, 1, forward(MotionCommand::RUN_FORWARD, bad)),
                moving(1, 1, Movement::MoveTo { object: None, position: at(1.0, 1.0), params, run_rate: bad }),
            ] {
                assert!(matches!(scene.refuse(update), Err(Error::OutOfRange { .. })));
            }
        }
        let unknown = MotionCommand(0x4400_0FFF);
        assert_eq!(scene.refuse(moving(1, 1, forward(unknown, 1.0))), Err(Error::UnknownCommand(unknown)));
    }
}

#[test]
fn an_update_waits_for_its_own_life_of_the_object_and_is_dropped_after_it() {
    let mut scene = Scene::remote();
    let about = |instance, x| ServerUpdate { object: OBJECT, instance, update: position(at(x, 50.0), 1, 1) };
    for (instance, x) in [(1, 10.0), (2, 20.0), (3, 30.0)] {
        assert_eq!(scene.world.receive(about(instance, x)), Ok(Receipt::Held));
    }
    scene.assert_at(30.0, 30.0);
    for (instance, x) in [(2, 20.0), (3, 30.0)] {
        let mut def = player(OBJECT, at(5.0, 5.0));
        def.stamps.instance = instance;
        scene.id = scene.world.spawn(def).unwrap();
        scene.assert_at(x, 50.0);
    }
    assert_eq!(scene.refuse(Update::Delete), Ok(Receipt::Dropped(DropReason::OldInstance)));
    assert_eq!(scene.world.spawn(player(OBJECT, at(5.0, 5.0))), Err(Error::Superseded(OBJECT)));
    scene.assert_at(30.0, 50.0);
}

#[test]
fn an_object_is_held_once_it_exists_then_dropped_picked_up_and_deleted() {
    let mut model = ModelDef::walker(0.5, 1.8);
    model.holding_places = vec![(1, HoldingPlace { part: u32::MAX, frame: Frame::new([1.0, 0.0, 0.0], 0.0) })];
    let mut world = world_of([flat_block(FIELD)]);
    let holder = BodyDef::new(Kind::Creature, Model::new(model).unwrap()).for_object(9).at(at(10.0, 10.0));
    let holder = world.spawn(holder).unwrap();
    let update = Update::Hold { child: OBJECT, stamp: 1, place: 1, placement: 0 };
    let hold = ServerUpdate { object: 9, instance: 0, update };
    assert_eq!(world.receive(hold.clone()), Ok(Receipt::Held));
    let mut scene = Scene::new(world, human(Kind::Object).for_object(OBJECT));
    assert_eq!(scene.body().holder(), Some(holder));
    scene.assert_at(11.0, 10.0);
    scene.correct(at(14.0, 10.0), |_| ()).step(25).assert_at(14.0, 10.0);
    assert_eq!((scene.world.receive(hold), scene.body().holder()), (Ok(Receipt::Dropped(DropReason::Stale)), None));
    assert_eq!(scene.accept(Update::Pickup { stamp: 3 }).body().presence(), Presence::Out);
    scene.correct(at(40.0, 40.0), |update| update.contact = false).assert_at(40.0, 40.0);
    assert_eq!(scene.accept(Update::Delete).world.find(OBJECT), None);
}

#[test]
fn only_the_latest_4096_updates_are_held() {
    for (later, presence) in [(4095, Presence::Out), (4096, Presence::InWorld)] {
        let mut world = world_of([flat_block(FIELD)]);
        for object in OBJECT..=OBJECT + later {
            world.receive(ServerUpdate { object, instance: 0, update: Update::Pickup { stamp: 1 } }).unwrap();
        }
        assert_eq!(Scene::new(world, player(OBJECT, at(30.0, 30.0))).body().presence(), presence);
    }
}

#[test]
fn a_delete_that_overtakes_its_object_removes_it_when_it_comes() {
    let mut world = world_of([flat_block(FIELD)]);
    assert_eq!(world.receive(ServerUpdate { object: OBJECT, instance: 0, update: Update::Delete }), Ok(Receipt::Held));
    let id = world.spawn(player(OBJECT, at(30.0, 30.0))).unwrap();
    assert_eq!(world.body(id).unwrap_err(), Error::NoSuchBody(id));
}
