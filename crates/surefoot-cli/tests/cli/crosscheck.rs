use serde_json::{Value, json};

use crate::support::{Desk, assert_has, repository};

pub fn example() -> String {
    std::fs::read_to_string(repository().join("docs/examples/sweeps.jsonl")).expect("the manual's example")
}

#[test]
fn the_manual_shows_what_crosscheck_prints() {
    let manual = std::fs::read_to_string(repository().join("docs/debugging.md")).unwrap().replace("\r\n", "\n");
    let desk = Desk::new().with("sweeps", example());
    assert_has(&manual, &desk.exits(1, "crosscheck sweeps").out);
    assert_has(&manual, &desk.exits(1, "crosscheck sweeps --tick 48").out);
}

#[test]
fn the_status_is_that_of_the_records_asked_for() {
    let desk = Desk::new().with("sweeps", example());
    let told: Vec<Value> =
        desk.exits(1, "crosscheck sweeps --json").out.lines().map(|it| it.parse().unwrap()).collect();
    let causes: Value = told.iter().map(|it| it["cause"].clone()).collect();
    let stale = "stale_sliding_normal";
    assert_eq!(causes, json!([null, null, null, null, "head_sphere", null, stale, stale]));
    assert_has(&desk.exits(0, "crosscheck sweeps --tick 47").out, "Agrees.");
    assert_has(&desk.exits(0, "crosscheck sweeps --tolerance 0.5").out, "8 of 8 sweeps agree");
    assert_has(&desk.exits(2, "crosscheck sweeps --tick 9").err, "no record has tick 9");
}

#[test]
fn a_log_of_another_world_is_not_passed_in_silence() {
    let desk = Desk::new().with("sweeps", example().replace("0xA9B4", "0x1234"));
    assert_has(&desk.exits(0, "crosscheck sweeps").err, "nothing could be judged");
}
