use surefoot::geometry::{Aabb, Mesh, Model};
use surefoot::observe::Fact;
use surefoot::{Command, Frame, Kind, StateFlags, Vec3};

use super::{assert_near, ticks};
use crate::support::{FIELD, case, case_with, flat_block, human, in_field, observe_steps, world_of};

fn reflection(fact: &Fact) -> Option<(Vec3, Vec3)> {
    if let Fact::Velocity { from, to, rule: "B6.8", .. } = *fact { Some((from, to)) } else { None }
}

#[test]
fn landing_on_terrain_reverses_the_normal_speed_by_the_elasticity_and_keeps_the_rest() {
    for name in ["airborne/jump-into-slope", "motion/jump-up-slope", "airborne/bounce"] {
        for elasticity in [0.0, 0.05, 0.1] {
            let scenario = case_with(name, |json| json["bodies"][0]["elasticity"] = elasticity.into());
            let landing = ticks(&scenario).into_iter().find(|tick| !tick.before.contact && tick.after.contact).unwrap();
            let (from, _) = landing.facts.iter().find_map(reflection).expect(name);
            let (to, normal) = (landing.after.velocity, landing.after.contact_plane.unwrap().normal);
            assert!(from.dot(normal) < -1.0, "{name}");
            assert!((to.dot(normal) + elasticity * from.dot(normal)).abs() < 1e-4, "{name}");
            assert_near(to - normal * to.dot(normal), from - normal * from.dot(normal), 1e-4);
        }
    }
}

#[test]
fn a_jump_into_rising_ground_is_kicked_upward() {
    let facts = ticks(&case("airborne/jump-into-slope")).into_iter().flat_map(|tick| tick.facts);
    let (from, to) = facts.filter_map(|fact| reflection(&fact)).next().unwrap();
    assert_near(from, [0.6, -7.0, -1.0], 0.1);
    assert_near(to, [0.6, -4.7, 3.0], 0.1);
}

/// Skids a standing body into a wall, and says whether it was reflected on the tick that it struck.
fn is_reflected_by_a_wall(flags: StateFlags) -> bool {
    let wall = Mesh::cuboid(Aabb::around([Vec3::new(-5.0, 0.0, 0.0), Vec3::new(5.0, 1.0, 4.0)])).unwrap();
    let mut block = flat_block(FIELD);
    block.add_object(Model::new(wall).unwrap(), Frame::new([12.0, 12.0, 0.0], 0.0)).unwrap();
    let (mut world, mut def) = (world_of([block]), human(Kind::Object).at(in_field(12.0, 10.0, 0.01)));
    def.flags |= flags;
    let id = world.spawn(def).unwrap();
    world.command(id, Command::SetVelocity(Vec3::new(1.0, 10.0, 0.0))).unwrap();
    for _ in 0..20 {
        let facts = observe_steps(&mut world, 1);
        let body = world.body(id).unwrap();
        assert!(body.is_on_walkable());
        if facts.iter().any(|(_, fact)| matches!(fact, Fact::Swept { collision_normal: Some(n), .. } if n.y < -0.9)) {
            return body.velocity().y < 0.0;
        }
    }
    panic!("the wall was never met");
}

#[test]
fn a_body_that_stays_on_walkable_ground_is_reflected_only_if_it_is_sledding() {
    assert!(!is_reflected_by_a_wall(StateFlags::empty()));
    assert!(is_reflected_by_a_wall(StateFlags::SLEDDING));
}
