use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use surefoot_lab::Run;
use surefoot_lab::capture::{Label, Recorder};
use surefoot_lab::trace::TraceWriter;

use crate::Verdict;
use crate::level::LevelOption;
use crate::options::{SetOption, ThreadsOption, create_output};
use crate::output::Out;
use crate::played::{Played, ScenarioArgument};

/// Runs a scenario and writes where every body is after every tick
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot run conformance/cases/buildings/cellar-ramp-up.json
  surefoot run jump.toml --dat ~/ac --out jump.jsonl
  surefoot run jump.toml --mesh crypt.glb
  surefoot run jump.toml --set gravity=-1.6
  surefoot run jump.toml --capture jump.jsonl.gz")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgument,
    #[command(flatten)]
    level: LevelOption,
    /// Where to write the trace, as JSON Lines; gzipped if the name ends in .gz [default: standard output, unless there is a capture]
    #[arg(short, long, value_name = "TRACE")]
    out: Option<PathBuf>,
    /// Where to write a capture, which `replay` runs again; gzipped if the name ends in .gz
    #[arg(long, value_name = "FILE")]
    capture: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (scenario, level) = (args.scenario.read()?, args.level.open()?);
    let blame = |error| args.scenario.blame(error);
    let inputs: Vec<&Path> = level.files().chain([args.scenario.path.as_path()]).collect();
    let path = args.out.as_deref().filter(|path| path.as_os_str() != "-");
    let mut file = path.map(|path| create_output(path, &inputs)).transpose()?;
    if let Some((trace, capture)) = path.zip(args.capture.as_deref()) {
        ensure!(real_path(trace) != real_path(capture), "{} cannot be both the trace and the capture", trace.display());
    }
    let capture = args.capture.as_deref().map(|path| create_output(path, &inputs)).transpose()?;
    let prints = args.out.is_some() || capture.is_none();
    let mut run = Run::new(&scenario, level.assets(), args.set.rules()).map_err(blame)?;
    let threads = args.threads.count;
    ensure!(run.world_mut().set_threads(threads.into()), "the system would not start {threads} threads");
    let label = Label::new(level.dats.identity());
    let recorder = capture.map(|file| Recorder::to_output(run.world_mut(), file, label)).transpose()?;
    args.scenario.warn_of(run.left_out());
    level.suggest_start(run.left_out());
    loop {
        match &mut file {
            Some(file) => write_tick(&run, &mut *file).map_err(|cause| file.error(cause))?,
            None if prints => write_tick(&run, &mut *out)?,
            None => {}
        }
        if (out.is_closed() && recorder.is_none()) || !run.next_tick().map_err(blame)? {
            break;
        }
        args.scenario.warn_of(run.dropped());
    }
    recorder.map(Recorder::finish).transpose()?;
    file.map(|file| file.commit()).transpose()?;
    Ok(Verdict::Pass)
}

/// One spelling for a file that need not exist yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
    let folder = path.parent()?;
    Some(folder.canonicalize().as_deref().unwrap_or(folder).join(path.file_name()?))
}

fn write_tick(run: &Run, out: impl std::io::Write) -> std::io::Result<()> {
    let mut trace = TraceWriter::new(out);
    run.lines().try_for_each(|line| trace.write(&line))
}
