use super::*;

/// A climb of 90 ticks, in which the stairwell stops the body's head.
pub fn askew(assets: &dyn Assets) -> Source<'_> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../conformance/cases/buildings/cellar-ramp-askew.json");
    Source { path: path.into(), assets, settings: Vec::new() }
}

#[test]
fn scrubbing_back_shows_the_same_world_and_story_again() {
    let dats = surefoot_dat::embedded();
    let mut replay = Replay::open(askew(&dats), None, Some(48)).unwrap();
    let before = (replay.moment().world.hash(), replay.story.clone());
    replay.seek(1000);
    assert_eq!(replay.tick(), 90);
    replay.step(-42);
    assert_eq!((replay.moment().world.hash(), replay.story.clone()), before);
    assert!(replay.story.culprit.is_some());
}

#[test]
fn sub_steps_run_on_into_the_next_tick_and_back() {
    let dats = surefoot_dat::embedded();
    let mut replay = Replay::open(askew(&dats), None, Some(10)).unwrap();
    let mut step = |forward| {
        replay.sub_step(forward);
        (replay.tick(), replay.picked().unwrap().sub_step.unwrap())
    };
    assert_eq!([step(true), step(true), step(false)], [(10, 1), (11, 1), (10, 1)]);
}

#[test]
fn playing_keeps_the_files_time_between_ticks_and_stops_at_the_end() {
    let dats = surefoot_dat::embedded();
    let mut replay = Replay::open(askew(&dats), None, None).unwrap();
    replay.toggle();
    replay.frame(10.25 / 30.0);
    assert_eq!(replay.tick(), 11);
    assert!((replay.moment().share - 0.25).abs() < 1e-3);
    replay.frame(60.0);
    assert_eq!((replay.tick(), replay.is_playing()), (90, false));
}

#[test]
fn the_next_finding_takes_the_cursor_to_its_tick() {
    let dats = surefoot_dat::embedded();
    let mut replay = Replay::open(askew(&dats), None, None).unwrap();
    replay.next_finding(true).unwrap();
    assert!(replay.tick() > 0);
    assert_eq!((u64::from(replay.tick()), replay.finding), (replay.findings[0].tick, Some(0)));
}

#[test]
fn of_a_file_too_long_to_hold_the_stretch_round_the_wanted_tick_is_kept() {
    let dats = surefoot_dat::embedded();
    let replay = Replay::open_within(20 * (TICK_COST + 1), askew(&dats), None, Some(60)).unwrap();
    assert_eq!(replay.tick(), 60);
    assert!(replay.range().count() <= 21 && replay.warnings[0].contains("only ticks"), "{:?}", replay.range());
}

#[test]
fn a_tick_or_a_body_that_the_file_lacks_is_refused() {
    let dats = surefoot_dat::embedded();
    let error = |body, tick| Replay::open(askew(&dats), body, tick).err().unwrap().to_string();
    assert!(error(None, Some(91)).ends_with("there is no tick 91; the last is 90"));
    assert!(error(Some(7), None).ends_with("there is no body 7 in ticks 0 to 90"));
}
