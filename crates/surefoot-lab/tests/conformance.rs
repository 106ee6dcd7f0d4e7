//! Every conformance case against its reference trace, with the tolerances of `conformance/check`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use surefoot::{Rule, Rules, Vec3};
use surefoot_dat::Dats;
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;
use surefoot_lab::trace::{TraceLine, TraceReader};

const METRES: f32 = 0.002;
const METRES_PER_SECOND: f32 = 0.01;
const DEGREES: f32 = 0.05;
const NORMAL: f32 = 0.002;

fn suite() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance")
}

/// Each `GROUP/NAME` that has a file with this ending.
fn names(folder: &str, ending: &str) -> BTreeSet<String> {
    let list = |folder: &Path| fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path());
    let root = suite().join(folder);
    let files = list(&root).filter(|group| group.is_dir()).flat_map(|group| list(&group));
    files.filter_map(|file| Some(file.strip_prefix(&root).ok()?.to_str()?.strip_suffix(ending)?.to_owned())).collect()
}

fn scenario(name: &str) -> Scenario {
    Scenario::read(suite().join(format!("cases/{name}.json"))).expect("a valid case")
}

fn near(want: Option<Vec3>, got: Option<Vec3>, limit: f32) -> bool {
    want.zip(got).map_or(want == got, |(want, got)| (want - got).length() <= limit)
}

fn agrees(want: &TraceLine, got: &TraceLine) -> bool {
    let exact = |line: &TraceLine| (line.cell, line.contact, line.on_walkable, line.sliding);
    let ground = |line: &TraceLine| line.contact_plane.map(|plane| plane.normal);
    exact(want) == exact(got)
        && near(Some(want.position), Some(got.position), METRES)
        && near(Some(want.velocity), Some(got.velocity), METRES_PER_SECOND)
        && near(ground(want), ground(got), NORMAL)
        && near(want.sliding_normal, got.sliding_normal, NORMAL)
        && ((want.heading - got.heading + 180.0).rem_euclid(360.0) - 180.0).abs() <= DEGREES
}

fn first_difference(name: &str, dats: &Dats, rules: Rules) -> Option<String> {
    let reader = TraceReader::open(suite().join(format!("traces/{name}.jsonl.gz"))).expect("a reference");
    let reference: Vec<_> = reader.map(|line| line.expect("a valid line")).collect();
    let scenario = scenario(name);
    let mut run = Run::new(&scenario, dats, rules).expect("a start");
    if let Some(extra) = run.lines().find(|got| reference.iter().all(|want| want.body != got.body)) {
        return Some(format!("{name}: body {} was placed, and should not have been", extra.body));
    }
    let mut lines = BTreeMap::new();
    loop {
        lines.extend(run.lines().map(|line| ((line.tick, line.body), line)));
        if !run.next_tick().expect("a tick") {
            break;
        }
    }
    reference.iter().find_map(|want| {
        let got = lines.get(&(want.tick, want.body));
        got.is_none_or(|got| !agrees(want, got)).then(|| format!("{name}:\n  expected {want:?}\n  got {got:?}"))
    })
}

#[test]
fn every_case_matches_its_reference_trace() {
    let (cases, dats) = (names("cases", ".json"), surefoot_dat::embedded());
    assert!(!cases.is_empty());
    assert_eq!(cases, names("traces", ".jsonl.gz"));
    let failures: Vec<_> = cases.iter().filter_map(|name| first_difference(name, &dats, Rules::default())).collect();
    assert!(failures.is_empty(), "{} of {} cases differ:\n{}", failures.len(), cases.len(), failures.join("\n"));
}

#[test]
fn gravity_that_is_one_per_cent_out_is_noticed() {
    let rules = Rules::default().with(Rule::Gravity, -9.9).unwrap();
    assert!(first_difference("airborne/bounce", &surefoot_dat::embedded(), rules).is_some());
}

#[test]
fn the_plain_path_gives_the_same_hash_after_every_tick_of_every_case() {
    let dats = surefoot_dat::embedded();
    for name in names("cases", ".json") {
        let scenario = scenario(&name);
        let mut tuned = Run::new(&scenario, &dats, Rules::default()).unwrap();
        let mut plain = tuned.clone();
        plain.world_mut().set_shortcuts(false);
        while tuned.next_tick().unwrap() {
            assert!(plain.next_tick().unwrap());
            assert_eq!(tuned.world().hash(), plain.world().hash(), "{name}, tick {}", tuned.tick());
        }
    }
}

#[test]
fn every_case_continues_identically_from_a_snapshot_taken_half_way() {
    let dats = surefoot_dat::embedded();
    for name in names("cases", ".json") {
        let scenario = scenario(&name);
        let mut original = Run::new(&scenario, &dats, Rules::default()).unwrap();
        (0..scenario.ticks() / 2).for_each(|_| assert!(original.next_tick().unwrap()));
        let text = serde_json::to_string(&original.world().save()).unwrap();
        let snapshot: surefoot::saved::Snapshot = serde_json::from_str(&text).unwrap();
        let mut restored = original.clone();
        *restored.world_mut() = snapshot.restore(&dats).unwrap_or_else(|error| panic!("{name}: {error}"));
        while original.next_tick().unwrap() {
            assert!(restored.next_tick().unwrap());
            assert_eq!(original.world().hash(), restored.world().hash(), "{name}, tick {}", original.tick());
            assert_eq!(original.world().events(), restored.world().events(), "{name}, tick {}", original.tick());
        }
    }
}
