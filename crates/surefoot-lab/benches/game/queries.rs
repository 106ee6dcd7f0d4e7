//! Queries from beside each body that is outdoors, two seconds into `server`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use surefoot::{Position, Probe, Rules, Vec3};
use surefoot_lab::Run;

use crate::Timing;

pub const NAMES: [&str; 3] = ["sight", "floor-50", "floor-500"];

pub fn time(name: &str) -> Timing {
    let (scenario, dats) = crate::scenes::open("server");
    let mut run = Run::new(&scenario, &dats, Rules::default()).unwrap();
    (0..60).for_each(|_| assert!(run.next_tick().unwrap()));
    let world = run.world();
    let outdoors = world.bodies().filter(|body| body.position().cell.is_outdoor());
    let bodies: Vec<_> = outdoors.step_by(if name == "sight" { 1 } else { 8 }).collect();
    let mut results = Vec::with_capacity(bodies.len());
    let start = Instant::now();
    for body in &bodies {
        let at = body.position();
        let moved = |ahead, up| Position { origin: at.frame().place(Vec3::new(0.0, ahead, up)), ..at };
        results.push(match name.strip_prefix("floor-") {
            Some(height) => {
                let height = height.parse().unwrap();
                world.floor_under(moved(0.0, height), height + 10.0).unwrap().map(|floor| floor.position)
            }
            None => {
                let mut probe = Probe::new(0.1);
                probe.ignore = Some(body.id());
                Some(world.sweep_sphere(probe, moved(0.0, 1.6), moved(30.0, 1.6)).unwrap().position)
            }
        });
    }
    let (nanoseconds, mut hasher) = (start.elapsed().as_nanos() as f64 / bodies.len() as f64, DefaultHasher::new());
    format!("{results:?}").hash(&mut hasher);
    Timing { nanoseconds, worst_tick_microseconds: 0.0, hash: hasher.finish() }
}
