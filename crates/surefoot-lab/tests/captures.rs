//! Recording and replaying, as a host does.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use surefoot::geometry::{Block, BlockDef, Model, ModelDef, Terrain};
use surefoot::{BlockId, BodyDef, BodyId, Command, Event, EventKind, Kind, Position, Rule, Rules, Vec3, World};
use surefoot_dat::embedded;
use surefoot_lab::capture::{Label, Recorder, body_id};
use surefoot_lab::scenario::Scenario;
use surefoot_lab::trace::TraceReader;
use surefoot_lab::{Error, OutputFile, Playback, Replay, Run};
use tempfile::TempDir;

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn cases() -> impl Iterator<Item = PathBuf> {
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    list(&here("../../conformance/cases")).filter(|group| group.is_dir()).flat_map(move |group| list(&group))
}

fn case(name: &str) -> PathBuf {
    here(&format!("../../conformance/cases/{name}.json"))
}

/// Records a scenario from a tick to its end, and returns the last hash.
fn record(scenario: &Scenario, first_tick: u32, path: &Path) -> u64 {
    let dats = embedded();
    let mut run = Run::new(scenario, &dats, Rules::default()).unwrap();
    while run.tick() < first_tick && run.next_tick().unwrap() {}
    let label = Label::new(dats.identity()).from_tick(first_tick);
    let recorder = Recorder::to_output(run.world_mut(), OutputFile::create(path).unwrap(), label).unwrap();
    while run.next_tick().unwrap() {}
    recorder.finish().unwrap();
    run.world().hash()
}

fn replay(path: &Path, settings: &[surefoot_lab::Setting]) -> Result<Replay, Error> {
    surefoot_lab::replay(Playback::open(path, &embedded(), settings)?)
}

fn replayed(path: &Path) -> Replay {
    replay(path, &[]).unwrap()
}

fn warns_only_of(found: &Replay, part: &str) -> bool {
    matches!(found.warnings(), [warning] if warning.to_string().contains(part))
}

#[track_caller]
fn assert_identical(path: &Path, last_tick: u32) {
    let found = replayed(path);
    assert_eq!(
        (found.difference(), found.warnings(), *found.ticks().end()),
        (None, &[][..], last_tick),
        "{}",
        path.display()
    );
}

fn every_case_replays(start: fn(u32) -> u32) {
    let (folder, mut count) = (TempDir::new().unwrap(), 0);
    for case in cases() {
        let (scenario, path) = (Scenario::read(&case).unwrap(), folder.path().join(case.file_name().unwrap()));
        record(&scenario, start(scenario.ticks()), &path);
        assert_identical(&path, scenario.ticks());
        fs::remove_file(path).unwrap();
        count += 1;
    }
    assert!(count > 100);
}

#[test]
fn every_conformance_case_replays_identically() {
    every_case_replays(|_| 0);
}

#[test]
fn every_conformance_case_replays_identically_from_half_way() {
    every_case_replays(|ticks| ticks / 2);
}

fn field(id: BlockId) -> Arc<Block> {
    let mut field = BlockDef::new(id);
    field.terrain = Some(Terrain::default());
    Arc::new(Block::new(field).unwrap())
}

/// A walker with no object id, in a field of the host's own making.
fn walker(world: &mut World, x: f32) -> BodyId {
    let def = BodyDef::new(Kind::Player, Model::new(ModelDef::walker(0.5, 1.8)).unwrap());
    let id = world.spawn(def.at(Position::new(BlockId(0x1010).cell(1), [x, 10.0, 5.0]))).unwrap();
    world.command(id, Command::Drive(Vec3::new(0.0, 1.0, 0.0))).unwrap();
    id
}

fn meadow() -> (World, BodyId) {
    let mut world = World::new();
    world.load_block(field(BlockId(0x1010)));
    let id = walker(&mut world, 10.0);
    (world, id)
}

/// Forty uneven frames, among which bodies, blocks and rules come and go. Returns the number of ticks.
fn play_host(world: &mut World, first: BodyId) -> u32 {
    let mut ticks = 0;
    for frame in 0..40 {
        match frame {
            5 => world.load_block(field(BlockId(0x1011))),
            10 | 22 => _ = walker(world, 15.0 + frame as f32 / 5.0),
            15 => world.set_rules(Rules::default().with(Rule::Gravity, -3.0).unwrap()),
            20 => world.remove(first).unwrap(),
            21 => assert!(world.remove(first).is_err()),
            30 => world.drop_block(BlockId(0x1011)),
            _ => {}
        }
        ticks += u32::from(world.advance([0.007, 0.016, 0.05, 0.31][frame % 4]).unwrap());
    }
    ticks
}

fn host_capture(name: &str) -> (TempDir, PathBuf, u32) {
    let (folder, (mut world, first)) = (TempDir::new().unwrap(), meadow());
    let path = folder.path().join(name);
    let recorder = Recorder::to_file(&mut world, &path, Label::default()).unwrap();
    let ticks = play_host(&mut world, first);
    recorder.finish().unwrap();
    (folder, path, ticks)
}

#[test]
fn a_host_with_its_own_geometry_and_uneven_frames_replays_identically() {
    for name in ["host.jsonl", "host.jsonl.gz"] {
        let (_folder, path, ticks) = host_capture(name);
        assert_eq!(fs::read(&path).unwrap().starts_with(&[0x1F, 0x8B]), name.ends_with(".gz"));
        assert_eq!(ticks, 20);
        assert_identical(&path, ticks);
    }
}

#[test]
fn bodies_with_no_object_id_get_numbers_of_their_own() {
    let ((_folder, path, _), dats) = (host_capture("host.jsonl"), embedded());
    let mut ids: Vec<_> = TraceReader::open(&path).unwrap().map(|line| line.unwrap().body).collect();
    ids.sort_unstable();
    ids.dedup();
    assert_eq!(ids.len(), 3, "{ids:?}");
    let playback = Playback::open(&path, &dats, &[]).unwrap();
    assert_eq!(body_id(playback.world().body(playback.body(ids[0]).unwrap()).unwrap()), ids[0]);
    assert_eq!(playback.body(ids[1]), None);
}

#[test]
fn a_setting_overrides_the_rules_that_were_recorded_and_leaves_the_others() {
    let ((_folder, path, _), dats) = (host_capture("host.jsonl"), embedded());
    for (setting, gravity, cap) in [("gravity=-1", -1.0, 50.0), ("speed_cap=40", -3.0, 40.0)] {
        let mut playback = Playback::open(&path, &dats, &[setting.parse().unwrap()]).unwrap();
        while playback.next_tick().unwrap() {}
        assert_eq!([Rule::Gravity, Rule::SpeedCap].map(|rule| playback.world().rules().get(rule)), [gravity, cap]);
    }
    let difference = |setting: &str| replay(&path, &[setting.parse().unwrap()]).unwrap().difference().cloned();
    assert_eq!(difference("speed_cap=40"), None);
    let found = difference("gravity=-1").unwrap();
    assert_eq!((found.tick(), found.field()), (2, "position"));
}

#[test]
fn a_capture_reads_as_the_trace_of_its_scenario() {
    let (folder, dats) = (TempDir::new().unwrap(), embedded());
    let (path, case) = (folder.path().join("bounce.gz"), case("airborne/bounce"));
    record(&Scenario::read(&case).unwrap(), 0, &path);
    let mut playback = Playback::open(&case, &dats, &[]).unwrap();
    let mut trace: Vec<_> = playback.lines().collect();
    while playback.next_tick().unwrap() {
        trace.extend(playback.lines());
    }
    assert!(trace.len() > 100);
    assert_eq!(TraceReader::open(&path).unwrap().map(Result::unwrap).collect::<Vec<_>>(), trace);
}

#[test]
fn each_snap_is_recorded_once_whether_or_not_the_host_drains_its_events() {
    let (folder, dats, mut total, mut recorded) = (TempDir::new().unwrap(), embedded(), 0, 0);
    let (drained, undrained) = (folder.path().join("drained"), folder.path().join("undrained"));
    for case in cases().filter(|case| case.parent().unwrap().ends_with("remote")) {
        record(&Scenario::read(&case).unwrap(), 0, &drained);
        let mut playback = Playback::open(&drained, &dats, &[]).unwrap();
        let mut host = playback.world().clone();
        let recorder = Recorder::to_file(&mut host, &undrained, Label::new(dats.identity())).unwrap();
        playback.world_mut().set_journal(Some(Box::new(Mirror(host))));
        while playback.next_tick().unwrap() {
            let world = playback.world();
            let is_snap = |event: &&Event| matches!(event.kind, EventKind::Snapped { .. });
            total +=
                world.events().iter().filter(is_snap).filter(|event| Some(event.body) != world.local_player()).count();
        }
        recorded += fs::read_to_string(&drained).unwrap().matches("\"cause\":").count();
        recorder.finish().unwrap();
        assert!(fs::read(&drained).unwrap() == fs::read(&undrained).unwrap(), "{}", case.display());
    }
    assert!(total > 0);
    assert_eq!(recorded, total);
}

/// Records two teleports there and back by the server, a tick apart, and returns the ticks of the blips in the file.
fn blips(is_local: bool) -> Vec<u64> {
    use surefoot::{PositionUpdate, ServerUpdate, Update};
    let (folder, (mut world, _)) = (TempDir::new().unwrap(), meadow());
    let (path, at) = (folder.path().join("blips"), |x| Position::new(BlockId(0x1010).cell(1), [x, 20.0, 0.0]));
    let def = BodyDef::new(Kind::Player, Model::new(ModelDef::walker(0.5, 1.8)).unwrap());
    let id = world.spawn(def.for_object(7).at(at(15.0))).unwrap();
    world.set_local_player(is_local.then_some(id)).unwrap();
    let recorder = Recorder::to_file(&mut world, &path, Label::default()).unwrap();
    for x in [20.0, 15.0] {
        let mut stamps = world.body(id).unwrap().stamps();
        stamps.teleport += 1;
        let update = Update::Position(PositionUpdate::after(stamps, at(x)));
        world.receive(ServerUpdate { object: 7, instance: 0, update }).unwrap();
        world.drain_events().for_each(drop);
        world.step(0.04).unwrap();
        assert_eq!(world.body(id).unwrap().position().origin.x, x);
    }
    recorder.finish().unwrap();
    let dats = embedded();
    let findings = surefoot_lab::mine::Findings::open(&path, &dats, &[]).unwrap().map(Result::unwrap);
    findings
        .filter(|found| found.signature == surefoot_lab::mine::Signature::RemoteBlip)
        .map(|found| found.tick)
        .collect()
}

#[test]
fn a_teleport_is_a_blip_in_a_capture_unless_it_is_the_local_players() {
    assert_eq!((blips(false), blips(true)), (vec![1, 2], vec![]));
}

/// Gives every input to a second world, whose events are never drained.
struct Mirror(World);

impl surefoot::Journal for Mirror {
    fn record(
        &mut self,
        input: &surefoot::Input,
        _: &Result<surefoot::Reply, surefoot::Error>,
        _: &[surefoot::Event],
        _: &World,
    ) {
        let _ = self.0.apply(input);
    }
}

#[test]
fn only_the_last_seconds_are_kept_and_they_replay() {
    let (folder, (mut world, _)) = (TempDir::new().unwrap(), meadow());
    let (path, recorder) = (folder.path().join("last.gz"), Recorder::keep_last(&mut world, 2.0, Label::default()));
    let recorder = recorder.unwrap();
    for tick in 1..=200 {
        world.step(0.05).unwrap();
        if tick % 33 == 0 {
            recorder.save(&path).unwrap();
            assert_identical(&path, tick);
            let kept = tick - replayed(&path).ticks().start();
            assert!((tick.min(40)..=52).contains(&kept), "{kept} ticks at tick {tick}");
        }
    }
    assert!(Recorder::keep_last(&mut world, f64::NAN, Label::default()).is_err());
}

#[test]
fn a_host_that_crashes_leaves_every_tick_that_it_finished() {
    for name in ["crash.jsonl", "crash.jsonl.gz"] {
        let (folder, (mut world, first)) = (TempDir::new().unwrap(), meadow());
        let path = folder.path().join(name);
        let _unfinished = Recorder::to_file(&mut world, &path, Label::default()).unwrap();
        let ticks = play_host(&mut world, first);
        let found = replayed(&path);
        assert_eq!((found.difference(), *found.ticks().end()), (None, ticks));
        assert!(warns_only_of(&found, "cut off"));
        assert!(matches!(TraceReader::open(&path).unwrap().last(), Some(Err(Error::CutOff { .. }))));
    }
}

#[test]
fn a_capture_cut_off_anywhere_opens_up_to_there_or_says_that_it_is_cut_off() {
    for name in ["host.jsonl", "host.jsonl.gz"] {
        let (_folder, path, ticks) = host_capture(name);
        let (bytes, mut furthest) = (fs::read(&path).unwrap(), None);
        for length in (200..bytes.len() - 20).step_by(bytes.len() / 60) {
            fs::write(&path, &bytes[..length]).unwrap();
            match replay(&path, &[]) {
                Ok(found) => {
                    assert!(found.difference().is_none() && warns_only_of(&found, "cut off"));
                    assert!(furthest.replace(*found.ticks().end()) <= Some(*found.ticks().end()));
                }
                Err(error) => assert!(matches!(error, Error::CutOff { .. }) && furthest.is_none(), "{error}"),
            }
        }
        assert!(furthest >= Some(ticks - 2));
    }
}

#[test]
fn a_capture_cut_off_inside_a_number_is_cut_off_and_not_damaged() {
    let (_folder, path, _) = host_capture("host.jsonl");
    let (text, part) = (fs::read_to_string(&path).unwrap(), "\"position\":[17.");
    fs::write(&path, &text[..text.find(part).unwrap() + part.len()]).unwrap();
    assert!(warns_only_of(&replayed(&path), "cut off"));
    assert!(matches!(TraceReader::open(&path).unwrap().last(), Some(Err(Error::CutOff { .. }))));
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_is_reported_at_the_finish_and_stops_no_world() {
    let (mut world, first) = meadow();
    let recorder =
        OutputFile::create("/dev/full").and_then(|file| Recorder::to_output(&mut world, file, Label::default()));
    for _ in 0..500 {
        world.step(0.04).unwrap();
    }
    assert!(world.body(first).unwrap().position().origin.y > 25.0);
    assert!(recorder.unwrap().finish().unwrap_err().to_string().starts_with("cannot write /dev/full"));
}

#[test]
fn an_edited_capture_is_refused_or_differs_at_the_place_of_the_edit() {
    let (_folder, path, _) = host_capture("host.jsonl");
    let text = fs::read_to_string(&path).unwrap();
    let outcome = |edited: String| {
        fs::write(&path, edited).unwrap();
        let found = replay(&path, &[]);
        found.map_or_else(|error| error.to_string(), |found| format!("{:?}", found.difference().map(|d| d.to_string())))
    };
    let without = |part: &str| text.lines().filter(|line| !line.starts_with(part)).collect::<Vec<_>>().join("\n");
    for (edited, expected) in [
        (text.replacen("\"version\":1", "\"version\":2", 1), ":1: the capture's version is 2"),
        (without("{\"format\""), "a capture without its header"),
        (without("{\"snapshot\""), ":2: the snapshot must follow the header"),
        (without("{\"tick\":3,"), "this is tick 4, where tick 3 is due"),
        (without("{\"tick\":3,\"body\""), "exists: recorded false, replayed true"),
        (text.replacen("\"falls\":true", "\"falls\":false", 1), "falls: recorded false, replayed true"),
        (text.replace("{\"tick\":5,\"time\"", "{\"tick\":5,\"hash\":\"0\"}\n{\"tick\":5,\"time\""), "where tick 6"),
        (format!("```\n{text}```"), ":1: a capture must start with its header"),
        (text.replacen('{', "{\n", 1), ":1: a capture must start with its header"),
        (text.repeat(2), "there is more after the end"),
        (format!("\u{FEFF}\r\n{}", text.replace('\n', "\r\n\r\n")), "None"),
    ] {
        let got = outcome(edited);
        assert!(got.contains(expected), "no {expected:?} in {got}");
    }
    let rehashed = |tick: u32| {
        without("\0").replace(
            text.lines().find(|line| line.starts_with(&format!("{{\"tick\":{tick},\"time\""))).unwrap(),
            &format!("{{\"tick\":{tick},\"hash\":\"0\"}}"),
        )
    };
    assert!(outcome(rehashed(5)).contains("tick 5, in state that no body's line shows"));
    assert_eq!(outcome(rehashed(0)), "None");
    assert!(warns_only_of(&replayed(&path), "the snapshot's hash differs"));
}

#[test]
fn no_recording_replaces_a_dat_file_under_any_of_its_names() {
    let (folder, bytes) = (TempDir::new().unwrap(), fs::read(here("../surefoot-dat/world/client_cell_1.dat")).unwrap());
    let [dat, link] = ["client_cell_1.dat", "bug.jsonl"].map(|name| folder.path().join(name));
    fs::write(&dat, &bytes).and_then(|()| fs::hard_link(&dat, &link)).unwrap();
    for path in [&dat, &link] {
        let recent = Recorder::keep_last(&mut World::new(), 1.0, Label::default()).unwrap();
        let to_file = Recorder::to_file(&mut World::new(), path, Label::default());
        for error in [to_file.err(), recent.save(path).err(), OutputFile::create(path).err()] {
            assert!(error.unwrap().to_string().ends_with("a DAT file is never replaced"));
        }
        assert!(fs::read(path).unwrap() == bytes);
    }
}

#[test]
fn spawns_that_claim_too_many_parts_are_refused() {
    let (folder, mut world) = (TempDir::new().unwrap(), World::new());
    let (path, corners) = (folder.path().join("parts.jsonl"), [Vec3::ZERO, Vec3::X, Vec3::Y]);
    let mut model = ModelDef::from(surefoot::geometry::Mesh::surface(&[corners]).unwrap());
    model.parts = vec![model.parts[0].clone(); 10_000];
    let def = BodyDef::new(Kind::Object, Model::new(model).unwrap());
    let recorder = Recorder::to_file(&mut world, &path, Label::default()).unwrap();
    for _ in 0..401 {
        world.spawn(def.clone()).unwrap();
    }
    world.step(0.04).unwrap();
    recorder.finish().unwrap();
    assert!(replay(&path, &[]).unwrap_err().to_string().ends_with("more parts than the limit of 4000000"));
}
