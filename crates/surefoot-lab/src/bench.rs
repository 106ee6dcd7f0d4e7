//! Timing the step.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use surefoot::{Assets, Rules, StateFlags};

use crate::scenario::Scenario;
use crate::{Error, LeftOut, Run};

/// How to time a scenario. Only [`World::step`](surefoot::World::step) is timed: not loading, placing or
/// the scenario's events.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bench {
    /// How many times to run it; 5 by default.
    pub runs: NonZeroU32,
    /// Whether to step with every shortcut off.
    pub plain: bool,
    /// How many threads the world may step on; 1 by default.
    #[cfg(feature = "rayon")]
    pub threads: usize,
    /// The constants of the physics.
    pub rules: Rules,
}

/// What a [`Bench`] measured.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// How many bodies were placed.
    pub bodies: usize,
    /// The bodies that were not.
    pub left_out: Vec<LeftOut>,
    /// The bodies that were neither static nor frozen, summed over the ticks of one run.
    pub body_steps: u64,
    /// The median run's time for one body-step.
    pub ns_per_body_step: f64,
    /// The fastest run's.
    pub fastest_ns: f64,
    /// The slowest run's.
    pub slowest_ns: f64,
    /// The world's state hash after the last tick.
    pub hash: u64,
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            runs: const { NonZeroU32::new(5).unwrap() },
            plain: false,
            #[cfg(feature = "rayon")]
            threads: 1,
            rules: Rules::default(),
        }
    }
}

impl Bench {
    /// Runs the scenario and times it. A scenario in which no body takes a step is refused.
    pub fn measure(&self, scenario: &Scenario, assets: &dyn Assets) -> Result<Timing, Error> {
        let (mut times, mut last) = (Vec::new(), None);
        for _ in 0..self.runs.get() {
            let mut run = Run::new(scenario, assets, self.rules.clone())?;
            run.world_mut().set_shortcuts(!self.plain);
            #[cfg(feature = "rayon")]
            if !run.world_mut().set_threads(self.threads) {
                return Err(Error::in_run("threads", "the system would not start them"));
            }
            let (time, body_steps) = time_steps(&mut run)?;
            if body_steps == 0 {
                return Err(Error::in_run("nothing to time", "no body takes a step"));
            }
            times.push(time.as_nanos() as f64 / body_steps as f64);
            last = Some((run, body_steps));
        }
        let (run, body_steps) = last.expect("there is at least one run");
        times.sort_by(f64::total_cmp);
        Ok(Timing {
            bodies: run.world().bodies().count(),
            left_out: run.left_out().to_vec(),
            body_steps,
            ns_per_body_step: median(&times),
            fastest_ns: times[0],
            slowest_ns: times[times.len() - 1],
            hash: run.world().hash(),
        })
    }
}

/// The time that the rest of a run spends in the step, and its body-steps.
fn time_steps(run: &mut Run) -> Result<(Duration, u64), Error> {
    let (mut time, mut body_steps) = (Duration::ZERO, 0);
    while run.next_tick_by(|world, dt| {
        let still = StateFlags::STATIC | StateFlags::FROZEN;
        body_steps += world.bodies().filter(|body| !body.flags().intersects(still)).count() as u64;
        let start = Instant::now();
        let stepped = world.step(dt);
        time += start.elapsed();
        stepped
    })? {}
    Ok((time, body_steps))
}

fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_an_even_count_is_between_the_middle_two() {
        assert_eq!([median(&[7.0]), median(&[1.0, 2.0, 9.0]), median(&[1.0, 2.0, 4.0, 9.0])], [7.0, 2.0, 3.0]);
    }
}
