use serde_json::Value;

use crate::support::{Desk, Printed, assert_has, exits, repository};

pub const LEDGE: [&str; 2] = ["0x8A02013F [70 -54 -12]", "0x8A020143 [76 -46 -11]"];
pub const PIT: [&str; 2] = ["0x8A020110 [6.25 -49.25 -15]", "0x8A02010F [10 -54 -12]"];
/// Two floors of 4 m by 4 m, with a gap of 1.5 m between them.
const ISLANDS: &str =
    "v -4 0 0\nv 0 0 0\nv 0 4 0\nv -4 4 0\nf 1 2 3 4\nv 1.5 0 0\nv 5.5 0 0\nv 5.5 4 0\nv 1.5 4 0\nf 5 6 7 8\n";

#[track_caller]
pub fn route(desk: &Desk, status: i32, [from, to]: [&str; 2], options: &str) -> Printed {
    let mut command = desk.command(&format!("route {options}"));
    command.args(["--from", from, "--to", to]);
    exits(status, command)
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|cause| panic!("{cause} in {text}"))
}

/// Plays a scenario, whose last body must use only keys and end at rest within 0.5 m of a location.
#[track_caller]
fn assert_arrives(desk: &Desk, line: &str, goal: &str) {
    let scenario = json(&desk.read("run.json"));
    let id = &scenario["bodies"].as_array().and_then(|bodies| bodies.last()).expect("a body")["id"];
    for event in scenario["events"].as_array().into_iter().flatten().filter(|event| event["body"] == *id) {
        assert!(["motion", "stop", "hold_run", "jump"].iter().any(|action| event["do"] == *action), "{event}");
    }
    let trace = desk.exits(0, line).out;
    let ends: Vec<_> = trace.lines().rev().map(json).filter(|line| line["body"] == *id).take(5).collect();
    assert!(ends.iter().all(|line| line["position"] == ends[0]["position"] && line["on_walkable"] == true));
    let place = |text: &str| match text.parse() {
        Ok(surefoot::Location::Exact(at)) => at,
        other => panic!("{other:?}"),
    };
    let end = place(&format!("{} {}", ends[0]["cell"].as_str().expect("a cell"), ends[0]["position"]));
    assert!(end.distance_to(&place(goal)) < 0.5, "it ends at {end}, not {goal}");
}

#[test]
fn every_pair_is_answered_rightly_with_a_scenario_that_arrives_and_waypoints_that_pass() {
    let pairs = std::fs::read_to_string(repository().join("crates/surefoot-nav/tests/nav/routes.jsonl")).unwrap();
    assert_eq!(pairs.lines().count(), 26);
    for pair in pairs.lines().map(json) {
        let (desk, ends) = (Desk::new(), ["from", "to"].map(|end| pair[end].as_str().unwrap()));
        let skills = format!("--run-skill {} --jump-skill {}", pair["run_skill"], pair["jump_skill"]);
        let options = format!("{skills} --json --scenario run.json --nav way.nav");
        let is_reachable = pair["reachable"] == true;
        let answer = json(&route(&desk, i32::from(!is_reachable), ends, &options).out);
        assert_eq!(answer["found"], is_reachable, "{pair}");
        assert_eq!([answer["reason"].is_null(), answer["nearest"].is_null()], [is_reachable; 2]);
        assert_eq!([desk.path("run.json").exists(), desk.path("way.nav").exists()], [is_reachable; 2]);
        if is_reachable {
            let has_jump = answer["legs"].as_array().unwrap().iter().any(|leg| leg["kind"] == "jump");
            assert_eq!(has_jump, pair["why"].as_str().unwrap().starts_with("Needs"), "{pair}");
            assert_arrives(&desk, "run run.json", ends[1]);
            assert_has(&desk.exits(0, &format!("nav way.nav {skills}")).out, " 0 stuck, 0 not judged");
        }
    }
}

#[test]
fn a_mesh_takes_bare_numbers_and_its_route_is_written_as_af() {
    let desk = Desk::new().with("two.obj", ISLANDS);
    let level = "--mesh two.obj --up z";
    route(&desk, 0, ["-2 2 0", "4 2 0"], &format!("{level} --nav way.AF --scenario run.json"));
    assert!(desk.read("way.AF").starts_with("NAV: ") && desk.read("way.AF").contains("\tjmp "));
    assert_has(&desk.exits(0, &format!("nav way.AF {level}")).out, " 0 stuck, 0 not judged");
    assert_arrives(&desk, &format!("run run.json {level}"), "0x80800100 [4 2 0]");
    route(&desk, 2, ["-2 2 0", "4 2 0"], "");
}

#[test]
fn a_door_bars_the_way_until_its_scenario_opens_it() {
    let door = |events: &str| {
        let body = r#"{"id": 1, "setup": "0x0200000B", "cell": "0xA9B40141",
            "position": [139.3, 14.15, 94], "state": []}"#;
        format!(r#"{{"dt": 0.1, "ticks": 10, "bodies": [{body}], "events": [{events}]}}"#)
    };
    let opens = r#"{"tick": 9, "body": 1, "do": "set_state", "state": ["ethereal"]}"#;
    let desk = Desk::new().with("shut.json", door("")).with("open.json", door(opens));
    let ends = ["0xA9B40029 [139.3 18 94]", "0xA9B40147 [139.2 7 90.955]"];
    route(&desk, 1, ends, "--bodies shut.json --jump-skill 0");
    route(&desk, 0, ends, "--bodies open.json --scenario run.json --nav in.nav");
    assert_arrives(&desk, "run run.json", ends[1]);
    assert_has(&desk.exits(1, "nav in.nav --bodies shut.json").out, "sticks: body 1 stops it");
    assert_has(&route(&desk, 2, ends, "--bodies open.json --scenario open.json").err, "it is also an input");
}

#[test]
fn the_page_shows_the_jump_or_the_nearest_place() {
    let desk = Desk::new();
    route(&desk, 0, LEDGE, "--report found.html");
    assert_has(&desk.read("found.html"), "<title>jump to ");
    route(&desk, 1, PIT, "--report none.html");
    assert_has(&desk.read("none.html"), "<title>nearest place</title>");
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let desk = Desk::new();
    for (ends, options, message) in [
        (["0x8A02013F [70 -154 -12]", LEDGE[1]], "--nav a", "the start: there is no floor with room for the body"),
        ([LEDGE[0], "0x12340001 [5 5 0]"], "--nav a", "the goal: the world has no landblock 0x1234"),
        (["42.1N 33.6E", "0x8A020001 [5 5 0]"], "--nav a", "and the limit is 2000 m"),
        (LEDGE, "--nav a --report ./a", "it is named for two outputs"),
    ] {
        assert_has(&route(&desk, 2, ends, options).err, message);
        assert_eq!(desk.path("").read_dir().unwrap().count(), 0);
    }
}
