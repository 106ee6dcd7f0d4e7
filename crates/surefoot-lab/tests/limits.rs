//! Small files and numbers that would cost without end are refused.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use surefoot::{BodyDef, Command, Error, EventKind, Input, Kind, Location, Position, Probe, Rules, Vec3, World};
use surefoot_lab::mine::Findings;
use surefoot_lab::scenario::Scenario;
use surefoot_lab::trace::TraceReader;

/// Gzip that inflates to so many MiB of one byte.
fn bomb(byte: u8, mebibytes: usize) -> Cursor<Vec<u8>> {
    let mut member = GzEncoder::new(Vec::new(), Compression::fast());
    member.write_all(&vec![byte; 1 << 20]).unwrap();
    Cursor::new(member.finish().unwrap().repeat(mebibytes))
}

fn first_error_in_trace(source: Cursor<Vec<u8>>) -> String {
    TraceReader::new(source, "t.gz").and_then(|mut lines| lines.next().unwrap()).unwrap_err().to_string()
}

#[test]
fn gigabytes_of_blank_lines_are_not_read_to_their_end() {
    let refusal = Findings::new(bomb(b'\n', 4096), "t.gz", &Rules::default()).err().unwrap().to_string();
    assert!(refusal.starts_with("t.gz:65537: blank lines run past the limit"), "{refusal}");
    assert_eq!(first_error_in_trace(bomb(b'\n', 4096)), refusal);
}

#[test]
fn a_line_of_gigabytes_is_not_read_to_its_end() {
    let refusal = first_error_in_trace(bomb(b'x', 4096));
    assert!(refusal.starts_with("t.gz:1: the line is longer than the limit"), "{refusal}");
}

#[test]
fn a_scenario_that_would_swell_in_memory_is_refused_before_it_does() {
    let refusal = |text: String, name| Scenario::parse(&text, name).unwrap_err().to_string();
    let list = refusal(format!(r#"{{"bodies": [{}0]}}"#, "0,".repeat(4_000_000)), "s.json");
    assert!(list.contains("more items here than the limit of 4000000"), "{list}");
    let toml = refusal(format!("bodies = [{}]", "0,".repeat(1 << 19)), "s.toml");
    assert!(toml.contains("limit of 1 MiB"), "{toml}");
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
