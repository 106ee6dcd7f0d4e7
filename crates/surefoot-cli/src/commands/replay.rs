use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use surefoot_dat::Dats;
use surefoot_lab::capture::{Replay, replay};

use crate::Verdict;
use crate::options::{DatOption, SetOption};
use crate::output::{self, Out};
use crate::played::other_world_data;

/// Simulates a capture again, and names the first tick, body and field that differ
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot run jump.toml --capture jump.jsonl.gz
  surefoot replay jump.jsonl.gz
  surefoot replay bug.jsonl.gz --dat ~/ac --set gravity=-9.7

Exit status: 0 identical, 1 different, 2 bad input or other world data.")]
pub struct Args {
    /// A capture, as docs/captures.md describes
    #[arg(value_name = "CAPTURE")]
    capture: PathBuf,
    #[command(flatten)]
    dat: DatOption,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let dats = args.dat.open()?;
    let found = replay(&args.capture, &dats, args.set.settings())?;
    warn_of(&found, &args.capture, &dats);
    match &found.difference {
        Some(difference) => writeln!(out, "differs at {difference}")?,
        None => writeln!(out, "identical from tick {} to tick {}", found.label.first_tick, found.last_tick)?,
    }
    Ok(if found.difference.is_none() { Verdict::Pass } else { Verdict::Fail })
}

pub fn warn_of(found: &Replay, capture: &Path, dats: &Dats) {
    let name = capture.display();
    if let Some(warning) = other_world_data(found.label, dats) {
        output::warn(format_args!("{name}: {warning}"));
    }
    found.warnings.iter().for_each(|warning| output::warn(format_args!("{name}: {warning}")));
}
