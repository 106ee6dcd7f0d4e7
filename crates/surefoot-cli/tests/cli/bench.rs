use serde_json::Value;

use crate::support::{Desk, WALK, assert_has};

#[test]
fn the_hash_follows_the_rules_and_not_the_shortcuts() {
    let desk = Desk::new().with("walk.json", WALK);
    let report = |more: &str| -> Value {
        serde_json::from_str(&desk.exits(0, &format!("bench walk.json --json {more}")).out).unwrap()
    };
    let tuned = report("");
    assert!(tuned["ns_per_body_step"].is_f64());
    assert_eq!(tuned["hash"].as_str().unwrap().len(), 16);
    assert_eq!(tuned["hash"], report("--plain --runs 2")["hash"]);
    assert_eq!(tuned["hash"], report("--without patch --without idle")["hash"]);
    assert_ne!(tuned["hash"], report("--advance")["hash"]);
    assert_has(&desk.exits(2, "bench walk.json --without legs").err, "empty_space");
    assert_ne!(tuned["hash"], report("--set gravity=-1")["hash"]);
}

#[test]
fn frozen_bodies_take_no_steps() {
    let statue =
        r#"{"id": 2, "setup": "0x02000001", "cell": "0xA9B40019", "position": [90, 7, 94], "state": ["frozen"]}"#;
    let desk = Desk::new().with("two.json", WALK.replace(r#""bodies": ["#, &format!(r#""bodies": [{statue},"#)));
    assert_has(&desk.exits(0, "bench two.json").out, "bodies      2\nticks       25\nbody-steps  25\n");
}

#[test]
fn nothing_to_time_is_refused() {
    let desk = Desk::new().with("lost.json", WALK.replace("0xA9B4", "0x1111"));
    assert_has(&desk.exits(2, "bench lost.json").err, "lost.json: nothing to time");
    assert_has(&desk.exits(2, "bench lost.json --runs 0").err, "--runs");
}
