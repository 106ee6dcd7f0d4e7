use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;
use surefoot_lab::explain;

use crate::input_args::FileArgs;
use crate::options::{parse_body, parse_ticks};
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Tells in plain words why a body did what it did in a tick, or over many
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot explain conformance/cases/buildings/cellar-ramp-askew.json --body 1 --tick 48
  surefoot explain stuck.jsonl.gz --dat ~/ac --body 0x50000001 --tick 900 --json
  surefoot explain jump.toml --body 1 --ticks 10..40
  surefoot explain jump.toml --body 1 --summary --ticks 10..40")]
pub struct Args {
    /// The body, in decimal or as 0x and hex digits
    #[arg(long, value_name = "ID", value_parser = parse_body)]
    body: u32,
    /// The tick to tell of; a scenario's tick 0 is the placement
    #[arg(long, value_name = "N", required_unless_present_any = ["summary", "ticks"])]
    tick: Option<u32>,
    /// Counts the branches taken and the rules that wrote, instead
    #[arg(long)]
    summary: bool,
    /// The ticks to tell as one short story, or to count; both ends are included, and either may be left out
    #[arg(long, value_name = "A..B", conflicts_with = "tick", value_parser = parse_ticks)]
    ticks: Option<RangeInclusive<u32>>,
    /// Prints one JSON object: the story with all the engine's facts, the episodes of a stretch, or the counts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    file: FileArgs,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    if let Some(tick) = args.tick.filter(|_| !args.summary) {
        let story = args.file.play(|playback, _| Ok(explain::story(playback, args.body, tick)?))?;
        if args.json { output::json_line(out, &story) } else { write!(out, "{story}") }?;
    } else if let Some(ticks) = args.ticks.clone().filter(|_| !args.summary) {
        let stretch = args.file.play(|playback, _| Ok(explain::stretch(playback, args.body, ticks)?))?;
        if args.json { output::json_line(out, &stretch) } else { write!(out, "{stretch}") }?;
    } else {
        let ticks = args.tick.map(|tick| tick..=tick).or(args.ticks).unwrap_or(0..=u32::MAX);
        let summary = args.file.play(|playback, _| Ok(explain::summary(playback, args.body, ticks)?))?;
        if args.json { output::json_line(out, &summary) } else { write!(out, "{summary}") }?;
    }
    Ok(Verdict::Pass)
}
