//! A search of a dungeon or landblock for the places where a body gets stuck, by moving one with the real step.
//! `docs/survey.md` gives the method and its limits.

mod attempt;
mod barriers;
mod drawing;
mod drops;
mod faces;
mod finding;
mod floors;
mod gaps;
mod groups;
mod judge;
mod limits;
mod moves;
mod names;
mod page;
mod reach;
mod replay;
mod request;
mod site;
mod stations;
mod surveyed;
mod workers;

use surefoot::Assets;

pub use finding::{Finding, Kind};
pub use names::Names;
pub use page::Report;
pub use request::{Progress, Survey};
pub use surveyed::Surveyed;

use self::barriers::Barrier;
use self::reach::Reach;
use crate::{Error, Warning};

impl Survey {
    /// Carries it out. `None` means that there is no start, because the block has no floor that the body fits on.
    ///
    /// It refuses a level with over a square kilometre of floor besides its terrain, or 2,000,000 resting places.
    pub fn run(&self, assets: &dyn Assets, mut progress: impl FnMut(Progress)) -> Result<Option<Surveyed>, Error> {
        let workers = workers::Workers::new(self.threads)?;
        let area = site::Area::load(self, assets)?;
        let floors = floors::Floors::bake(&area, &workers)?;
        let Some(start) = area.from.or_else(|| floors.start()) else {
            return Ok(None);
        };
        let mut reach = Reach::new(&floors, &workers, &site::Site::new(self, assets, &area, start)?)?;
        let finders = [gaps::find, barriers::steep, barriers::flipped];
        let barriers = workers.map(&finders, |find| find(&floors)).concat();
        let cut_off = explore(&mut reach, &barriers, &mut progress)?;

        let mut judge = replay::Replayer { survey: self, assets, reach: &reach, scratch: Default::default() };
        let ramps = barriers.iter().filter(|it| it.kind == Kind::Steep && it.sides[0].floor != it.sides[1].floor);
        let tops: Vec<_> = ramps.map(|ramp| ramp.sides[1].floor).collect();
        let mut findings =
            [judge.traps()?, judge.one_way_drops(&tops)?, judge.wedges()?, judge.leaks()?, judge.unreachable()]
                .concat();
        for (barrier, cut_off) in barriers.iter().zip(cut_off) {
            findings.extend(judge.barrier(barrier, cut_off)?);
        }
        findings.sort_by_key(|finding| finding.kind);

        let missed = area.exits.iter().enumerate().filter(|(number, _)| !reach.exits_reached.contains(number));
        let warn = |(_, exit)| Warning::new(self.block, format_args!("the body never came to the exit at {exit}"));
        let shown = floors.all.iter().zip(&reach.places).map(|(floor, place)| (floor, place.order.is_some()));
        let shown = shown.filter(|&(floor, is_reached)| is_reached || floor.is_meant());
        Ok(Some(Surveyed {
            block: self.block,
            name: self.names.level.clone(),
            start,
            findings,
            warnings: missed.map(warn).collect(),
            places: reach.stations,
            trials: reach.trials,
            resolution: moves::resolution(self),
            floor: shown
                .flat_map(|(floor, is_reached)| floor.samples.iter().map(move |&at| (at, is_reached)))
                .collect(),
            polygons: area.faces.all.clone(),
        }))
    }
}

/// Explores from the start, and then from behind each barrier that it meets, so that one fault does not hide the next.
/// Returns the square metres that each barrier cuts off.
fn explore(reach: &mut Reach, barriers: &[Barrier], progress: &mut dyn FnMut(Progress)) -> Result<Vec<f32>, Error> {
    let (floors, mut cut_off) = (reach.floors, vec![0.0; barriers.len()]);
    loop {
        reach.explore(progress)?;
        let count = reach.reached.len();
        for (barrier, cut_off) in barriers.iter().zip(&mut cut_off) {
            let is_met = barrier.sides.iter().any(|side| reach.places[side.floor].order.is_some_and(|it| it < count));
            for side in barrier.sides.iter().filter(|_| is_met) {
                if reach.places[side.floor].order.is_none() {
                    *cut_off += reach.start(side.floor, floors.over(side.at));
                }
            }
        }
        if reach.reached.len() == count {
            break;
        }
    }
    let climbs: Vec<_> = drops::one_way(reach).iter().flat_map(|ledge| drops::climbs(reach, ledge)).collect();
    reach.try_all(&climbs, progress)?;
    reach.explore(progress)?;
    Ok(cut_off)
}

/// Compiles the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../../../docs/bots.md")]
struct BotsPage;
