use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use surefoot_lab::{Tolerances, diff};

use crate::options::parse_tolerance;
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Names the first tick, body and field at which two traces or captures differ
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot diff before.jsonl after.jsonl
  surefoot diff ours.capture.jsonl.gz theirs.jsonl --position 0.01 --velocity 0.1 --normal 0.01
  surefoot diff ours.jsonl conformance/traces/airborne/hop.jsonl.gz --conformance

Exit status: 0 if they agree, 1 if they differ.")]
pub struct Args {
    /// A trace or a capture, gzipped or not
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// How far apart positions may be [default: 0]
    #[arg(long, value_name = "METRES", value_parser = parse_tolerance, allow_negative_numbers = true)]
    position: Option<f64>,
    /// How far apart velocities may be [default: 0]
    #[arg(long, value_name = "M/S", value_parser = parse_tolerance, allow_negative_numbers = true)]
    velocity: Option<f64>,
    /// How far apart headings may be [default: 0]
    #[arg(long, value_name = "DEGREES", value_parser = parse_tolerance, allow_negative_numbers = true)]
    heading: Option<f64>,
    /// How far apart contact and sliding normals may be [default: 0]
    #[arg(long, value_name = "LENGTH", value_parser = parse_tolerance, allow_negative_numbers = true)]
    normal: Option<f64>,
    /// Lets one file begin later or end sooner than the other
    #[arg(long)]
    overlap: bool,
    /// Starts from the conformance suite's tolerances: 0.002 m, 0.01 m/s, 0.05°, 0.002 and --overlap
    #[arg(long)]
    conformance: bool,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let mut within = if args.conformance { Tolerances::CONFORMANCE } else { Tolerances::default() };
    within.position = args.position.unwrap_or(within.position);
    within.velocity = args.velocity.unwrap_or(within.velocity);
    within.heading = args.heading.unwrap_or(within.heading);
    within.normal = args.normal.unwrap_or(within.normal);
    within.overlap |= args.overlap;
    let compared = diff(&args.a, &args.b, &within)?;
    output::warn_of(compared.warnings());
    if args.json { output::json_line(out, &compared) } else { writeln!(out, "{compared}") }?;
    Ok(Verdict::of(compared.difference().is_none()))
}
