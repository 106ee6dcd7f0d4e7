use surefoot::Vec3;
use surefoot::observe::{Bend, Fact, Obstacle};

use super::{Tick, assert_near, ticks};
use crate::support::{case, case_with};

const CLIMBS: [&str; 3] = ["buildings/cellar-ramp-up", "buildings/cellar-ramp-up-slowly", "motion/run-up-cellar-ramp"];

fn facts(name: &str) -> Vec<Fact> {
    ticks(&case(name)).into_iter().flat_map(|tick| tick.facts).collect()
}

fn is_shell(fact: &Fact) -> bool {
    matches!(fact, Fact::Tree { obstacle: Obstacle::Shell(_), .. })
}

fn is_terrain(fact: &Fact) -> bool {
    matches!(fact, Fact::Terrain { .. })
}

#[test]
fn the_climb_never_falls_or_leaves_walkable_ground_and_passes_three_cells_to_the_floor_above() {
    for name in CLIMBS {
        let ticks = ticks(&case(name));
        for tick @ Tick { after, .. } in &ticks {
            // A height near 94 is only good to a few hundredths of a millimetre.
            assert!(after.on_walkable && tick.advance().z > -1e-4, "{name}: {:?} to {after:?}", tick.advance());
        }
        let mut cells: Vec<_> = ticks.iter().map(|tick| tick.after.cell.0).collect();
        cells.dedup();
        assert_eq!(cells, [0xA9B4_0147, 0xA9B4_0146, 0xA9B4_0143], "{name}");
        assert!((ticks.last().unwrap().after.position.z - 94.005).abs() < 0.001, "{name}");
    }
}

#[test]
fn no_shell_or_terrain_is_tested_on_the_climb() {
    for name in CLIMBS {
        let facts = facts(name);
        assert!(facts.iter().any(|fact| matches!(fact, Fact::Tree { obstacle: Obstacle::Fixed(..), .. })), "{name}");
        assert_eq!(facts.iter().find(|fact| is_shell(fact) || is_terrain(fact)), None, "{name}");
    }
    let leaving = facts("buildings/door-out");
    assert!(leaving.iter().any(is_shell) && leaving.iter().any(is_terrain), "the observer hears of both outdoors");
}

#[test]
fn a_request_on_the_ramp_is_bent_as_in_the_example_of_s4_2() {
    let request = Vec3::new(0.006, -0.105, 0.0);
    let scenario = case_with("buildings/cellar-ramp-up", |json| {
        json["bodies"][0]["heading"] = request.heading().into();
        json["events"][0]["velocity"][1] = (request.length() / json["dt"].as_f64().unwrap() as f32).into();
    });
    let is_on_ramp = |tick: &Tick| tick.before.contact_plane.is_some_and(|plane| plane.normal.y > 0.1);
    let tick = ticks(&scenario).into_iter().find(is_on_ramp).unwrap();
    assert_near(tick.before.contact_plane.unwrap().normal, [0.0, 0.719, 0.695], 0.001);
    let Some(&Fact::SubStep { request: asked, bent, bend, .. }) =
        tick.facts.iter().find(|fact| matches!(fact, Fact::SubStep { .. }))
    else {
        panic!("there was no sub-step");
    };
    assert_eq!(bend, Bend::IntoPlane);
    assert_near(asked, request, 1e-4);
    assert_near(bent, [0.006, -0.051, 0.052], 0.001);
}
