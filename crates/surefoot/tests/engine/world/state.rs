//! Doors, hiding and scale (B9).

use surefoot::geometry::Hook;
use surefoot::{BodyDef, Command, EventKind, Kind, StateFlags};

use super::fixtures::*;

#[test]
fn a_door_does_not_close_on_someone_standing_in_it() {
    let mut world = field();
    let mut def = BodyDef::new(Kind::Door, cuboid([-1.0, -0.1, 0.0], [1.0, 0.1, 2.5])).at(in_field(10.0, 12.0, 0.0));
    def.flags -= StateFlags::GRAVITY;
    let (door, me) = (world.spawn(def).unwrap(), stand(&mut world, Kind::Player, 10.0, 10.0));
    // A door with no motion table dozes, and it is the local player that wakes it (B3.3).
    world.set_local_player(Some(me)).unwrap();
    frames(&mut world, 5);
    world.command(door, Command::Hook(Hook::Ethereal(true))).unwrap();
    drive(&mut world, me, 2.0);
    frames(&mut world, 20);
    world.command(door, Command::Hook(Hook::Ethereal(false))).unwrap();
    frames(&mut world, 2);
    assert!(world.body(door).unwrap().flags().contains(StateFlags::ETHEREAL));
    frames(&mut world, 18);
    assert!(!world.body(door).unwrap().flags().contains(StateFlags::ETHEREAL));
    drive(&mut world, me, -2.0);
    frames(&mut world, 50);
    assert_between(origin(&world, me).y, 12.57, 12.7);
}

#[test]
fn a_hidden_body_keeps_its_velocity_for_later_and_still_blocks() {
    let mut world = field();
    let mut def = ball(0.5).at(in_field(10.0, 10.0, 0.5));
    (def.velocity, def.flags) = ([0.0, 3.0, 0.0].into(), StateFlags::HIDDEN);
    let (hidden, me) = (world.spawn(def).unwrap(), stand(&mut world, Kind::Player, 20.0, 10.0));
    step(&mut world, 25);
    assert_near(origin(&world, hidden), [10.0, 10.0, 0.5], 0.0);
    forget_events(&mut world);
    assert!(world.command(me, place_exactly(in_field(10.0, 10.0, 0.0))).is_err());
    assert!(!world.events().iter().any(|event| matches!(event.kind, EventKind::Collided { .. })));
    world.command(hidden, Command::SetFlags(StateFlags::IGNORE_COLLISIONS)).unwrap();
    assert_eq!(world.body(hidden).unwrap().flags(), StateFlags::REPORT_COLLISIONS);
    step(&mut world, 25);
    assert_near(origin(&world, hidden), [10.0, 13.0, 0.5], 0.001);
}

#[test]
fn scale_multiplies_the_stride_and_the_girth() {
    let (mut world, mut def) = (walled_field(), human(Kind::Player).at(in_field(60.0, 52.0, 0.0)));
    def.scale = 2.0;
    let giant = world.spawn(def).unwrap();
    drive(&mut world, giant, 2.0);
    step(&mut world, 25);
    assert_between(origin(&world, giant).y, 55.99, 56.01);
    step(&mut world, 50);
    assert_between(origin(&world, giant).y, 58.87, 59.05);
}

#[test]
fn a_scale_ramp_is_linear_in_time_and_ends_exactly() {
    let mut world = field();
    let mut def = ball(0.5).at(in_field(10.0, 10.0, 5.0));
    def.flags -= StateFlags::GRAVITY;
    let body = world.spawn(def).unwrap();
    world.command(body, Command::Hook(Hook::Scale { to: 3.0, seconds: 0.8 })).unwrap();
    step(&mut world, 10);
    assert_between(world.body(body).unwrap().scale(), 1.999, 2.001);
    step(&mut world, 15);
    assert_eq!(world.body(body).unwrap().scale(), 3.0);
    world.command(body, Command::Hook(Hook::Scale { to: 0.5, seconds: 0.0 })).unwrap();
    assert_eq!(world.body(body).unwrap().scale(), 0.5);
}
