//! What a survey is asked, and what it says while it works.

use surefoot::{BlockId, Location, Rules};

use super::names::Names;
use crate::format::scenario::Scenario;

/// What to survey, and with what body.
///
/// ```no_run
/// use surefoot_lab::survey::Survey;
///
/// let mut survey = Survey::new(surefoot::BlockId(0x8A02));
/// survey.jump_skill = 250;
/// let surveyed = survey.run(&surefoot_dat::embedded(), |_| ())?.expect("it has a floor");
/// for finding in &surveyed.findings {
///     println!("{finding}");
/// }
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The landblock. To pass from it into another counts as a way out.
    pub block: BlockId,
    /// Where the body starts. With none, it is the middle of the largest floor that is no roof.
    pub from: Option<Location>,
    /// Portals. A body that can pass within a metre of one is not trapped.
    pub exits: Vec<Location>,
    /// Doors and other bodies. The scenario is played to its end before the survey's body moves.
    pub bodies: Option<Scenario>,
    /// The body's run skill; at first 100.
    pub run_skill: u32,
    /// The body's jump skill; at first 100.
    pub jump_skill: u32,
    /// The spacing of the trials along a floor's rim, from 0.25 to 4 m; at first 1.
    pub grid: f32,
    /// The constants of the physics.
    pub rules: Rules,
    /// How many threads to use, with the `rayon` feature; at first 0, for every core. It changes no result.
    pub threads: usize,
    /// Whether to keep to the rooms that are joined to the start's. To leave them counts as a way out.
    pub building: bool,
    /// What a mesh and its objects are called, for the findings and the report.
    pub names: Names,
}

impl Survey {
    /// A survey by a human with run and jump skills of 100: Setup 0x02000001 and motion table 0x09000001.
    pub fn new(block: BlockId) -> Self {
        Self {
            block,
            from: None,
            exits: Vec::new(),
            bodies: None,
            run_skill: 100,
            jump_skill: 100,
            grid: 1.0,
            rules: Rules::default(),
            threads: 0,
            building: false,
            names: Names::default(),
        }
    }
}

/// How far a survey has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The places from which it has tried its inputs.
    pub done: usize,
    /// How many it now expects to try. This changes as it goes.
    pub expected: usize,
}
