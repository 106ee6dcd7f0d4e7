use crate::support::{Desk, WALK, assert_has};

const FLOOR: &str = "v -300 -9 2\nv 9 -9 2\nv 9 9 2\nv -300 9 2\nf 1 2 3 4\nf 1 2 2\n";

fn desk() -> Desk {
    let walk = WALK.replace("0xA9B40019", "0x80800100").replace("84, 7, 94", "-250, -3, 2");
    Desk::new().with("floor.obj", FLOOR).with("walk.json", walk).with("elsewhere.json", WALK)
}

#[test]
fn a_capture_of_a_run_on_a_mesh_replays_without_the_mesh() {
    let desk = desk();
    let printed = desk.exits(0, "run walk.json --mesh floor.obj --up z --out - --capture walk.jsonl");
    assert_has(&printed.err, "floor.obj: skipped 1 of 3 triangles as degenerate");
    let last: serde_json::Value = serde_json::from_str(printed.out.lines().last().unwrap()).unwrap();
    assert_eq!([0, 1, 2].map(|axis| last["position"][axis].as_f64().unwrap().round()), [-250.0, 1.0, 2.0]);
    std::fs::remove_file(desk.path("floor.obj")).unwrap();
    let replayed = desk.exits(0, "replay walk.jsonl");
    assert_eq!((replayed.out.as_str(), replayed.err.as_str()), ("identical from tick 0 to tick 25\n", ""));
}

#[test]
fn every_command_that_runs_a_scenario_takes_its_mesh() {
    let desk = desk();
    for (line, part) in [
        ("explain walk.json --body 1 --tick 5", "of room 0x80800100"),
        ("report walk.json --out -", "Plan of 0x8080"),
        ("mine walk.json", "0 findings in 25 records"),
        ("extract walk.json --body 1 --ticks 3..5", "landblocks kept: 1"),
        ("where 0x80800100 0 0 3", "z = 2.000"),
    ] {
        assert_has(&desk.exits(0, &format!("{line} --mesh floor.obj --up z")).out, part);
    }
    desk.exits(0, "replay walk-extract.jsonl.gz");
}

#[test]
fn bench_takes_a_mesh() {
    assert_has(&desk().exits(0, "bench walk.json --mesh floor.obj --up Z --runs 1").out, "body-steps  25");
}

#[test]
fn mistakes_with_a_mesh_are_named() {
    let desk = desk();
    assert_has(&desk.exits(2, "run walk.json --mesh floor.obj").err, "there is one with z up (--up z)");
    assert_has(&desk.exits(2, "run walk.json --up z").err, "--mesh");
    assert_has(&desk.exits(2, "run walk.json --mesh floor.obj --up x").err, "possible values: y, z");
    assert_has(&desk.exits(0, "run elsewhere.json --mesh floor.obj --up z").err, "the mesh is cell 0x80800100");
    assert_has(&desk.exits(2, "run walk.json --mesh floor.obj --up z --out floor.obj").err, "also an input");
    assert_eq!(desk.read("floor.obj"), FLOOR);
}
