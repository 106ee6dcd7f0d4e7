//! A route between two locations, and how it is told.

use std::fmt;

use serde::{Serialize, Serializer};
use surefoot::{Assets, CellId, Location, Position, SweepShape, Vec3};
use surefoot_nav::{Failure, Leg, LegKind, Navigator, Reason, Route};

use super::stage::{FARTHEST, Stage, Standing, options};
use super::traveller::Traveller;
use crate::Error;
use crate::level::spot::{Space, Spot};
use crate::support::prose::{count, place};

/// A route that the body has travelled, or why there is none. It prints and serializes as `surefoot route` does.
#[derive(Clone)]
pub struct Trip<'a> {
    pub(super) stage: Stage<'a>,
    pub(super) start: Standing,
    pub(super) goal: Position,
    pub(super) navigator: Navigator,
    outcome: Result<Route, Failure>,
}

impl Traveller {
    /// Seeks a route, within one landblock of the rectangle between its ends, and proves it by following it.
    ///
    /// It is an error if the world lacks an end's landblock, the body cannot stand at the start, or the ends are more
    /// than 2,000 m apart and neither is in a dungeon.
    pub fn route<'a>(&self, assets: &'a dyn Assets, from: Location, to: Location) -> Result<Trip<'a>, Error> {
        let (from, goal) = (look_up("the start", from, assets)?, look_up("the goal", to, assets)?);
        let (mut stage, blocks) = (Stage::new(self, assets)?, [from.cell.block(), goal.cell.block()]);
        blocks.iter().try_for_each(|&block| stage.load(block, 1))?;
        if !stage.is_dungeon(from) && !stage.is_dungeon(goal) {
            let distance = from.offset_to(&goal).level().length();
            if distance > FARTHEST {
                let cause = format!("it is {distance:.0} m from the start, and the limit is {FARTHEST} m");
                return Err(Error::in_run("the goal", cause));
            }
            stage.load_between(blocks[0], blocks[1])?;
        }
        let start = stage.stand(from).ok_or_else(|| {
            Error::in_run("the start", format_args!("there is no floor with room for the body at {}", place(&from)))
        })?;
        let mut navigator = Navigator::new(SweepShape::of_model(&stage.human.model, 1.0));
        let outcome = navigator.route(&start.world, start.body, goal, &options());
        Ok(Trip { stage, start, goal, navigator, outcome })
    }
}

fn look_up(what: &str, location: Location, assets: &dyn Assets) -> Result<Position, Error> {
    let Spot { position, space, .. } = Spot::find(assets, location)?;
    if space == Space::NoBlock {
        return Err(Error::in_run(what, format_args!("the world has no landblock {}", position.cell.block())));
    }
    Ok(position)
}

impl Trip<'_> {
    /// The legs as the body took them.
    pub fn route(&self) -> Result<&Route, Failure> {
        self.outcome.as_ref().map_err(|failure| *failure)
    }

    /// In one sentence.
    pub(super) fn summary(&self) -> String {
        match &self.outcome {
            Ok(route) => {
                let (legs, seconds) = (count(route.legs.len(), "leg"), route.seconds.unwrap_or_default());
                format!("A route of {:.1} m in {legs}, which the body travelled in {seconds:.1} s.", route.length())
            }
            Err(Failure { reason, nearest, .. }) => {
                let (short, nearest) = (nearest.distance_to(&self.goal), place(nearest));
                format!("No route: {reason}. The nearest place reached is {nearest}, {short:.1} m from the goal.")
            }
        }
    }

    pub(super) fn legs(&self) -> &[Leg] {
        self.outcome.as_ref().map_or(&[], |route| &route.legs)
    }
}

pub(super) fn describe(leg: &Leg) -> String {
    match leg.kind {
        LegKind::Jump(jump) => {
            let (heading, pace) = (jump.heading, if jump.run { "run" } else { "walk" });
            format!("jump to {}: heading {heading:.1}°, extent {:.2}, at a {pace}", place(&leg.to), jump.extent)
        }
        _ => format!("walk to {}", place(&leg.to)),
    }
}

impl fmt::Display for Trip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.legs().iter().zip(1..).try_for_each(|(leg, number)| writeln!(f, "{number:>3}. {}", describe(leg)))?;
        f.write_str(&self.summary())
    }
}

impl fmt::Debug for Trip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trip").field("goal", &self.goal).field("route", &self.outcome).finish_non_exhaustive()
    }
}

#[derive(Serialize)]
struct Point {
    cell: CellId,
    position: Vec3,
}

impl From<Position> for Point {
    fn from(at: Position) -> Self {
        Self { cell: at.cell, position: at.origin }
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum LegJson {
    Walk(Point),
    Jump {
        #[serde(flatten)]
        to: Point,
        heading: f32,
        extent: f32,
        run: bool,
    },
}

#[derive(Serialize)]
struct TripJson {
    found: bool,
    reason: Option<Reason>,
    length: Option<f32>,
    seconds: Option<f32>,
    legs: Vec<LegJson>,
    nearest: Option<Point>,
}

impl Serialize for Trip<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (route, failure) = (self.route().ok(), self.route().err());
        let leg = |leg: &Leg| match leg.kind {
            LegKind::Jump(it) => {
                LegJson::Jump { to: leg.to.into(), heading: it.heading, extent: it.extent, run: it.run }
            }
            _ => LegJson::Walk(leg.to.into()),
        };
        let json = TripJson {
            found: route.is_some(),
            reason: failure.map(|failure| failure.reason),
            length: route.map(Route::length),
            seconds: route.and_then(|route| route.seconds),
            legs: self.legs().iter().map(leg).collect(),
            nearest: failure.map(|failure| failure.nearest.into()),
        };
        json.serialize(serializer)
    }
}
