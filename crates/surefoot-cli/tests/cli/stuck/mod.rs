//! No command hides a lost body, or blames the wrong thing for a stuck one.
#![allow(clippy::unwrap_used)]

use serde_json::{Value, json};
use surefoot::observe::Fact;
use surefoot::{Command, Rules};
use surefoot_lab::capture::{Label, Recorder};
use surefoot_lab::mine::{Miner, Signature};
use surefoot_lab::scenario::Scenario;
use surefoot_lab::{Playback, Run};

use crate::support::{Desk, WALK, assert_has, repository};

const HANG: &str = include_str!("hang.toml");
const DOOR: &str = include_str!("door.toml");
const STALL: &str = include_str!("stall.json");

fn objects(desk: &Desk, line: &str) -> Vec<Value> {
    desk.exits(0, line).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn explain(desk: &Desk, rest: &str) -> Value {
    objects(desk, &format!("explain {rest} --json")).remove(0)
}

fn words(told: &Value) -> &str {
    told["description"].as_str().unwrap()
}

/// The tick and length of each finding that has the signature.
fn mined(desk: &Desk, file: &str, signature: &str) -> Value {
    let found = objects(desk, &format!("mine {file} --json"));
    found.iter().filter(|it| it["signature"] == signature).map(|it| json!([it["tick"], it["length"]])).collect()
}

fn outline(stretch: &Value) -> Value {
    let episodes = stretch["episodes"].as_array().unwrap();
    episodes.iter().map(|it| json!([it["first_tick"], it["last_tick"], it["outcome"]])).collect()
}

fn case(name: &str) -> Vec<u8> {
    std::fs::read(repository().join(format!("conformance/cases/{name}.json"))).unwrap()
}

fn walk_with(event: &str) -> String {
    WALK.replace("]}]}", &format!("]}}, {event}]}}"))
}

/// `file` may have options after it.
fn assert_all_tell_of_the_loss(desk: &Desk, file: &str, tick: usize, last: usize, cause: &str) -> String {
    assert_has(
        &desk.exits(0, &format!("run {file} -o trace --capture capture")).err,
        &format!("tick {tick}: body 1 is lost"),
    );
    let lost: Vec<_> = desk.read("trace").lines().map(|line| line.contains(r#""lost":true"#)).collect();
    assert_eq!(lost, Vec::from_iter((0..=last).map(|at| at >= tick)));
    let capture = format!("capture {}", file.split_once(' ').unwrap_or_default().1);
    for source in [file, &capture, "trace"] {
        assert_eq!(mined(desk, source, "lost"), json!([[tick, last + 1 - tick]]), "{source}");
    }
    for (source, at) in [(file, tick), (file, last), (&capture, last)] {
        let story = explain(desk, &format!("{source} --body 1 --tick {at}"));
        assert_eq!([&story["outcome"], &story["cause"]], ["lost", cause]);
        assert_has(words(&story), &format!("It was lost at tick {tick}."));
    }
    assert_eq!(explain(desk, &format!("{file} --body 1 --summary"))["counts"]["ticks"]["lost"], last + 1 - tick);
    words(&explain(desk, &format!("{file} --body 1 --tick {tick}"))).to_owned()
}

#[test]
#[ignore = "needs ../shared/real"]
fn a_body_lost_beside_the_real_cellar_ramp_is_traced_to_the_step_up_that_kept_its_cell() {
    let read = |name: &str| std::fs::read(repository().join("../shared/real").join(name)).unwrap();
    let mut desk = Desk::new().with("ramp", read("scenarios/lost-beside-ramp.json"));
    for name in ["world/client_portal.dat", "world/client_cell_1.dat"] {
        desk = desk.with(name, read(name));
    }
    let why = assert_all_tell_of_the_loss(&desk, "ramp --dat world", 25, 45, "wrong_cell");
    assert_has(
        &why,
        "A step up at tick 8 took its foot out of 0xA9B40147, yet it kept that cell's id (the quirk of S5.2)",
    );
    assert_eq!(mined(&desk, "ramp --dat world", "invented_floor"), json!([]));
}

#[test]
fn a_body_teleported_into_rock_is_lost_in_every_account() {
    let event =
        r#"{"tick": 9, "body": 1, "do": "teleport", "cell": "0x8A020100", "position": [10, -60, -40], "heading": 0}"#;
    let why = assert_all_tell_of_the_loss(&Desk::new().with("rock", walk_with(event)), "rock", 9, 25, "no_cell");
    assert_has(&why, "It was put where neither 0x8A020100 nor a cell seen from it is");
}

#[test]
fn a_body_that_falls_out_of_a_level_is_said_to_have_left_its_cell() {
    let fall = r#"{"dt": 0.1, "ticks": 40,
        "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0x80800100", "position": [5, 1, 0]}]}"#;
    let desk = Desk::new().with("fall", fall).with("raft.obj", "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n");
    let story = explain(&desk, "fall --mesh raft.obj --up z --body 1 --tick 40");
    assert_eq!([&story["outcome"], &story["cause"]], ["lost", "no_cell"]);
    assert_has(words(&story), "Its foot passed out of 0x80800100");
}

#[test]
fn a_body_that_hangs_on_an_invented_floor_is_not_called_blocked() {
    let desk = Desk::new().with("hang.toml", HANG);
    desk.exits(0, "run hang.toml -o trace --capture capture");
    for source in ["hang.toml", "capture", "trace"] {
        assert_eq!(
            [mined(&desk, source, "invented_floor"), mined(&desk, source, "blocked")],
            [json!([[29, 472]]), json!([])]
        );
    }
    for source in ["hang.toml", "capture"] {
        let story = explain(&desk, &format!("{source} --body 1 --tick 250"));
        assert_eq!([&story["cause"], &story["culprit"]], [&json!("invented_floor"), &Value::Null]);
        assert_has(words(&story), "invented at tick 29, when the body was wedged against body 2 (S10.4)");
    }
}

#[test]
fn a_host_and_a_capture_begun_later_can_tell_an_invented_floor_and_a_teleport_ends_it() {
    let (scenario, dats, desk) = (Scenario::parse(HANG, "hang.toml").unwrap(), surefoot_dat::embedded(), Desk::new());
    let (mut run, mut recorder) = (Run::new(&scenario, &dats, Rules::default()).unwrap(), None);
    let id = run.body(1).unwrap();
    while run.next_tick().unwrap() {
        assert_eq!(run.world().body(id).unwrap().is_on_invented_floor(), run.tick() >= 29, "{}", run.tick());
        if run.tick() == 240 {
            recorder = Recorder::to_file(run.world_mut(), desk.path("late"), Label::new(dats.identity())).ok();
        }
    }
    recorder.unwrap().finish().unwrap();
    assert_eq!(mined(&desk, "late", "invented_floor"), json!([[0, 261]]));
    assert_eq!(explain(&desk, "late --body 1 --tick 10")["cause"], "invented_floor");

    let (world, at) = (&mut run.world().clone(), run.world().body(id).unwrap().position());
    world.command(id, Command::Teleport(at)).unwrap();
    (0..25).for_each(|_| world.step(0.04).unwrap());
    assert!((world.body(id).unwrap().position().origin.z + 11.995).abs() < 0.001);
}

#[test]
fn no_real_floor_in_the_cases_is_taken_for_an_invented_one() {
    let (dats, mut hangs) = (surefoot_dat::embedded(), 0);
    let list = |folder: std::path::PathBuf| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    for case in list(repository().join("conformance/cases")).flat_map(list) {
        let (mut playback, mut miner) = (Playback::open(&case, &dats, &[]).unwrap(), Miner::new());
        let (mut facts, mut floors, mut ticks) = (Vec::new(), Vec::new(), Vec::new());
        while playback.next_tick_observed(&mut facts).unwrap() {
            for (id, fact) in facts.drain(..) {
                if let Fact::ContactPlane { plane, rule: "S10.4", .. } = fact {
                    floors.push((id, Some(plane)));
                    ticks.push(u64::from(playback.tick()));
                }
            }
            for body in playback.world().bodies().filter(|body| body.is_on_invented_floor()) {
                assert!(floors.contains(&(body.id(), body.contact_plane())), "{case:?}, tick {}", playback.tick());
                hangs += 1;
            }
            miner.feed(playback.tick(), playback.world());
        }
        for found in miner.finish().iter().filter(|found| found.signature == Signature::InventedFloor) {
            assert!(ticks.contains(&found.tick), "{case:?}: {found}");
        }
    }
    assert!(hangs > 100, "{hangs}");
}

#[test]
fn a_snap_is_told_as_one_and_the_ground_that_it_ends_on_is_not_blamed() {
    let teleport = r#"{"tick": 9, "body": 1, "do": "server_position", "teleport": true,
        "cell": "0xA9B40019", "position": [84, 12, 94], "heading": 0}"#;
    let desk = Desk::new().with("stall", STALL).with("teleport", walk_with(teleport));
    for (rest, cause, what) in [
        ("stall --body 2 --tick 18", "stall", "snapped 3.770 m"),
        ("teleport --body 1 --tick 9", "teleport", "snapped 3.720 m"),
    ] {
        let story = explain(&desk, rest);
        assert_eq!(json!([story["outcome"], story["cause"], story["culprit"]]), json!(["snapped", cause, null]));
        assert_has(words(&story), what);
    }
}

#[test]
fn a_door_that_has_opened_or_gone_is_not_blamed_for_the_sliding_normal_that_it_left() {
    let moved = "do = \"teleport\"\ncell = \"0xA9B40026\"\nposition = [110, 126, 94]\nheading = 0\n";
    let gone = format!("{}{moved}", DOOR.split_once("do = \"set_state\"").unwrap().0);
    for text in [DOOR, &gone] {
        let desk = Desk::new().with("door.toml", text);
        assert_eq!(explain(&desk, "door.toml --body 1 --tick 20")["culprit"]["name"], "polygon 4 of body 2");
        let story = explain(&desk, "door.toml --body 1 --tick 50");
        assert_eq!([&story["cause"], &story["culprit"]], [&json!("sliding_normal"), &Value::Null]);
        assert_has(words(&story), "At fault: the sliding normal (0.000, 1.000, 0.000)");
        assert_has(words(&story), "no longer in the way. Any move that is not squarely against the normal drops it.");
    }
}

#[test]
fn a_jump_from_level_ground_is_not_a_slope_that_cannot_be_walked() {
    let desk = Desk::new().with("hang.toml", HANG);
    for tick in [4, 100] {
        let out = desk.exits(0, &format!("explain hang.toml --body 1 --tick {tick}")).out;
        assert_has(&out, "jumping from a level floor");
        assert!(!out.contains("cannot walk"), "{out}");
    }
}

#[test]
fn mining_tells_a_rim_and_steep_ground_from_a_wall() {
    for (name, stop, said) in [
        ("indoor/pit-edge", "rim", "the rim of its floor"),
        ("reports/steep-foot-approaches", "steep_ground", "ground too steep to walk"),
        ("indoor/wall-head-on-and-away", "obstacle", "a wall or an object"),
    ] {
        let desk = Desk::new().with("case", case(name));
        desk.exits(0, "run case --capture capture");
        for source in ["case", "capture"] {
            let found = objects(&desk, &format!("mine {source} --json"));
            let found = found.iter().find(|found| found["body"] == 1 && found["normal"].is_array()).unwrap();
            assert_eq!(found["stopped_by"], stop, "{name}");
            assert_has(words(found), said);
        }
    }
    let ledge = r#"{"dt": 0.04, "ticks": 30,
        "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0x80800100", "position": [1, 1, 0]}],
        "events": [{"tick": 1, "body": 1, "do": "drive", "velocity": [0, 4, 0]}]}"#;
    let desk = Desk::new().with("ledge", ledge).with("raft.obj", "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n");
    let found = objects(&desk, "mine ledge --mesh raft.obj --up z --json").remove(0);
    assert_eq!([&found["signature"], &found["stopped_by"]], ["absorbing_wedge", "rim"]);
}

#[test]
fn a_placement_that_moves_a_body_far_is_a_warning() {
    let event =
        r#"{"tick": 9, "body": 1, "do": "teleport", "cell": "0xA9B40019", "position": [84, 12, 95], "heading": 0}"#;
    let desk = Desk::new().with("sunk", include_str!("sunk.json")).with("high", walk_with(event)).with("walk", WALK);
    let warning =
        "sunk: tick 0: body 1 is placed at (141.360, 7.669, 92.284) in 0xA9B40147, 0.636 m from where it was put";
    assert_has(&desk.exits(0, "run sunk").err, warning);
    assert_has(words(&explain(&desk, "sunk --body 1 --tick 0")), "0.636 m from where it was put");
    assert_has(
        &desk.exits(0, "run high").err,
        "tick 9: body 1 is placed at (84.000, 12.000, 94.005) in 0xA9B40019, 0.995 m",
    );
    assert_eq!(desk.exits(0, "run walk").err, "");
}

#[test]
fn a_stretch_folds_ticks_that_are_alike_and_gives_the_height_gained() {
    let stretch = explain(&Desk::new().with("hang.toml", HANG), "hang.toml --body 1 --ticks 1..");
    let episodes = json!([[1, 3, "moved"], [4, 13, "moved"], [14, 28, "deflected"], [29, 500, "stopped"]]);
    assert_eq!(outline(&stretch), episodes);
    assert!((stretch["height_gained"].as_f64().unwrap() - 1.595).abs() < 0.001);
    let slow = explain(&Desk::new().with("slow", case("motion/walk-speeds")), "slow --body 1 --ticks 2..");
    assert_eq!(outline(&slow), json!([[2, 75, "moved"]]));
}

#[test]
fn a_remote_bodys_stretch_has_its_queue_and_failures() {
    let stretch = explain(&Desk::new().with("stall", STALL), "stall --body 2 --ticks 9..30");
    assert_eq!(
        outline(&stretch),
        json!([[9, 10, "moved"], [11, 17, "deflected"], [18, 18, "snapped"], [19, 30, "still"]])
    );
    let queues = stretch["episodes"].as_array().unwrap().iter().map(|it| json!([it["waypoints"], it["failures"]]));
    assert_eq!(queues.collect::<Value>(), json!([[1, 0], [1, 0], [0, 1], [0, 0]]));
}

#[test]
fn a_stretch_that_the_file_lacks_is_refused() {
    let desk = Desk::new().with("walk", WALK);
    desk.exits(0, "run walk --capture capture");
    for (rest, cause) in [
        ("walk --body 1 --ticks 30..40", "there is no tick 30; the last is 25"),
        ("walk --body 1 --ticks 9..2", "ends before it begins"),
        ("walk --body 1 --ticks a..b", "expected as in 10..40"),
        ("walk --body 2 --ticks 1..5", "there is no body 2"),
        ("capture --body 1 --ticks 0..0", "the capture's starting snapshot"),
    ] {
        assert_has(&desk.exits(2, &format!("explain {rest}")).err, cause);
    }
}
