use crate::support::{Desk, WALK, assert_has, repository};

#[test]
fn mining_the_askew_ramp_tells_of_the_stopped_head() {
    let scenario = std::fs::read(repository().join("conformance/cases/buildings/cellar-ramp-askew.json")).unwrap();
    let desk = Desk::new().with("ramp.json", scenario);
    assert_has(&desk.exits(0, "mine ramp.json").out, "the head is stopped\n1 finding in 90 records");
    let found: serde_json::Value = serde_json::from_str(&desk.exits(0, "mine ramp.json --json").out).unwrap();
    assert_eq!((&found["signature"], &found["tick"], &found["length"]), (&"blocked".into(), &48.into(), &43.into()));
    desk.exits(0, "run ramp.json --out ramp.jsonl");
    assert_has(&desk.exits(0, "mine ramp.jsonl").err, "no `sweep` key");
}

#[test]
fn diff_exits_1_and_names_the_first_difference() {
    let desk = Desk::new().with("a.json", WALK).with("b.json", WALK.replace("[0, 4, 0]", "[0, 4.1, 0]"));
    desk.exits(0, "run a.json --out a.jsonl.gz");
    desk.exits(0, "run b.json --out b.jsonl");
    assert_has(&desk.exits(1, "diff a.jsonl.gz b.jsonl").out, "differs at tick 1, body 1, position: first [");
    assert_has(&desk.exits(0, "diff a.jsonl.gz b.jsonl --position 0.2").out, "no difference in 26 lines");
    assert_has(&desk.exits(2, "diff a.jsonl.gz b.json").err, "b.json:1: this is not a trace or a capture");
}
