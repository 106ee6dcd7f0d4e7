use std::io::Write;
use std::num::NonZeroU32;

use anyhow::Result;
use surefoot_lab::Bench;

use crate::Verdict;
use crate::level::LevelOption;
use crate::options::{SetOption, ThreadsOption};
use crate::output::{self, Out};
use crate::played::{Played, ScenarioArgument};

/// Times the stepping of a scenario, without loading or output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot bench conformance/bench/town.json
  surefoot bench conformance/bench/town.json --plain --runs 9 --json")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgument,
    #[command(flatten)]
    level: LevelOption,
    /// How many runs to take the median of
    #[arg(long, value_name = "N", default_value_t = Bench::default().runs)]
    runs: NonZeroU32,
    /// Switches every shortcut off; the hash stays the same
    #[arg(long)]
    plain: bool,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (scenario, level) = (args.scenario.read()?, args.level.open()?);
    let mut bench = Bench::default();
    (bench.runs, bench.plain, bench.rules) = (args.runs, args.plain, args.set.rules());
    bench.threads = args.threads.count.into();
    let timing = bench.measure(&scenario, level.assets()).map_err(|error| args.scenario.blame(error))?;
    args.scenario.warn_of(&timing.left_out);
    level.suggest_start(&timing.left_out);
    if cfg!(debug_assertions) {
        output::warn("this is a debug build; build with --release for times that mean something");
    }
    let (name, hash) = (args.scenario.path.display(), format!("{:016x}", timing.hash));
    if args.json {
        let report = serde_json::json!({
            "scenario": name.to_string(),
            "bodies": timing.bodies,
            "ticks": scenario.ticks,
            "body_steps": timing.body_steps,
            "runs": args.runs,
            "plain": args.plain,
            "threads": bench.threads,
            "ns_per_body_step": timing.ns_per_body_step,
            "fastest_ns": timing.fastest_ns,
            "slowest_ns": timing.slowest_ns,
            "hash": hash,
        });
        writeln!(out, "{report}")?;
    } else {
        let path = if args.plain { "off" } else { "on" };
        writeln!(out, "scenario    {name}")?;
        writeln!(out, "bodies      {}", timing.bodies)?;
        writeln!(out, "ticks       {}", scenario.ticks)?;
        writeln!(out, "body-steps  {}", timing.body_steps)?;
        writeln!(out, "shortcuts   {path}")?;
        writeln!(out, "threads     {}", bench.threads)?;
        writeln!(
            out,
            "time        {:.0} ns per body-step (median of {}, from {:.0} to {:.0})",
            timing.ns_per_body_step, args.runs, timing.fastest_ns, timing.slowest_ns
        )?;
        writeln!(out, "hash        {hash}")?;
    }
    Ok(Verdict::Pass)
}
