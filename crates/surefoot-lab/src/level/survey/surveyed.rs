//! The result of a survey.

use std::fmt;

use surefoot::{BlockId, Position};

use super::finding::Finding;
use crate::Warning;
use crate::level::polygons::Polygon;
use crate::support::prose::count;

/// What a survey found, and how hard it looked. It prints as one line of totals.
#[derive(Clone, Debug)]
pub struct Surveyed {
    /// Where the body started.
    pub start: Position,
    /// By kind, and then in the order they were reached.
    pub findings: Vec<Finding>,
    pub(super) block: BlockId,
    pub(super) warnings: Vec<Warning>,
    pub(super) places: usize,
    pub(super) trials: u64,
    pub(super) resolution: String,
    /// A mesh's file.
    pub(super) name: Option<String>,
    /// Points of the floors that are reached or were meant to be, and whether each is reached.
    pub(super) floor: Vec<(Position, bool)>,
    pub(super) polygons: Vec<Polygon>,
}

impl Surveyed {
    /// How fine the search was, in a sentence. "No way back" means that none was found at this resolution.
    pub fn resolution(&self) -> &str {
        &self.resolution
    }

    /// Of the exits that the body never came to.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl fmt::Display for Surveyed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { block, start, places, trials, .. } = self;
        let findings = count(self.findings.len(), "finding");
        let level = self.name.clone().unwrap_or_else(|| block.to_string());
        write!(f, "{level}: {findings}, after {trials} inputs at {places} resting places, from {start}")
    }
}
