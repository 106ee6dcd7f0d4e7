use std::path::PathBuf;

use anyhow::Result;
use surefoot_lab::Run;
use surefoot_lab::trace::TraceWriter;

use crate::Verdict;
use crate::options::{DatOption, ScenarioArgument, SetOption, create_output};
use crate::output::Out;

/// Runs a scenario and writes where every body is after every tick
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot run conformance/cases/buildings/cellar-ramp-up.json
  surefoot run jump.toml --dat ~/ac --out jump.jsonl
  surefoot run jump.toml --set gravity=-1.6")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgument,
    #[command(flatten)]
    dat: DatOption,
    /// Where to write the trace, as JSON Lines; gzipped if the name ends in .gz [default: standard output]
    #[arg(short, long, value_name = "TRACE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (scenario, dats) = (args.scenario.read()?, args.dat.open()?);
    let blame = |error| args.scenario.blame(error);
    let path = args.out.as_deref().filter(|path| path.as_os_str() != "-");
    let mut file = path.map(|path| create_output(path, &[&args.scenario.path])).transpose()?;
    let mut run = Run::new(&scenario, &dats, args.set.rules()).map_err(blame)?;
    args.scenario.warn_of(run.left_out());
    loop {
        match &mut file {
            Some(file) => write_tick(&run, &mut *file).map_err(|cause| file.error(cause))?,
            None => write_tick(&run, &mut *out)?,
        }
        if out.is_closed() || !run.next_tick().map_err(blame)? {
            break;
        }
        args.scenario.warn_of(run.dropped());
    }
    file.map(|file| file.commit()).transpose()?;
    Ok(Verdict::Pass)
}

fn write_tick(run: &Run, out: impl std::io::Write) -> std::io::Result<()> {
    let mut trace = TraceWriter::new(out);
    run.lines().try_for_each(|line| trace.write(&line))
}
