//! Arguments of the commands that play a scenario or a capture.

use std::path::PathBuf;

use anyhow::{Context, Result};
use surefoot_lab::{Error, Playback};

use crate::output;

/// `FILE`.
#[derive(clap::Args)]
pub struct FileArgument {
    /// A scenario or a capture
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
}

impl FileArgument {
    /// Puts the file's name in front of an error that lacks it.
    pub fn blame(&self, error: Error) -> anyhow::Error {
        match error {
            Error::Run { .. } => anyhow::Error::new(error).context(self.path.display().to_string()),
            _ => error.into(),
        }
    }

    pub fn warn_of(&self, playback: &Playback) {
        for warning in playback.warnings() {
            output::warn(format_args!("{}: {warning}", self.path.display()));
        }
    }
}

pub fn parse_body(text: &str) -> Result<u32> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    u32::from_str_radix(hex.unwrap_or(text), if hex.is_some() { 16 } else { 10 })
        .context("expected as in 7 or 0x50000001")
}
