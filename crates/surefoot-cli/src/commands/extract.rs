use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use surefoot_lab::{Playback, extract};

use super::explain::parse_ticks;
use crate::Verdict;
use crate::options::{DatOption, create_output};
use crate::output::Out;
use crate::played::{FileArgument, Played, doubts, parse_body};

/// Cuts a small capture in which one body does just what it did, for a bug report or a test
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot extract evening.jsonl.gz --body 0x50000001 --ticks 9000..9100 --out stuck.jsonl
  surefoot replay stuck.jsonl")]
pub struct Args {
    #[command(flatten)]
    file: FileArgument,
    /// The body's id, in decimal or as 0x50000001
    #[arg(long, value_name = "ID", value_parser = parse_body)]
    body: u32,
    /// The ticks to keep, both ends included
    #[arg(long, value_name = "A..B", value_parser = parse_ticks)]
    ticks: RangeInclusive<u32>,
    /// Where to write the capture; gzipped if the name ends in .gz
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    dat: DatOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (dats, file) = (args.dat.open()?, &args.file);
    let mut playback = Playback::open(&file.path, &dats, &[]).map_err(|error| file.blame(error))?;
    let extracted = extract(&mut playback, &dats, args.body, args.ticks, create_output(&args.out, &[&file.path])?);
    file.warn_of(&doubts(&playback, &dats));
    let extracted = extracted.map_err(|error| file.blame(error))?;
    let others: Vec<_> = extracted.others.iter().map(u32::to_string).collect();
    let (first, last) = extracted.ticks.into_inner();
    writeln!(out, "wrote {}: body {}, ticks {first}..{last}", args.out.display(), args.body)?;
    let others = if others.is_empty() { "none".into() } else { others.join(", ") };
    writeln!(out, "other bodies kept: {others} ({} left out)", extracted.bodies_left_out)?;
    writeln!(out, "landblocks kept: {}", extracted.blocks)?;
    Ok(Verdict::Pass)
}
