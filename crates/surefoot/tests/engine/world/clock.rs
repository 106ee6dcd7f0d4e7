//! `advance` and retail's quanta (B3).

use surefoot::observe::Fact;
use surefoot::{BodyId, Command, Input, Kind, Rule, Rules, StateFlags, World};

use super::fixtures::*;

/// The lengths of the steps taken, in milliseconds.
fn steps_in(world: &mut World, seconds: f64) -> Vec<u32> {
    let mut facts: Vec<(BodyId, Fact)> = Vec::new();
    world.observe(&Input::Advance(seconds), &mut facts).unwrap();
    let length = |(_, fact)| if let Fact::StepBegan { dt, .. } = fact { Some((dt * 1e3).round() as u32) } else { None };
    facts.into_iter().filter_map(length).collect()
}

fn falling() -> World {
    let mut world = field();
    world.spawn(ball(0.5).at(in_field(10.0, 10.0, 500.0))).unwrap();
    world
}

#[test]
fn short_frames_add_up_to_one_tick() {
    let mut world = falling();
    assert_eq!([0.01; 5].map(|seconds| steps_in(&mut world, seconds)), [vec![], vec![], vec![], vec![40], vec![]]);
    assert_eq!([0.01, 0.02].map(|seconds| world.advance(seconds).unwrap()), [false, true]);
}

#[test]
fn a_long_frame_is_split_a_short_rest_carried_and_a_stall_dropped() {
    let mut world = falling();
    assert_eq!(steps_in(&mut world, 0.5), [200, 200, 100]);
    assert_eq!(steps_in(&mut world, 0.42), [200, 200]);
    assert_eq!(steps_in(&mut world, 0.05), [70]);
    assert!(steps_in(&mut world, 2.5).is_empty());
    assert_eq!(steps_in(&mut world, 0.05), [50]);
}

#[test]
fn the_quanta_are_rules() {
    let mut world = falling();
    world.set_rules(Rules::default().with(Rule::MinQuantum, 0.0).unwrap().with(Rule::MaxQuantum, 0.1).unwrap());
    assert_eq!([0.01, 0.25].map(|seconds| steps_in(&mut world, seconds)), [vec![10], vec![100, 100, 50]]);
}

#[test]
fn a_driven_body_covers_the_same_ground_at_any_frame_rate() {
    for (rate, is_local) in [(4, false), (20, true), (60, false), (60, true), (144, true)] {
        let mut world = field();
        let me = stand(&mut world, Kind::Player, 10.0, 10.0);
        world.set_local_player(is_local.then_some(me)).unwrap();
        frames(&mut world, 20);
        drive(&mut world, me, 4.0);
        for _ in 0..2 * rate {
            world.advance(1.0 / f64::from(rate)).unwrap();
        }
        assert_between(origin(&world, me).y, 17.86, 18.01);
    }
}

#[test]
fn bodies_beyond_96_metres_sleep_and_do_not_make_up_the_time() {
    let mut world = field();
    let me = stand(&mut world, Kind::Player, 10.0, 10.0);
    world.set_local_player(Some(me)).unwrap();
    let [near, far] = [100.0, 107.0].map(|x| stand(&mut world, Kind::Creature, x, 10.0));
    let dropped = world.spawn(ball(0.5).at(in_field(120.0, 10.0, 20.0))).unwrap();
    [near, far].into_iter().for_each(|body| drive(&mut world, body, 4.0));
    frames(&mut world, 20);
    assert_between(origin(&world, near).y, 13.99, 14.01);
    assert_eq!((origin(&world, far).y, origin(&world, dropped).z), (10.0, 20.0));
    world.command(me, Command::Teleport(in_field(90.0, 10.0, 0.0))).unwrap();
    frames(&mut world, 10);
    assert_between(origin(&world, far).y, 11.79, 12.01);
    assert_between(origin(&world, dropped).z, 18.7, 19.3);
}

#[test]
fn a_frozen_body_is_not_stepped_and_does_not_make_up_the_time() {
    let mut world = field();
    let me = stand(&mut world, Kind::Player, 10.0, 10.0);
    drive(&mut world, me, 4.0);
    world.command(me, Command::SetFlags(StateFlags::default() | StateFlags::FROZEN)).unwrap();
    frames(&mut world, 20);
    world.command(me, Command::SetFlags(StateFlags::default())).unwrap();
    frames(&mut world, 5);
    assert_between(origin(&world, me).y, 10.99, 11.01);
}

#[test]
fn blending_draws_a_steady_walk_evenly_between_ticks() {
    let mut world = field();
    let me = stand(&mut world, Kind::Player, 10.0, 10.0);
    drive(&mut world, me, 4.0);
    let mut draw = || {
        world.advance(0.01).unwrap();
        world.body(me).unwrap().blended(world.blend_share()).origin.y
    };
    let drawn: Vec<f32> = (0..60).map(|_| draw()).collect();
    drawn[10..].windows(2).for_each(|pair| assert_between(pair[1] - pair[0], 0.039, 0.041));
}
