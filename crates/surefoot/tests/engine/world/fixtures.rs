//! Small worlds, and short ways to read them.

use std::sync::Arc;

use surefoot::geometry::{Aabb, Mesh, Model, Sphere};
use surefoot::{BodyDef, BodyId, Command, EventKind, Frame, Kind, Placing, Position, Vec3, World};

pub use crate::support::{FIELD, flat_block, human, in_field, step, world_of};

pub fn field() -> World {
    world_of([flat_block(FIELD)])
}

pub fn bounds(min: [f32; 3], max: [f32; 3]) -> Aabb {
    Aabb { min: min.into(), max: max.into() }
}

pub fn cuboid(min: [f32; 3], max: [f32; 3]) -> Arc<Model> {
    Model::new(Mesh::cuboid(bounds(min, max)).unwrap()).unwrap()
}

/// The field, with a fixed object whose origin is at (60, 60, 0), the middle of a land cell.
pub fn field_with(model: Arc<Model>) -> World {
    let mut block = flat_block(FIELD);
    block.add_object(model, Frame::new([60.0, 60.0, 0.0], 0.0)).unwrap();
    world_of([block])
}

/// A wall from x = 55 to 65 and y = 60 to 61.
pub fn walled_field() -> World {
    field_with(cuboid([-5.0, 0.0, 0.0], [5.0, 1.0, 5.0]))
}

pub fn ball(radius: f32) -> BodyDef {
    BodyDef::new(Kind::Object, Model::new(Sphere::new([0.0, 0.0, radius], radius)).unwrap())
}

pub fn stand(world: &mut World, kind: Kind, x: f32, y: f32) -> BodyId {
    world.spawn(human(kind).at(in_field(x, y, 0.0))).unwrap()
}

pub fn drive(world: &mut World, body: BodyId, speed: f32) {
    world.command(body, Command::Drive(Vec3::new(0.0, speed, 0.0))).unwrap();
}

/// Advances by frames of 0.05 s, each of which is a tick.
pub fn frames(world: &mut World, count: u32) {
    (0..count).for_each(|_| assert!(world.advance(0.05).unwrap()));
}

pub fn place_exactly(position: Position) -> Command {
    let mut placing = Placing::default();
    placing.slide = false;
    Command::Place(position, placing)
}

pub fn origin(world: &World, body: BodyId) -> Vec3 {
    world.body(body).unwrap().position().origin
}

/// The waiting events of one body.
pub fn told(world: &World, body: BodyId) -> Vec<EventKind> {
    world.events().iter().filter(|event| event.body == body).map(|event| event.kind.clone()).collect()
}

pub fn forget_events(world: &mut World) {
    world.drain_events().for_each(drop);
}

#[track_caller]
pub fn assert_near(found: Vec3, wanted: [f32; 3], within: f32) {
    assert!((found - Vec3::from(wanted)).length() <= within, "{found} is not within {within} of {wanted:?}");
}

#[track_caller]
pub fn assert_between(found: f32, least: f32, greatest: f32) {
    assert!((least..=greatest).contains(&found), "{found} is not from {least} to {greatest}");
}
