use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use surefoot_lab::mine::Findings;

use crate::level::LevelOption;
use crate::options::SetOption;
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Scans a capture, a trace or a scenario for the signatures of known movement faults
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot mine conformance/cases/buildings/cellar-ramp-askew.json
  surefoot mine bug.capture.jsonl.gz
  surefoot mine openac-resolve.jsonl --json

A finding is a place to look, and the exit status stays 0. spec/failures.md defines the signatures.")]
pub struct Args {
    /// A capture, one of OpenAC's resolve captures or a trace, gzipped or not; or a scenario, which is run
    file: PathBuf,
    /// Prints one JSON object for each finding
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelOption,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (level, mut count) = (args.level.open()?, 0);
    let mut findings = Findings::open(&args.file, level.assets(), args.set.settings())?;
    while let Some(finding) = findings.next().filter(|_| !out.is_closed()).transpose()? {
        count += 1;
        if args.json { output::json_line(out, &finding) } else { writeln!(out, "{finding}") }?;
    }
    output::warn_of(findings.warnings());
    if !args.json {
        let (records, plural) = (findings.records(), |count: u64| if count == 1 { "" } else { "s" });
        writeln!(out, "{count} finding{} in {records} record{}", plural(count), plural(records))?;
    }
    Ok(Verdict::Pass)
}
