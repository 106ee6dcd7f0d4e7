//! The rule `rescue`. The soak tries it on everything else.

use surefoot::*;

use super::fixtures::*;
use crate::support::{DATS, HUMAN, synthetic_world};

fn rescuing(mut world: World) -> World {
    world.set_rules(Rules::default().with(Rule::Rescue, 1.0).unwrap());
    world
}

fn causes(world: &World, body: BodyId) -> Vec<RescueCause> {
    let cause = |kind| if let EventKind::Rescued { cause, .. } = kind { Some(cause) } else { None };
    told(world, body).into_iter().filter_map(cause).collect()
}

/// A player jumps at a creature in a corridor, and is wedged under the ceiling.
fn wedge(mut world: World) -> (World, BodyId, BodyId) {
    let at = |x, y| Position::new(CellId(0x8A02_0108), [x, y, -12.0]);
    let jumper = BodyDef::load(&*DATS, Kind::Player, HUMAN).unwrap().with_skills(Skills::new(0.0, 200.0));
    let me = world.spawn(jumper.at(at(91.8, -58.8).facing(90.0))).unwrap();
    let creature = world.spawn(human(Kind::Creature).at(at(94.0, -58.7))).unwrap();
    world.command(me, Command::Keys(Keys::FORWARD)).unwrap();
    step(&mut world, 3);
    world.command(me, Command::Jump(0.6)).unwrap();
    step(&mut world, 46);
    assert!(world.body(me).unwrap().is_on_invented_floor());
    (world, me, creature)
}

#[test]
fn a_wedged_body_falls_once_nothing_holds_it_even_if_it_stands_still_or_is_restored() {
    for keys in [Keys::FORWARD, Keys::empty()] {
        let [(mut retail, ..), (mut world, me, creature)] = [synthetic_world(), rescuing(synthetic_world())].map(wedge);
        for world in [&mut retail, &mut world] {
            world.command(me, Command::Keys(keys)).unwrap();
            step(world, 25);
        }
        assert_eq!((origin(&world, me), causes(&world, me)), (origin(&retail, me), vec![]));
        world = world.save().restore(&*DATS).unwrap();
        for world in [&mut retail, &mut world] {
            world.remove(creature).unwrap();
            step(world, 25);
        }
        assert!(origin(&retail, me).z > -11.0 && origin(&world, me).z < -11.99);
        assert_eq!(causes(&world, me), [RescueCause::InventedFloor]);
    }
}

#[test]
fn a_placement_in_the_wrong_room_finds_the_right_one_and_one_in_rock_is_refused() {
    let (mut world, wrong) = (rescuing(synthetic_world()), Position::new(CellId(0x8A02_0100), [80.16, -79.02, -11.99]));
    let me = world.spawn(human(Kind::Player).at(wrong)).unwrap();
    let placed = world.body(me).unwrap().position();
    assert!(placed.cell != wrong.cell && placed.distance_to(&wrong) < 0.01);
    assert_eq!(causes(&world, me), [RescueCause::WrongCell]);
    let rock = Position { origin: Vec3::new(10.0, -60.0, 30.0), ..wrong };
    assert_eq!(world.command(me, Command::Teleport(rock)), Err(Error::NoRoom(rock)));
    assert_eq!(world.body(me).unwrap().position(), placed);
    assert_eq!(world.spawn(human(Kind::Container).at(rock)), Err(Error::NoRoom(rock)));
}

#[test]
fn a_body_on_a_border_or_in_a_wall_returns_with_its_block_or_when_the_rule_comes_on() {
    let wall = walled_field().block(FIELD).unwrap().clone();
    for (x, y) in [(24.0, 30.0), (60.0, 60.5), (0.0, 24.0)] {
        for is_on_first in [true, false] {
            let mut world = if is_on_first { rescuing(World::new()) } else { World::new() };
            let me = stand(&mut world, Kind::Creature, x, y);
            world.load_block(wall.clone());
            assert_eq!(world.body(me).unwrap().presence() == Presence::InWorld, is_on_first);
            world = rescuing(world);
            assert_eq!(world.body(me).unwrap().presence(), Presence::InWorld);
            assert!(
                causes(&world, me) == [RescueCause::NoReturn] && told(&world, me).contains(&EventKind::Returned),
                "{x} {:?}",
                told(&world, me)
            );
            assert_near(origin(&world, me), [x, y, 0.0], 2.0);
        }
    }
}

#[test]
fn a_body_still_gets_lost_beyond_the_loaded_blocks() {
    let mut world = rescuing(field());
    let me = stand(&mut world, Kind::Player, 60.0, 190.0);
    drive(&mut world, me, 4.0);
    step(&mut world, 25);
    assert_eq!(world.body(me).unwrap().presence(), Presence::Lost);
}

#[test]
fn a_body_that_would_leave_through_a_missing_wall_stays_in_its_room() {
    use surefoot::geometry::{Block, BlockDef, Mesh, RoomDef, RoomShape};
    let (mut def, floor) = (BlockDef::new(FIELD), Mesh::cuboid(bounds([-9.0, -9.0, -1.0], [9.0, 9.0, 0.0])).unwrap());
    def.rooms = vec![RoomDef::new(0x100, RoomShape::cuboid(bounds([-5.0, -5.0, 0.0], [5.0, 5.0, 4.0]), floor))];
    let mut world = rescuing(world_of([Block::new(def).unwrap()]));
    let me = world.spawn(human(Kind::Player).at(Position::new(FIELD.cell(0x100), Vec3::ZERO))).unwrap();
    world.command(me, Command::SetVelocity(Vec3::new(20.0, 0.0, 3.0))).unwrap();
    step(&mut world, 50);
    assert_eq!(causes(&world, me), [RescueCause::NoCell]);
    assert!(world.body(me).unwrap().is_on_walkable() && origin(&world, me).x <= 5.0);
}

#[test]
fn a_body_whose_origin_is_over_the_border_returns_with_its_block() {
    let (mut world, town) = (rescuing(synthetic_world()), BlockId(0xA9B4));
    let leaning = geometry::Model::new(geometry::Sphere::new([-0.6, 0.0, 0.5], 0.5)).unwrap();
    let start = Position::new(town.cell(0x3F), [190.0, 150.0, 94.0]);
    let body = world.spawn(BodyDef::new(Kind::Creature, leaning).at(start)).unwrap();
    world.command(body, Command::Drive(Vec3::X)).unwrap();
    step(&mut world, 5);
    while world.body(body).unwrap().position().origin.x < 192.1 {
        step(&mut world, 1);
        assert_eq!(world.body(body).unwrap().position().cell.block(), town);
    }
    world.drop_block(town);
    assert_eq!(world.body(body).unwrap().presence(), Presence::Lost);
    world.load_around(&*DATS, town, 0).unwrap();
    assert_eq!(world.body(body).unwrap().presence(), Presence::InWorld);
}
