use serde::Deserialize;
use serde_json::Value;
use surefoot::saved::{SavedInput, Snapshot};

use crate::support::{Desk, WALK, assert_has};

/// A body that is thrown north, and lands.
const THROW: &str = r#"{"dt": 0.04, "ticks": 50,
  "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0xA9B40019", "position": [84, 7, 94]}],
  "events": [{"tick": 5, "body": 1, "do": "set_velocity", "velocity": [0, 1, 5]}]}"#;

fn recorded() -> Desk {
    let desk = Desk::new().with("throw.json", THROW);
    desk.exits(0, "run throw.json --capture throw.jsonl");
    desk
}

#[test]
fn a_run_replays_identically_with_the_rules_it_was_recorded_under() {
    let desk = Desk::new().with("throw.json", THROW);
    desk.exits(0, "run throw.json --set gravity=-5 --capture throw.jsonl.gz --out trace.jsonl");
    assert_eq!(desk.read("trace.jsonl"), desk.exits(0, "run throw.json --set gravity=-5").out);
    let printed = desk.exits(0, "replay throw.jsonl.gz");
    assert_eq!((&*printed.out, &*printed.err), ("identical from tick 0 to tick 50\n", ""));
    assert_has(&desk.exits(1, "replay throw.jsonl.gz --set gravity=-9.8").out, ", body 1, position: recorded [84.0,");
}

#[test]
fn a_run_that_fails_leaves_the_old_capture_and_no_input_is_replaced() {
    let desk = recorded().with("bad.json", WALK.replace("[0, 4, 0]", "[0, 4e30, 0]"));
    let before = desk.read("throw.jsonl");
    desk.exits(2, "run bad.json --capture throw.jsonl");
    assert_has(&desk.exits(2, "run throw.json --capture throw.json").err, "it is also an input");
    assert_has(&desk.exits(2, "run throw.json --capture same --out ./same").err, "both the trace and the capture");
    assert_eq!((desk.read("throw.jsonl"), &*desk.read("throw.json")), (before, THROW));
}

#[test]
fn a_capture_that_is_cut_off_replays_with_a_warning() {
    let desk = recorded();
    let text = desk.read("throw.jsonl");
    let printed = desk.with("cut.jsonl", &text[..text.find("{\"tick\":21,").unwrap() + 9]).exits(0, "replay cut.jsonl");
    assert_has(&printed.out, "to tick 20");
    assert_has(&printed.err, "the file is cut off here");
}

#[test]
fn a_file_of_another_kind_is_refused_by_name() {
    let desk = recorded();
    desk.exits(0, "run throw.json --out trace.jsonl");
    assert_has(&desk.exits(2, "replay throw.json").err, "throw.json: this is a scenario, not a capture");
    assert_has(&desk.exits(2, "replay trace.jsonl").err, "trace.jsonl: this is a trace");
    let pcap = surefoot_wire::pcap::Writer::new(Vec::new()).unwrap().into_inner();
    let desk = desk.with("game.pcap", pcap).with("resolve.jsonl", "{\"input\":{},\"result\":{}}\n".repeat(2));
    assert_has(&desk.exits(2, "replay game.pcap").err, "game.pcap: this is a packet capture");
    assert_has(&desk.exits(2, "report resolve.jsonl --out page.html").err, "resolve.jsonl: this is a resolve capture");
}

#[test]
fn other_world_data_is_noticed() {
    // The block's terrain record begins with its id, and its heights follow a flag and 81 words.
    let desk = recorded().with_world(|cell| {
        let start = [0xFF, 0xFF, 0xB4, 0xA9, 1, 0, 0, 0];
        let at = cell.windows(start.len()).position(|bytes| bytes == start).expect("the terrain record");
        cell[at + 8 + 162] ^= 1;
    });
    assert_has(&desk.exits(2, "replay throw.jsonl --dat ac").err, "this is other world data");
    desk.exits(125, "bisect throw.jsonl --dat ac");
    let relabelled =
        desk.read("throw.jsonl").replacen(&format!("{:016x}", surefoot_dat::embedded().identity()), "1", 1);
    assert_has(&desk.with("other.jsonl", relabelled).exits(0, "replay other.jsonl").err, "other world data");
}

#[test]
fn bisect_tells_the_change_that_matters_from_one_that_does_not_and_one_never_reached() {
    let desk = recorded();
    let table = desk.exits(1, "bisect throw.jsonl --set gravity=-20 --set speed_cap=40 --set catch_up_factor=3").out;
    let rows: Vec<Vec<_>> =
        table.lines().map(|row| row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()).collect();
    let landing = |row: usize| rows[row][2].strip_prefix("tick ").unwrap().parse::<u32>().unwrap();
    assert_eq!([rows[1][1], rows[3][1], rows[4][1]], ["identical", "identical", "identical; never reached"], "{table}");
    assert_has(rows[2][1], ", body 1, ");
    assert_eq!(rows[5][1], format!("{}; catch_up_factor never reached", rows[2][1]));
    // Tick 5 starts on the ground, with no gravity, and rises 0.2 m. The rest takes (5 + √(25 + 0.4 g)) / g seconds.
    assert_eq!([1, 2, 5].map(landing), [5 + 27, 5 + 14, 5 + 14], "{table}");
}

#[test]
fn bisect_counts_freezes() {
    let stop = THROW
        .replace("[0, 1, 5]}", r#"[0, 9, 0]}, {"tick": 8, "body": 1, "do": "set_velocity", "velocity": [0, 0, 0]}"#);
    let desk = Desk::new().with("stop.json", stop);
    desk.exits(0, "run stop.json --capture stop.jsonl");
    assert_has(&desk.exits(0, "bisect stop.jsonl --body 0x1").out, "1, up to 4");
}

#[test]
fn the_exit_status_of_bisect_suits_git() {
    let desk = recorded();
    desk.exits(0, "bisect throw.jsonl");
    desk.exits(125, "bisect missing.jsonl");
    assert_has(&desk.exits(125, "bisect throw.jsonl --body 2").err, "no body 2");
    let edited = desk.read("throw.jsonl").replace("\"contact\":false", "\"contact\":true");
    desk.with("edited.jsonl", edited).exits(1, "bisect edited.jsonl");
}

/// It has every kind of line and of input, and is never rewritten.
const VERSION_1: &[u8] = include_bytes!("version-1.jsonl.gz");

pub fn lines_of_version_1() -> Vec<Value> {
    let text = std::io::read_to_string(flate2::read::MultiGzDecoder::new(VERSION_1)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_capture_of_version_1_still_replays() {
    assert_has(&Desk::new().with("old.gz", VERSION_1).exits(0, "replay old.gz").out, "identical from tick 0 to tick ");
}

#[test]
fn nothing_in_a_capture_of_version_1_is_passed_over() {
    let same = |old: &Value, again: String| assert_eq!(old, &serde_json::from_str::<Value>(&again).unwrap());
    for line in lines_of_version_1() {
        if let Some(old) = line.get("input") {
            same(old, serde_json::to_string(&SavedInput::deserialize(old).unwrap()).unwrap());
        } else if let Some(old) = line.get("snapshot") {
            same(old, serde_json::to_string(&Snapshot::deserialize(old).unwrap()).unwrap());
        }
    }
}

#[test]
fn explain_and_report_tell_of_a_capture_as_of_its_scenario() {
    let desk = recorded();
    let [told, expected] =
        ["jsonl", "json"].map(|kind| desk.exits(0, &format!("explain throw.{kind} --body 1 --tick 32")));
    assert_eq!((&*told.out, &*told.err), (&*expected.out, ""));
    assert_eq!(desk.exits(0, "report throw.jsonl --out capture.html").err, "");
    desk.exits(0, "report throw.json --out scenario.html");
    assert_eq!(desk.read("capture.html").replace("throw.jsonl", "throw.json"), desk.read("scenario.html"));
}

#[test]
fn explain_and_report_warn_once_the_simulation_has_parted_from_the_recording() {
    let desk = recorded();
    let edited = desk.read("throw.jsonl").replace("\"contact\":false", "\"contact\":true");
    let (desk, warning) = (desk.with("edited.jsonl", edited), "differs from the recording at tick 5, body 1, contact");
    assert_eq!(desk.exits(0, "explain edited.jsonl --body 1 --tick 4").err, "");
    assert_has(&desk.exits(0, "explain edited.jsonl --body 1 --tick 5").err, warning);
    assert_has(&desk.exits(0, "explain throw.jsonl --body 1 --summary --set gravity=-5").err, "differs from the");
    assert_has(&desk.exits(0, "report edited.jsonl --out page.html").err, warning);
    assert_has(&desk.read("page.html"), warning);
}

#[test]
fn a_file_of_the_wrong_kind_is_named_for_what_it_is() {
    let desk = recorded();
    desk.exits(0, "run throw.json --out trace.jsonl");
    assert_has(&desk.exits(2, "run throw.jsonl").err, "throw.jsonl: this is a capture, not a scenario");
    assert_has(&desk.exits(2, "bench trace.jsonl").err, "trace.jsonl: this is a trace, not a scenario");
    assert_has(&desk.exits(2, "info --dat throw.json").err, "give the folder");
}

#[test]
fn a_line_that_no_world_writes_is_refused_where_it_stands() {
    let desk = recorded();
    let text = desk.read("throw.jsonl");
    let lines: Vec<_> = text.lines().collect();
    for (extra, cause) in [("{}", "none of the keys"), (lines[2], "twice")] {
        let desk = Desk::new().with("odd", [&lines[..3], &[extra], &lines[3..]].concat().join("\n"));
        for command in ["replay odd", "mine odd", "diff odd odd"] {
            let refusal = desk.exits(2, command).err;
            assert!(refusal.contains("odd:4") && refusal.contains(cause), "{command}: {refusal}");
        }
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_file() {
    use std::os::unix::process::ExitStatusExt;

    let desk = Desk::new().with("long.json", WALK.replace("25", "100000000"));
    let mut child = desk.command("run long.json --out trace.jsonl --capture capture.jsonl").spawn().unwrap();
    let files = || desk.path("").read_dir().unwrap().map(|entry| entry.unwrap().metadata().unwrap().len());
    while files().filter(|&size| size > 0).count() < 3 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    assert!(
        std::process::Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap().success()
    );
    assert_eq!((child.wait().unwrap().signal(), files().count()), (Some(2), 1));
}

#[test]
fn a_capture_that_differs_by_damage_is_called_damaged() {
    let desk = recorded();
    let gzip = |text: &str| {
        let mut file = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
        std::io::Write::write_all(&mut file, text.as_bytes()).and_then(|()| file.finish()).unwrap()
    };
    let (sound, flag) = (desk.read("throw.jsonl"), b"[84.0,");
    let mut packed = gzip(&sound);
    let at = packed.windows(flag.len()).rposition(|bytes| bytes == flag).unwrap();
    packed[at + 2] = b'5';
    let plain = sound.replacen("\"sliding\":false", "\"sliding\":true", 1).replace("{\"end\":", "{\"end\"?");
    let desk = desk.with("bad.gz", packed).with("bad.jsonl", plain);
    for line in [
        "replay bad.gz",
        "diff bad.gz throw.jsonl",
        "diff throw.jsonl bad.gz",
        "explain bad.gz --body 1 --tick 2",
        "extract bad.gz --body 1 --ticks 2..3",
        "report bad.gz",
        "mine bad.gz",
    ] {
        assert_has(&desk.exits(2, line).err, "the file is damaged");
    }
    assert_has(&desk.exits(125, "bisect bad.gz").err, "the file is damaged");
    for line in ["replay bad.jsonl", "diff throw.jsonl bad.jsonl"] {
        assert_has(&desk.exits(2, line).err, &format!("bad.jsonl:{}:", sound.lines().count()));
    }
}
