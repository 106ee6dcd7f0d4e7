use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use surefoot_lab::crosscheck::Crosscheck;

use crate::level::LevelOption;
use crate::options::parse_tolerance;
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Runs again the sweeps that another engine logged, and says where and why it parts from the specification
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot crosscheck docs/examples/sweeps.jsonl
  surefoot crosscheck openac-resolve.jsonl --dat ~/ac --tick 1183
  surefoot crosscheck sweeps.jsonl.gz --dat ~/ac --tolerance 0.002 --json

A record holds no other bodies, so a sweep that one decided will disagree. docs/crosscheck.md has the format.
Exit status: 0 if no record disagrees, 1 if any does.")]
pub struct Args {
    /// A sweep log, or one of OpenAC's resolve captures, gzipped or not
    file: PathBuf,

    /// How far from ours a sweep may end and still agree, in metres
    #[arg(long, value_name = "M", default_value_t = 0.01, value_parser = parse_tolerance, allow_negative_numbers = true)]
    tolerance: f64,

    /// Tells only the record with this tick, sub-step by sub-step
    #[arg(long, value_name = "N")]
    tick: Option<u64>,

    /// Prints one JSON object for each record
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    level: LevelOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (level, world) = (args.level.open()?, args.level.describe());
    let mut check = Crosscheck::open(&args.file, level.assets(), args.tolerance as f32)?;
    let (mut is_found, mut is_judged, mut all_agree) = (false, false, true);
    while let Some(verdict) = check.next().transpose()? {
        if args.tick.is_some_and(|tick| tick != verdict.tick) {
            continue;
        }
        is_found = true;
        is_judged |= verdict.agrees.is_some();
        all_agree &= verdict.agrees != Some(false);
        if args.json {
            output::json_line(out, &verdict)?;
        } else if let Some(story) = args.tick.and_then(|_| check.story()) {
            write!(out, "{story}")?;
        }
    }
    output::warn_of(check.warnings());
    let file = args.file.display();
    ensure!(is_found, "{file}: no record has tick {}", args.tick.unwrap_or_default());
    if !args.json && args.tick.is_none() {
        write!(out, "World: {world}\n{check}")?;
    }
    if !is_judged {
        output::warn(format_args!("{file}: nothing could be judged in the world {world}; name yours with --dat"));
    }
    Ok(Verdict::of(all_agree))
}
