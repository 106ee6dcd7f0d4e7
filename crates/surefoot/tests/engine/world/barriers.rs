//! Cells that keep players out (H2.2, W8.2).

use surefoot::geometry::{Block, BlockDef, Terrain};
use surefoot::{Barrier, BodyDef, Kind, Vec3};

use super::fixtures::*;

/// Where a body ends that walks north-east for 2 s at a kept cell, whose side is at y = 24.
fn walk(def: BodyDef, barrier: Barrier) -> Vec3 {
    let mut block = BlockDef::new(FIELD);
    (block.terrain, block.keepers) = (Some(Terrain::default()), vec![(in_field(10.0, 30.0, 0.0).cell, 99)]);
    let mut world = world_of([Block::new(block).unwrap()]);
    world.set_barrier(99, barrier);
    let body = world.spawn(def.for_object(5).at(in_field(10.0, 22.0, 0.0).facing(45.0))).unwrap();
    drive(&mut world, body, 4.0);
    step(&mut world, 50);
    origin(&world, body)
}

#[test]
fn guests_creatures_and_the_privileged_pass_a_barrier() {
    let mut privileged = human(Kind::Player);
    privileged.bypasses_barriers = true;
    for (def, barrier) in [
        (human(Kind::Player), Barrier::Open),
        (human(Kind::Player), Barrier::Admits(vec![4, 5])),
        (human(Kind::Creature), Barrier::Unknown),
        (privileged, Barrier::Unknown),
    ] {
        assert_near(walk(def, barrier), [15.657, 27.657, 0.0], 0.02);
    }
}

#[test]
fn a_stranger_slides_along_a_barrier() {
    let end = walk(human(Kind::Player), Barrier::Admits(vec![4]));
    assert_between(end.y, 23.3, 23.53);
    // It meets the side at x = 11.5, and each step that is refused there gains nothing.
    assert_between(end.x, 13.0, 15.7);
}

#[test]
fn a_barrier_whose_keeper_is_unknown_stops_a_player_dead() {
    assert_near(walk(human(Kind::Player), Barrier::Unknown), [11.45, 23.45, 0.0], 0.15);
}
