use surefoot::{Command, Plane, Vec3};

use crate::support::{case, start, step, trace};

const CASES: [&str; 6] = [
    "placement/heights-above-floor",
    "buildings/stairs-brush-upper-floor",
    "buildings/door-in",
    "buildings/door-out",
    "buildings/cellar-ramp-down",
    "placement/teleport-outdoors-and-in",
];

#[test]
fn a_body_that_starts_on_a_floor_is_on_walkable_ground_at_every_tick() {
    for name in CASES {
        assert_eq!(trace(&case(name), 1).iter().find(|line| !line.on_walkable), None, "{name}");
    }
}

#[test]
fn a_teleport_settles_by_itself_before_any_step() {
    let scenario = case("buildings/door-in");
    let mut run = start(&scenario);
    let (id, world) = (run.body(1).unwrap(), run.world_mut());
    for (cell, origin) in [(0x8A02_0145, [80.0, -68.0, -11.99]), (0xA9B4_0147, [139.0, 7.0, 90.96])] {
        world.command(id, Command::Teleport(surefoot::Position::new(surefoot::CellId(cell), origin))).unwrap();
        let body = world.body(id).unwrap();
        assert!(body.position().cell.0 == cell && body.is_on_walkable(), "{body:?}");
    }
}

#[test]
fn wherever_a_body_stands_still_its_plane_does_not_change_by_a_bit() {
    let bits = |Plane { normal, d }| [normal.x, normal.y, normal.z, d].map(f32::to_bits);
    for name in CASES {
        let scenario = case(name);
        let mut run = start(&scenario);
        while run.next_tick().unwrap() {
            let (id, mut world) = (run.body(1).unwrap(), run.world().clone());
            let plane = bits(world.body(id).unwrap().contact_plane().unwrap());
            world.command(id, Command::Drive(Vec3::ZERO)).unwrap();
            for _ in 0..5 {
                step(&mut world, 1);
                assert_eq!(world.body(id).unwrap().contact_plane().map(bits), Some(plane), "{name}: {}", run.tick());
            }
        }
    }
}
