//! What is asked of a navigator, and what it answers.

use serde::Serialize;
use surefoot::{BodyId, Position};

/// How a route is sought and followed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How near the goal the body must come to rest, in metres; from a body, between their edges. The default is 0.5.
    pub within: f32,
    /// Whether it jumps where it cannot walk. The default is true.
    pub jumps: bool,
    /// The deepest drop of a jump, in metres. The default is 12, from which a landing does not yet hurt.
    pub deepest_drop: f32,
    /// Whether a shut door can be opened. The default is true.
    pub opens_doors: bool,
    /// Whether the route is proven by following it, with keys, on a fork. The default is false.
    pub prove: bool,
    /// About how many sweeps one call may spend on baking and on trying jumps. The default is 4,000,000.
    pub budget: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { within: 0.5, jumps: true, deepest_drop: 12.0, opens_doors: true, prove: false, budget: 4_000_000 }
    }
}

/// A way from one place to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Where the first leg begins.
    pub start: Position,
    /// Each begins where the one before it ends.
    pub legs: Vec<Leg>,
    /// How long the body took, if the route was proven.
    pub seconds: Option<f32>,
}

impl Route {
    /// In metres, not counting portals.
    pub fn length(&self) -> f32 {
        let starts = [self.start].into_iter().chain(self.legs.iter().map(|leg| leg.to));
        let travelled = starts.zip(&self.legs).filter(|(_, leg)| !matches!(leg.kind, LegKind::Portal(_)));
        travelled.fold(0.0, |sum, (from, leg)| sum + from.distance_to(&leg.to))
    }
}

/// One part of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// How it is travelled.
    pub kind: LegKind,
    /// Where it ends.
    pub to: Position,
}

/// How a leg is travelled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LegKind {
    /// In a straight line on foot.
    Walk,
    /// The same, through a door that is shut.
    Door(BodyId),
    /// By a standing long jump, which is also how a body leaves a brink. The leg ends where it comes to rest.
    Jump(Jump),
    /// By the portal that [`add_portal`](crate::Navigator::add_portal) gave this number.
    Portal(u32),
}

/// A standing long jump (M5.8).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    /// A compass bearing.
    pub heading: f32,
    /// From 0 to 1: the seconds for which the key is held.
    pub extent: f32,
    /// Whether the run key is down.
    pub run: bool,
}

/// Why there is no route, or why a follower gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// All was tried, in the blocks that are loaded.
    #[error("no walk or jump leads there")]
    NoRoute,
    /// What was baked and tried is kept, so the same call gets further.
    #[error("the budget was spent before the search ended")]
    BudgetSpent,
    /// The body is gone, out of the world, or not on or just over a floor.
    #[error("the body is on no floor")]
    NoStart,
    /// The goal's block is not loaded, its body is gone, or there is no floor with room for the body there.
    #[error("the body cannot stand at the goal")]
    NoGoal,
    /// The body got no further, however it tried.
    #[error("something blocks the way")]
    Blocked,
    /// A jump was refused, or could not be made from where the body stood.
    #[error("a jump could not be made")]
    JumpFailed,
    /// The body has no animations to walk by.
    #[error("the body cannot walk")]
    CannotWalk,
    /// A block has over a square kilometre of floor besides its terrain, or jumps were sought from 150,000 points.
    #[error("there is too much floor to bake, or to seek jumps from")]
    TooLarge,
}

/// There is no route.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{reason}; the nearest place reached is {nearest}")]
#[non_exhaustive]
pub struct Failure {
    /// Why.
    pub reason: Reason,
    /// The place nearest the goal that the body is known to reach.
    pub nearest: Position,
}
