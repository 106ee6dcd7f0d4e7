//! Arguments of the commands that play a scenario or a capture.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use surefoot_lab::scenario::Scenario;
use surefoot_lab::{Playback, Run, Setting};

use crate::level::{Level, LevelOption};
use crate::options::{DatOption, SetOption, thread_count};
use crate::output;

/// `FILE`, with its world and its rules.
#[derive(clap::Args)]
pub struct FileArgs {
    /// A scenario or a capture
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    #[command(flatten)]
    level: LevelOption,
    #[command(flatten)]
    set: SetOption,
}

impl FileArgs {
    /// Hands over the playback and the files that it reads, and then prints its warnings, which may explain an error.
    pub fn play<T>(&self, work: impl FnOnce(&mut Playback, &[&Path]) -> Result<T>) -> Result<T> {
        let level = self.level.open()?;
        let mut playback = Playback::open(&self.path, level.assets(), self.set.settings())?;
        playback.expect_world_data(level.dats.identity());
        let result = work(&mut playback, &level.files_with(&self.path));
        output::warn_of(playback.warnings());
        result
    }
}

/// `CAPTURE`, with its world.
#[derive(clap::Args)]
pub struct CaptureArgs {
    /// A capture, as docs/captures.md describes
    #[arg(value_name = "CAPTURE")]
    path: PathBuf,
    #[command(flatten)]
    dat: DatOption,
}

impl CaptureArgs {
    pub fn play<T>(
        &self,
        settings: &[Setting],
        work: impl FnOnce(Playback) -> Result<T, surefoot_lab::Error>,
    ) -> Result<T> {
        let dats = self.dat.open()?;
        let mut playback = Playback::open(&self.path, &dats, settings)?;
        playback.expect_world_data(dats.identity());
        Ok(work(playback)?)
    }
}

/// `SCENARIO`, with its world, its threads and its rules.
#[derive(clap::Args)]
pub struct ScenarioArgs {
    /// A scenario in JSON or TOML, as conformance/FORMAT.md describes
    #[arg(value_name = "SCENARIO")]
    pub path: PathBuf,
    #[command(flatten)]
    level: LevelOption,
    /// Steps on up to this many threads, from 1 to 256, once 1,024 bodies are awake; the results stay the same
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    pub threads: u16,
    #[command(flatten)]
    set: SetOption,
}

impl ScenarioArgs {
    pub fn open(&self) -> Result<(Scenario, Level)> {
        Ok((Scenario::read(&self.path)?, self.level.open()?))
    }

    pub fn start<'a>(&self, scenario: &'a Scenario, level: &'a Level) -> Result<Run<'a>> {
        let mut run = Run::new(scenario, level.assets(), self.set.rules())?;
        ensure!(
            run.world_mut().set_threads(self.threads.into()),
            "the system would not start {} threads",
            self.threads
        );
        Ok(run)
    }
}
