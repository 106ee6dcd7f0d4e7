use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use surefoot_lab::Run;
use surefoot_lab::mine::{Finding, Findings, Miner, is_scenario};

use crate::Verdict;
use crate::options::{DatOption, SetOption};
use crate::output::{self, Out};
use crate::played::{Played, ScenarioArgument};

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
    dat: DatOption,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let mut count = 0;
    let mut print = |finding: Finding, out: &mut Out| -> Result<()> {
        count += 1;
        let line = if args.json { serde_json::to_string(&finding)? } else { finding.to_string() };
        Ok(writeln!(out, "{line}")?)
    };
    let records = if is_scenario(&args.file) {
        let miner = run_scenario(&args)?;
        let records = miner.records();
        miner.finish().into_iter().try_for_each(|finding| print(finding, out))?;
        records
    } else {
        let mut findings = Findings::open(&args.file, &args.set.rules())?;
        while let Some(finding) = findings.next().filter(|_| !out.is_closed()) {
            print(finding?, out)?;
        }
        findings.warnings().into_iter().for_each(output::warn);
        findings.records()
    };
    if !args.json {
        let plural = |count: u64| if count == 1 { "" } else { "s" };
        writeln!(out, "{count} finding{} in {records} record{}", plural(count), plural(records))?;
    }
    Ok(Verdict::Pass)
}

fn run_scenario(args: &Args) -> Result<Miner> {
    let file = ScenarioArgument { path: args.file.clone() };
    let scenario = file.read().map_err(|error| error.context("no capture or trace, so read as a scenario"))?;
    let dats = args.dat.open()?;
    let mut run = Run::new(&scenario, &dats, args.set.rules()).map_err(|error| file.blame(error))?;
    file.warn_of(run.left_out());
    let mut miner = Miner::new();
    miner.feed(0, run.world());
    while run.next_tick().map_err(|error| file.blame(error))? {
        file.warn_of(run.dropped());
        miner.feed(run.tick(), run.world());
    }
    Ok(miner)
}
