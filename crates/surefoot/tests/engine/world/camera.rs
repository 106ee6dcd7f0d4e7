//! The camera's sweep (S12).

use surefoot::Kind;

use super::fixtures::*;

#[test]
fn the_camera_passes_through_creatures_to_the_eye_wanted() {
    let mut world = field();
    let me = stand(&mut world, Kind::Player, 10.0, 20.0);
    stand(&mut world, Kind::Creature, 10.0, 22.0);
    let (eye, before) = (in_field(10.0, 26.0, 1.5), world.hash());
    let found = world.sweep_camera(me, in_field(10.0, 20.0, 1.5), eye).unwrap();
    assert_near(found.origin, eye.origin.into(), 0.001);
    assert_eq!((found.cell, world.hash()), (eye.cell, before));
}

#[test]
fn the_camera_stops_one_radius_from_a_wall_and_does_not_slide() {
    let mut world = walled_field();
    let me = stand(&mut world, Kind::Player, 58.0, 57.0);
    let found = world.sweep_camera(me, in_field(58.0, 57.0, 1.5), in_field(64.0, 63.0, 1.5)).unwrap();
    assert_near(found.origin, [60.7, 59.7, 1.5], 0.02);
}

#[test]
fn the_camera_stays_above_the_ground_and_stops_at_a_thing() {
    let mut world = field();
    let (me, pivot) = (stand(&mut world, Kind::Player, 10.0, 10.0), in_field(10.0, 10.0, 1.0));
    assert_between(world.sweep_camera(me, pivot, in_field(10.0, 5.0, -3.0)).unwrap().origin.z, 0.29, 0.31);
    world.spawn(ball(1.0).at(in_field(10.0, 14.0, 0.0))).unwrap();
    assert_near(world.sweep_camera(me, pivot, in_field(10.0, 18.0, 1.0)).unwrap().origin, [10.0, 12.7, 1.0], 0.02);
    assert_near(world.sweep_camera(me, pivot, pivot).unwrap().origin, [10.0, 10.0, 1.0], 0.0);
}
