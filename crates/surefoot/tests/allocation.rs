//! A step in steady state takes nothing from the heap.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use surefoot::Rules;
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator. The default `realloc` goes through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The ticks in which buffers may grow to the size that the scene needs.
const WARM_UP: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
enum Counted {
    Step,
    /// Only for a scene whose bodies stay at home: the runner allocates when it asks for new blocks.
    EventsAndStep,
}

fn assert_steady_steps_do_not_allocate(scene: &str, counted: Counted) {
    let path = format!("{}/../../conformance/bench/{scene}.json", env!("CARGO_MANIFEST_DIR"));
    let (scenario, dats) = (Scenario::read(path).unwrap(), surefoot_dat::embedded());
    let mut run = Run::new(&scenario, &dats, Rules::default()).unwrap();
    assert!(ALLOCATIONS.get() > 0, "the allocator counts");
    assert!(scenario.ticks() >= 2 * WARM_UP);
    let json: serde_json::Value = serde_json::from_str(&scenario.to_json()).unwrap();
    assert!(json["events"].as_array().unwrap().iter().any(|event| event["tick"].as_u64() > Some(WARM_UP.into())));
    let mut allocating = Vec::new();
    for tick in 1..=scenario.ticks() {
        let (mut count, before_events) = (0, ALLOCATIONS.get());
        let stepped = run.next_tick_by(|world, dt| {
            let before = if counted == Counted::EventsAndStep { before_events } else { ALLOCATIONS.get() };
            world.step(dt)?;
            world.drain_events().for_each(drop);
            count = ALLOCATIONS.get() - before;
            Ok(())
        });
        assert!(stepped.unwrap());
        if tick > WARM_UP && count > 0 {
            allocating.push((tick, count));
        }
    }
    let moving = run.world().bodies().filter(|body| body.achieved_velocity().length() > 0.1).count();
    assert!(moving > run.world().bodies().count() / 10, "only {moving} bodies still move");
    assert_eq!(allocating, [], "{scene}: (tick, allocations)");
}

#[test]
fn a_steady_step_in_the_field_does_not_allocate() {
    assert_steady_steps_do_not_allocate("field", Counted::Step);
}

#[test]
fn a_steady_step_in_the_town_does_not_allocate() {
    assert_steady_steps_do_not_allocate("town", Counted::Step);
}

#[test]
fn a_steady_step_in_the_dungeon_does_not_allocate() {
    assert_steady_steps_do_not_allocate("dungeon", Counted::Step);
}

#[test]
fn creatures_that_take_and_follow_orders_do_not_allocate() {
    assert_steady_steps_do_not_allocate("creatures", Counted::EventsAndStep);
}

#[test]
fn a_steady_step_of_a_game_does_not_allocate() {
    for scene in ["server", "client", "runners", "melee", "missiles"] {
        assert_steady_steps_do_not_allocate(scene, Counted::Step);
    }
}
