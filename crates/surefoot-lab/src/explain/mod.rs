//! Why a body did what it did in a tick, in plain words.
//!
//! ```
//! use surefoot_lab::{Run, explain::Explainer, scenario::Scenario};
//!
//! let text = r#"{"dt": 0.04, "ticks": 5,
//!     "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0xA9B40019", "position": [84, 7, 94]}],
//!     "events": [{"tick": 1, "body": 1, "do": "drive", "velocity": [0, 4, 0]}]}"#;
//! let (scenario, dats) = (Scenario::parse(text, "walk.json")?, surefoot_dat::embedded());
//! let mut run = Run::new(&scenario, &dats, surefoot::Rules::default())?;
//! let mut explainer = Explainer::new(1);
//! while run.next_tick_observed(&mut explainer)? {
//!     explainer.end_tick(run.tick(), run.world());
//! }
//! assert!(explainer.story(run.world()).to_string().contains("Outcome: moved 0.160 m"));
//! # Ok::<(), surefoot_lab::Error>(())
//! ```

mod blame;
mod closing;
mod narrate;
mod summary;
mod words;

use std::fmt;

use serde::Serialize;
use surefoot::observe::{Fact, Observer, Obstacle};
use surefoot::{BodyId, Position, Vec3, World};

use blame::Blame;
pub use summary::Summary;
pub(crate) use words::body_name;

/// Listens to one body. Give it to every tick as the observer, and call [`end_tick`](Self::end_tick) after each.
///
/// It should hear the ticks before the one in question: a body can be held by a wall that it met long ago (S4.2).
#[derive(Clone, Debug)]
pub struct Explainer {
    object: u32,
    /// The bodies known to be others, sorted. A new body is watched until it is known.
    others: Vec<BodyId>,
    known_as: Option<BodyId>,
    heard: Vec<(BodyId, Fact)>,
    tick: u32,
    facts: Vec<Fact>,
    blame: Blame,
}

impl Explainer {
    /// Listens to the body with this [`body_id`](crate::capture::body_id), which in a scenario is its `id`.
    pub fn new(object: u32) -> Self {
        let (others, heard, facts, blame) = Default::default();
        Self { object, others, known_as: None, heard, tick: 0, facts, blame }
    }

    /// Takes all that was heard since the last call as the facts of a tick.
    pub fn end_tick(&mut self, tick: u32, world: &World) {
        let now = world.bodies().find(|&body| crate::capture::body_id(body) == self.object).map(|body| body.id());
        let handles = [std::mem::replace(&mut self.known_as, now), now];
        self.facts.clear();
        self.facts.extend(self.heard.drain(..).filter(|(id, _)| handles.contains(&Some(*id))).map(|(_, fact)| fact));
        self.others.clear();
        self.others.extend(world.bodies().map(|body| body.id()).filter(|&id| Some(id) != now));
        self.others.sort_unstable();
        self.tick = tick;
        self.blame.follow(tick, &self.facts);
    }

    /// The facts of the last tick, in order.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// The story of the last tick. The world gives the names of things, and should be as that tick left it.
    pub fn story(&self, world: &World) -> Story {
        let (outcome, closing, culprit) = closing::conclude(&self.facts, &self.blame, self.tick, world);
        let passages = narrate::narrate(&self.facts, world);
        Story { body: self.object, tick: self.tick, passages, outcome, closing, culprit }
    }
}

impl Observer for Explainer {
    fn watches(&self, body: BodyId) -> bool {
        self.others.binary_search(&body).is_err()
    }

    fn note(&mut self, body: BodyId, fact: Fact) {
        self.heard.push((body, fact));
    }
}

/// One body's tick. It prints as indented text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Story {
    /// The body's object id.
    pub body: u32,
    /// The tick.
    pub tick: u32,
    /// What happened, in order.
    pub passages: Vec<Passage>,
    /// How it ended.
    pub outcome: Outcome,
    /// The outcome and its cause, in a sentence or two.
    pub closing: String,
    /// What stopped, turned or caught the body, if anything did.
    pub culprit: Option<Culprit>,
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

/// One statement.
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
#[non_exhaustive]
pub enum Outcome {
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
}

/// The polygon or object at fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Culprit {
    /// What it is, or is part of.
    pub obstacle: Obstacle,
    /// Its name in words.
    pub name: String,
    /// The part of the obstacle's model.
    pub part: u32,
    /// The polygon's place in its mesh.
    pub polygon: Option<u32>,
    /// The polygon's normal.
    pub normal: Option<Vec3>,
    /// The corners of the polygon or terrain triangle, in the space of `block`. A sphere or a cylinder has none.
    pub corners: Vec<Vec3>,
    /// The landblock that the probe was in.
    pub block: surefoot::BlockId,
    /// When it was met. That is before the story's tick if the body is held by the sliding normal that it left.
    pub tick: u32,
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
        writeln!(f, "Outcome: {}", self.closing)
    }
}
