use std::process::Stdio;

use crate::support::{Desk, WALK, assert_has, exits};

#[test]
fn the_trace_is_the_same_on_standard_output_and_in_a_file() {
    let desk = Desk::new().with("walk.json", WALK);
    let trace = desk.exits(0, "run walk.json").out;
    let last: serde_json::Value = serde_json::from_str(trace.lines().nth(25).unwrap()).unwrap();
    assert!((last["position"][1].as_f64().unwrap() - 11.0).abs() < 0.2, "{last}");
    assert_eq!(desk.exits(0, "run walk.json --out walk.jsonl").out, "");
    assert_eq!(desk.read("walk.jsonl"), trace);
}

#[test]
fn the_option_comes_before_the_variable_and_an_empty_variable_is_none() {
    let desk = Desk::new().with("walk.json", WALK).with_world(|_| ());
    let with_variable = |status, line, value| {
        let mut command = desk.command(line);
        command.env("SUREFOOT_DAT", value);
        exits(status, command)
    };
    assert_has(&with_variable(2, "run walk.json", "nowhere").err, "nowhere");
    assert_eq!(with_variable(0, "run walk.json --dat ac", "nowhere").out, with_variable(0, "run walk.json", "").out);
}

#[test]
fn a_body_that_is_left_out_is_a_warning() {
    let printed = Desk::new().with("walk.json", WALK.replace("0xA9B4", "0x1111")).exits(0, "run walk.json");
    assert_has(&printed.err, "warning: walk.json: body 1 is left out");
    assert_eq!(printed.out, "");
}

#[test]
fn a_dropped_update_is_a_warning_with_its_reason() {
    let stale = WALK.replace("\"drive\"", "\"server_vector\", \"stamp\": 0");
    let printed = Desk::new().with("walk.json", stale).exits(0, "run walk.json");
    let warning = "warning: walk.json: events[0]: the update for body 1 at tick 1 is dropped: its stamp is not newer";
    assert_has(&printed.err, warning);
    assert_eq!((printed.err.lines().count(), printed.out.lines().count()), (1, 26));
}

#[test]
fn bad_input_is_named_and_the_old_trace_is_kept() {
    let desk = Desk::new().with("walk.json", WALK).with("old.jsonl", "old");
    let desk = desk.with("key.json", WALK.replace("velocity", "velocty"));
    let desk = desk.with("model.json", WALK.replace("0x02000001", "0x02000999"));
    for (line, message) in [
        ("none.json", "cannot read none.json"),
        ("key.json", "key.json:3:"),
        ("key.json", "did you mean `velocity`?"),
        ("model.json", "error: model.json: body 1: "),
        ("walk.json --set gravty=1", "did you mean `gravity`?"),
        ("walk.json --set gravity", "the value is missing"),
        ("walk.json --set gravity=-9,8", "`-9,8` is not a number"),
        ("walk.json --set floor_limit=2", "must be from 0.01 to 1"),
    ] {
        assert_has(&desk.exits(2, &format!("run {line} --out old.jsonl")).err, message);
        assert_eq!(desk.read("old.jsonl"), "old");
    }
}

#[test]
fn a_trace_never_replaces_an_input() {
    let desk = Desk::new().with("walk.json", WALK).with_world(|_| ());
    assert_has(&desk.exits(2, "run walk.json --out ./walk.json").err, "also an input");
    assert_has(&desk.exits(2, "run walk.json --out ac/CLIENT_PORTAL.DAT").err, "never replaced");
    assert_eq!(desk.read("walk.json"), WALK);
}

#[test]
fn a_closed_pipe_ends_a_long_run_quietly() {
    let desk = Desk::new().with("long.json", WALK.replace("25", "1000000"));
    let mut child = desk.command("run long.json").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}
