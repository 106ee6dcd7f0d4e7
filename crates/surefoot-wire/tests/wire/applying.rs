//! What messages do to a world.

use surefoot::{
    BlockId, BodyDef, CellId, DropReason, Kind, Position, Receipt, ServerUpdate, StateFlags, Update, World,
};
use surefoot_wire::{Direction, Effect, Message};

const HUMAN: u32 = 0x0200_0001;

fn creature(instance: u16) -> BodyDef {
    let mut def = BodyDef::load(&surefoot_dat::embedded(), Kind::Creature, HUMAN).unwrap().for_object(9);
    def.stamps.instance = instance;
    def.at(Position::new(CellId(0xA9B4_0019), [84.0, 7.0, 94.0]))
}

fn town() -> World {
    let mut world = World::new();
    world.load_around(&surefoot_dat::embedded(), BlockId(0xA9B4), 0).unwrap();
    world
}

fn apply(world: &mut World, message: &Message) -> Vec<Effect> {
    message.apply(world, &surefoot_dat::embedded()).unwrap()
}

fn create(def: &BodyDef) -> Message {
    Message::from_body(def, HUMAN, None)
}

#[test]
fn a_stray_delete_does_not_remove_the_object_when_it_comes() {
    let delete = Message::from_update(&ServerUpdate { object: 9, instance: 0, update: Update::Delete }).unwrap();
    let mut world = town();
    assert_eq!(apply(&mut world, &delete), []);
    assert_eq!(apply(&mut world, &create(&creature(0))), [Effect::Spawned(world.find(9).unwrap())]);
    assert_eq!(apply(&mut world, &delete), [Effect::Received(Update::Delete, Receipt::Applied)]);
    assert_eq!(world.find(9), None);
}

#[test]
fn the_creation_of_a_known_instance_applies_only_what_is_newer() {
    let (mut world, mut def) = (town(), creature(0));
    apply(&mut world, &create(&def));
    let body = world.find(9).unwrap();
    (def.flags, def.stamps.state) = (StateFlags::FROZEN, 1);
    let effects = apply(&mut world, &create(&def));
    let stale = Receipt::Dropped(DropReason::Stale);
    assert!(matches!(effects[0], Effect::Received(Update::Position(_), receipt) if receipt == stale), "{effects:?}");
    assert_eq!(world.body(body).unwrap().flags(), StateFlags::FROZEN);
}

#[test]
fn a_later_instance_or_a_replacement_makes_a_new_body_and_an_earlier_one_none() {
    let mut world = town();
    let mut replacement = create(&creature(2)).encode();
    replacement[0] = 0xDB;
    let replacement = Message::decode(Direction::ToClient, &replacement).unwrap().unwrap();
    for message in [create(&creature(1)), create(&creature(2)), replacement] {
        let before = world.find(9);
        assert!(matches!(apply(&mut world, &message)[..], [Effect::Spawned(body)] if Some(body) != before));
    }
    assert_eq!(apply(&mut world, &create(&creature(1))), [Effect::Superseded]);
}

#[test]
fn an_unknown_setup_or_an_unsound_description_makes_no_body() {
    let (mut world, mut def) = (town(), creature(0));
    assert_eq!(apply(&mut world, &Message::from_body(&def, 0x0200_FFFF, None)), [Effect::NoModel]);
    def.scale = f32::NAN;
    assert!(matches!(apply(&mut world, &create(&def))[..], [Effect::Refused(_)]));
    assert_eq!(world.bodies().count(), 0);
}

#[test]
fn a_scale_out_of_range_is_clamped_and_such_a_friction_is_ignored() {
    for (given, scale) in [(0.0, 0.01), (-1.0, 0.01), (0.005, 0.01), (400.0, 100.0)] {
        let (mut world, mut def) = (town(), creature(0));
        (def.scale, def.friction) = (given, 1.5);
        let mut friction = 0.0;
        let effects = create(&def).apply_with(&mut world, &surefoot_dat::embedded(), |def| friction = def.friction);
        assert_eq!(effects.unwrap(), [Effect::Spawned(world.find(9).unwrap())]);
        assert_eq!((world.bodies().next().unwrap().scale(), friction), (scale, 0.95));
    }
}

#[test]
fn an_object_whose_motion_is_unsound_is_made_at_rest() {
    let (mut world, mut def, mut motion) = (town(), creature(0), surefoot::InterpretedMotion::default());
    (def.velocity.x, motion.forward.speed) = (1e9, 1e9);
    def.movement = Some((None, surefoot::Movement::State { motion, stick_to: None, standing_long_jump: false }));
    let effects = apply(&mut world, &create(&def));
    assert!(matches!(effects[..], [Effect::Spawned(_), Effect::Refused(_), Effect::Refused(_)]), "{effects:?}");
    assert_eq!(world.bodies().next().unwrap().velocity(), surefoot::Vec3::ZERO);
}

#[test]
fn a_host_may_change_a_body_before_it_is_spawned() {
    let mut world = town();
    create(&creature(0)).apply_with(&mut world, &surefoot_dat::embedded(), |def| def.kind = Kind::Container).unwrap();
    assert_eq!(world.bodies().next().unwrap().kind(), Kind::Container);
}

#[test]
fn a_relay_passes_on_no_number_that_a_world_would_refuse() {
    let position = surefoot::Position::new(surefoot::CellId(0xA9B4_0019), [84.0, 7.0, 94.0]);
    let mut relay = surefoot_wire::Relay::new(1, Default::default(), 1.0);
    for (speed, count, stamp) in [(f32::NAN, 0, 0), (1e30, 0, 0), (4.0, 2, 1)] {
        let velocity = [0.0, 0.0, speed].into();
        let jump = surefoot::ClientReport::Jump { extent: 1.0, velocity, position, echo: Default::default() };
        assert_eq!((relay.updates(&jump).len(), relay.stamps.movement), (count, stamp));
    }
}

#[test]
fn a_relayed_runner_runs_on_after_its_jump() {
    use surefoot::{BodyDef, CellId, Command, EventKind, Keys, Kind, Position, Skills, World};

    let (dats, skills) = (surefoot_dat::embedded(), Skills::new(100.0, 100.0));
    let start = Position::new(CellId(0xA9B4_0017), [50.0, 150.0, 94.01]).facing(90.0);
    let human = BodyDef::load(&dats, Kind::Player, 0x0200_0001).unwrap().for_object(2).at(start);
    let mut own = World::new();
    own.load_around(&dats, start.cell.block(), 1).unwrap();
    let mut watching = own.clone();
    let (me, copy) = (own.spawn(human.clone().with_skills(skills)).unwrap(), watching.spawn(human).unwrap());
    own.set_local_player(Some(me)).unwrap();
    let mut relay = surefoot_wire::Relay::new(2, Default::default(), skills.run_rate());
    for tick in 0..210 {
        let jump = if (30..60).contains(&tick) { Keys::JUMP } else { Keys::empty() };
        own.command(me, Command::Keys(Keys::FORWARD | Keys::RUN | jump)).unwrap();
        own.step(1.0 / 30.0).unwrap();
        for event in own.drain_events() {
            let EventKind::Report(report) = event.kind else { continue };
            relay.updates(&report).into_iter().for_each(|update| _ = watching.receive(update).unwrap());
        }
        watching.step(1.0 / 30.0).unwrap();
    }
    let (me, copy) = (own.body(me).unwrap(), watching.body(copy).unwrap());
    assert_eq!(copy.motion().unwrap().forward.command, surefoot::MotionCommand::RUN_FORWARD);
    assert!(me.position().distance_to(&copy.position()) < 2.0, "{} and {}", me.position(), copy.position());
}
