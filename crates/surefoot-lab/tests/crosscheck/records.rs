use serde_json::{Value, json};
use surefoot_lab::crosscheck::{Cause, Crosscheck};

use crate::support::{DATS, verdicts};

/// A step north on level ground, with some keys changed.
fn step(changes: Value) -> Value {
    let mut line = json!({"cell": "0xA9B40019", "start": [84, 7, 94.005], "contact_plane": [0, 0, 1, -94],
        "target": [84, 7.2, 94.005], "end_cell": "0xA9B40019", "end": [84, 7.2, 94.005]});
    line.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    line
}

fn judge(changes: Value) -> (Option<bool>, Option<Cause>, Vec<Cause>) {
    let verdict = verdicts(&[step(changes)], 0.01).remove(0);
    (verdict.agrees, verdict.cause, verdict.impossible)
}

fn refusal(text: &str) -> String {
    let check = Crosscheck::new(text.as_bytes(), "log", &*DATS, 0.01);
    check.and_then(|check| check.collect::<Result<Vec<_>, _>>()).unwrap_err().to_string()
}

#[test]
fn an_end_agrees_within_the_tolerance_and_in_the_same_cell() {
    assert_eq!(judge(json!({"end": [84, 7.209, 94.005]})), (Some(true), None, vec![]));
    assert_eq!(judge(json!({"end": [84, 7.2, 94.02]})), (Some(false), Some(Cause::Height), vec![]));
    assert_eq!(judge(json!({"end": [84, 7.22, 94.005]})), (Some(false), Some(Cause::Bend), vec![]));
    assert_eq!(judge(json!({"end_cell": "0xA9B4001A"})), (Some(false), Some(Cause::WrongCell), vec![]));
}

#[test]
fn a_record_that_the_world_cannot_place_is_not_judged() {
    for cell in ["0x12340019", "0xA9B40FFF", "0xA9B40000"] {
        assert_eq!(judge(json!({"cell": cell, "end_cell": cell})), (None, Some(Cause::MissingCell), vec![]));
    }
    let far_from_the_cellar = json!({"cell": "0xA9B40147", "start": [60, 100, 94], "target": [60, 100.2, 94]});
    assert_eq!(judge(far_from_the_cellar), (None, Some(Cause::AmbiguousFrame), vec![]));
}

#[test]
fn a_state_that_retail_could_not_have_is_flagged_though_the_outcome_agrees() {
    let no_plane = json!({"contact_plane": null, "on_walkable": true});
    assert_eq!(judge(no_plane), (Some(true), None, vec![Cause::ContactWithoutPlane]));
    let still = [84.0, 7.0, 94.005];
    let steep = json!({"contact_plane": [0.8, 0, 0.6, 0], "on_walkable": true, "target": still, "end": still});
    assert_eq!(judge(steep), (Some(true), None, vec![Cause::WalkableOnSteepPlane]));
}

#[test]
fn a_sliding_normal_is_stale_only_if_no_sweep_can_be_missing_before_it() {
    let held = |tick| json!({"tick": tick, "start": [84, 7.2, 94.005], "target": [84, 7.4, 94.005], "sliding_normal": [0, -1, 0]});
    let second = |tick| verdicts(&[step(json!({"tick": 1})), step(held(tick))], 0.01).remove(1);
    assert_eq!((second(2).agrees, second(2).cause), (Some(false), Some(Cause::StaleSlidingNormal)));
    assert!((second(2).position.unwrap().y - 7.4).abs() < 1e-4, "retail would have walked on");
    assert_eq!((second(3).agrees, second(3).impossible), (Some(true), vec![]));
}

#[test]
fn a_bad_line_is_refused_with_its_place_and_cause() {
    let after_a_good_one = |changes| refusal(&format!("{}\n{}\n", step(json!({})), step(changes)));
    for (changes, cause) in [
        (json!({"contact_plain": null}), "did you mean `contact_plane`?"),
        (json!({"end": [84, 7]}), "end: expected three numbers"),
        (json!({"spheres": [[0, 0, 0, 0]]}), "a radius must be from"),
        (json!({"contact_plane": [0, 0, 0, 0]}), "the length of a plane's normal"),
        (json!({"target": [84, 99_000, 94]}), "longer than 65,536 radii"),
    ] {
        let message = after_a_good_one(changes);
        assert!(message.starts_with("log:2:") && message.contains(cause), "{message}");
    }
    assert_eq!(refusal("\n"), "log: the file is empty");
}

#[test]
fn a_log_reads_as_windows_saves_it_and_up_to_where_it_is_cut_off() {
    let line = step(json!({})).to_string();
    let text = format!("\u{FEFF}{}\r\n\r\n{line}\r\n{}", line.to_uppercase(), &line[..40]);
    let mut check = Crosscheck::new(text.as_bytes(), "log", &*DATS, 0.01).unwrap();
    let read: Vec<_> = check.by_ref().map(Result::unwrap).map(|it| (it.tick, it.agrees)).collect();
    assert_eq!(read, [(0, Some(true)), (1, Some(true))]);
    assert!(check.warnings()[0].to_string().starts_with("log:4: the file is cut off"));
}

#[test]
fn a_log_is_told_from_other_files_and_gives_each_sweep_to_draw() {
    use surefoot_lab::crosscheck::Crosscheck;

    let (log, dats) = (step(json!({"end": [84, 7.1, 94.005]})).to_string(), surefoot_dat::embedded());
    let texts = [&log, r#"{"dt": 0.04, "ticks": 1}"#, "dt = 0.04", ""];
    assert_eq!(texts.map(|text| Crosscheck::reads(text.as_bytes())), [true, false, false, false]);
    let mut check = Crosscheck::new(log.as_bytes(), "log", &dats, 0.01).unwrap();
    assert_eq!(check.sweep(), None);
    check.next().unwrap().unwrap();
    let sweep = check.sweep().unwrap();
    assert_eq!([sweep.start, sweep.end, sweep.target].map(|at| at.origin.y), [7.0, 7.1, 7.2]);
}
