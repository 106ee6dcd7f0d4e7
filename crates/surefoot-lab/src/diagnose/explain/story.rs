//! One body's tick, in words.

use std::fmt;

use serde::Serialize;
use surefoot::observe::{Fact, Obstacle};
use surefoot::{BlockId, Position, Vec3};

use crate::support::prose::body_name;

/// One body's tick. It prints as indented text, and serializes as the JSON of `surefoot explain`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Story {
    pub(super) body: u32,
    pub(super) tick: u32,
    /// What happened, in order.
    pub passages: Vec<Passage>,
    pub(super) outcome: Outcome,
    pub(super) cause: Option<Cause>,
    /// The outcome and its cause, in a sentence or two.
    pub description: String,
    /// What stopped, turned or caught the body, if anything did.
    pub culprit: Option<Culprit>,
    pub(super) facts: Vec<Fact>,
}

/// One sub-step, or what came before, between or after them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// The sub-step's number in its sweep, from 1.
    pub sub_step: Option<u32>,
    /// Where the sub-step first tried to put the body; where it stood, if it was bent to nothing.
    pub probe: Option<Position>,
    /// Where the sub-step left the body, if it was kept.
    pub kept: Option<Position>,
    /// Its lines.
    pub lines: Vec<Line>,
}

/// One statement. It prints with its rule in front.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// How far it is indented: by one for a sub-step, and one more for each settling.
    pub depth: usize,
    /// The words.
    pub text: String,
    /// The rule of the specification that applies.
    pub rule: &'static str,
    /// The corners of the polygon that it speaks of, if any, in the space of the probe's landblock.
    pub corners: Vec<Vec3>,
    /// How many times in a row it happened.
    pub times: u32,
}

/// How a tick ended for a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Outcome {
    /// It took no step.
    NotStepped,
    /// It was put somewhere, and took no step.
    Placed,
    /// It asked to go nowhere, or only into the ground.
    Still,
    /// Nothing was in its way.
    Moved,
    /// It came down on something.
    Landed,
    /// It moved, but something turned it or cut it short.
    Deflected,
    /// It asked to move, and did not.
    Stopped,
    /// A correction put it somewhere.
    Snapped,
    /// It is in no loaded cell.
    Lost,
}

/// What decided an outcome, where no shape in the way did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cause {
    /// A sliding normal from an earlier tick bent its move (S4.2).
    SlidingNormal,
    /// It is on a floor that is not there (S10.4).
    InventedFloor,
    /// It could not walk to its correction (R4.8).
    Stall,
    /// The server teleported it or put it back, or it had no cell (R2).
    Teleport,
    /// It was corrected far from the player (R2.3).
    Far,
    /// It kept the id of a cell that its foot had left (S5.2).
    WrongCell,
    /// It moved or was put where no loaded cell is, or its block was dropped (B6.1).
    NoCell,
}

/// The polygon or object at fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Culprit {
    /// What it is, or is part of.
    pub obstacle: Obstacle,
    /// Its name in words.
    pub(super) name: String,
    /// The part of the obstacle's model.
    pub(super) part: u32,
    /// The polygon's place in its mesh.
    pub(super) polygon: Option<u32>,
    /// The polygon's normal.
    pub(super) normal: Option<Vec3>,
    /// The corners of the polygon or terrain triangle, in the space of `block`. A sphere or a cylinder has none.
    pub corners: Vec<Vec3>,
    /// The landblock that the probe was in.
    pub block: BlockId,
    /// When it was met. That is before the story's tick if the body is held by the sliding normal that it left.
    pub(super) tick: u32,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<6}{:indent$}{}", self.rule, "", self.text, indent = 1 + 2 * self.depth)?;
        if self.times > 1 { write!(f, " ({} times)", self.times) } else { Ok(()) }
    }
}

impl fmt::Display for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Body {}, tick {}", body_name(self.body), self.tick)?;
        self.passages.iter().flat_map(|passage| &passage.lines).try_for_each(|line| writeln!(f, "{line}"))?;
        writeln!(f, "Outcome: {}", self.description)
    }
}
