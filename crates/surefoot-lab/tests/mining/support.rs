use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use surefoot::Vec3;
use surefoot_lab::mine::{Finding, Findings, Signature};

pub const HEADER: &str = r#"{"format":"surefoot-capture","version":1}"#;

/// One record, with the flags and the velocity on entry.
#[derive(Clone, Copy)]
pub struct Step {
    pub request: [f32; 3],
    pub advance: [f32; 3],
    pub velocity: [f32; 3],
    pub contact: bool,
    pub walkable: bool,
    pub sliding: Option<[f32; 3]>,
    pub normal: Option<[f32; 3]>,
    pub ok: bool,
    pub falls: bool,
}

pub const WALK: Step = Step {
    request: [0.0, 0.1, 0.0],
    advance: [0.0, 0.1, 0.0],
    velocity: [0.0; 3],
    contact: true,
    walkable: true,
    sliding: None,
    normal: None,
    ok: true,
    falls: true,
};

/// Each step so many times, after a walk of ticks 1 and 2.
fn unroll(parts: &[(usize, Step)]) -> impl Iterator<Item = (u32, Vec3, Step)> {
    let steps = [WALK; 2].into_iter().chain(parts.iter().flat_map(|&(count, step)| vec![step; count]));
    let mut at = Vec3::new(10.0, 10.0, 5.0);
    steps.zip(1..).map(move |(step, tick)| {
        let start = at;
        at += step.advance.into();
        (tick, start, step)
    })
}

/// The steps as a capture of ours, in which a line holds the state on entry to the next.
pub fn ours(parts: &[(usize, Step)]) -> String {
    let line = |tick: u32, at: Vec3, next: Step, sweep: Value, falls: bool| {
        json!({"tick": tick, "body": 7, "cell": "0xA9B40001", "position": at, "heading": 0, "velocity": next.velocity,
            "contact": next.contact, "on_walkable": next.walkable, "sliding": next.sliding.is_some(),
            "contact_plane": null, "sliding_normal": next.sliding, "sweep": sweep, "falls": falls})
    };
    let steps: Vec<_> = unroll(parts).collect();
    let mut text = format!("{HEADER}\n{}\n", line(0, steps[0].1, WALK, Value::Null, true));
    for (index, &(tick, start, step)) in steps.iter().enumerate() {
        let sweep = json!({"target": start + step.request.into(), "ok": step.ok, "collision_normal": step.normal});
        let next = steps.get(index + 1).map_or(step, |next| next.2);
        text += &format!("{{\"input\":{{}}}}\n{}\n", line(tick, start + step.advance.into(), next, sweep, step.falls));
    }
    text + "{\"end\":true}\n"
}

/// The steps as OpenAC writes them, in a frame whose origin is one landblock to the west.
pub fn openac(parts: &[(usize, Step)]) -> String {
    let vector = |[x, y, z]: [f32; 3]| json!({"x": x, "y": y, "z": z});
    let record = |(tick, start, step): (u32, Vec3, Step)| {
        let point = |offset: [f32; 3]| vector((start + offset.into() + Vec3::X * 192.0).into());
        let flags = u32::from(step.contact) + 2 * u32::from(step.walkable) + 4 * u32::from(step.sliding.is_some());
        let record = json!({"tick": tick,
            "input": {"currentPos": point([0.0; 3]), "targetPos": point(step.request), "cellId": 0xA9B4_0001_u32,
                "sphereRadius": 0.48, "movingEntityId": 7},
            "bodyBefore": {"velocity": vector(step.velocity), "state": if step.falls { 0x410 } else { 0x10 },
                "slidingNormal": vector(step.sliding.unwrap_or([0.0, -1.0, 0.0])), "transientState": flags + 0x80},
            "result": {"position": point(step.advance), "collisionNormalValid": step.normal.is_some(),
                "collisionNormal": vector(step.normal.unwrap_or([0.0, 0.8, 0.6]))}});
        format!("{record}\n")
    };
    unroll(parts).map(record).collect()
}

pub fn mine(text: impl AsRef<[u8]>) -> (Vec<Finding>, Vec<String>) {
    let dats = surefoot_dat::embedded();
    let mut findings = Findings::new(text.as_ref(), "test.jsonl", &dats, &[]).unwrap();
    (findings.by_ref().map(Result::unwrap).collect(), findings.warnings().iter().map(ToString::to_string).collect())
}

/// A key of the first finding's JSON.
pub fn key(findings: &[Finding], key: &str) -> Value {
    serde_json::to_value(&findings[0]).unwrap()[key].take()
}

pub fn outline(findings: &[Finding]) -> Vec<(Signature, u64, u64)> {
    findings.iter().map(|finding| (finding.signature, finding.tick, finding.length)).collect()
}

/// Checks the signature, tick and length of all that is found, in both formats.
#[track_caller]
pub fn finds(parts: &[(usize, Step)], expected: &[(Signature, u64, u64)]) -> Vec<Finding> {
    let found = mine(ours(parts)).0;
    assert_eq!(outline(&found), expected);
    assert_eq!(mine(openac(parts)).0, found);
    found
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
