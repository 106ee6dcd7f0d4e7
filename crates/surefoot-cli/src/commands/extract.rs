use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use surefoot_lab::extract;

use crate::files::{create_output, free_name};
use crate::input_args::FileArgs;
use crate::options::{parse_body, parse_ticks};
use crate::output::Out;
use crate::verdict::Verdict;

/// Cuts a small capture in which one body does just what it did, for a bug report or a test
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot extract evening.jsonl.gz --body 0x50000001 --ticks 9000..9100
  surefoot extract evening.jsonl.gz --body 0x50000001 --ticks 9000..9100 --out stuck.jsonl
  surefoot replay stuck.jsonl")]
pub struct Args {
    /// The body, in decimal or as 0x and hex digits
    #[arg(long, value_name = "ID", value_parser = parse_body)]
    body: u32,
    /// The ticks to keep, both ends included; either may be left out
    #[arg(long, value_name = "A..B", value_parser = parse_ticks)]
    ticks: RangeInclusive<u32>,
    /// Where to write the capture; gzipped if the name ends in .gz [default: NAME-extract.jsonl.gz, after FILE]
    #[arg(short, long, value_name = "CAPTURE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let path = args.out.map_or_else(|| free_name(&args.file.path, "-extract", "jsonl.gz"), Ok)?;
    let extracted = args
        .file
        .play(|playback, inputs| Ok(extract(playback, args.body, args.ticks, create_output(&path, inputs)?)?))?;
    write!(out, "wrote {}: {extracted}", path.display())?;
    Ok(Verdict::Pass)
}
