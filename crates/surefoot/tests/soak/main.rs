//! One world under a long run of random inputs of every kind.
//!
//! `SUREFOOT_SOAK` is the number of body-steps, and `SUREFOOT_SEED` chooses the run. A body-step is one tick of one
//! body that is in the world and awake. `SUREFOOT_CAPTURE` names a file in which to record the run, from the input
//! numbered `SUREFOOT_FROM` to the next fault.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]
#![expect(clippy::print_stdout, reason = "it says how much was done")]

mod checks;
mod dice;
mod excuses;
mod host;
mod losses;
mod mined;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use dice::Dice;
use host::{Host, STOCK};
use losses::Losses;
use surefoot::{Input, Presence, Rule, Rules, ServerUpdate, Update, World};
use surefoot_lab::capture::{Label, Recorder};

thread_local! {
    static HEAP: Cell<isize> = const { Cell::new(0) };
}

struct Weighing;

// SAFETY: every call is passed on to the system's allocator. The default `realloc` goes through these two.
unsafe impl GlobalAlloc for Weighing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP.set(HEAP.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP.set(HEAP.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Weighing = Weighing;

/// The heap must come back under this in every tenth of a run of any length.
const RESTING_HEAP: isize = 512 << 10;
/// In between, the queue of events keeps the size of its busiest tick for a while.
const MOST_HEAP: isize = 16 << 20;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

fn seeded(mut state: u64) -> Dice<'static> {
    Dice(Box::new(move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 48) as u16
    }))
}

/// Its queue of held updates starts full, or filling that to its limit would look like a leak.
fn new_world() -> World {
    let (mut world, stray) =
        (STOCK.world.clone(), ServerUpdate { object: u32::MAX, instance: 0, update: Update::Delete });
    for _ in 0..4096 {
        world.receive(stray.clone()).unwrap();
    }
    world
}

/// Returns the body-steps taken.
fn apply(world: &mut World, losses: &mut Losses, input: &Input, number: u64) -> Result<u64, checks::Fault> {
    let checked = catch_unwind(AssertUnwindSafe(|| checks::apply(world, losses, input)));
    let has_ticked = checked.map_err(|_| ("a panic", String::new()))??;
    if number.is_multiple_of(500) {
        checks::saves_and_restores(world)?;
    }
    Ok(if has_ticked { count_awake(world) } else { 0 })
}

fn count_awake(world: &World) -> u64 {
    world.bodies().filter(|body| body.presence() == Presence::InWorld && body.is_active()).count() as u64
}

#[test]
fn random_inputs_cause_no_panic_no_bad_state_and_no_growth() {
    soak(Rules::default());
}

#[test]
fn with_rescue_no_body_is_lost_in_a_loaded_block() {
    soak(Rules::default().with(Rule::Rescue, 1.0).unwrap());
}

fn soak(rules: Rules) {
    let new_world = || {
        let mut world = new_world();
        world.set_rules(rules.clone());
        world
    };
    let (wanted, seed) = (setting("SUREFOOT_SOAK", 100_000), setting("SUREFOOT_SEED", 1));
    let (mut world, mut host) = (new_world(), Host::new(seeded(seed)));
    let (file, from, mut recorder) = (std::env::var_os("SUREFOOT_CAPTURE"), setting("SUREFOOT_FROM", 1), None);
    let (mut steps, mut inputs, mut floors, mut peaks, empty) = (0, 0, [isize::MAX; 10], [0; 10], HEAP.get());
    let (mut faults, mut losses) = (BTreeMap::<_, u32>::new(), Losses::default());
    while steps < wanted && faults.values().sum::<u32>() < 100 {
        let (input, tenth) = (host.next(&world), (steps * 10 / wanted) as usize);
        inputs += 1;
        if let Some(file) = file.as_ref().filter(|_| inputs == from) {
            let label = Label::new(surefoot_dat::embedded().identity());
            recorder = Some(Recorder::to_file(&mut world, file, label).unwrap());
        }
        match apply(&mut world, &mut losses, &input, inputs) {
            Ok(taken) => steps += taken,
            // It goes on in a new world, so that one run shows every kind of fault.
            Err((kind, case)) => {
                println!("input {inputs}: {kind}: {case}\n    after {:.400}", format!("{input:?}"));
                *faults.entry(kind).or_default() += 1;
                if recorder.is_some() {
                    break;
                }
                (world, losses) = (new_world(), Losses::default());
            }
        }
        floors[tenth] = floors[tenth].min(HEAP.get() - empty);
        peaks[tenth] = peaks[tenth].max(HEAP.get() - empty);
    }
    if let Some(recorder) = recorder {
        recorder.finish().unwrap();
    }
    println!("seed {seed}: {steps} body-steps, {inputs} inputs, bodies lost by {:?}", losses.excused);
    println!("the heap's growth in each tenth, in bytes: least {floors:?}, most {peaks:?}");
    assert!(faults.is_empty(), "{faults:?}");
    assert!(floors.iter().all(|&floor| floor < RESTING_HEAP), "{floors:?}");
    assert!(peaks.iter().all(|peak| (1..MOST_HEAP).contains(peak)), "{peaks:?}");
}
