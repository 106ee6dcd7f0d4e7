//! Small files and numbers that would cost without end are refused.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use surefoot::{BodyDef, Command, Error, EventKind, Input, Kind, Location, Position, Probe, Rules, Vec3, World};
use surefoot_lab::mine::Findings;
use surefoot_lab::scenario::Scenario;
use surefoot_lab::trace::TraceReader;
use surefoot_lab::{Playback, Run};

/// Gzip that inflates to a start and then 4 GiB of one piece.
fn bomb(start: &str, piece: &str) -> tempfile::NamedTempFile {
    let member = |text: &str| {
        let mut member = GzEncoder::new(Vec::new(), Compression::fast());
        member.write_all(text.as_bytes()).unwrap();
        member.finish().unwrap()
    };
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&[member(start), member(&piece.repeat((1 << 20) / piece.len())).repeat(4096)].concat()).unwrap();
    file
}

#[test]
fn every_reader_refuses_a_gzip_bomb() {
    let dats = surefoot_dat::embedded();
    for (start, piece, cause) in [
        ("{\"name\":\"", "x,", ":1: the line is longer than the limit of 256 MiB"),
        ("", "\n", ":1: blank lines run past the limit of 1 MiB"),
    ] {
        let file = bomb(start, piece);
        let refusal = Scenario::read(&file).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(TraceReader::open(&file).unwrap_err().to_string(), refusal);
        assert_eq!(Findings::open(&file, &dats, &[]).unwrap_err().to_string(), refusal);
        assert_eq!(Playback::open(&file, &dats, &[]).unwrap_err().to_string(), refusal);
    }
}

#[test]
fn json_that_would_swell_in_memory_is_refused() {
    for (list, cause) in [("0,".repeat(4_000_001), "limit of 4000000"), (format!("{:?}", "x".repeat(2 << 20)), "1 MiB")]
    {
        let refusal = Scenario::parse(&format!("{{\"bodies\":[{list}"), "s.json").unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_scenario_that_turns_into_a_bomb_after_its_first_line_is_refused() {
    for (start, piece, cause) in [
        ("{\n", "\n", "JSON is read up to a limit of 256 MiB"),
        ("dt = 1\n", "# and\n", "TOML is read up to a limit of 16 MiB"),
    ] {
        let refusal = Scenario::read(bomb(start, piece)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn toml_is_read_by_the_megabyte_unless_its_tables_would_swell_in_memory() {
    let start = "dt = 1\nticks = 1\nbodies = [{ id = 1, setup = 1, cell = 1, position = [0, 0, 0] }]\n";
    let event = "[[events]]\ntick = 1\nbody = 1\ndo = \"drive\"\nvelocity = [0, 4, 0]\n";
    let long = Scenario::parse(&(start.to_owned() + &event.repeat(20_000)), "s.toml").unwrap();
    assert_eq!(long.to_json().matches("drive").count(), 20_000);
    let dotted = Scenario::parse(&format!("{}a = 1\n", "a.".repeat(50)).repeat(15_000), "s.toml").unwrap_err();
    assert!(dotted.to_string().contains("MiB of memory; write a longer file as JSON"), "{dotted}");
}

#[test]
fn a_scenario_stops_at_a_move_that_is_too_long_to_sweep() {
    let text = r#"{"dt": 10, "ticks": 9, "events": [{"tick": 2, "body": 1, "do": "drive", "velocity": [0, 100000, 0]}],
        "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0xA9B40019", "position": [84, 7, 94], "scale": 0.1}]}"#;
    let (scenario, dats) = (Scenario::parse(text, "s.json").unwrap(), surefoot_dat::embedded());
    let mut run = Run::new(&scenario, &dats, Rules::default()).unwrap();
    assert!(run.next_tick().unwrap());
    assert_eq!(run.next_tick().unwrap_err().to_string(), format!("s.json: tick 2, body 1: {}", Error::MoveTooLong));
}

fn field() -> (World, BodyDef, Position) {
    let (dats, mut world) = (surefoot_dat::embedded(), World::new());
    let place: Location = "42.1N 33.6E".parse().unwrap();
    world.load_around(&dats, place.block(), 0).unwrap();
    let start = world.locate(place).unwrap();
    (world, BodyDef::new(Kind::Player, dats.model(0x0200_0001).unwrap().unwrap()).at(start), start)
}

#[test]
fn a_zero_or_huge_step_or_scale_is_refused() {
    let (mut world, def, _) = field();
    let me = world.spawn(def).unwrap();
    let scales = [0.0, 101.0].map(|scale| Input::Command(me, Command::SetScale(scale)));
    for input in [Input::Step(0.0), Input::Step(10.1)].into_iter().chain(scales) {
        assert!(matches!(world.apply(&input), Err(Error::OutOfRange { .. })), "{input:?}");
    }
}

#[test]
fn a_move_of_a_million_sub_steps_is_not_begun() {
    let (mut world, mut def, start) = field();
    let far = Position { origin: start.origin + Vec3::X * 50_000.0, ..start };
    assert_eq!(world.sweep_sphere(Probe::new(0.05), start, far).err(), Some(Error::MoveTooLong));

    def.scale = 0.1;
    let me = world.spawn(def).unwrap();
    (0..30).for_each(|_| world.step(0.04).unwrap());
    let before = world.body(me).unwrap().position();
    world.command(me, Command::Drive(Vec3::Y * 100_000.0)).unwrap();
    world.step(10.0).unwrap();
    assert!(world.events().iter().any(|event| event.kind == EventKind::MoveTooLong));
    assert_eq!(world.body(me).unwrap().position().origin, before.origin);
}
