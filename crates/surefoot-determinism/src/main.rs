//! Three hashes: of the state after every tick of every conformance case, of that after every second of the benchmark
//! scenes, and of some proven routes. `.ci/determinism` compares them with the files `pinned*` on each platform.

use std::fs;
use std::path::{Path, PathBuf};

use surefoot::{BodyDef, Kind, Location, Rules, Skills, World};
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;
use surefoot_nav::{Navigator, Options};

fn fold(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(5) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The cases are in the order of their paths.
fn hash(cases: impl Iterator<Item = impl AsRef<str>>, threads: usize, every: u32) -> u64 {
    let (dats, mut hash) = (surefoot_dat::embedded(), 0u64);
    let mut fold = |world: &World| hash = fold(hash, world.hash());
    for text in cases {
        let scenario = Scenario::parse(text.as_ref(), "a case").expect("a valid case");
        let mut run = Run::new(&scenario, &dats, Rules::default()).expect("a start");
        assert!(run.world_mut().set_threads(threads), "no thread could be started");
        run.world_mut().set_thread_threshold(0);
        fold(run.world());
        while run.next_tick().expect("a tick") {
            if run.tick().is_multiple_of(every) {
                fold(run.world());
            }
        }
    }
    hash
}

/// A WebAssembly host calls this too.
#[cfg_attr(target_family = "wasm", expect(unsafe_code, reason = "an export needs a fixed name"), unsafe(no_mangle))]
pub extern "C" fn routes_hash() -> u64 {
    let (dats, mut world, mut options, mut navigator) =
        (surefoot_dat::embedded(), World::new(), Options::default(), None);
    options.prove = true;
    include_str!("../../surefoot-nav/tests/nav/routes.jsonl").lines().fold(0, |hash, line| {
        let pair: serde_json::Value = serde_json::from_str(line).expect("a pair");
        let [from, to] = ["from", "to"].map(|key| {
            let end: Location = pair[key].as_str().and_then(|text| text.parse().ok()).expect("a location");
            world.load_around(&dats, end.block(), 0).expect("a block");
            world.locate(end).expect("a position")
        });
        let [run, jump] = ["run_skill", "jump_skill"].map(|key| pair[key].as_f64().expect("a skill") as f32);
        let human = BodyDef::load(&dats, Kind::Player, 0x0200_0001).expect("the human");
        let body = world.spawn(human.with_skills(Skills::new(run, jump)).at(from)).expect("room");
        let navigator = navigator.get_or_insert_with(|| Navigator::new(world.sweep_start(body).expect("the body").0));
        let answer = format!("{:?}", navigator.route(&world, body, to, &options));
        world.remove(body).expect("the body");
        answer.bytes().map(u64::from).fold(hash, fold)
    })
}

/// For a WebAssembly host to call, since nothing can be read or printed there. The cases are built in, from one file
/// in which each ends with a zero byte.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn conformance_hash() -> u64 {
    hash(include_str!(env!("SUREFOOT_CASES")).split_terminator('\0'), 1, 1)
}

/// The same for the scenes.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn scenes_hash() -> u64 {
    hash(include_str!(env!("SUREFOOT_SCENES")).split_terminator('\0'), 1, 30)
}

fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).expect("a folder").map(|it| it.expect("an entry").path()).collect();
    paths.sort();
    paths
}

#[expect(clippy::print_stdout)]
fn main() {
    let threads = std::env::args().nth(1).map_or(1, |count| count.parse().expect("a number of threads"));
    let conformance = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance");
    for (groups, every) in [(list(&conformance.join("cases")), 1), (vec![conformance.join("bench")], 30)] {
        let files = groups.iter().filter(|group| group.is_dir()).flat_map(|group| list(group));
        let cases = files.filter(|file| file.extension().is_some_and(|ending| ending == "json"));
        println!("{:016x}", hash(cases.map(|file| fs::read_to_string(file).expect("text")), threads, every));
    }
    println!("{:016x}", routes_hash());
}
