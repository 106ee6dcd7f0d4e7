use std::fmt;
use std::io::Write;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Serialize;
use surefoot::StateFlags;
use surefoot_lab::Run;

use crate::input_args::ScenarioArgs;
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Times the stepping of a scenario, without loading or output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot bench conformance/bench/town.json
  surefoot bench conformance/bench/town.json --plain --runs 9 --json")]
pub struct Args {
    /// How many runs to take the median of
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZeroU32,
    /// Switches every shortcut off; the hash stays the same
    #[arg(long)]
    plain: bool,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

#[derive(Default, Serialize)]
struct Timing {
    file: String,
    bodies: usize,
    ticks: u32,
    body_steps: u64,
    runs: u32,
    plain: bool,
    threads: u16,
    ns_per_body_step: f64,
    fastest_ns: f64,
    slowest_ns: f64,
    hash: String,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (scenario, level) = args.scenario.open()?;
    let (file, runs, threads) = (args.scenario.path.display().to_string(), args.runs.get(), args.scenario.threads);
    let mut timing = Timing { file, ticks: scenario.ticks(), runs, plain: args.plain, threads, ..Timing::default() };
    let mut times = Vec::new();
    for _ in 0..runs {
        let mut run = args.scenario.start(&scenario, &level)?;
        if times.is_empty() {
            level.warn_of_placements(&run);
        }
        run.world_mut().set_shortcuts(!args.plain);
        let (time, body_steps) = time_steps(&mut run)?;
        ensure!(body_steps > 0, "{}: nothing to time: no body takes a step", timing.file);
        times.push(time.as_nanos() as f64 / body_steps as f64);
        (timing.bodies, timing.body_steps) = (run.world().bodies().count(), body_steps);
        timing.hash = format!("{:016x}", run.world().hash());
    }
    times.sort_by(f64::total_cmp);
    (timing.fastest_ns, timing.ns_per_body_step, timing.slowest_ns) =
        (times[0], median(&times), times[times.len() - 1]);
    if cfg!(debug_assertions) {
        output::warn("this is a debug build; build with --release for times that mean something");
    }
    if args.json { output::json_line(out, &timing) } else { write!(out, "{timing}") }?;
    Ok(Verdict::Pass)
}

/// The time that the rest of a run spends in the step, and its body-steps.
fn time_steps(run: &mut Run) -> Result<(Duration, u64)> {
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

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ns_per_body_step: median, runs, fastest_ns: least, slowest_ns: most, .. } = self;
        writeln!(f, "scenario    {}", self.file)?;
        writeln!(f, "bodies      {}", self.bodies)?;
        writeln!(f, "ticks       {}", self.ticks)?;
        writeln!(f, "body-steps  {}", self.body_steps)?;
        writeln!(f, "shortcuts   {}", if self.plain { "off" } else { "on" })?;
        writeln!(f, "threads     {}", self.threads)?;
        writeln!(f, "time        {median:.0} ns per body-step (median of {runs}, from {least:.0} to {most:.0})")?;
        writeln!(f, "hash        {}", self.hash)
    }
}

#[cfg(test)]
mod tests {
    use super::median;

    #[test]
    fn the_median_of_an_even_count_is_between_the_middle_two() {
        assert_eq!([median(&[7.0]), median(&[1.0, 2.0, 9.0]), median(&[1.0, 2.0, 4.0, 9.0])], [7.0, 2.0, 3.0]);
    }
}
