use futures_lite::future::block_on;

use super::*;
use crate::play::tests::built_in;

pub fn case(name: &str) -> Source {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/cases").join(name);
    Source { file: File::at(&path), geometry: built_in().into(), settings: Vec::new() }
}

/// A climb of 90 ticks, in which the stairwell stops the body's head.
pub fn askew() -> Source {
    case("buildings/cellar-ramp-askew.json")
}

pub fn open(source: Source, body: Option<u32>, tick: Option<u32>) -> Result<Replay> {
    block_on(Replay::open(source, body, tick))
}

#[test]
fn scrubbing_back_shows_the_same_world_and_story_again() {
    let mut replay = open(askew(), None, Some(48)).unwrap();
    let before = (replay.moment().world.hash(), replay.story.clone());
    replay.seek(1000);
    assert_eq!(replay.tick(), 90);
    replay.step(-42);
    assert_eq!((replay.moment().world.hash(), replay.story.clone()), before);
    assert!(replay.story.culprit.is_some());
}

#[test]
fn sub_steps_run_on_into_the_next_tick_and_back() {
    let mut replay = open(askew(), None, Some(10)).unwrap();
    let mut step = |forward| {
        replay.sub_step(forward);
        (replay.tick(), replay.picked().unwrap().sub_step.unwrap())
    };
    assert_eq!([step(true), step(true), step(false)], [(10, 1), (11, 1), (10, 1)]);
}

#[test]
fn playing_keeps_the_files_time_between_ticks_and_stops_at_the_end() {
    let mut replay = open(askew(), None, None).unwrap();
    replay.toggle();
    replay.frame(10.25 / 30.0);
    assert_eq!(replay.tick(), 11);
    assert!((replay.moment().share - 0.25).abs() < 1e-3);
    replay.frame(60.0);
    assert_eq!((replay.tick(), replay.is_playing()), (90, false));
}

#[test]
fn of_a_file_too_long_to_hold_the_stretch_round_the_wanted_tick_is_kept() {
    let replay = block_on(Replay::open_within(20 * (TICK_COST + 1), askew(), None, Some(60))).unwrap();
    assert_eq!(replay.tick(), 60);
    assert!(replay.range().count() <= 21 && replay.warnings[0].contains("only ticks"), "{:?}", replay.range());
}

#[test]
fn a_tick_or_a_body_that_the_file_lacks_is_refused() {
    let error = |body, tick| open(askew(), body, tick).err().unwrap().to_string();
    assert!(error(None, Some(91)).ends_with("there is no tick 91; the last is 90"));
    assert!(error(Some(7), None).ends_with("there is no body 7 in ticks 0 to 90"));
}
