//! Blocks that come and go (B6.1, B8.7, W11.4, W11.6).

use std::sync::Arc;

use surefoot::geometry::{Model, Sphere};
use surefoot::{
    BlockId, BodyDef, BodyId, CellId, Command, EventKind, Frame, Kind, Position, Presence, StateFlags, World,
};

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

/// Two ways to be lost to the south with a position in the field: the foot leads the origin, or the origin ends
/// within ε of the border and is snapped onto it (W2.1). The southern block is then loaded.
fn lost_over_the_border(kind: Kind) -> [(World, BodyId); 2] {
    [(-0.3, 0.5), (0.0, 0.3999)].map(|(lead, y)| {
        let mut world = field();
        let model = Model::new(Sphere::new([0.0, lead, 0.5], 0.5)).unwrap();
        let mut def = BodyDef::new(kind, model).at(in_field(10.0, y, 20.0));
        (def.velocity, def.flags) = ([0.0, -10.0, 0.0].into(), def.flags - StateFlags::GRAVITY);
        let id = world.spawn(def).unwrap();
        step(&mut world, 1);
        let body = world.body(id).unwrap();
        assert_eq!((body.presence(), body.position().cell.block()), (Presence::Lost, FIELD));
        world.load_block(Arc::new(flat_block(NORTH)));
        assert_eq!(told(&world, id), [EventKind::Lost]);
        world.load_block(Arc::new(flat_block(BlockId(0x100F))));
        (world, id)
    })
}

#[track_caller]
fn assert_lost_until_teleported(world: &mut World, id: BodyId) {
    let body = world.body(id).unwrap();
    let at = body.position();
    assert_eq!(body.presence(), Presence::Lost);
    world.command(id, Command::Teleport(at)).unwrap();
    let body = world.body(id).unwrap();
    assert_eq!(body.presence(), Presence::InWorld);
    assert!(body.position().offset_to(&at).level().length() < 0.001 && body.position().cell != at.cell);
}

/// B8.4: it is put back untested.
#[test]
fn a_container_lost_over_a_border_returns_with_the_block_that_its_foot_entered() {
    for (world, id) in lost_over_the_border(Kind::Container) {
        assert_eq!(told(&world, id), [EventKind::Lost, EventKind::Returned]);
    }
}

/// B8.7, S11.7.
#[test]
fn any_other_body_lost_over_a_border_fits_only_in_another_cell_and_needs_a_teleport() {
    for (mut world, id) in lost_over_the_border(Kind::Object) {
        assert_lost_until_teleported(&mut world, id);
    }
}

/// W2.1 names the eastern cell and W9.6 chooses the western, which S11.7 refuses.
#[test]
fn a_body_spawned_exactly_on_a_cell_border_before_its_block_needs_a_teleport() {
    let mut world = world_of([]);
    let [on, beside] = [(48.0, 10.0), (48.001, 15.0)].map(|(x, y)| stand(&mut world, Kind::Player, x, y));
    world.load_block(Arc::new(flat_block(FIELD)));
    assert_eq!(world.body(beside).unwrap().presence(), Presence::InWorld);
    assert_lost_until_teleported(&mut world, on);
}

#[test]
fn a_points_cell_is_found_among_all_the_loaded_rooms_of_its_block() {
    let world = crate::support::synthetic_world();
    let find = |cell, point: [f32; 3]| world.find_cell(Position::new(CellId(cell), point)).map(|at| at.cell.0);
    assert_eq!(find(0xA9B4_0001, [139.0, 7.0, 91.5]), Some(0xA9B4_0147));
    assert_eq!(find(0xA9B4_0001, [193.0, 10.0, 200.0]), Some(0xAAB4_0001));
    assert_eq!(find(0xA9B4_0FFF, [10.0, 10.0, 200.0]), None);
    assert_eq!(find(0x1010_0001, [10.0, 10.0, 0.0]), None);
    assert_eq!(find(0xA9B4_0001, [f32::NAN, 10.0, 0.0]), None);
}

#[test]
fn a_room_that_overhangs_its_block_is_found_from_either_side() {
    let world = crate::support::synthetic_world();
    let room = Position::new(CellId(0x8A02_0100), [10.0, -60.0, -11.5]);
    assert_eq!(world.find_cell(Position { cell: CellId(0x8A02_0001), ..room }), Some(room));
    assert_eq!(world.find_cell(Position::new(CellId(0x8A01_0006), [10.0, 132.0, -11.5])), Some(room));
}

#[test]
fn a_body_spawns_in_the_room_that_stands_at_its_map_coordinates() {
    let mut world = crate::support::synthetic_world();
    let inn = world.locate("42.2N 33.8E".parse().unwrap()).unwrap();
    assert_eq!(inn, Position::new(CellId(0xA9B4_011F), [132.0, 36.0, 94.0]));
    let human = BodyDef::load(&*crate::support::DATS, Kind::Player, 0x0200_0001).unwrap();
    let me = world.spawn(human.at(inn)).unwrap();
    assert_eq!(world.body(me).unwrap().position().cell, inn.cell);
}

#[test]
fn map_coordinates_over_a_stairwell_are_put_on_its_ramp() {
    let above = Position::new(CellId(0xA9B4_0029), [141.3, 6.8, 0.0]);
    let at = crate::support::synthetic_world().locate(surefoot::Location::Ground(above)).unwrap();
    assert!(at.cell == CellId(0xA9B4_0147) && (at.origin.z - 92.967).abs() < 0.01, "{at}");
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
