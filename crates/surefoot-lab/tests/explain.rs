//! Stories and polygons, against the conformance cases.
#![allow(clippy::unwrap_used)]

use surefoot::observe::{Fact, Obstacle};
use surefoot::{BlockId, Plane, Rules, World};
use surefoot_lab::Playback;
use surefoot_lab::explain::{Explainer, Story};
use surefoot_lab::polygons::{self, Class};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../conformance/cases");

fn stories(case: &str) -> Vec<Story> {
    let (dats, mut explainer, mut stories) = (surefoot_dat::embedded(), Explainer::new(1), Vec::new());
    let mut playback = Playback::open(format!("{CASES}/{case}.json"), &dats, &[]).unwrap();
    while playback.next_tick_observed(&mut explainer).unwrap() {
        explainer.end_tick(playback.tick(), playback.world());
        stories.push(explainer.story(playback.world()));
    }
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
        let closing = stories(case).into_iter().find(|story| story.culprit.is_some()).unwrap().description;
        assert!(words.iter().all(|part| closing.contains(part)), "{case}: {closing}");
    }
}

#[test]
fn a_free_walk_blames_nothing() {
    for case in ["terrain/gentle-slope", "buildings/cellar-ramp-up", "indoor/ledge-020cm"] {
        let stories = stories(case);
        assert!(stories.iter().any(|story| story.description.starts_with("moved")), "{case}");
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
            stories.retain(|story| ["stopped", "turned"].iter().any(|start| story.description.starts_with(start)));
            hindered += stories.len();
            let first = stories.iter().find(|story| story.culprit.is_none());
            unexplained.extend(first.map(|story| format!("{case}: {story}")));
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
fn the_faces_of_blocks_and_bodies_are_those_that_the_engine_meets() {
    for case in [
        "buildings/cellar-ramp-askew",
        "buildings/roof-18-over-ridge",
        "indoor/turned-cells",
        "objects/scaled-crate-low",
        "objects/tilted-object",
        "terrain/valley-cross",
    ] {
        let (dats, mut heard, mut compared) = (surefoot_dat::embedded(), Vec::new(), 0);
        let mut playback = Playback::open(format!("{CASES}/{case}.json"), &dats, &[]).unwrap();
        let world = playback.world();
        let all: Vec<_> = world
            .blocks()
            .flat_map(|block| block.faces())
            .chain(world.bodies().flat_map(|body| body.faces()))
            .collect();
        while playback.next_tick_observed(&mut heard).unwrap() {}
        let of = |obstacle: Obstacle| all.iter().filter(move |face| face.obstacle == obstacle);
        for (_, fact) in &heard {
            if let Fact::Tree { obstacle, part, foot: Some(touch), .. } = fact {
                let ours = of(*obstacle).find(|ours| (ours.part, ours.polygon) == (*part, Some(touch.polygon)));
                let mut pairs = ours.unwrap().corners.iter().zip(&touch.corners);
                assert!(pairs.all(|(a, b)| (*a - *b).length() < 0.001), "{case}: {ours:?} {touch:?}");
                compared += 1;
            } else if let Fact::Terrain { cell, plane, .. } = fact {
                let mut planes = of(Obstacle::Terrain(*cell)).filter_map(|ours| Plane::of_polygon(&ours.corners));
                assert!(planes.any(|ours| ours.normal == plane.normal), "{case}");
                compared += 1;
            }
        }
        assert!(compared > 0, "{case}");
    }
}

#[test]
fn the_synthetic_world_has_every_class_of_polygon() {
    let mut world = World::new();
    world.load_around(&surefoot_dat::embedded(), BlockId(0xA9B4), 2).unwrap();
    let all = Vec::from_iter(world.blocks().flat_map(|block| polygons::of_block(block, block.id(), &Rules::default())));
    for class in [Class::Walkable, Class::TooSteep, Class::Wall, Class::Ceiling, Class::Water] {
        assert!(all.iter().any(|polygon| polygon.class == class), "{class:?}");
    }
}
