//! Stepping a scene. `SUREFOOT_SCENES` may name another folder that `conformance/generate` has written.

use std::path::Path;
use std::time::Instant;

use surefoot::Rules;
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;

use crate::Timing;

pub const NAMES: [&str; 10] =
    ["server", "client", "frames", "runners", "melee", "missiles", "town", "dungeon", "creatures", "field"];

pub fn open(name: &str) -> (Scenario, surefoot_dat::Dats) {
    let other = std::env::var("SUREFOOT_SCENES").ok();
    let folder = Path::new(other.as_deref().unwrap_or("../../conformance"));
    (
        Scenario::read(folder.join(format!("bench/{name}.json"))).unwrap(),
        surefoot_dat::open(folder.join("world")).unwrap(),
    )
}

pub fn time(name: &str) -> Timing {
    let (scenario, dats) = open(name);
    let mut run = Run::new(&scenario, &dats, Rules::default()).unwrap();
    let (mut total, mut worst, mut ticks) = (0.0, 0.0f64, 0);
    let mut step = |world: &mut surefoot::World, dt| {
        let start = Instant::now();
        let has_ticked = if name == "frames" { world.advance(dt)? } else { world.step(dt).map(|()| true)? };
        let seconds = start.elapsed().as_secs_f64();
        (total, worst, ticks) = (total + seconds, worst.max(seconds), ticks + usize::from(has_ticked));
        Ok(())
    };
    while run.next_tick_by(&mut step).unwrap() {}
    let body_steps = ticks * run.world().bodies().count();
    Timing {
        nanoseconds: total * 1e9 / body_steps as f64,
        worst_tick_microseconds: worst * 1e6,
        hash: run.world().hash(),
    }
}
