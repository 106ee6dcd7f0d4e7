use serde_json::{Value, json};

use crate::support::{Desk, assert_has, repository};

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("crates/surefoot-lab/tests/waypoints").join(name)).expect("a fixture")
}

#[test]
fn json_gives_one_object_a_waypoint_with_its_type_and_values() {
    let out = Desk::new().with("tour.nav", fixture("tour.nav")).exits(0, "nav tour.nav --list --json").out;
    let rows: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let types: Vec<_> = rows.iter().map(|row| row["type"].as_str().unwrap()).collect();
    assert_eq!(types.join(" "), "pnt prt rcl pau cht vnd ptl tlk chk jmp jmp jmp");
    let jump = json!({"route": null, "kind": "linear", "line": 75, "type": "jmp", "east": 0.0, "north": 0.0,
        "height": 0.0, "heading": 90.0, "shift": true, "direction": "left", "milliseconds": 250.5});
    assert_eq!(rows[10], jump);
    assert_eq!(rows[1]["object"], "0x80000288");
}

#[test]
fn the_list_gives_each_route_and_the_line_of_each_waypoint() {
    let out = Desk::new().with("meta.af", fixture("meta.af")).exits(0, "nav meta.af --list").out;
    assert_has(&out, "out_1: once, 4 waypoints\n     8  pnt 33.6 42.1 0.3916875\n");
    assert_has(&out, "tail_1: follow \"A Leader\", 0x50000001\n");
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_nothing_is_listed() {
    let printed = Desk::new().with("cut.nav", "uTank2 NAV 1.2\n4\n2\n0\n1\n2\n3\n0\n").exits(2, "nav cut.nav --list");
    assert_eq!((&*printed.out, &*printed.err), ("", "error: cut.nav:9: the file is cut off here\n"));
}
