use serde_json::{Value, json};
use surefoot_lab::{Comparison, Error, Tolerances, diff};

use crate::support::{WALK, openac, ours};

fn line(tick: u32, body: u32) -> Value {
    json!({"tick": tick, "body": body, "cell": "0xA9B40001", "position": [1, 2, 3], "heading": 0, "velocity": [0, 0, 0],
        "contact": true, "on_walkable": true, "sliding": true, "contact_plane": [0, 0, 1, -3], "sliding_normal": [1, 0, 0]})
}

fn trace(lines: &[(u32, u32)]) -> String {
    lines.iter().map(|&(tick, body)| format!("{}\n", line(tick, body))).collect()
}

fn compare(a: &str, b: &str, within: Tolerances) -> Result<Comparison, Error> {
    let folder = tempfile::tempdir().unwrap();
    let [a, b] = [("a", a), ("b", b)].map(|(name, text)| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    });
    diff(a, b, &within)
}

/// The tick, the body and the field.
fn first(a: &str, b: &str, within: Tolerances) -> Option<String> {
    let compared = compare(a, b, within).unwrap();
    compared.difference().map(|found| format!("{} {} {}", found.tick(), found.body().unwrap(), found.field()))
}

#[test]
fn each_field_is_named_and_held_to_its_own_tolerance() {
    for (field, value, is_near) in [
        ("cell", json!("0xA9B40002"), false),
        ("position", json!([1, 2.001, 3]), true),
        ("position", json!([1, 2.003, 3]), false),
        ("heading", json!(359.96), true),
        ("heading", json!(359.9), false),
        ("velocity", json!([1e-30, 0, 0]), true),
        ("velocity", json!([0.011, 0, 0]), false),
        ("contact", json!(false), false),
        ("on_walkable", json!(false), false),
        ("sliding", json!(false), false),
        ("contact_plane", json!([0, 0, 1, -4]), true),
        ("contact_plane", json!([0.003, 0, 1, -3]), false),
        ("contact_plane", Value::Null, false),
        ("sliding_normal", json!([1, 0.001, 0]), true),
        ("sliding_normal", json!([1, 0.003, 0]), false),
    ] {
        let mut changed = line(1, 2);
        changed[field] = value;
        let (a, b) = (trace(&[(0, 2), (1, 1), (1, 2)]), format!("{}{changed}\n", trace(&[(0, 2), (1, 1)])));
        assert_eq!(first(&a, &b, Tolerances::default()), Some(format!("1 2 {field}")));
        assert_eq!(first(&a, &b, Tolerances::CONFORMANCE).is_none(), is_near, "{changed}");
    }
}

#[test]
fn a_missing_line_differs_unless_it_is_outside_an_allowed_overlap() {
    let (long, exact) = (trace(&[(0, 1), (1, 1), (1, 2), (2, 1)]), Tolerances::default());
    let middle = trace(&[(1, 2), (1, 1)]);
    assert_eq!(first(&long, &middle, exact), Some("0 1 exists".into()));
    assert_eq!(first(&trace(&[(0, 1)]), &long, exact), Some("1 1 exists".into()));
    assert_eq!(first(&long, &middle, Tolerances::CONFORMANCE), None);
    assert_eq!(first(&long, &trace(&[(1, 1), (2, 1)]), Tolerances::CONFORMANCE), Some("1 2 exists".into()));
}

#[test]
fn a_capture_equals_the_trace_of_its_bodies() {
    let capture = ours(&[(3, WALK)]);
    let trace: String = capture.split_inclusive('\n').filter(|line| line.contains("position")).collect();
    let compared = compare(&capture, &trace, Tolerances::default()).unwrap();
    assert_eq!(compared.to_string(), "no difference in 6 lines");
}

#[test]
fn files_that_cannot_be_compared_are_refused() {
    for (b, cause) in [
        (trace(&[(5, 1)]), "no tick in common"),
        (trace(&[(1, 1), (0, 1)]), "b:2: tick 0 follows tick 1"),
        (trace(&[(0, 1), (0, 1)]), "b:2: body 1 comes twice"),
        (openac(&[]), "can be mined or crosschecked"),
    ] {
        let message = compare(&trace(&[(0, 1), (1, 1)]), &b, Tolerances::CONFORMANCE).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
