//! The soak's check of lost bodies can fail.

use surefoot::geometry::{Aabb, Block, BlockDef, Mesh, Model, ModelDef, RoomDef, RoomShape};
use surefoot::{BlockId, BodyDef, Command, Input, Kind, Position, Vec3, World};

use crate::losses::{Cause, Losses};

/// Gives a walker these commands in a room 2 m high that has a floor and no walls, and drives it out of the side.
fn causes_of_walking_out(commands: &[Command]) -> Option<Vec<Cause>> {
    let span = |bottom, top| Aabb { min: Vec3::new(-5.0, -5.0, bottom), max: Vec3::new(5.0, 5.0, top) };
    let (block, floor) = (BlockId::new(1, 1), Mesh::cuboid(span(-1.0, 0.0)).unwrap());
    let (mut def, mut world) = (BlockDef::new(block), World::new());
    def.rooms = vec![RoomDef::new(0x100, RoomShape::cuboid(span(0.0, 2.0), floor))];
    world.apply(&Input::LoadBlock(Block::new(def).unwrap().into())).unwrap();
    let walker = BodyDef::new(Kind::Player, Model::new(ModelDef::walker(0.5, 1.8)).unwrap());
    let body = world.spawn(walker.at(Position::new(block.cell(0x100), Vec3::ZERO))).unwrap();
    world.drain_events().for_each(drop);

    let mut losses = Losses::default();
    let commands = commands.iter().cloned().chain([Command::SetVelocity(Vec3::new(20.0, 0.0, 3.0))]);
    for input in commands.map(|command| Input::Command(body, command)).chain(vec![Input::Step(0.04); 20]) {
        losses.apply(&mut world, &input).ok()?;
        world.drain_events().for_each(drop);
    }
    Some(losses.excused.into_keys().collect())
}

#[test]
fn a_body_that_leaves_through_a_missing_wall_is_not_excused() {
    assert_eq!(causes_of_walking_out(&[]), None);
}

#[test]
fn a_change_of_scale_is_an_excuse_only_while_it_leaves_the_foot_astray() {
    assert_eq!(causes_of_walking_out(&[Command::SetScale(5.0)]), Some(vec![Cause::Rescaled]));
    assert_eq!(causes_of_walking_out(&[Command::SetScale(1.5)]), None);
    assert_eq!(causes_of_walking_out(&[Command::SetScale(5.0), Command::SetScale(1.0)]), None);
}
