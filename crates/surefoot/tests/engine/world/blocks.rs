//! Blocks that come and go (B6.1, B8.7, W11.4, W11.6).

use std::sync::Arc;

use surefoot::{BlockId, EventKind, Frame, Kind, Presence};

use super::fixtures::*;

const NORTH: BlockId = BlockId(0x1011);

#[test]
fn a_body_is_lost_with_its_block_and_returns_with_it() {
    let mut world = field();
    let me = stand(&mut world, Kind::Player, 10.0, 10.0);
    let before = origin(&world, me);
    drive(&mut world, me, 4.0);
    forget_events(&mut world);
    world.drop_block(FIELD);
    step(&mut world, 5);
    assert_eq!(world.body(me).unwrap().presence(), Presence::Lost);
    assert!(world.body(me).unwrap().cells().is_empty());
    world.load_block(Arc::new(flat_block(FIELD)));
    assert_eq!(told(&world, me), [EventKind::Lost, EventKind::Returned]);
    assert_near(origin(&world, me), before.into(), 0.001);
    step(&mut world, 25);
    assert_near(origin(&world, me), [10.0, 14.0, 0.0], 0.01);
}

#[test]
fn a_body_spawned_before_its_block_waits_for_it() {
    let mut world = world_of([]);
    let me = stand(&mut world, Kind::Player, 10.0, 10.0);
    world.load_block(Arc::new(flat_block(NORTH)));
    assert_eq!(world.body(me).unwrap().presence(), Presence::Lost);
    world.load_block(Arc::new(flat_block(FIELD)));
    assert!(world.body(me).unwrap().is_on_walkable());
}

#[test]
fn a_body_that_flies_off_the_loaded_blocks_returns_in_the_next() {
    let mut world = field();
    let mut def = ball(0.5).at(in_field(10.0, 190.0, 20.0));
    def.velocity = [0.0, 10.0, 0.0].into();
    let thrown = world.spawn(def).unwrap();
    step(&mut world, 25);
    assert_eq!(told(&world, thrown), [EventKind::Lost]);
    world.load_block(Arc::new(flat_block(NORTH)));
    step(&mut world, 100);
    let body = world.body(thrown).unwrap();
    assert_eq!((body.position().cell.block(), body.is_on_walkable()), (NORTH, true));
}

#[test]
fn a_body_whose_spot_was_built_on_stays_lost() {
    let mut world = field();
    let me = stand(&mut world, Kind::Player, 60.0, 60.5);
    world.load_block(walled_field().block(FIELD).unwrap().clone());
    assert_eq!(world.body(me).unwrap().presence(), Presence::Lost);
    assert!(!told(&world, me).contains(&EventKind::Returned));
}

#[test]
fn an_object_over_a_border_is_solid_only_while_its_own_block_is_loaded() {
    let mut north = flat_block(NORTH);
    north.add_object(cuboid([-3.0, -5.0, 0.0], [3.0, 0.0, 4.0]), Frame::new([12.0, 1.0, 0.0], 0.0)).unwrap();
    let mut world = world_of([north, flat_block(FIELD)]);
    let me = stand(&mut world, Kind::Player, 12.0, 186.0);
    drive(&mut world, me, 4.0);
    step(&mut world, 25);
    assert_between(origin(&world, me).y, 187.3, 187.53);
    world.drop_block(NORTH);
    world.command(me, place_exactly(in_field(12.0, 186.0, 0.0))).unwrap();
    step(&mut world, 25);
    assert_between(origin(&world, me).y, 189.99, 190.01);
}

#[test]
fn retaining_asks_once_about_each_block_and_leaves_a_clone_alone() {
    let mut world = world_of([flat_block(FIELD), flat_block(NORTH)]);
    let (snapshot, mut asked) = (world.clone(), Vec::new());
    world.retain_blocks(|id| {
        asked.push(id);
        id == FIELD
    });
    assert_eq!(asked, [FIELD, NORTH]);
    assert_eq!((world.blocks().count(), snapshot.blocks().count()), (1, 2));
}
