//! Listening to one body.

use surefoot::observe::{Fact, Observer, Obstacle};
use surefoot::{BodyId, BodyRef, Position, StateFlags, World};

use super::blame::Blame;
use super::closing::TickEnding;
use super::story::Story;
use super::stuck::StuckStates;
use super::{closing, narrate, placings};
use crate::Error;
use crate::format::body_line::body_id;
use crate::play::playback::Playback;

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
    stuck: StuckStates,
}

impl Explainer {
    /// Listens to the body with this [`body_id`], which in a scenario is its `id`.
    pub fn new(object: u32) -> Self {
        let (others, heard, facts, blame, stuck) = Default::default();
        Self { object, others, known_as: None, heard, tick: 0, facts, blame, stuck }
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
        let body = world.bodies().find(|&body| body_id(body) == self.object);
        let now = body.map(|body| body.id());
        let handles = [std::mem::replace(&mut self.known_as, now), now];
        self.facts.clear();
        self.facts.extend(self.heard.drain(..).filter(|(id, _)| handles.contains(&Some(*id))).map(|(_, fact)| fact));
        self.others.clear();
        self.others.extend(world.bodies().map(|body| body.id()).filter(|&id| Some(id) != now));
        self.others.sort_unstable();
        self.tick = tick;
        self.blame.follow(tick, &self.facts);
        self.blame.has_cleared = body.is_some_and(|body| self.has_cleared(body, world));
        self.stuck.follow(tick, &self.facts, &self.blame, body, world);
    }

    /// Whether what left the sliding normal is out of the way now. Only bodies and barriers change.
    fn has_cleared(&self, body: BodyRef, world: &World) -> bool {
        let Some((met, attempt)) = self.blame.pressed_before.as_ref().zip(body.last_sweep()) else { return false };
        let is_solid =
            |other: BodyRef| other.flags() & (StateFlags::ETHEREAL | StateFlags::STATIC) != StateFlags::ETHEREAL;
        match met.obstacle {
            Obstacle::Body(id) if !world.body(id).is_ok_and(is_solid) => true,
            // The query tries the same move without the normal.
            Obstacle::Body(_) | Obstacle::Barrier(_) if !attempt.succeeded => {
                let to = Position { origin: attempt.target, ..body.position() };
                world.sweep_body(body.id(), to).is_ok_and(|swept| swept.obstacle != Some(met.obstacle))
            }
            _ => false,
        }
    }

    /// The body, as the last tick left it.
    pub(super) fn body<'a>(&self, world: &'a World) -> Option<BodyRef<'a>> {
        world.body(self.known_as?).ok()
    }

    pub(super) fn ending(&self, world: &World) -> TickEnding {
        let step = closing::conclude(&self.facts, &self.blame, world);
        self.stuck.amend(placings::join(step, &self.facts))
    }

    /// The story of the last tick. The world gives the names of things, and should be as that tick left it.
    pub fn story(&self, world: &World) -> Story {
        let TickEnding { outcome, what, why, stuck, cause, culprit } = self.ending(world);
        let (passages, description) = (narrate::narrate(&self.facts, world), what + &why + &stuck);
        Story {
            body: self.object,
            tick: self.tick,
            passages,
            outcome,
            cause,
            description,
            culprit,
            facts: self.facts.clone(),
        }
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
