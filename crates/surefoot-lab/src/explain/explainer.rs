//! Listening to one body.

use surefoot::observe::{Fact, Observer};
use surefoot::{BodyId, World};

use super::blame::Blame;
use super::story::Story;
use super::{closing, narrate};
use crate::Error;
use crate::line::body_id;
use crate::playback::Playback;

/// Listens to one body. Give it to every tick as the observer, and call [`end_tick`](Self::end_tick) after each.
///
/// It should hear the ticks before the one in question: a body can be held by a wall that it met long ago (S4.2).
///
/// ```
/// use surefoot_lab::{Run, explain::Explainer, scenario::Scenario};
///
/// let text = r#"{"dt": 0.04, "ticks": 5,
///     "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0xA9B40019", "position": [84, 7, 94]}],
///     "events": [{"tick": 1, "body": 1, "do": "drive", "velocity": [0, 4, 0]}]}"#;
/// let (scenario, dats) = (Scenario::parse(text, "walk.json")?, surefoot_dat::embedded());
/// let mut run = Run::new(&scenario, &dats, surefoot::Rules::default())?;
/// let mut explainer = Explainer::new(1);
/// while run.next_tick_observed(&mut explainer)? {
///     explainer.end_tick(run.tick(), run.world());
/// }
/// assert!(explainer.story(run.world()).to_string().contains("Outcome: moved 0.160 m"));
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explainer {
    object: u32,
    /// The bodies known to be others, sorted. A new body is watched until it is known.
    others: Vec<BodyId>,
    known_as: Option<BodyId>,
    heard: Vec<(BodyId, Fact)>,
    tick: u32,
    /// Those of the last tick, in order.
    pub(super) facts: Vec<Fact>,
    blame: Blame,
}

impl Explainer {
    /// Listens to the body with this [`body_id`], which in a scenario is its `id`.
    pub fn new(object: u32) -> Self {
        let (others, heard, facts, blame) = Default::default();
        Self { object, others, known_as: None, heard, tick: 0, facts, blame }
    }

    /// The same, having ended the tick that a playback is at. At tick 0 of a scenario, that is the placement.
    pub fn starting_at(playback: &Playback, object: u32) -> Result<Self, Error> {
        let mut explainer = Self::new(object);
        playback.retell_start(&mut explainer)?;
        explainer.end_tick(playback.tick(), playback.world());
        Ok(explainer)
    }

    /// Takes all that was heard since the last call as the facts of a tick.
    pub fn end_tick(&mut self, tick: u32, world: &World) {
        let now = world.bodies().find(|&body| body_id(body) == self.object).map(|body| body.id());
        let handles = [std::mem::replace(&mut self.known_as, now), now];
        self.facts.clear();
        self.facts.extend(self.heard.drain(..).filter(|(id, _)| handles.contains(&Some(*id))).map(|(_, fact)| fact));
        self.others.clear();
        self.others.extend(world.bodies().map(|body| body.id()).filter(|&id| Some(id) != now));
        self.others.sort_unstable();
        self.tick = tick;
        self.blame.follow(tick, &self.facts);
    }

    /// The story of the last tick. The world gives the names of things, and should be as that tick left it.
    pub fn story(&self, world: &World) -> Story {
        let (outcome, description, culprit) = closing::conclude(&self.facts, &self.blame, self.tick, world);
        let passages = narrate::narrate(&self.facts, world);
        Story { body: self.object, tick: self.tick, passages, outcome, description, culprit, facts: self.facts.clone() }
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
