//! Loading, memory and crowds on a map of retail's size, each against its target.
//!
//! `cargo bench -p surefoot-dat --bench scale [SECTION]...`
#![allow(clippy::print_stdout, clippy::print_stderr, clippy::unwrap_used)]

mod heap;
mod herd;
mod map;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use herd::{DT, Gait, Herd, human, land, on_ground};
use surefoot::{BlockId, Command, Presence, Vec3, World};
use surefoot_dat::Dats;

type Section = fn(&Path, &Dats);

const SECTIONS: [(&str, Section); 7] = [
    ("load", load),
    ("stream", stream),
    ("crowd", crowd),
    ("sleepers", sleepers),
    ("bytes", bytes),
    ("fork", fork),
    ("host", host),
];
const ROUNDS: usize = 15;

fn main() -> ExitCode {
    // `cargo test --all-targets` runs it without this flag.
    if !std::env::args().any(|word| word == "--bench") {
        return ExitCode::SUCCESS;
    }
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let names = SECTIONS.map(|(name, _)| name);
    if let Some(stray) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("there is no section `{stray}`; the sections are {}", names.join(", "));
        return ExitCode::from(2);
    }
    let folder = tempfile::tempdir().unwrap();
    println!("{}", map::write(folder.path()).unwrap());
    println!("Times and ratios are medians of {ROUNDS} rounds, in which the worlds that are compared take turns.");
    let dats = surefoot_dat::open(folder.path()).unwrap();
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            section(folder.path(), &dats);
        }
    }
    ExitCode::SUCCESS
}

fn report(what: &str, figure: &str, target: &str, is_met: bool) {
    println!("  {what:<36}{figure:<44}{target:<16}{}", if is_met { "met" } else { "MISSED" });
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median time of some work, in microseconds.
fn micros<T>(repeats: u32, mut work: impl FnMut() -> T) -> f64 {
    median((0..ROUNDS).map(|_| {
        let start = Instant::now();
        (0..repeats).for_each(|_| drop(black_box(work())));
        start.elapsed().as_secs_f64() * 1e6 / f64::from(repeats)
    }))
}

/// The second herd's time over the first's, and both times in words.
fn compare(mut herds: [&mut Herd; 2]) -> (f64, String) {
    let turn = |herd: &mut Herd| {
        // The other herd has had the caches.
        herd.time(1);
        herd.time((100_000 / herd.walkers.len()).clamp(3, 100))
    };
    let rounds: Vec<_> = (0..ROUNDS).map(|_| herds.each_mut().map(|herd| turn(herd))).collect();
    herds.iter().for_each(|herd| herd.assert_wandering());
    let [first, second] = [0, 1].map(|herd| median(rounds.iter().map(|round| round[herd])));
    (median(rounds.iter().map(|[first, second]| second / first)), format!("{first:.0} to {second:.0} ns a body-step"))
}

fn load(folder: &Path, _: &Dats) {
    for (what, middle) in [("open, load 3 x 3", BlockId::new(100, 100)), ("round the big dungeon", map::BIG_DUNGEON)] {
        let open = || {
            let mut world = World::new();
            world.load_around(&surefoot_dat::open(folder).unwrap(), middle, 1).unwrap();
            world
        };
        let rooms: usize = open().blocks().map(|block| block.rooms().count()).sum();
        let time = micros(1, open) / 1000.0;
        report(what, &format!("{time:.2} ms ({rooms} cells)"), "under 50 ms", time < 50.0);
    }
}

/// One body runs from the west edge to the east, between two rows of woods, with 3 x 3 blocks loaded.
fn stream(folder: &Path, _: &Dats) {
    let (mut samples, before) = (Vec::with_capacity(255), heap::live());
    let (dats, mut world, mut block) = (surefoot_dat::open(folder).unwrap(), World::new(), BlockId::new(0, 100));
    world.load_around(&dats, block, 1).unwrap();
    let start = on_ground(&world, block, 50.0, 100.0).facing(90.0);
    let body = world.spawn(human(&dats, Gait::Driven).at(start)).unwrap();
    world.command(body, Command::Drive(Vec3::new(0.0, 10.0, 0.0))).unwrap();
    while block.x() < 254 {
        world.step(DT).unwrap();
        world.drain_events().for_each(drop);
        let body = world.body(body).unwrap();
        assert!(body.presence() == Presence::InWorld && world.time() < 20_000.0, "it stopped at {}", body.position());
        if body.position().cell.block() != block {
            block = body.position().cell.block();
            world.load_around(&dats, block, 1).unwrap();
            world.retain_blocks(|id| block.neighbourhood(1).any(|near| near == id));
            samples.push((heap::live() - before) / 1000.0);
        }
    }
    let peak = |part: &[f64]| part.iter().copied().max_by(f64::total_cmp).unwrap();
    let (first, last) = (peak(&samples[..64]), peak(&samples[samples.len() - 64..]));
    report(
        "peak heap, first and last quarter",
        &format!("{first:.0} and {last:.0} KB"),
        "within 1.1x",
        last <= 1.1 * first,
    );
}

fn crowd(_: &Path, dats: &Dats) {
    for bodies in [10_000, 100_000] {
        let (ratio, times) = compare([&mut Herd::walking(dats, 1000), &mut Herd::walking(dats, bodies)]);
        report(&format!("1000 to {bodies} bodies"), &format!("{ratio:.2}x ({times})"), "within 1.5x", ratio <= 1.5);
    }
}

fn sleepers(_: &Path, dats: &Dats) {
    let (land, def) = (land(dats, 1000, 100_000), human(dats, Gait::Driven));
    let [mut alone, mut beside] = [0, 100_000].map(|sleepers| Herd::new(land.clone(), &def, 1000, sleepers));
    assert!(beside.world.bodies().filter(|body| body.is_active()).count() <= 1000, "the sleepers are awake");
    let (ratio, times) = compare([&mut alone, &mut beside]);
    report("100000 beside 1000 walkers", &format!("{ratio:.2}x ({times})"), "within 1.05x", ratio <= 1.05);
}

fn bytes(_: &Path, dats: &Dats) {
    let land = land(dats, 10_000, 0);
    for (what, gait) in [("driven", Gait::Driven), ("animated", Gait::Animated)] {
        let (world, def) = (land.clone(), human(dats, gait));
        let before = heap::live();

        let herd = Herd::new(world, &def, 10_000, 0);
        herd.assert_wandering();
        let each = (heap::live() - before) / 10_000.0;
        report(what, &format!("{each:.0} bytes a body, of 10000"), "under 2048", each < 2048.0);
    }
}

fn fork(_: &Path, dats: &Dats) {
    for (what, gait) in [("clone and drop 100 driven", Gait::Driven), ("clone and drop 100 animated", Gait::Animated)] {
        let herd = Herd::new(land(dats, 100, 0), &human(dats, gait), 100, 0);
        let time = micros(10, || herd.world.clone());
        report(what, &format!("{time:.1} µs"), "under 20 µs", time < 20.0);
    }
}

/// What a host does between steps, which should not grow with the world.
fn host(_: &Path, dats: &Dats) {
    let block = dats.block(BlockId::new(50, 50)).unwrap().unwrap();
    for bodies in [1000, 100_000] {
        let Herd { mut world, walkers, .. } = Herd::walking(dats, bodies);
        let mut centres = walkers.iter().cycle().map(|&id| world.body(id).unwrap().position());
        let query = micros(20, || world.bodies_within(centres.next().unwrap(), 30.0).count());
        let swap = |world: &mut World| {
            world.load_block(block.clone());
            world.drop_block(block.id());
        };
        let own = micros(5, || swap(&mut world));
        let mut empty = land(dats, bodies, 0);
        let shared = micros(5, || (empty.clone(), swap(&mut empty)));
        println!(
            "  {bodies:>6} bodies: bodies_within 30 m {query:.1} µs; load and drop a block {own:.1} µs; \
             the same while a fork shares the land {shared:.1} µs"
        );
    }
}
