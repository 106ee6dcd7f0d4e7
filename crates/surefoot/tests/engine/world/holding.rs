//! Held bodies (B10.1 to B10.5).

use std::sync::Arc;

use surefoot::geometry::{HoldingPlace, Model, ModelDef};
use surefoot::{BodyDef, BodyId, Command, Error, Frame, Kind, Presence, StateFlags, World};

use super::fixtures::*;

/// A holder at (10, 22) with a ball held 1 m to its right and 1 m up.
fn holding() -> (World, BodyId, BodyId) {
    let (mut world, mut def) = (field(), ModelDef::walker(0.5, 1.8));
    def.holding_places = vec![(1, HoldingPlace { part: u32::MAX, frame: Frame::new([1.0, 0.0, 1.0], 0.0) })];
    let holder = BodyDef::new(Kind::Creature, Model::new(def).unwrap()).at(in_field(10.0, 22.0, 0.0));
    let (holder, held) = (world.spawn(holder).unwrap(), world.spawn(ball(0.3)).unwrap());
    world.command(held, Command::Attach(holder, 1)).unwrap();
    (world, holder, held)
}

#[test]
fn a_held_body_moves_turns_and_changes_cell_with_its_holder() {
    let (mut world, holder, held) = holding();
    drive(&mut world, holder, 4.0);
    step(&mut world, 25);
    assert_near(origin(&world, held), [11.0, 26.0, 1.0], 0.01);
    world.command(holder, Command::SetHeading(90.0)).unwrap();
    assert_near(origin(&world, held), [10.0, 25.0, 1.0], 0.01);
    let [holder, held] = [holder, held].map(|id| world.body(id).unwrap());
    assert_eq!((held.position().cell, held.cells()), (holder.position().cell, holder.cells()));
}

#[test]
fn a_held_body_obstructs_nobody_and_once_released_falls_only_when_placed() {
    let (mut world, _, held) = holding();
    let other = world.spawn(ball(0.3)).unwrap();
    world.command(other, place_exactly(in_field(11.0, 22.0, 1.0))).unwrap();
    world.remove(other).unwrap();
    world.command(held, Command::Release).unwrap();
    step(&mut world, 10);
    assert_near(origin(&world, held), [11.0, 22.0, 1.0], 0.01);
    world.command(held, Command::Teleport(in_field(11.0, 22.0, 1.0))).unwrap();
    step(&mut world, 40);
    assert_near(origin(&world, held), [11.0, 22.0, 0.0], 0.01);
}

#[test]
fn a_held_body_shares_its_holders_fate() {
    let (mut world, holder, held) = holding();
    let read = |world: &World| world.body(held).map(|body| (body.presence(), body.holder(), body.cells().len()));
    world.command(holder, Command::SetFlags(StateFlags::default() | StateFlags::HIDDEN)).unwrap();
    assert!(world.body(held).unwrap().flags().contains(StateFlags::NO_DRAW));
    world.drop_block(FIELD);
    assert_eq!(read(&world), Ok((Presence::Out, Some(holder), 0)));
    world.load_block(Arc::new(flat_block(FIELD)));
    assert_eq!(read(&world), Ok((Presence::InWorld, Some(holder), 1)));
    world.remove(holder).unwrap();
    assert_eq!(read(&world), Ok((Presence::Out, None, 0)));
    assert!(!world.body(held).unwrap().flags().contains(StateFlags::NO_DRAW));
}

#[test]
fn a_missing_place_or_a_nested_hold_is_refused_with_nothing_changed() {
    let (mut world, holder, held) = holding();
    let (before, place) = (world.hash(), HoldingPlace { part: 0, frame: Frame::IDENTITY });
    assert_eq!(world.command(held, Command::Attach(holder, 2)), Err(Error::NoSuchHoldingPlace(2)));
    assert_eq!(world.command(holder, Command::AttachAt(held, place)), Err(Error::NestedHolding));
    assert_eq!(world.command(holder, Command::Attach(holder, 1)), Err(Error::NestedHolding));
    assert_eq!(world.hash(), before);
}

#[test]
fn a_holder_walks_on_alone_once_what_it_held_is_removed() {
    let (mut world, holder, held) = holding();
    world.remove(held).unwrap();
    drive(&mut world, holder, 4.0);
    step(&mut world, 25);
    assert_near(origin(&world, holder), [10.0, 26.0, 0.0], 0.01);
    world.remove(holder).unwrap();
}
