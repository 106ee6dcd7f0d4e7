//! Running a scenario, a tick at a time.

mod translate;
mod warning;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use surefoot::observe::Observer;
use surefoot::{Assets, BlockId, BodyId, Input, Presence, Receipt, Reply, Rules, World};

use crate::Error;
use crate::scenario::{Action, Scenario, ScenarioBody, ScenarioEvent};
use crate::trace::TraceLine;

pub use warning::{Dropped, LeftOut};

/// What the clock reads at tick 0.
const START_TIME: f64 = 100.0;
/// More than any animation or correction moves a body in a second.
const MOTION_SPEED: f32 = 100.0;
/// The most blocks that are loaded ahead of a body: enough for a move of 1.5 km in one tick.
const MAX_RADIUS: u8 = 9;

#[derive(Clone, Debug)]
struct Runner {
    id: BodyId,
    drive_speed: f32,
    /// The middle and the radius of the blocks last loaded for it.
    surrounded: Option<(BlockId, u8)>,
}

/// A scenario under way. Each body's object id in the [`World`] is its id in the scenario.
///
/// Every block of the assets counts as loaded; each is read when a body first comes near it.
///
/// ```
/// use surefoot_lab::Run;
/// use surefoot_lab::scenario::Scenario;
///
/// let text = r#"{"dt": 0.04, "ticks": 25,
///     "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0xA9B40019", "position": [84, 7, 94]}],
///     "events": [{"tick": 1, "body": 1, "do": "drive", "velocity": [0, 4, 0]}]}"#;
/// let (scenario, dats) = (Scenario::parse(text, "walk.json")?, surefoot_dat::embedded());
/// let mut run = Run::new(&scenario, &dats, surefoot::Rules::default())?;
/// while run.next_tick()? {}
/// assert_eq!(run.lines().next().unwrap().position.y.round(), 11.0);
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
#[derive(Clone)]
pub struct Run<'a> {
    scenario: Cow<'a, Scenario>,
    assets: &'a dyn Assets,
    world: World,
    tick: u32,
    /// The places in the file of the events still to come. The next is last.
    waiting: Vec<usize>,
    runners: BTreeMap<u32, Runner>,
    left_out: Vec<LeftOut>,
    dropped: Vec<Dropped>,
    /// Kept empty between ticks, so that a tick need not allocate.
    wanted: Vec<(BlockId, u8)>,
    /// The blocks that the assets have been asked for.
    asked: BTreeSet<BlockId>,
}

/// An observer, or none.
struct Audience<'a>(Option<&'a mut dyn Observer>);

impl<'a> Run<'a> {
    /// Places the bodies, which is tick 0.
    pub fn new(scenario: &'a Scenario, assets: &'a dyn Assets, rules: Rules) -> Result<Self, Error> {
        Self::begin(Cow::Borrowed(scenario), assets, rules, &mut Audience(None))
    }

    /// The same, while an observer hears of each placement.
    pub fn new_observed(
        scenario: &'a Scenario,
        assets: &'a dyn Assets,
        rules: Rules,
        observer: &mut dyn Observer,
    ) -> Result<Self, Error> {
        Self::begin(Cow::Borrowed(scenario), assets, rules, &mut Audience(Some(observer)))
    }

    pub(crate) fn owning(
        scenario: Scenario,
        assets: &'a dyn Assets,
        rules: Rules,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Self, Error> {
        Self::begin(Cow::Owned(scenario), assets, rules, &mut Audience(observer.map(|observer| observer as _)))
    }

    fn begin(
        scenario: Cow<'a, Scenario>,
        assets: &'a dyn Assets,
        rules: Rules,
        audience: &mut Audience,
    ) -> Result<Self, Error> {
        let mut world = World::starting_at(START_TIME).map_err(|cause| Error::in_run("the clock", cause))?;
        world.set_rules(rules);
        let mut waiting: Vec<_> = (0..scenario.events.len()).collect();
        waiting.sort_by_key(|&place| std::cmp::Reverse((scenario.events[place].tick, place)));
        let (runners, left_out, dropped, wanted, asked) = Default::default();
        let mut run = Self { scenario, assets, world, tick: 0, waiting, runners, left_out, dropped, wanted, asked };
        let mut bodies: Vec<_> = run.scenario.bodies.clone();
        bodies.sort_by_key(|body| body.id);
        bodies.iter().try_for_each(|body| run.place(body, audience))?;
        let observer = run.scenario.observer.and_then(|id| run.body(id));
        run.world.set_local_player(observer).map_err(|cause| Error::in_run("observer", cause))?;
        Ok(run)
    }

    fn place(&mut self, body: &ScenarioBody, audience: &mut Audience) -> Result<(), Error> {
        let name = || format!("body {}", body.id);
        let def = translate::body(body, self.assets).map_err(|cause| Error::in_run(name(), cause))?;
        let position = def.position.unwrap_or_default();
        self.load_around(surefoot::Location::Exact(position).block(), 1)?;
        let cause = match self.apply(&Input::Spawn(Box::new(def)), audience) {
            Ok(Reply::Spawned(id)) if self.world.body(id).is_ok_and(|body| body.presence() == Presence::InWorld) => {
                self.runners.insert(body.id, Runner { id, drive_speed: 0.0, surrounded: None });
                return Ok(());
            }
            Ok(_) => {
                self.world.find(body.id).map(|lost| self.world.remove(lost));
                surefoot::Error::NoCell(position)
            }
            Err(cause @ surefoot::Error::NoRoom(_)) => cause,
            Err(cause) => return Err(Error::in_run(name(), cause)),
        };
        self.left_out.push(LeftOut { body: body.id, cause });
        Ok(())
    }

    /// Applies the next tick's events and steps the bodies. Returns false, having done nothing, after the last tick.
    ///
    /// The world's events are then those of this tick.
    pub fn next_tick(&mut self) -> Result<bool, Error> {
        self.tick_before(&mut Audience(None))
    }

    /// The same, while an observer hears why each body did what it did.
    pub fn next_tick_observed(&mut self, observer: &mut dyn Observer) -> Result<bool, Error> {
        self.tick_before(&mut Audience(Some(observer)))
    }

    /// The same, but `step` is to call [`World::step`] with the `dt` given: so that it alone can be timed.
    pub fn next_tick_by(
        &mut self,
        step: impl FnOnce(&mut World, f64) -> Result<(), surefoot::Error>,
    ) -> Result<bool, Error> {
        let has_tick = self.prepare_tick(&mut Audience(None))?;
        if has_tick {
            step(&mut self.world, self.scenario.dt).map_err(|cause| Error::in_run("dt", cause))?;
        }
        Ok(has_tick)
    }

    fn tick_before(&mut self, audience: &mut Audience) -> Result<bool, Error> {
        let has_tick = self.prepare_tick(audience)?;
        if has_tick {
            self.apply(&Input::Step(self.scenario.dt), audience).map_err(|cause| Error::in_run("dt", cause))?;
        }
        Ok(has_tick)
    }

    fn prepare_tick(&mut self, audience: &mut Audience) -> Result<bool, Error> {
        if self.tick >= self.scenario.ticks {
            return Ok(false);
        }
        self.tick += 1;
        self.dropped.clear();
        self.world.drain_events().for_each(drop);
        while let Some(place) = self.waiting.pop_if(|place| self.scenario.events[*place].tick <= self.tick) {
            let event = &self.scenario.events[place].clone();
            if let Some(destination) = translate::destination(&event.action) {
                self.load_around(surefoot::Location::Exact(destination).block(), 1)?;
            }
            match self.apply_event(event, audience) {
                Ok(Reply::Received(Receipt::Dropped(reason))) => {
                    self.dropped.push(Dropped { event: place, tick: self.tick, body: event.body, reason });
                }
                // The game refuses such things in its ordinary course, and the trace shows it.
                Ok(_) | Err(surefoot::Error::NoRoom(_) | surefoot::Error::Refused(_)) => {}
                Err(cause) => return Err(Error::in_run(format!("events[{place}]"), cause)),
            }
        }
        self.load_ahead()?;
        Ok(true)
    }

    fn apply_event(&mut self, event: &ScenarioEvent, audience: &mut Audience) -> Result<Reply, surefoot::Error> {
        let Some(runner) = self.runners.get_mut(&event.body) else { return Ok(Reply::Done) };
        if let Action::Drive { velocity } = event.action {
            runner.drive_speed = velocity.length();
        }
        let id = runner.id;
        let Some(input) = translate::action(&event.action, self.world.body(id)?, &self.world) else {
            return Ok(Reply::Done);
        };
        // A scenario's server events are for remote bodies, even when they name the observer (R8.1).
        if matches!(input, Input::Receive(_)) && self.world.local_player() == Some(id) {
            self.world.set_local_player(None)?;
            let reply = self.apply(&input, audience);
            return self.world.set_local_player(Some(id)).and(reply);
        }
        self.apply(&input, audience)
    }

    fn apply(&mut self, input: &Input, audience: &mut Audience) -> Result<Reply, surefoot::Error> {
        match &mut audience.0 {
            Some(observer) => self.world.observe(input, *observer),
            None => self.world.apply(input),
        }
    }

    /// Loads all that the coming step could reach.
    fn load_ahead(&mut self) -> Result<(), Error> {
        let mut wanted = std::mem::take(&mut self.wanted);
        for runner in self.runners.values_mut() {
            let Ok(body) = self.world.body(runner.id) else { continue };
            let speed = body.velocity().length() + (runner.drive_speed + MOTION_SPEED) * body.scale();
            let radius = ((speed * self.scenario.dt as f32 / 192.0 + 1.5) as u8).min(MAX_RADIUS);
            let around = (body.position().cell.block(), radius);
            if runner.surrounded.replace(around) != Some(around) {
                wanted.push(around);
            }
        }
        let loaded = wanted.drain(..).try_for_each(|(middle, radius)| self.load_around(middle, radius));
        self.wanted = wanted;
        loaded
    }

    fn load_around(&mut self, middle: BlockId, radius: u8) -> Result<(), Error> {
        for id in middle.neighbourhood(radius) {
            if self.asked.insert(id) {
                self.world.load_around(self.assets, id, 0).map_err(Error::Assets)?;
            }
        }
        Ok(())
    }

    /// The last tick that was run; 0 just after placement.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to set its shortcuts or its journal, or to give it inputs that a scenario cannot.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The handle of a body, by its id in the scenario, unless it was left out.
    pub fn body(&self, id: u32) -> Option<BodyId> {
        self.runners.get(&id).map(|runner| runner.id)
    }

    /// The bodies that could not be placed, in id order.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// This tick's server events that were dropped, in file order.
    pub fn dropped(&self) -> &[Dropped] {
        &self.dropped
    }

    /// This tick's lines of the trace, in id order.
    pub fn lines(&self) -> impl Iterator<Item = TraceLine> {
        self.world.bodies().map(|body| TraceLine::of(self.tick, body))
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("scenario", &self.scenario.name).field("tick", &self.tick).finish_non_exhaustive()
    }
}
