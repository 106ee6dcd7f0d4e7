//! A search of a dungeon or landblock for the places where a body gets stuck, by moving one with the real step.
//! `docs/survey.md` gives the method and its limits.

mod finding;
mod floor;
mod graph;
mod groups;
mod judge;
mod limits;
mod moves;
mod page;
mod request;
mod site;
mod surveyed;
mod workers;

use surefoot::Assets;

pub use finding::{Finding, Kind};
pub use page::Report;
pub use request::{Progress, Survey};
pub use surveyed::Surveyed;

use crate::{Error, Warning};

impl Survey {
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
        let missed = |exit| Warning::new(self.block, format_args!("the body never came to the exit at {exit}"));
        Ok(Some(Surveyed {
            block: self.block,
            start,
            findings: judge::findings(&graph, &floor)?,
            warnings: graph.missed_exits().iter().map(missed).collect(),
            places: graph.places.len(),
            trials: graph.trials,
            resolution: moves::resolution(self),
            grid: self.grid,
            floor,
            polygons: area.polygons,
        }))
    }
}

/// Compiles the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../../../docs/bots.md")]
struct BotsPage;
