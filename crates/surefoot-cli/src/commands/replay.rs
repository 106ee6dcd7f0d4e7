use std::io::Write;

use anyhow::Result;
use surefoot_lab::replay;

use crate::input_args::CaptureArgs;
use crate::options::SetOption;
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Simulates a capture again, and names the first tick, body and field that differ
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot run jump.toml --capture jump.jsonl.gz
  surefoot replay jump.jsonl.gz
  surefoot replay bug.jsonl.gz --dat ~/ac --set gravity=-9.7

Exit status: 0 identical, 1 different, 2 bad input or other world data.")]
pub struct Args {
    #[command(flatten)]
    capture: CaptureArgs,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let replayed = args.capture.play(args.set.settings(), replay)?;
    output::warn_of(replayed.warnings());
    writeln!(out, "{replayed}")?;
    Ok(Verdict::of(replayed.difference().is_none()))
}
