//! The world that a traveller sets out in.

use surefoot::{Assets, BlockId, BodyDef, BodyId, Kind, Position, Skills, Vec3, World};
use surefoot_nav::Options;

use super::traveller::Traveller;
use crate::Error;
use crate::format::scenario::Scenario;
use crate::level::prelude::prelude;
use crate::level::trial::{Ending, Trial};
use crate::play::scenario_run::Run;
use crate::support::human;

/// The longest route or leg, in level metres between its ends.
pub(super) const FARTHEST: f32 = 2000.0;
/// A body this near a point, across, is there.
pub(super) const NEAR: f32 = 0.5;
/// A follower that has not arrived after an hour never will.
pub(super) const MOST_TICKS: u32 = 108_000;

pub(super) fn fault(cause: surefoot::Error) -> Error {
    Error::in_run("the body", cause)
}

/// How every route here is sought.
pub(super) fn options() -> Options {
    let mut options = Options::default();
    // Nobody waits on a frame, so there is time to bake every block of the longest route.
    (options.opens_doors, options.prove, options.budget) = (false, true, 16 * options.budget);
    options
}

/// The world without the traveller. Blocks are loaded as they are needed.
#[derive(Clone)]
pub(super) struct Stage<'a> {
    pub assets: &'a dyn Assets,
    /// The other bodies' scenario, in a trial's steps.
    pub prelude: Scenario,
    /// As that leaves it.
    pub world: World,
    pub human: BodyDef,
}

/// The traveller at rest, in a world of its own.
#[derive(Clone)]
pub(super) struct Standing {
    pub world: World,
    pub body: BodyId,
    /// Where it was put down.
    pub put: Position,
    pub at: Position,
}

impl<'a> Stage<'a> {
    pub fn new(traveller: &Traveller, assets: &'a dyn Assets) -> Result<Self, Error> {
        let prelude = prelude(traveller.bodies.as_ref(), "the route")?;
        let mut run = Run::new(&prelude, assets, traveller.rules.clone())?;
        // A door that is missing would change the answer, so this is more than the warning that it is in a run.
        if let Some((body, cause)) = run.left_out.first() {
            return Err(Error::in_run(format_args!("{}: body {body}", prelude.file), cause));
        }
        while run.next_tick()? {}
        let world = run.world().clone();
        let human =
            BodyDef::load(assets, Kind::Player, human::SETUP).map_err(|cause| Error::in_run("the body", cause))?;
        let human = human.with_skills(Skills::new(traveller.run_skill as f32, traveller.jump_skill as f32));
        Ok(Self { assets, prelude, world, human })
    }

    pub fn load(&mut self, middle: BlockId, radius: u8) -> Result<(), Error> {
        self.world.load_around(self.assets, middle, radius).map_err(Error::Assets)
    }

    /// Loads the rectangle between two blocks, and one block all round it for a detour.
    pub fn load_between(&mut self, a: BlockId, b: BlockId) -> Result<(), Error> {
        let span = |a: u8, b: u8| a.min(b)..=a.max(b);
        span(a.x(), b.x()).try_for_each(|x| span(a.y(), b.y()).try_for_each(|y| self.load(BlockId::new(x, y), 1)))
    }

    pub fn is_dungeon(&self, at: Position) -> bool {
        !at.cell.is_outdoor() && self.world.block(at.cell.block()).is_some_and(|block| block.is_dungeon())
    }

    /// Puts the body down and lets it come to rest, unless it finds no footing there.
    pub fn stand(&self, at: Position) -> Option<Standing> {
        let slip = |standing: &Standing| at.offset_to(&standing.at).level().length();
        let mut best: Option<Standing> = None;
        // A foot that overlaps the floor is slid aside, and on a slope it touches uphill of its lowest point.
        for lift in [0.0, 0.05, 0.3] {
            let (put, mut world) = (Position { origin: at.origin + Vec3::Z * lift, ..at }, self.world.clone());
            let Ok(body) = world.spawn(self.human.clone().at(put)) else { continue };
            let rest = Trial::walk(at.heading(), 0.0).try_on(&world, body).ok();
            let rest = rest.filter(|rest| rest.ending == Ending::Standing);
            let standing = rest.map(|rest| Standing { world: rest.world, body, put, at: rest.position });
            best = best.into_iter().chain(standing).min_by(|a, b| slip(a).total_cmp(&slip(b)));
            if best.as_ref().is_some_and(|best| slip(best) < 0.01) {
                break;
            }
        }
        best.filter(|best| slip(best) <= NEAR)
    }
}
