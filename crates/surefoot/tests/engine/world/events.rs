//! Collision and ground events (B6.5, B7).

use surefoot::{BodyId, Command, EventKind, Kind, StateFlags, World};

use super::fixtures::*;

/// A player that has walked north for 1 s at a creature 2 m off.
fn meeting(flags: StateFlags) -> (World, BodyId, BodyId) {
    let mut world = field();
    let (me, other) = (stand(&mut world, Kind::Player, 10.0, 10.0), stand(&mut world, Kind::Creature, 10.0, 12.0));
    world.command(other, Command::SetFlags(flags)).unwrap();
    step(&mut world, 2);
    drive(&mut world, me, 4.0);
    forget_events(&mut world);
    step(&mut world, 25);
    (world, me, other)
}

#[track_caller]
fn assert_only_ended(world: &World, body: BodyId, with: BodyId) {
    let events = told(world, body);
    assert!(matches!(events[..], [EventKind::CollisionEnded { other, .. }] if other == with), "{events:?}");
}

#[test]
fn a_landing_is_told_with_the_speed_before_the_bounce() {
    let mut world = field();
    let dropped = world.spawn(ball(0.5).at(in_field(10.0, 10.0, 0.5))).unwrap();
    step(&mut world, 25);
    let events = told(&world, dropped);
    let [EventKind::HitGround, EventKind::HitEnvironment { velocity, was_in_contact: false, .. }] = events[..] else {
        panic!("{events:?}");
    };
    assert_between(velocity.z, -3.6, -3.0);
    forget_events(&mut world);
    world.command(dropped, Command::SetVelocity([0.0, 0.0, 5.0].into())).unwrap();
    step(&mut world, 2);
    assert_eq!(told(&world, dropped), [EventKind::LeftGround]);
}

#[test]
fn a_wall_is_a_hit_only_to_a_body_in_the_air() {
    let mut world = walled_field();
    let me = world.spawn(human(Kind::Player).at(in_field(57.0, 58.0, 0.0).facing(30.0))).unwrap();
    drive(&mut world, me, 4.0);
    forget_events(&mut world);
    step(&mut world, 40);
    assert!(told(&world, me).is_empty() && origin(&world, me).y < 59.53);
    let mut def = ball(0.5).at(in_field(63.0, 58.0, 3.0));
    def.velocity = [0.0, 10.0, 0.0].into();
    let thrown = world.spawn(def).unwrap();
    step(&mut world, 10);
    let events = told(&world, thrown);
    assert!(matches!(events[..], [EventKind::HitEnvironment { was_in_contact: false, .. }]), "{events:?}");
}

#[test]
fn a_collision_starts_once_for_each_body_and_ends_a_second_after_the_last_touch() {
    let (mut world, me, other) = meeting(StateFlags::default());
    for (body, counterpart, kind) in [(me, other, Kind::Creature), (other, me, Kind::Player)] {
        let events = told(&world, body);
        let [EventKind::Collided { other, other_kind, in_contact: true, other_in_contact: true, .. }] = events[..]
        else {
            panic!("{events:?}");
        };
        assert_eq!((other, other_kind), (counterpart, kind));
    }
    forget_events(&mut world);
    drive(&mut world, me, -1.0);
    step(&mut world, 3);
    assert!(world.events().is_empty());
    step(&mut world, 24);
    assert_only_ended(&world, me, other);
    assert_only_ended(&world, other, me);
}

#[test]
fn an_ethereal_body_is_noticed_passed_through_and_forgotten_at_once() {
    let (world, me, _) = meeting(StateFlags::default() | StateFlags::ETHEREAL);
    assert_between(origin(&world, me).y, 13.99, 14.01);
    assert!(matches!(told(&world, me)[..], [EventKind::Collided { .. }, EventKind::CollisionEnded { .. }]));
}

#[test]
fn the_other_bodys_flags_decide_who_is_told() {
    let counts = |flags| {
        let (world, me, other) = meeting(flags);
        [me, other].map(|body| told(&world, body).len())
    };
    assert_eq!(counts(StateFlags::default() | StateFlags::IGNORE_COLLISIONS), [0, 1]);
    assert_eq!(counts(StateFlags::default() - StateFlags::REPORT_COLLISIONS), [1, 0]);
    assert_eq!(counts(StateFlags::default() | StateFlags::STATIC), [0, 0]);
    let (world, me, other) = meeting(StateFlags::default() | StateFlags::REPORT_AS_ENVIRONMENT);
    assert!(matches!(told(&world, me)[..], [EventKind::HitEnvironment { .. }]), "{:?}", world.events());
    assert!(told(&world, other).is_empty());
}

#[test]
fn removing_either_body_ends_the_collision_for_the_one_left() {
    let (mut world, me, other) = meeting(StateFlags::default());
    forget_events(&mut world);
    let mut without_mover = world.clone();
    without_mover.remove(me).unwrap();
    assert_only_ended(&without_mover, other, me);
    world.remove(other).unwrap();
    drive(&mut world, me, -1.0);
    step(&mut world, 30);
    assert_only_ended(&world, me, other);
}
