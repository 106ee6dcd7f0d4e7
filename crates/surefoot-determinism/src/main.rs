//! Folds `World::hash` after every tick of every conformance case into one number. `.ci/determinism` compares it with
//! the file `pinned` on each platform.

use surefoot::{Rules, World};
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;

/// Each file's name and text, in the order of their names.
const CASES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

fn hash(threads: usize) -> u64 {
    let (dats, mut hash) = (surefoot_dat::embedded(), 0u64);
    let mut fold = |world: &World| hash = (hash.rotate_left(5) ^ world.hash()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    for (name, text) in CASES {
        let scenario = Scenario::parse(text, name).expect("a valid case");
        let mut run = Run::new(&scenario, &dats, Rules::default()).expect("a start");
        assert!(run.world_mut().set_threads(threads), "no thread could be started");
        run.world_mut().set_thread_threshold(0);
        fold(run.world());
        while run.next_tick().expect("a tick") {
            fold(run.world());
        }
    }
    hash
}

/// For a WebAssembly host to call, since nothing can be printed there.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn conformance_hash() -> u64 {
    hash(1)
}

#[expect(clippy::print_stdout)]
fn main() {
    let threads = std::env::args().nth(1).map_or(1, |count| count.parse().expect("a number of threads"));
    println!("{:016x}", hash(threads));
}
