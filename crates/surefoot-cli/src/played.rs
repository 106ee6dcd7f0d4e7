//! Arguments of the commands that play a scenario or a capture.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use surefoot_dat::Dats;
use surefoot_lab::capture::Label;
use surefoot_lab::scenario::Scenario;
use surefoot_lab::{Error, Playback};

use crate::output;

/// `FILE`.
#[derive(clap::Args)]
pub struct FileArgument {
    /// A scenario or a capture
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
}

/// `SCENARIO`.
#[derive(clap::Args)]
pub struct ScenarioArgument {
    /// A scenario in JSON or TOML, as conformance/FORMAT.md describes
    #[arg(value_name = "SCENARIO")]
    pub path: PathBuf,
}

impl ScenarioArgument {
    pub fn read(&self) -> Result<Scenario> {
        Ok(Scenario::read(&self.path)?)
    }
}

/// An input file, which errors and warnings must name.
pub trait Played {
    fn path(&self) -> &Path;

    /// Puts the file's name in front of an error that lacks it.
    fn blame(&self, error: Error) -> anyhow::Error {
        match error {
            Error::Run { .. } => anyhow::Error::new(error).context(self.path().display().to_string()),
            _ => error.into(),
        }
    }

    fn warn_of(&self, warnings: &[impl Display]) {
        for warning in warnings {
            output::warn(format_args!("{}: {warning}", self.path().display()));
        }
    }
}

impl Played for FileArgument {
    fn path(&self) -> &Path {
        &self.path
    }
}

impl Played for ScenarioArgument {
    fn path(&self) -> &Path {
        &self.path
    }
}

/// Why what has been simulated so far may not be what the file holds.
pub fn doubts(playback: &Playback, dats: &Dats) -> Vec<String> {
    let data = playback.label().and_then(|label| other_world_data(label, dats));
    let parting = playback.difference().map(|difference| {
        format!(
            "the simulation differs from the recording at {difference}; from there on, this is not what was recorded"
        )
    });
    data.into_iter().chain(parting).chain(playback.warnings().iter().map(ToString::to_string)).collect()
}

pub fn other_world_data(label: Label, dats: &Dats) -> Option<String> {
    let ours = dats.identity();
    let theirs = label.world_data.filter(|&theirs| theirs != ours)?;
    Some(format!(
        "recorded with other world data ({theirs:016x}, not {ours:016x}); all that was read of it is the same"
    ))
}

pub fn parse_body(text: &str) -> Result<u32> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    u32::from_str_radix(hex.unwrap_or(text), if hex.is_some() { 16 } else { 10 })
        .context("expected as in 7 or 0x50000001")
}
