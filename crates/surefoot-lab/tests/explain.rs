//! Stories and polygons, against the conformance cases.
#![allow(clippy::unwrap_used)]

use surefoot::observe::{Fact, Obstacle};
use surefoot::{BlockId, World};
use surefoot_lab::Playback;
use surefoot_lab::explain::{Explainer, Outcome, Story};
use surefoot_lab::polygons::{self, Class};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../conformance/cases");

fn each_tick(case: &str, body: u32, mut visit: impl FnMut(&Explainer, &World)) {
    let (dats, mut explainer) = (surefoot_dat::embedded(), Explainer::new(body));
    let mut playback = Playback::open(format!("{CASES}/{case}.json"), &dats, &[]).unwrap();
    while playback.next_tick_observed(&mut explainer).unwrap() {
        explainer.end_tick(playback.tick(), playback.world());
        visit(&explainer, playback.world());
    }
}

fn stories(case: &str) -> Vec<Story> {
    let mut stories = Vec::new();
    each_tick(case, 1, |explainer, world| stories.push(explainer.story(world)));
    stories
}

#[test]
fn each_kind_of_obstacle_is_named_when_it_is_first_in_the_way() {
    for (case, words) in [
        ("indoor/wall-head-on-and-away", ["of room 0x", "a wall, with corners"]),
        ("buildings/outer-wall-slide", ["the building's shell", "a wall, with corners"]),
        ("buildings/cellar-ramp-askew", ["of room 0x", "with corners"]),
        ("objects/creature-blocks", ["At fault: body 2", ", at ("]),
        ("objects/cylinder-head-on", ["At fault: ", ", at ("]),
        ("terrain/too-steep-head-on", ["the terrain of", "too steep to walk, with corners"]),
        ("indoor/pit-edge", ["the rim of polygon", "a level floor"]),
        ("airborne/fall-short", ["landed", "On: the terrain"]),
    ] {
        let closing = stories(case).into_iter().find(|story| story.culprit.is_some()).unwrap().closing;
        assert!(words.iter().all(|part| closing.contains(part)), "{case}: {closing}");
    }
}

#[test]
fn a_free_walk_blames_nothing() {
    for case in ["terrain/gentle-slope", "buildings/cellar-ramp-up", "indoor/ledge-020cm"] {
        let stories = stories(case);
        assert!(stories.iter().any(|story| story.outcome == Outcome::Moved), "{case}");
        assert_eq!(stories.iter().take(30).find_map(|story| story.culprit.as_ref()), None, "{case}");
    }
}

#[test]
fn every_hindered_step_in_the_cases_has_a_culprit() {
    let (mut hindered, mut unexplained) = (0, Vec::new());
    for folder in ["airborne", "buildings", "indoor", "missiles", "objects", "terrain"] {
        for file in std::fs::read_dir(format!("{CASES}/{folder}")).unwrap() {
            let case = format!("{folder}/{}", file.unwrap().path().file_stem().unwrap().display());
            let mut stories = stories(&case);
            stories.retain(|story| matches!(story.outcome, Outcome::Stopped | Outcome::Deflected));
            hindered += stories.len();
            let first = stories.iter().find(|story| story.culprit.is_none());
            unexplained.extend(first.map(|story| format!("{case} at tick {}", story.tick)));
        }
    }
    assert!(hindered > 1000, "{hindered}");
    assert_eq!(unexplained, [""; 0]);
}

#[test]
fn a_sub_step_has_its_probe_and_is_kept_or_not() {
    let stories = stories("buildings/cellar-ramp-askew");
    let sub_step = |tick: usize| stories[tick - 1].passages.iter().find(|part| part.sub_step == Some(1)).unwrap();
    assert!((sub_step(4).kept.unwrap().origin.y - 9.3668).abs() < 0.001);
    assert!(sub_step(60).probe.is_some() && sub_step(60).kept.is_none());
}

#[test]
fn gathered_polygons_are_those_that_the_engine_meets() {
    for (case, body) in [
        ("buildings/cellar-ramp-askew", 1),
        ("buildings/roof-18-over-ridge", 1),
        ("indoor/turned-cells", 1),
        ("objects/scaled-crate-low", 2),
        ("objects/tilted-object", 1),
        ("terrain/valley-cross", 1),
    ] {
        let (mut all, mut compared) = (Vec::new(), 0);
        each_tick(case, body, |explainer, world| {
            if all.is_empty() {
                let origin = world.body(world.find(body).unwrap()).unwrap().position().cell.block();
                all = polygons::of_world(world, origin);
                all.extend(world.bodies().flat_map(|body| polygons::of_body(body, origin, world.rules())));
            }
            let of = |obstacle: Obstacle| all.iter().filter(move |polygon| polygon.obstacle == obstacle);
            for fact in explainer.facts() {
                if let Fact::Tree { obstacle, part, foot: Some(touch), .. } = fact {
                    let ours = of(*obstacle).find(|ours| (ours.part, ours.index) == (*part, Some(touch.polygon)));
                    let pairs = ours.unwrap().corners.iter().zip(&touch.corners);
                    assert!(pairs.into_iter().all(|(a, b)| (*a - *b).length() < 0.001), "{case}: {ours:?} {touch:?}");
                    compared += 1;
                } else if let Fact::Terrain { cell, plane, .. } = fact {
                    assert!(of(Obstacle::Terrain(*cell)).any(|ours| (ours.normal - plane.normal).length() < 1e-5));
                    compared += 1;
                }
            }
        });
        assert!(compared > 0, "{case}");
    }
}

#[test]
fn the_synthetic_world_has_every_class_of_polygon() {
    let mut world = World::new();
    world.load_around(&surefoot_dat::embedded(), BlockId(0xA9B4), 2).unwrap();
    let all = polygons::of_world(&world, BlockId(0xA9B4));
    for class in [Class::Walkable, Class::TooSteep, Class::Wall, Class::Ceiling, Class::Water] {
        assert!(all.iter().any(|polygon| polygon.class == class), "{class:?}");
    }
}
