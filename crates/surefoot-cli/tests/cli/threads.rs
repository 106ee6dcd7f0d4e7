use serde_json::{Value, json};

use crate::support::{Desk, WALK, assert_has};

/// Enough walkers for the threads to be used.
fn crowd() -> Desk {
    let body = |id: u32| {
        let position = [110.0 + 2.0 * f64::from(id % 36), 120.0 + 2.0 * f64::from(id / 36), 94.01];
        // Some are in the dungeon, which is another island.
        let (cell, position) =
            if id.is_multiple_of(100) { ("0x8A020139", [66.0, -68.0, -11.99]) } else { ("0xA9B40001", position) };
        json!({"id": id, "setup": "0x02000001", "cell": cell, "position": position, "heading": id * 37 % 360})
    };
    let drive = |id| json!({"tick": 1, "body": id, "do": "drive", "velocity": [0, 4, 0]});
    let (bodies, events): (Vec<_>, Vec<_>) = (1..=1200).map(|id| (body(id), drive(id))).unzip();
    Desk::new().with("crowd.json", json!({"dt": 0.04, "ticks": 6, "bodies": bodies, "events": events}).to_string())
}

#[test]
fn a_crowd_has_the_same_trace_on_three_threads() {
    let desk = crowd();
    let serial = desk.exits(0, "run crowd.json").out;
    assert!(serial.lines().count() > 7 * 1024, "too few bodies were placed");
    assert!(serial == desk.exits(0, "run crowd.json --threads 3").out);
}

#[test]
fn a_bench_names_its_threads_and_keeps_its_hash() {
    let desk = crowd();
    let [one, two]: [Value; 2] = ["", "--threads 2"].map(|more| {
        serde_json::from_str(&desk.exits(0, &format!("bench crowd.json --runs 1 --json {more}")).out).unwrap()
    });
    assert_eq!((&one["threads"], &two["threads"], &two["hash"]), (&json!(1), &json!(2), &one["hash"]));
}

#[test]
fn a_count_outside_1_to_256_is_refused() {
    let desk = Desk::new().with("walk.json", WALK);
    for line in ["run walk.json --threads 0", "bench walk.json --threads 257"] {
        assert_has(&desk.exits(2, line).err, "1..=256");
    }
}
