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

/// An `.af` route whose points are given in metres, in the built-in dungeon. Other lines are as they are written.
pub fn in_dungeon(kind: &str, lines: &[&str]) -> String {
    let line = |line: &&str| match line.split(' ').map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok([x, y, z]) => {
            let [east, north] = [138.0 * 192.0 + x, 2.0 * 192.0 + y].map(|metres| metres / 240.0 - 101.95);
            format!("\tpnt {east} {north} {} ~~ mine\n", (z + 0.005) / 240.0)
        }
        _ => format!("\t{line}\n"),
    };
    format!("NAV: test_1 {kind}\n{}", lines.iter().map(line).collect::<String>())
}

/// With the walls of the maze between them.
pub const CORNER: [&str; 2] = ["10 -60 -12", "40 -84 -12"];
/// At the top and the foot of a drop of 4 m.
pub const DROP: [&str; 2] = ["134 -70 -12", "134 -75 -16"];
/// One under the other.
pub const STOREYS: [&str; 2] = ["13 -60 -12", "13 -60 -30"];

fn legs(status: i32, route: &str, options: &str) -> Vec<Value> {
    let out = Desk::new().with("a.af", route).exits(status, &format!("nav a.af --json {options}")).out;
    out.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

fn verdicts(status: i32, route: &str, options: &str) -> String {
    let brief = |leg: &Value| format!("{}-{} {} {}", leg["from_line"], leg["line"], leg["verdict"], leg["cause"]);
    legs(status, route, options).iter().map(brief).collect::<Vec<_>>().join(", ").replace('"', "").replace(" null", "")
}

#[test]
fn a_leg_that_sticks_is_told_with_its_line_its_place_and_its_cause() {
    let out = Desk::new().with("a.af", in_dungeon("once", &CORNER)).exits(1, "nav a.af").out;
    assert_has(&out, "line 3: the walk from line 2 sticks: room 0x8A02");
    let leg = &legs(1, &in_dungeon("once", &DROP), "")[0];
    assert_has(leg["description"].as_str().unwrap(), "a brink of 4.0 m");
    assert!((leg["position"][2].as_f64().unwrap() + 12.0).abs() < 0.2, "{leg}");
    assert_eq!(verdicts(1, &in_dungeon("once", &STOREYS), ""), "2-3 stuck other_floor");
}

#[test]
fn a_circle_is_closed_and_a_line_is_walked_back() {
    let bend = ["10 -60 -12", "30 -60 -12", "30 -53 -12"];
    assert_eq!(verdicts(0, &in_dungeon("once", &bend), ""), "2-3 passed, 3-4 passed");
    assert_eq!(verdicts(0, &in_dungeon("linear", &bend), ""), "2-3 passed, 3-4 passed, 4-3 passed, 3-2 passed");
    let round = ["10 -54 -12", "10 -60 -12", "30 -60 -12", "30 -53 -12"];
    assert!(verdicts(1, &in_dungeon("circular", &round), "").ends_with("4-5 passed, 5-2 stuck obstacle"));
}

#[test]
fn a_jump_is_made_as_written_and_the_next_leg_begins_where_it_lands() {
    let over_pit = |jump| in_dungeon("once", &["6.25 -52 -12", jump, "6.25 -44 -12"]);
    assert_eq!(verdicts(0, &over_pit("jmp 0 0 0 0 {False} 400.00003"), ""), "2-3 passed, 3-4 passed");
    assert_eq!(verdicts(1, &over_pit("jmp 0 0 0 0 {True} 400.00003"), ""), "2-3 passed, 3-4 stuck obstacle");
}

#[test]
fn a_route_resumes_after_a_recall_and_what_cannot_be_known_is_not_judged() {
    let between = |line| in_dungeon("once", &[CORNER[0], line, CORNER[1], "40.9 -84 -12"]);
    assert_eq!(verdicts(0, &between("rcl 0 0 0 {Lifestone Recall}"), ""), "4-5 passed");
    assert_eq!(verdicts(0, &between("cht 0 0 0 {/ub jumpw 300}"), ""), "2-4 not_judged, 4-5 passed");
    assert_eq!(verdicts(1, &between("cht 0 0 0 {/say hi}"), ""), "2-4 stuck obstacle, 4-5 passed");
    assert_eq!(verdicts(0, &between("pnt 0 0 0"), ""), "2-3 not_judged, 3-4 not_judged, 4-5 passed");
    let desk = Desk::new().with("a.af", between("pnt 0 0 0")).with("b.af", between("pnt 1e300 0 -1e300"));
    assert_has(&desk.exits(0, "nav a.af").err, "warning: a.af:3: 2 legs not judged");
    assert_has(&desk.exits(0, "nav b.af").err, "off the map");
    assert_has(&desk.exits(2, "nav a.af --landblock 0x1234").err, "landblock 0x1234: the world lacks it");
}

#[test]
fn a_repair_adds_waypoints_that_pass_and_keeps_every_line() {
    let maze = [CORNER[0], "pau 0 0 0 500", CORNER[1]];
    for route in [in_dungeon("linear", &maze), in_dungeon("circular", &maze), in_dungeon("once", &DROP)] {
        let desk = Desk::new().with("a.af", &route);
        desk.exits(0, "nav a.af --repair b.af");
        assert_has(&desk.exits(0, "nav b.af").out, " 0 stuck, 0 not judged");
        let repaired = desk.read("b.af");
        let kept = repaired.lines().filter(|line| route.lines().any(|old| old == *line));
        assert!(kept.eq(route.lines()), "{repaired}");
        assert_has(&desk.exits(2, "nav a.af --repair a.af").err, "it is also an input");
    }
}

#[test]
fn what_no_route_mends_still_sticks_after_a_repair() {
    let desk = Desk::new().with("a.af", in_dungeon("linear", &DROP));
    assert_has(&desk.exits(1, "nav a.af --repair b.af").out, "b.af, with 0 waypoints added:\nline 3: the walk");
    assert_eq!(desk.read("b.af"), desk.read("a.af"));
}

#[test]
#[ignore = "needs ../shared/routes"]
fn the_real_files_are_walked_and_repaired_to_the_same_values() {
    let files = repository().join("../shared/routes/nav").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "nav" || it == "af")).collect();
    assert!(files.len() > 10);
    for path in files {
        let desk = Desk::new().with("old", std::fs::read(&path).unwrap());
        desk.exits(0, "nav old --repair new");
        assert_eq!(desk.exits(0, "nav old --list").out, desk.exits(0, "nav new --list").out, "{path:?}");
    }
}
