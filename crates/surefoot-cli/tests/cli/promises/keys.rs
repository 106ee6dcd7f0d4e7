//! Every key that is written as JSON, with its type, from samples that are broad enough to have them all.

#[path = "../../../../surefoot-wire/tests/wire/laid_out.rs"]
mod laid_out;

use std::collections::{BTreeSet, HashMap};
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use surefoot::{BodyId, ServerUpdate};
use surefoot_lab::Playback;
use surefoot_lab::explain::Explainer;
use surefoot_lab::mine::{Miner, Signature};
use surefoot_wire::Message;

use crate::captures::lines_of_version_1;
use crate::support::{Desk, WALK, repository};

#[derive(Default)]
struct Keys(BTreeSet<String>);

impl Keys {
    fn add(&mut self, path: &str, value: &Value) {
        let is_word = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_lowercase() || it == b'_');
        let is_free = ["file", "hex", "name", "text"].iter().any(|key| path.ends_with(key));
        let kind = match value {
            Value::Object(fields) => return fields.iter().for_each(|(key, it)| self.add(&format!("{path}.{key}"), it)),
            Value::Array(items) => return items.iter().for_each(|item| self.add(&format!("{path}[]"), item)),
            Value::Null => return self.0.extend([path.to_owned()]),
            Value::String(word) if is_word(word) && !is_free => &format!("{word:?}"),
            Value::String(_) => "string",
            Value::Number(_) => "number",
            Value::Bool(_) => "boolean",
        };
        self.0.insert(format!("{path}: {kind}"));
    }

    fn add_lines(&mut self, path: &str, text: &str) {
        text.lines().for_each(|line| self.add(path, &serde_json::from_str(line).unwrap()));
    }

    fn add_value(&mut self, path: &str, value: &impl Serialize) {
        self.add(path, &serde_json::to_value(value).unwrap());
    }

    /// A key that was only ever null is listed bare.
    fn listing(&self) -> impl Iterator<Item = String> {
        let has_value = |key: &String| {
            [":", ".", "["].iter().any(|mark| {
                let start = format!("{key}{mark}");
                self.0.range(start.clone()..).next().is_some_and(|next| next.starts_with(&start))
            })
        };
        self.0.iter().filter(move |line| !has_value(line)).cloned()
    }
}

fn cases() -> impl Iterator<Item = PathBuf> {
    let list = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    list(&repository().join("conformance/cases")).filter(|group| group.is_dir()).flat_map(move |group| list(&group))
}

fn of_commands(keys: &mut Keys) {
    let case = |name| std::fs::read(repository().join(format!("conformance/cases/{name}.json"))).unwrap();
    let desk = (Desk::new().with("walk", WALK).with("fast", WALK.replace("[0, 4, 0]", "[0, 5, 0]")))
        .with("ramp", case("buildings/cellar-ramp-askew"))
        .with("sweeps", crate::crosscheck::example())
        .with("snap", case("remote/far-snaps"))
        .with("game", crate::import::game(true).0)
        .with("played", crate::referee::game(|_| ()))
        .with("tour.nav", crate::nav::fixture("tour.nav"))
        .with("meta.af", crate::nav::fixture("meta.af"))
        .with("raft.obj", "o Raft\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n");
    desk.exits(0, "run walk --out slow.jsonl");
    desk.exits(0, "run fast --out fast.jsonl");
    desk.exits(0, "run ramp --capture ramp.jsonl");
    desk.exits(0, "run snap --capture snap.jsonl");
    keys.add_lines("capture", &(desk.read("ramp.jsonl") + &desk.read("snap.jsonl")));
    for (status, line) in [
        (0, "bench walk --runs 1 --json"),
        (1, "crosscheck sweeps --json"),
        (1, "diff slow.jsonl fast.jsonl --json"),
        (0, "explain ramp --body 1 --summary --json"),
        (0, "explain ramp --body 1 --tick 0 --json"),
        (0, "explain ramp --body 1 --tick 48 --json"),
        (0, "explain ramp --body 1 --ticks .. --json"),
        (0, "explain snap --body 2 --ticks .. --json"),
        (0, "messages game --json"),
        (0, "mine ramp --json"),
        (0, "nav meta.af --list --json"),
        (0, "nav tour.nav --list --json"),
        (0, "referee played --json"),
        (0, "run ramp"),
        (0, "survey --mesh raft.obj --up z --grid 2 --json"),
    ] {
        keys.add_lines(line.split(' ').next().unwrap(), &desk.exits(status, line).out);
    }
}

fn of_routes(keys: &mut Keys) {
    use crate::nav::{CORNER, DROP, STOREYS, in_dungeon};
    use crate::route::{LEDGE, PIT, route};

    let desk = Desk::new();
    for (status, ends) in [(0, LEDGE), (1, PIT), (1, [LEDGE[0], "0x8A02013F [70 -154 -12]"])] {
        keys.add_lines("route", &route(&desk, status, ends, "--json").out);
    }
    let leap = ["6.25 -52 -12", "jmp 0 0 0 0 {False} 400", "pnt 0 0 0"];
    for (status, lines) in [(1, &CORNER[..]), (1, &DROP), (1, &STOREYS), (0, &leap)] {
        let desk = Desk::new().with("a.af", in_dungeon("once", lines));
        keys.add_lines("nav", &desk.exits(status, "nav a.af --json").out);
    }
}

fn of_facts_and_findings(keys: &mut Keys) {
    let dats = surefoot_dat::embedded();
    for case in cases() {
        let (mut playback, mut miner) = (Playback::open(case, &dats, &[]).unwrap(), Miner::new());
        let (mut facts, mut counts) = (Vec::<(BodyId, _)>::new(), HashMap::<_, u32>::new());
        while playback.next_tick_observed(&mut facts).unwrap() {
            miner.feed(playback.tick(), playback.world());
        }
        for (_, fact) in facts {
            // Thinned, for there are millions.
            if counts.entry(discriminant(&fact)).and_modify(|count| *count += 1).or_insert(1).is_power_of_two() {
                keys.add_value("explain.facts[]", &fact);
            }
        }
        miner.finish().iter().for_each(|finding| keys.add_value("mine", finding));
    }
}

/// The names that the samples may lack.
fn of_names(keys: &mut Keys) {
    use surefoot::SnapCause::{Blip, Far, Stall, Teleport};
    use surefoot_lab::crosscheck::Cause;
    use surefoot_lab::survey::Kind::{Flipped, Low, Narrow, OneWay, Steep, Trap, Unreachable, Wedge};

    use surefoot::referee::Verdict::{Flight, Jump, Speed, Tilt, Unknown, Wall};
    [Flight, Jump, Speed, Tilt, Unknown, Wall].iter().for_each(|verdict| keys.add_value("referee.verdict", verdict));
    Cause::ALL.iter().for_each(|cause| keys.add_value("crosscheck.cause", cause));
    [Blip, Far, Stall, Teleport].iter().for_each(|cause| keys.add_value("capture.snaps[].cause", cause));
    let kinds = [Flipped, Low, Narrow, OneWay, Steep, Trap, Unreachable, Wedge];
    kinds.iter().for_each(|kind| keys.add_value("survey.kind", kind));
    [Signature::Lost, Signature::StuckFalling].iter().for_each(|name| keys.add_value("mine.signature", name));
}

fn of_outcomes(keys: &mut Keys) {
    let dats = surefoot_dat::embedded();
    for case in cases().step_by(16) {
        let (mut playback, mut explainer) = (Playback::open(case, &dats, &[]).unwrap(), Explainer::new(1));
        while playback.next_tick_observed(&mut explainer).unwrap() {
            explainer.end_tick(playback.tick(), playback.world());
            let story = serde_json::to_value(explainer.story(playback.world())).unwrap();
            keys.add("explain.outcome", &story["outcome"]);
        }
    }
}

fn of_messages(keys: &mut Keys) {
    let desk = Desk::new();
    for (direction, hex, ..) in laid_out::cases() {
        let line = format!("messages --json --dir {} --hex {}", direction.name(), hex.replace([' ', '\n'], ""));
        keys.add_lines("messages", &desk.exits(0, &line).out);
    }
    for update in lines_of_version_1().iter().filter_map(|line| line.pointer("/input/receive")) {
        if let Some(message) = Message::from_update(&ServerUpdate::deserialize(update).unwrap()) {
            keys.add_value("messages.fields", &message);
            keys.add_value("messages.kind", &message.kind());
        }
    }
}

#[test]
fn the_json_keys_are_those_promised() {
    let mut keys = Keys::default();
    of_commands(&mut keys);
    of_routes(&mut keys);
    of_facts_and_findings(&mut keys);
    of_names(&mut keys);
    of_outcomes(&mut keys);
    of_messages(&mut keys);
    // The fixture and the conformance cases hold the first three to their formats. The last is keyed by obstacle.
    let others = ["capture.snapshot.", "capture.input.", "survey.scenario.", "explain.counts.objections."];
    keys.0.retain(|key| !others.iter().any(|start| key.starts_with(start)));
    keys.0.extend(others.map(|start| format!("{}: object", start.trim_end_matches('.'))));
    super::compare("api/json-keys.txt", keys.listing());
}
