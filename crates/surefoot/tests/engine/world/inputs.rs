//! Rules, observers, snapshots, and inputs that are refused.

use surefoot::geometry::{Block, BlockDef, HoldingPlace, Hook, Terrain};
use surefoot::observe::{Fact, Observer};
use surefoot::{BodyId, Command, Error, Frame, Input, Kind, Location, Position, Quat, Rule, Rules, Vec3, World};

use super::fixtures::*;

/// Walkers that jostle along a wall, and a ball that falls among them.
fn busy() -> (World, BodyId) {
    let mut world = walled_field();
    let ids = [0.0, 1.5, 3.0].map(|x| {
        let walker = world.spawn(human(Kind::Creature).at(in_field(58.0 + x, 57.0, 0.0).facing(30.0 - 20.0 * x)));
        drive(&mut world, walker.clone().unwrap(), 3.0);
        walker.unwrap()
    });
    world.spawn(ball(0.3).at(in_field(59.5, 59.0, 4.0))).unwrap();
    step(&mut world, 10);
    (world, ids[0])
}

#[test]
fn gravity_and_the_floor_limit_are_rules() {
    let fall = |rules| {
        let mut world = field();
        world.set_rules(rules);
        let body = world.spawn(ball(0.5).at(in_field(10.0, 10.0, 50.0))).unwrap();
        step(&mut world, 25);
        world.body(body).unwrap().velocity().z
    };
    assert_between(fall(Rules::default()), -9.81, -9.79);
    assert_between(fall(Rules::default().with(Rule::Gravity, -20.0).unwrap()), -20.01, -19.99);
    for (limit, is_walkable) in [(0.8, true), (0.95, false)] {
        let mut def = BlockDef::new(FIELD);
        def.terrain = Some(Terrain::from_fn(|x, _| x / 2.0));
        let mut world = world_of([Block::new(def).unwrap()]);
        world.set_rules(Rules::default().with(Rule::FloorLimit, limit).unwrap());
        let me = world.spawn(human(Kind::Player).at(in_field(60.0, 60.0, 30.5))).unwrap();
        step(&mut world, 25);
        assert_eq!(world.body(me).unwrap().is_on_walkable(), is_walkable);
    }
}

#[test]
fn a_body_dropped_from_rest_falls_under_weak_gravity_with_the_small_speed_lowered() {
    let mut world = field();
    world.set_rules(Rules::default().with(Rule::Gravity, -1.6).unwrap().with(Rule::SmallSpeed, 0.04).unwrap());
    let body = world.spawn(ball(0.5).at(in_field(10.0, 10.0, 50.0))).unwrap();
    step(&mut world, 25);
    assert_between(world.body(body).unwrap().velocity().z, -1.61, -1.59);
}

#[test]
fn an_observer_hears_only_whom_it_watches_and_changes_nothing() {
    struct Watcher(BodyId, Vec<BodyId>, Vec<Rule>);
    impl Observer for Watcher {
        fn watches(&self, body: BodyId) -> bool {
            body == self.0
        }
        fn note(&mut self, body: BodyId, _: Fact) {
            self.1.push(body);
        }
        fn consulted(&mut self, rule: Rule) {
            self.2.push(rule);
        }
    }
    let (mut world, first) = busy();
    let (mut unwatched, mut watcher) = (world.clone(), Watcher(first, Vec::new(), Vec::new()));
    for _ in 0..40 {
        world.observe(&Input::Step(0.04), &mut watcher).unwrap();
    }
    step(&mut unwatched, 40);
    assert_eq!((world.hash(), world.events()), (unwatched.hash(), unwatched.events()));
    assert!(watcher.1.len() > 80 && watcher.1.iter().all(|&body| body == first));
    assert!(watcher.2.contains(&Rule::Gravity) && !watcher.2.contains(&Rule::SledFriction));
}

#[test]
fn a_clone_continues_identically_and_the_hash_sees_a_small_difference() {
    let (mut world, first) = busy();
    let (mut same, mut other) = (world.clone(), world.clone());
    other.command(first, Command::SetFriction(0.94)).unwrap();
    for _ in 0..40 {
        for world in [&mut world, &mut same, &mut other] {
            world.advance(0.027).unwrap();
        }
        assert_eq!(world.hash(), same.hash());
        assert_ne!(world.hash(), other.hash());
    }
}

#[test]
fn a_bad_number_is_refused_with_nothing_changed() {
    let (mut world, me) = busy();
    let (before, here) = ((world.hash(), world.events().len()), in_field(10.0, 10.0, 0.0));
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let vector = Vec3::new(0.0, bad, 0.0);
        let astray = Position { origin: vector, ..here };
        let mut def = ball(0.5);
        def.omega = vector;
        let commands = [
            Command::Drive(vector),
            Command::SetVelocity(vector),
            Command::SetScale(bad),
            Command::SetFriction(bad),
            Command::Hook(Hook::Scale { to: 2.0, seconds: bad }),
            Command::Teleport(astray),
            place_exactly(Position { rotation: Quat::new(bad, 0.0, 0.0, 0.0), ..here }),
            Command::AttachAt(me, HoldingPlace { part: 0, frame: Frame::new(vector, 0.0) }),
        ];
        let others = [Input::Step(bad.into()), Input::Advance(bad.into()), Input::Spawn(Box::new(def))];
        for input in commands.map(|command| Input::Command(me, command)).into_iter().chain(others) {
            assert!(matches!(world.apply(&input), Err(Error::OutOfRange { .. })), "{input:?}");
        }
        assert!(matches!(world.sweep_camera(me, here, astray), Err(Error::OutOfRange { .. })));
        assert!(matches!(world.locate(Location::Exact(astray)), Err(Error::OutOfRange { .. })));
    }
    assert_eq!((world.hash(), world.events().len()), before);
}

#[test]
fn a_stale_handle_is_refused_even_when_its_slot_is_used_again() {
    let (mut world, stale) = busy();
    world.remove(stale).unwrap();
    let (heir, here) = (stand(&mut world, Kind::Player, 10.0, 10.0), in_field(10.0, 10.0, 1.0));
    let before = world.hash();
    for result in [
        world.body(stale).map(drop),
        world.remove(stale),
        world.command(stale, Command::LeaveWorld),
        world.command(heir, Command::Attach(stale, 1)),
        world.set_local_player(Some(stale)),
        world.sweep_camera(stale, here, here).map(drop),
    ] {
        assert_eq!(result, Err(Error::NoSuchBody(stale)));
    }
    assert_eq!(world.hash(), before);
}
