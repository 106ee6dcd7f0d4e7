//! The cell list after a step up, and placement against walls.

use surefoot::geometry::{Aabb, Block, BlockDef, Mesh, Model, ModelDef, Portal, RoomDef, RoomShape};
use surefoot::{Barrier, BodyDef, BodyId, Command, Input, Kind, Plane, Position, Vec3, World};
use surefoot_lab::capture::body_id;
use surefoot_lab::explain::Explainer;

use super::assert_near;
use crate::support::{FIELD, case_with, step, trace, world_of};

const LOWER: u16 = 0x100;
const UPPER: u16 = 0x101;
const LEDGE: u16 = 0x102;
const VAULT: u16 = 0x103;

/// A box that is 20 m long in y.
fn span([west, east]: [f32; 2], [bottom, top]: [f32; 2]) -> Aabb {
    Aabb { min: Vec3::new(west, -10.0, bottom), max: Vec3::new(east, 10.0, top) }
}

/// A room whose walls are one solid box. Only the order of its portals matters here, not their planes.
fn room(index: u16, space: Aabb, solid: Aabb, neighbours: &[u16]) -> RoomDef {
    let mut room = RoomDef::new(index, RoomShape::cuboid(space, Mesh::cuboid(solid).unwrap()));
    let plane = Plane::through(space.min, Vec3::Z);
    room.portals = neighbours.iter().map(|&next| Portal { plane, leads_to: Some(next) }).collect();
    room.visible = neighbours.to_vec();
    room
}

fn dungeon(rooms: Vec<RoomDef>) -> World {
    let mut def = BlockDef::new(FIELD);
    def.rooms = rooms;
    world_of([Block::new(def).unwrap()])
}

/// A player whose foot sphere has a radius of 0.5, facing east.
fn walker(x: f32) -> BodyDef {
    let start = Position::new(FIELD.cell(LOWER), Vec3::new(x, 0.0, 0.0)).facing(90.0);
    BodyDef::new(Kind::Player, Model::new(ModelDef::walker(0.5, 1.8)).unwrap()).at(start)
}

/// Where a walker is on the tick that it meets a ledge 0.4 m high, which belongs to the next room.
///
/// The step lifts its foot's centre from `LOWER` into `UPPER`, and the whole foot clear of the barred `VAULT`.
fn step_onto_the_ledge(has_vault: bool) -> Position {
    let (mut world, body) = walk_at_the_ledge(has_vault);
    step(&mut world, 4);
    world.body(body).unwrap().position()
}

fn walk_at_the_ledge(has_vault: bool) -> (World, BodyId) {
    let (near, far, floor) = ([-5.0, 1.0], [1.0, 5.0], span([-5.0, 5.0], [-1.0, 0.0]));
    let neighbours = if has_vault { &[UPPER, LEDGE, VAULT][..] } else { &[UPPER, LEDGE] };
    let mut vault = room(VAULT, span(far, [0.0, 0.2]), floor, &[LOWER]);
    vault.keeper = Some(1);
    let mut world = dungeon(vec![
        room(LOWER, span(near, [0.0, 0.7]), floor, neighbours),
        room(UPPER, span(near, [0.7, 4.0]), span(near, [4.0, 5.0]), &[LOWER, LEDGE]),
        room(LEDGE, span(far, [0.2, 4.0]), span(far, [0.2, 0.4]), &[LOWER, UPPER]),
        vault,
    ]);
    world.set_barrier(1, Barrier::Unknown);
    let body = world.spawn(walker(0.0)).unwrap();
    world.command(body, Command::Drive(Vec3::Y * 4.0)).unwrap();
    (world, body)
}

/// S5.2, step 2.
#[test]
fn a_step_up_in_a_neighbour_skips_a_later_cell_that_the_rebuilt_list_lacks() {
    let position = step_onto_the_ledge(true);
    assert_near(position.origin.x, 0.64);
    assert_near(position.origin.z, 0.4);
}

/// S5.2, step 3.
#[test]
fn a_step_up_in_a_neighbour_leaves_the_body_in_the_cell_that_it_rose_out_of() {
    let position = step_onto_the_ledge(false);
    assert_near(position.origin.z, 0.4);
    assert_eq!(position.cell, FIELD.cell(LOWER));
}

#[test]
fn the_step_up_that_left_a_body_in_the_wrong_cell_is_named_in_its_story() {
    let (mut world, body) = walk_at_the_ledge(false);
    let mut explainer = Explainer::new(body_id(world.body(body).unwrap()));
    for tick in 1..=4 {
        world.observe(&Input::Step(0.04), &mut explainer).unwrap();
        explainer.end_tick(tick, &world);
        let told = explainer.story(&world).description;
        assert_eq!(told.contains("A step up at tick 4 took its foot out of"), tick == 4, "{told}");
    }
}

/// S11.7.
#[test]
fn a_placement_that_may_not_slide_accepts_a_push_to_the_west_but_not_to_the_east() {
    let place_in_a_wall = |x| {
        let mut world = dungeon(vec![room(LOWER, span([-5.0, 5.0], [-5.0, 5.0]), span([-1.0, 1.0], [-5.0, 5.0]), &[])]);
        let mut def = walker(x);
        (def.placing.slide, def.must_fit) = (false, true);
        world.spawn(def).ok().map(|body| world.body(body).unwrap().position().origin.x)
    };
    assert_near(place_in_a_wall(-0.9).expect("a push to the west is accepted"), -1.5);
    assert_eq!(place_in_a_wall(0.9), None);
}

/// H6.7.
#[test]
fn a_body_that_overlaps_a_wall_from_the_open_side_is_moved_to_a_ring_and_not_pushed_out() {
    let mut asked = Vec3::ZERO;
    let scenario = case_with("placement/overlapping-wall", |json| {
        asked = serde_json::from_value(json["bodies"][1]["position"].clone()).unwrap();
    });
    let moved = trace(&scenario, 2)[0].position - asked;
    // A human's first ring has a radius of 4/9 m (S11.4).
    assert_near(Vec3::new(moved.x, moved.y, 0.0).length(), 4.0 / 9.0);
}
