use std::fmt;
use std::io::Write;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use serde::Serialize;
use surefoot::{StateFlags, World};
use surefoot_lab::Run;

use crate::input_args::ScenarioArgs;
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Times the stepping of a scenario, without loading or output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot bench conformance/bench/server.json
  surefoot bench conformance/bench/frames.json --advance
  surefoot bench conformance/bench/town.json --plain --runs 9 --json")]
pub struct Args {
    /// How many runs to take the median of
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZeroU32,
    /// Switches every shortcut off; the hash stays the same
    #[arg(long)]
    plain: bool,
    /// Switches one shortcut off; may be repeated
    #[arg(long, value_name = "SHORTCUT", value_parser = PossibleValuesParser::new(World::shortcut_names()))]
    without: Vec<String>,
    /// Gives each tick's time to `advance`, as a client does with a frame's
    #[arg(long)]
    advance: bool,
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
    worst_tick_ns: u64,
    hash: String,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (scenario, level) = args.scenario.open()?;
    let (file, runs, threads) = (args.scenario.path.display().to_string(), args.runs.get(), args.scenario.threads);
    let mut timing = Timing { file, ticks: scenario.ticks(), runs, plain: args.plain, threads, ..Timing::default() };
    let (mut times, mut worst_tick) = (Vec::new(), Duration::MAX);
    for _ in 0..runs {
        let mut run = args.scenario.start(&scenario, &level)?;
        if times.is_empty() {
            level.warn_of_placements(&run);
        }
        run.world_mut().set_shortcuts(!args.plain);
        args.without.iter().for_each(|name| _ = run.world_mut().set_shortcut(name, false));
        let (time, worst, body_steps) = time_steps(&mut run, args.advance)?;
        worst_tick = worst_tick.min(worst);
        ensure!(body_steps > 0, "{}: nothing to time: no body takes a step", timing.file);
        times.push(time.as_nanos() as f64 / body_steps as f64);
        (timing.bodies, timing.body_steps) = (run.world().bodies().count(), body_steps);
        timing.hash = format!("{:016x}", run.world().hash());
    }
    timing.worst_tick_ns = worst_tick.as_nanos() as u64;
    times.sort_by(f64::total_cmp);
    (timing.fastest_ns, timing.ns_per_body_step, timing.slowest_ns) =
        (times[0], median(&times), times[times.len() - 1]);
    if cfg!(debug_assertions) {
        output::warn("this is a debug build; build with --release for times that mean something");
    }
    if args.json { output::json_line(out, &timing) } else { write!(out, "{timing}") }?;
    Ok(Verdict::Pass)
}

/// The time that the rest of a run spends in the step, that of its worst tick, and its body-steps.
fn time_steps(run: &mut Run, advances: bool) -> Result<(Duration, Duration, u64)> {
    let (mut time, mut worst, mut body_steps) = (Duration::ZERO, Duration::ZERO, 0);
    while run.next_tick_by(|world, dt| {
        let still = StateFlags::STATIC | StateFlags::FROZEN;
        let (bodies, start) = (world.bodies().filter(|body| !body.flags().intersects(still)).count(), Instant::now());
        let has_ticked = if advances { world.advance(dt)? } else { world.step(dt).map(|()| true)? };
        let taken = start.elapsed();
        (time, worst, body_steps) =
            (time + taken, worst.max(taken), body_steps + bodies as u64 * u64::from(has_ticked));
        Ok(())
    })? {}
    Ok((time, worst, body_steps))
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
        writeln!(f, "worst tick  {} µs", self.worst_tick_ns / 1000)?;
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
