use std::path::PathBuf;

use anyhow::{Result, ensure};
use surefoot_lab::capture::{Label, Recorder};

use crate::files::{create_output, is_dash, real_path};
use crate::input_args::ScenarioArgs;
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Runs a scenario and writes where every body is after every tick
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot run conformance/cases/buildings/cellar-ramp-up.json
  surefoot run jump.toml --dat ~/ac --out jump.jsonl
  surefoot run jump.toml --mesh crypt.glb
  surefoot run jump.toml --set gravity=-1.6
  surefoot run jump.toml --capture jump.jsonl.gz")]
pub struct Args {
    /// Where to write the trace, as JSON Lines, or - for standard output; gzipped if the name ends in .gz [default: -, unless there is a capture]
    #[arg(short, long, value_name = "TRACE")]
    out: Option<PathBuf>,
    /// Where to write a capture, which `replay` runs again; gzipped if the name ends in .gz
    #[arg(long, value_name = "CAPTURE")]
    capture: Option<PathBuf>,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (scenario, level) = args.scenario.open()?;
    let inputs = level.files_with(&args.scenario.path);
    let path = args.out.as_deref().filter(|path| !is_dash(path));
    let mut file = path.map(|path| create_output(path, &inputs)).transpose()?;
    if let Some((trace, capture)) = path.zip(args.capture.as_deref()) {
        ensure!(real_path(trace) != real_path(capture), "{} cannot be both the trace and the capture", trace.display());
    }
    let capture = args.capture.as_deref().map(|path| create_output(path, &inputs)).transpose()?;
    let prints = args.out.is_some() || capture.is_none();
    let mut run = args.scenario.start(&scenario, &level)?;
    let label = Label::new(level.dats.identity());
    let recorder = capture.map(|file| Recorder::to_output(run.world_mut(), file, label)).transpose()?;
    level.warn_of_placements(&run);
    loop {
        match &mut file {
            Some(file) => run.lines().try_for_each(|line| output::json_line(file, &line))?,
            None if prints => run.lines().try_for_each(|line| output::json_line(out, &line))?,
            None => {}
        }
        let told = run.warnings().len();
        if (out.is_closed() && recorder.is_none()) || !run.next_tick()? {
            break;
        }
        output::warn_of(&run.warnings()[told..]);
    }
    recorder.map(Recorder::finish).transpose()?;
    file.map(|file| file.commit()).transpose()?;
    Ok(Verdict::Pass)
}
