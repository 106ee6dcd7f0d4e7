//! The body that `route` and `nav` send out.

use std::path::{Path, PathBuf};

use anyhow::Result;
use surefoot_lab::route::Traveller;
use surefoot_lab::scenario::Scenario;

/// `--run-skill N`, `--jump-skill N` and `--bodies SCENARIO`.
#[derive(clap::Args)]
pub struct TravellerOption {
    /// The body's run skill
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(..=10_000))]
    run_skill: u32,
    /// The body's jump skill
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(..=10_000))]
    jump_skill: u32,
    /// A scenario with doors or other bodies, which is played before the body sets out; it opens no door
    #[arg(long, value_name = "SCENARIO")]
    bodies: Option<PathBuf>,
}

impl TravellerOption {
    pub fn read(&self) -> Result<Traveller> {
        let mut traveller = Traveller::default();
        (traveller.run_skill, traveller.jump_skill) = (self.run_skill, self.jump_skill);
        traveller.bodies = self.file().map(Scenario::read).transpose()?;
        Ok(traveller)
    }

    /// The scenario, which no output may replace.
    pub fn file(&self) -> Option<&Path> {
        self.bodies.as_deref()
    }
}
