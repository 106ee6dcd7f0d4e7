use crate::support::{Desk, assert_has};

#[test]
fn a_survey_refuses_what_it_cannot_do_and_writes_nothing() {
    let desk = Desk::new();
    for (line, cause) in [
        ("", "say what to survey"),
        ("--landblock 0x0101", "the world has no landblock 0x0101"),
        ("--landblock 0x8A02 --grid nan", "from 0.25 to 4 m"),
        ("--all --shard 0/4", "from 1/8 to 8/8"),
        ("--landblock 0x8A02,0xA9B4 --from 42.1N,33.6E", "--from is for one landblock"),
        ("--landblock 0x8A02 --from 42.1N,33.6E", "is not in landblock 0x8A02"),
        ("--from 0x8A020100[500,0,0]", "the start: no cell of the world holds"),
        ("--from 42.1N,33.6E --building", "it must be in a room"),
        ("--landblock 0x8A02 --bodies doors.json", "cannot read doors.json"),
    ] {
        assert_has(&desk.exits(2, &format!("survey --report page.html {line}")).err, cause);
        assert!(!desk.path("page.html").exists());
    }
}

/// From the bottom of the V-shaped pit there is nowhere to go, so this is quick.
const IN_THE_CREASE: &str = "survey --from 0x8A020113[13.2,-45,-14] --grid 4";

#[test]
fn a_finding_has_its_json_line_its_scenario_and_its_row_in_the_report() {
    let desk = Desk::new();
    let printed = desk.exits(0, &format!("{IN_THE_CREASE} --json --scenarios found --report page.html"));
    let lines: Vec<serde_json::Value> = printed.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&lines[0]["kind"], &lines[0]["cell"]), (&"wedge".into(), &"0x8A020113".into()));
    assert_has(&printed.err, "on a 4 m grid");
    assert_has(&desk.read("page.html"), lines[0]["teleloc"].as_str().unwrap());
    let trace = desk.exits(0, "run found/0x8A02-1-wedge.json").out;
    let last: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!(last["position"], lines[0]["position"]);
}

#[test]
fn a_shard_takes_only_its_share_of_the_landblocks() {
    assert_has(&Desk::new().exits(0, &format!("{IN_THE_CREASE} --shard 1/2")).out, "0x8A02: ");
    assert_has(&Desk::new().exits(0, &format!("{IN_THE_CREASE} --shard 2/2")).err, "no landblock was surveyed");
}

#[test]
fn a_mesh_with_an_open_edge_leaks() {
    let desk = Desk::new().with("raft.obj", "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n");
    assert_has(&desk.exits(0, "survey --mesh raft.obj --up z --grid 2").out, "1. leak in 0x80800100");
}

#[test]
fn three_numbers_are_a_place_in_a_mesh_and_a_finding_names_its_objects() {
    let desk = Desk::new().with("raft.obj", "o Raft\nv -2 0 0\nv 2 0 0\nv 2 2 0\nv -2 2 0\nf 1 2 3 4\n");
    let printed = desk.exits(0, "survey --mesh raft.obj --up z --from -1,1,0 --json");
    let finding: serde_json::Value = serde_json::from_str(&printed.out).unwrap();
    assert_eq!(finding["objects"], serde_json::json!(["Raft"]));
    assert_eq!(finding["scenario"]["bodies"][0]["position"][0], -1.0);
}
