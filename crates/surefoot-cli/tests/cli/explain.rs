use std::fs;

use crate::support::{Desk, WALK, assert_has, exits, repository};

#[test]
fn the_debugging_guide_quotes_what_the_commands_print() {
    let guide = fs::read_to_string(repository().join("docs/debugging.md")).unwrap().replace("\r\n", "\n");
    let blocks: Vec<_> = guide.split("```console\n$ surefoot ").skip(1).collect();
    assert!(blocks.len() >= 3);
    for block in blocks {
        let (line, quoted) = block.split_once("```").unwrap().0.split_once('\n').unwrap();
        let mut command = Desk::new().command(line);
        command.current_dir(repository());
        assert_eq!(exits(line.starts_with("crosscheck").into(), command).out, quoted, "{line}");
    }
}

#[test]
fn json_has_the_story_and_the_facts() {
    let out = Desk::new().with("walk.json", WALK).exits(0, "explain walk.json --body 0x1 --tick 3 --json").out;
    let story: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!([&story["outcome"], &story["facts"][0]["fact"]], ["moved", "step_began"]);
    assert_eq!(story["passages"][1]["sub_step"], 1);
}

#[test]
fn a_summary_counts_only_the_ticks_asked_for() {
    let desk = Desk::new().with("walk.json", WALK);
    let out = desk.exits(0, "explain walk.json --body 1 --summary --ticks 21.. --json").out;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&out).unwrap()["counts"]["steps"]["taken"], 5);
}

#[test]
fn tick_zero_tells_of_the_placement() {
    let desk = Desk::new().with("walk.json", WALK);
    assert_has(&desk.exits(0, "explain walk.json --body 1 --tick 0").out, "Outcome: placed at (84.000, 7.000");
}

#[test]
fn a_missing_body_or_tick_is_refused_with_what_there_is() {
    let desk = Desk::new().with("walk.json", WALK);
    assert_has(&desk.exits(2, "explain walk.json --body 9 --tick 3").err, "no body 9 at that time; the bodies are 1");
    assert_has(
        &desk.exits(2, "explain walk.json --body 1 --tick 26").err,
        "walk.json: there is no tick 26; the last is 25",
    );
    assert_has(&desk.exits(2, "explain walk.json --body 1 --summary --ticks 9..2").err, "ends before it begins");
}
