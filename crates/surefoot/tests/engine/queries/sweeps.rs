//! Sweeps, the floor and who is near.

use surefoot::observe::Obstacle;
use surefoot::{BlockId, CellId, Frame, Kind, Position, Probe, Vec3};

use crate::support::{case, start, synthetic_world};
use crate::world::fixtures::*;

const NORTH: BlockId = BlockId(0x1011);

fn in_north(x: f32, y: f32, z: f32) -> Position {
    Position::new(NORTH.cell(1), [x, y, z]).outdoors().unwrap()
}

#[test]
fn a_sphere_stops_touching_a_wall_in_the_next_landblock() {
    let mut north = flat_block(NORTH);
    north.add_object(cuboid([-5.0, 0.0, 0.0], [5.0, 1.0, 5.0]), Frame::new([60.0, 10.0, 0.0], 0.0)).unwrap();
    let world = world_of([flat_block(FIELD), north]);
    let look = |z| world.sweep_sphere(Probe::new(0.1), in_field(60.0, 180.0, z), in_north(60.0, 20.0, z)).unwrap();
    let (low, high) = (look(2.0), look(6.0));
    assert_near(low.position.origin, [60.0, 9.9, 2.0], 0.02);
    assert_near(low.normal.unwrap(), [0.0, -1.0, 0.0], 0.001);
    assert_eq!((low.obstacle, high.obstacle), (Some(Obstacle::Fixed(NORTH, 0)), None));
    assert_near(high.position.origin, [60.0, 20.0, 6.0], 0.01);
}

#[test]
fn a_sphere_meets_creatures_unless_told_not_to() {
    let mut world = field();
    let [archer, victim] = [50.0, 60.0].map(|y| stand(&mut world, Kind::Creature, 60.0, y));
    let shoot = |probe| world.sweep_sphere(probe, in_field(60.0, 50.0, 1.3), in_field(60.0, 70.0, 1.3)).unwrap();
    let mut probe = Probe::new(0.1);
    probe.ignore = Some(archer);
    assert_eq!(shoot(probe).obstacle, Some(Obstacle::Body(victim)));
    assert_between(shoot(probe).position.origin.y, 59.3, 59.45);
    probe.hits_creatures = false;
    assert_eq!(shoot(probe).obstacle, None);
}

#[test]
fn a_sphere_says_when_it_leaves_the_loaded_blocks() {
    let swept = field().sweep_sphere(Probe::new(0.5), in_field(60.0, 185.0, 2.0), in_north(60.0, 30.0, 2.0));
    assert!(swept.unwrap().left_world);
}

#[test]
fn a_sphere_indoors_is_stopped_by_the_room() {
    let from = Position::new(CellId(0xA9B4_0147), [141.3, 10.0, 92.0]);
    for way in [Vec3::new(20.0, 0.0, 0.0), Vec3::new(-20.0, 0.0, 0.0), Vec3::new(0.0, 0.0, -20.0)] {
        let to = Position { origin: from.origin + way, ..from };
        let swept = synthetic_world().sweep_sphere(Probe::new(0.1), from, to).unwrap();
        assert!(matches!(swept.obstacle, Some(Obstacle::Room(_))), "{swept:?}");
        assert!(swept.normal.unwrap().dot(way) < 0.0);
    }
}

#[test]
fn a_swept_body_slides_along_a_wall_and_stays_where_it_was() {
    let mut world = walled_field();
    let player = stand(&mut world, Kind::Player, 58.0, 57.0);
    let swept = world.sweep_body(player, in_field(61.0, 63.0, 0.0)).unwrap();
    assert_near(swept.position.origin, [61.0, 59.4, 0.0], 0.3);
    assert_eq!(swept.obstacle, Some(Obstacle::Fixed(FIELD, 0)));
    assert_near(origin(&world, player), [58.0, 57.0, 0.0], 0.01);
}

#[test]
fn the_floor_under_a_walker_is_the_plane_that_it_stands_on() {
    for name in ["terrain/slope-30-up", "terrain/across-landblocks", "indoor/ramp-20", "buildings/cellar-ramp-up"] {
        let scenario = case(name);
        let (mut run, mut agreed) = (start(&scenario), 0);
        while run.next_tick().unwrap() {
            let body = run.world().body(run.body(1).unwrap()).unwrap();
            let above = Position { origin: body.position().origin + Vec3::new(0.0, 0.0, 0.5), ..body.position() };
            let floor = run.world().floor_under(above, 2.0).unwrap().unwrap_or_else(|| panic!("{name}: {above}"));
            assert!(floor.is_walkable, "{name}: {floor:?}");
            assert_near(floor.position.offset_to(&body.position()), [0.0, 0.0, 0.15], 0.2);
            let plane = body.contact_plane().unwrap();
            let height = plane.normal.dot(floor.position.origin) + plane.d;
            agreed += u32::from((plane.normal - floor.plane.normal).length() < 0.001 && height.abs() < 0.005);
        }
        // At a crease the foot sphere rests on the next face before the origin is over it.
        assert!(agreed * 10 >= scenario.ticks() * 8, "{name}: {agreed} of {}", scenario.ticks());
    }
}

#[test]
fn the_floor_is_the_first_surface_within_the_depth() {
    let world = walled_field();
    let under = |y, z, depth| world.floor_under(in_field(60.0, y, z), depth).unwrap().map(|f| f.position.origin);
    assert_near(under(60.5, 9.0, 20.0).unwrap(), [60.0, 60.5, 5.0], 0.005);
    assert_near(under(50.0, 9.0, 20.0).unwrap(), [60.0, 50.0, 0.0], 0.005);
    assert_near(under(50.0, 0.0, 0.0).unwrap(), [60.0, 50.0, 0.0], 0.005);
    assert_eq!(under(50.0, 9.0, 8.0), None);
    assert!(world.floor_under(in_field(60.0, 50.0, 1.0), f32::NAN).is_err());
}

#[test]
fn bodies_within_a_radius_are_found_across_a_border() {
    let mut world = world_of([flat_block(FIELD), flat_block(NORTH)]);
    let places =
        [in_field(60.0, 188.0, 0.0), in_field(60.0, 2.0, 0.0), in_north(60.0, 2.0, 0.0), in_north(60.0, 4.0, 0.0)];
    let bodies = places.map(|place| world.spawn(human(Kind::Creature).at(place)).unwrap());
    let near: Vec<_> = world.bodies_within(in_field(60.0, 190.0, 0.0), 5.0).map(|body| body.id()).collect();
    assert_eq!(near, [bodies[0], bodies[2]]);
}
