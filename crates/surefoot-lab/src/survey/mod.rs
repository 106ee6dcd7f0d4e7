//! A search of a dungeon or landblock for the places where a body gets stuck, by moving one with the real step.
//! `docs/survey.md` gives the method and its limits.

mod finding;
mod floor;
mod graph;
mod groups;
mod judge;
mod moves;
mod page;
mod site;
mod workers;

use surefoot::{Assets, BlockId, Location, Position, Rules};

use crate::Error;
use crate::polygons::Polygon;
use crate::scenario::Scenario;

pub use finding::{Finding, Kind};
pub use page::Report;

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
    /// Where the body starts. With none, it is the middle of the largest connected floor.
    pub from: Option<Location>,
    /// Portals. A body that can pass within a metre of one is not trapped.
    pub exits: Vec<Location>,
    /// Doors and other bodies. The scenario is played to its end before the survey's body moves.
    pub bodies: Option<Scenario>,
    /// The body's run skill; at first 100.
    pub run_skill: u32,
    /// The body's jump skill; at first 100.
    pub jump_skill: u32,
    /// The side of the grid's squares, from 0.25 to 4 m; at first 1.
    pub grid: f32,
    /// The constants of the physics.
    pub rules: Rules,
    /// How many threads to use, with the `rayon` feature; at first 0, for every core. It changes no result.
    pub threads: usize,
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

/// What a survey found, and how hard it looked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Surveyed {
    /// The landblock.
    pub block: BlockId,
    /// Where the body started.
    pub start: Position,
    /// By kind, and then in the order they were reached.
    pub findings: Vec<Finding>,
    /// The exits that the body never came to.
    pub missed_exits: Vec<Position>,
    /// How many resting places it reached.
    pub places: usize,
    /// How many inputs it tried.
    pub trials: u64,
    /// How fine the search was, in a sentence. "No way back" means that none was found at this resolution.
    pub resolution: String,
    grid: f32,
    floor: Vec<floor::Patch>,
    polygons: Vec<Polygon>,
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
        }
    }

    /// Carries it out. `None` means that there is no start, because the block has no floor that the body fits on.
    ///
    /// It refuses a level of more than 2,000,000 squares of floor or resting places.
    pub fn run(&self, assets: &dyn Assets, mut progress: impl FnMut(Progress)) -> Result<Option<Surveyed>, Error> {
        let workers = workers::Workers::new(self.threads)?;
        let area = site::Area::load(self, assets)?;
        let floor = floor::Floor::sample(&area, &workers)?;
        let Some(start) = area.from.or_else(|| floor.middle_of_largest(&workers)) else { return Ok(None) };
        let site = site::Site::new(self, assets, &area, start)?;
        let mut graph = graph::Graph::new(&site, &workers);
        graph.explore(floor.len(), &mut progress)?;
        // Every claim of "no way" is tried again more finely, which may open new ground and new doubts.
        while graph.try_harder(&judge::doubts(&graph), &mut progress)? {
            graph.explore(0, &mut progress)?;
        }
        let floor = floor.patches(&graph, &workers);
        Ok(Some(Surveyed {
            block: self.block,
            start,
            findings: judge::findings(&graph, &floor)?,
            missed_exits: graph.missed_exits(),
            places: graph.places.len(),
            trials: graph.trials,
            resolution: moves::resolution(self),
            grid: self.grid,
            floor,
            polygons: area.polygons,
        }))
    }
}

/// The most squares of floor, and the most resting places.
const MAX_PLACES: usize = 2_000_000;

fn too_large() -> Error {
    Error::in_run("the survey", format!("the level has more than {MAX_PLACES} places; use a coarser grid"))
}

/// The engine refuses nothing that a survey asks in the ordinary course.
fn fault(cause: surefoot::Error) -> Error {
    Error::in_run("the survey", cause)
}

/// Compiles the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/bots.md")]
struct BotsPage;
