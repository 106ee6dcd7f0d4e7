use surefoot::geometry::{Hook, MotionTable};
use surefoot::{BlockId, Event, EventKind, MotionCommand, PositionUpdate, ServerUpdate, Slot, StateFlags};
use surefoot::{Rule, Rules, Update, Vec3};

use super::*;
use crate::event::*;
use crate::handle::with_world;
use crate::world::sf_world_advance;

fn take(world: SfWorld) -> Vec<SfEvent> {
    listed(|out, room, count| unsafe { sf_world_take_events(world, out, size_of::<SfEvent>(), room, count) })
}

fn eventful() -> Scene {
    let mut scene = Scene::new();
    let (dats, other, wave) = (surefoot_dat::embedded(), scene.other, MotionCommand(0x1300_0087));

    let mut def = human(Kind::Player, 1, field(84.0, 7.0, 94.0)).with_skills(Skills::new(100.0, 100.0));
    let mut table = def.motion_table.unwrap().def().clone();
    let ready = MotionTable::key(MotionCommand::NON_COMBAT.0, MotionCommand::READY.0);
    table.links.insert((ready, wave.0), table.cycles[&ready].clone());
    def.motion_table = Some(MotionTable::new(table).unwrap());
    scene.me = scene.world.spawn(def).unwrap();
    scene.run(30);
    let goal = Command::move_to(field(86.0, 13.0, 94.0));
    for command in [Command::Start(Slot::new(wave, 1.0)), Command::Jump(0.5), goal, goal, Command::turn_to(90.0)] {
        scene.tell(command);
        scene.run(if command == goal { 25 } else { 60 });
    }

    let mut missile = BodyDef::load(&dats, Kind::Object, 0x0200_0004).unwrap().at(field(85.0, 14.0, 95.5));
    (missile.flags, missile.velocity) = (StateFlags::MISSILE | StateFlags::REPORT_COLLISIONS, Vec3::Y * -10.0);
    scene.world.spawn(missile).unwrap();
    scene.run(30);

    let mut teleport = PositionUpdate::after(Default::default(), field(70.0, 20.0, 94.0));
    teleport.teleport = 1;
    scene.world.receive(ServerUpdate { object: 2, instance: 0, update: Update::Position(teleport) }).unwrap();
    let block = scene.world.block(BlockId(0xA9B4)).unwrap().clone();
    scene.world.drop_block(block.id());
    scene.world.load_block(block);
    scene.world.remove(other).unwrap();

    let mut tiny = human(Kind::Creature, 3, field(80.0, 7.0, 94.0));
    (tiny.scale, tiny.motion_table) = (0.1, None);
    scene.me = scene.world.spawn(tiny).unwrap();
    scene.run(30);
    scene.tell(Command::Drive(Vec3::Y * 100_000.0));
    scene.world.step(10.0).unwrap();

    scene.world.set_rules(Rules::default().with(Rule::Rescue, 1.0).unwrap());
    let wrong_room = Position::new(CellId(0x8A02_0100), [80.16, -79.02, -11.99]);
    scene.world.load_around(&dats, wrong_room.cell.block(), 0).unwrap();
    scene.world.spawn(human(Kind::Creature, 4, wrong_room)).unwrap();
    scene
}

fn expected(Event { body, kind, .. }: &Event) -> SfEvent {
    let mut it = SfEvent { body: (*body).into(), kind: named("SF_EVENT_", kind), ..SfEvent::default() };
    match *kind {
        EventKind::HitEnvironment { velocity, was_in_contact, .. } => {
            (it.vector, it.in_contact) = (velocity.into(), was_in_contact.into());
        }
        EventKind::Collided {
            other,
            other_kind,
            other_is_missile,
            relative_velocity,
            in_contact,
            other_in_contact,
            ..
        } => {
            (it.other, it.code, it.vector) = (other.into(), named("SF_KIND_", other_kind), relative_velocity.into());
            [it.in_contact, it.other_in_contact, it.other_is_missile] =
                [in_contact, other_in_contact, other_is_missile].map(Into::into);
        }
        EventKind::Struck { other, quadrant, .. } => (it.other, it.code) = (other.into(), quadrant.bits()),
        EventKind::CollisionEnded { other, .. } => it.other = other.into(),
        EventKind::ActionDone(action) => it.code = action.0,
        EventKind::OrderFailed(refusal) => it.code = named("SF_REFUSAL_", refusal),
        EventKind::Snapped { cause, from, to, .. } => {
            (it.code, it.vector) = (named("SF_SNAP_", cause), (to.origin - from.origin).into());
        }
        EventKind::Rescued { cause, from, to, .. } => {
            (it.code, it.vector) = (named("SF_RESCUE_", cause), (to.origin - from.origin).into());
        }
        EventKind::Hook(Hook::Host { kind, words }) => (it.code, it.words) = (kind, words),
        _ => {}
    }
    it
}

#[test]
fn every_event_says_what_it_says_in_rust() {
    let scene = eventful();
    let twin = scene.twin();
    let events = take(twin.0);
    assert_eq!(events, scene.world.events().iter().map(expected).collect::<Vec<_>>());
    assert_covers("SF_EVENT_", events.iter().map(|event| event.kind));
    assert_eq!(take(twin.0), []);
}

#[test]
fn a_queue_that_is_never_taken_stays_bounded() {
    let mut scene = Scene::new();
    scene.world.set_local_player(Some(scene.me)).unwrap();
    scene.tell(Command::Jump(1.0));
    let step = |world| ok(sf_world_step(world, TICK));
    let advance = |world| assert_eq!(got(|out| unsafe { sf_world_advance(world, TICK, out) }), 1);
    for tick in [step, advance] {
        for (waiting, kept) in [(65_536, 65_536), (65_537, 0)] {
            let twin = scene.twin();
            // Taking from either queue moves the other's items out of the engine, and so beyond its own bound.
            ok(unsafe { sf_world_take_events(twin.0, std::ptr::null_mut(), 0, 0, &mut 0) });
            ok(with_world(twin.0, |Hosted { events, reports, .. }| {
                events.resize(waiting, events[0].clone());
                reports.resize(waiting, reports[0].clone());
                Ok(())
            }));
            tick(twin.0);
            ok(with_world(twin.0, |Hosted { events, reports, .. }| {
                assert_eq!([events.len(), reports.len()], [kept; 2]);
                Ok(())
            }));
        }
    }
}
