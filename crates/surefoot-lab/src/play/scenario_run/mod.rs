//! Running a scenario, a tick at a time.

mod loader;
mod mishaps;
mod translate;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use surefoot::observe::Observer;
use surefoot::{Assets, BodyId, EventKind, Input, Presence, Receipt, Reply, Rules, World};

use crate::format::body_line::{Snap, TraceLine, body_id};
use crate::format::scenario::{Action, Body, Event, Scenario};
use crate::support::observer::OptionalObserver;
use crate::{Error, Warning};
use loader::{Loader, Reach};

/// What the clock reads at tick 0.
const START_TIME: f64 = 100.0;

#[derive(Clone, Debug)]
struct BodyState {
    id: BodyId,
    drive_speed: f32,
    /// The blocks last loaded for it.
    reach: Option<Reach>,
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
    loader: Loader<'a>,
    world: World,
    tick: u32,
    /// The places in the file of the events still to come. The next is last.
    waiting: Vec<usize>,
    runners: BTreeMap<u32, BodyState>,
    /// The bodies that could not be placed, for want of room or of a cell.
    pub(crate) left_out: Vec<(u32, surefoot::Error)>,
    warnings: Vec<Warning>,
}

impl<'a> Run<'a> {
    /// Places the bodies, which is tick 0. One that fits nowhere is left out, with a [warning](Self::warnings).
    pub fn new(scenario: &'a Scenario, assets: &'a dyn Assets, rules: Rules) -> Result<Self, Error> {
        Self::begin(Cow::Borrowed(scenario), assets, rules, &mut OptionalObserver(None))
    }

    pub(crate) fn owning(scenario: Scenario, assets: &'a dyn Assets, rules: Rules) -> Result<Self, Error> {
        Self::begin(Cow::Owned(scenario), assets, rules, &mut OptionalObserver(None))
    }

    /// Lets an observer hear the placements, by making them again in another world.
    pub(crate) fn retell_placements(&self, observer: &mut dyn Observer) -> Result<(), Error> {
        let (assets, rules) = (self.loader.assets, self.world.rules().clone());
        Run::begin(Cow::Borrowed(&self.scenario), assets, rules, &mut OptionalObserver(Some(observer))).map(drop)
    }

    fn begin(
        scenario: Cow<'a, Scenario>,
        assets: &'a dyn Assets,
        rules: Rules,
        observer: &mut OptionalObserver,
    ) -> Result<Self, Error> {
        let mut world = World::starting_at(START_TIME).map_err(|cause| Error::in_run("the clock", cause))?;
        world.set_rules(rules);
        let (events, mut bodies) = (&scenario.script.events, scenario.script.bodies.clone());
        let mut waiting: Vec<_> = (0..events.len()).collect();
        waiting.sort_by_key(|&place| std::cmp::Reverse((events[place].tick, place)));
        let (loader, (runners, left_out, warnings)) = (Loader::new(assets), Default::default());
        let mut run = Self { scenario, loader, world, tick: 0, waiting, runners, left_out, warnings };
        bodies.sort_by_key(|body| body.id);
        bodies.iter().try_for_each(|body| run.place(body, observer))?;
        let observer = run.scenario.script.observer.and_then(|id| run.body(id));
        run.world.set_local_player(observer).map_err(|cause| run.refusal("observer", cause))?;
        Ok(run)
    }

    fn refusal(&self, what: impl fmt::Display, cause: impl fmt::Display) -> Error {
        Error::in_run(format_args!("{}: {what}", self.scenario.file), cause)
    }

    fn place(&mut self, body: &Body, observer: &mut OptionalObserver) -> Result<(), Error> {
        let name = format_args!("body {}", body.id);
        let def = translate::body(body, self.loader.assets).map_err(|cause| self.refusal(name, cause))?;
        let position = def.position.unwrap_or_default();
        self.loader.load(Reach::of_place(position), &mut self.world)?;
        let cause = match observer.apply(&Input::Spawn(Box::new(def)), &mut self.world) {
            Ok(Reply::Spawned(id)) if self.world.body(id).is_ok_and(|body| body.presence() == Presence::InWorld) => {
                self.runners.insert(body.id, BodyState { id, drive_speed: 0.0, reach: None });
                self.warn(mishaps::misplaced(&self.world, id, position));
                return Ok(());
            }
            Ok(_) => {
                self.world.find(body.id).map(|lost| self.world.remove(lost));
                surefoot::Error::NoCell(position)
            }
            Err(cause @ surefoot::Error::NoRoom(_)) => cause,
            Err(cause) => return Err(self.refusal(name, cause)),
        };
        self.warnings.push(Warning::new(&self.scenario.file, format_args!("{name} is left out: {cause}")));
        self.left_out.push((body.id, cause));
        Ok(())
    }

    /// Applies the next tick's events and steps the bodies. Returns false, having done nothing, after the last tick.
    ///
    /// The world's events are then those of this tick. A move of more sub-steps than the engine takes is an error.
    pub fn next_tick(&mut self) -> Result<bool, Error> {
        self.next_tick_with(&mut OptionalObserver(None))
    }

    /// The same, while an observer hears why each body did what it did.
    pub fn next_tick_observed(&mut self, observer: &mut dyn Observer) -> Result<bool, Error> {
        self.next_tick_with(&mut OptionalObserver(Some(observer)))
    }

    /// The same, but `step` is to call [`World::step`] with the `dt` given: so that it alone can be timed.
    pub fn next_tick_by(
        &mut self,
        step: impl FnOnce(&mut World, f64) -> Result<(), surefoot::Error>,
    ) -> Result<bool, Error> {
        self.take_tick(&mut OptionalObserver(None), |_, world, dt| step(world, dt))
    }

    pub(crate) fn next_tick_with(&mut self, observer: &mut OptionalObserver) -> Result<bool, Error> {
        self.take_tick(observer, |observer, world, dt| observer.apply(&Input::Step(dt), world).map(drop))
    }

    fn take_tick(
        &mut self,
        observer: &mut OptionalObserver,
        step: impl FnOnce(&mut OptionalObserver, &mut World, f64) -> Result<(), surefoot::Error>,
    ) -> Result<bool, Error> {
        if self.tick >= self.scenario.ticks() {
            return Ok(false);
        }
        self.tick += 1;
        self.world.drain_events().for_each(drop);
        while let Some(place) = self.waiting.pop_if(|place| self.scenario.script.events[*place].tick <= self.tick) {
            self.play_event(place, observer)?;
        }
        self.load_ahead()?;
        step(observer, &mut self.world, self.scenario.dt()).map_err(|cause| self.refusal("dt", cause))?;
        if let Some(event) = self.world.events().iter().find(|event| event.kind == EventKind::MoveTooLong) {
            let body = self.world.body(event.body).map_or(0, body_id);
            return Err(self.refusal(format_args!("tick {}, body {body}", self.tick), surefoot::Error::MoveTooLong));
        }
        self.warn(mishaps::losses(&self.world));
        Ok(true)
    }

    fn warn(&mut self, causes: impl IntoIterator<Item = String>) {
        let Self { scenario, tick, warnings, .. } = self;
        warnings.extend(
            causes.into_iter().map(|cause| Warning::new(format_args!("{}: tick {tick}", scenario.file), cause)),
        );
    }

    fn play_event(&mut self, place: usize, observer: &mut OptionalObserver) -> Result<(), Error> {
        let Event { body, action, .. } = self.scenario.script.events[place];
        let (destination, told) = (translate::destination(&action), self.world.events().len());
        if let Some(destination) = destination {
            self.loader.load(Reach::of_place(destination), &mut self.world)?;
        }
        match self.apply(body, &action, observer) {
            Ok(Reply::Received(Receipt::Dropped(reason))) => {
                let cause = format!("the update for body {body} at tick {} is dropped: {reason}", self.tick);
                self.warnings.push(Warning::new(format_args!("{}: events[{place}]", self.scenario.file), cause));
            }
            Ok(_) => {
                let has_snapped = self.world.events()[told..].iter().any(|event| Snap::of(event).is_some());
                if let Some((id, destination)) = self.body(body).zip(destination)
                    && (has_snapped || matches!(action, Action::Teleport { .. }))
                {
                    self.warn(mishaps::misplaced(&self.world, id, destination));
                }
            }
            // The game refuses such things in its ordinary course, and the trace shows it.
            Err(surefoot::Error::NoRoom(_) | surefoot::Error::Refused(_)) => {}
            Err(cause) => return Err(self.refusal(format_args!("events[{place}]"), cause)),
        }
        Ok(())
    }

    fn apply(&mut self, body: u32, action: &Action, observer: &mut OptionalObserver) -> Result<Reply, surefoot::Error> {
        let Some(runner) = self.runners.get_mut(&body) else { return Ok(Reply::Done) };
        if let Action::Drive { velocity } = action {
            runner.drive_speed = velocity.length();
        }
        let (id, world) = (runner.id, &mut self.world);
        let Some(input) = translate::action(action, world.body(id)?, world) else { return Ok(Reply::Done) };
        // A scenario's server events are for remote bodies, even when they name the observer (R8.1).
        if matches!(input, Input::Receive(_)) && world.local_player() == Some(id) {
            world.set_local_player(None)?;
            let reply = observer.apply(&input, world);
            return world.set_local_player(Some(id)).and(reply);
        }
        observer.apply(&input, world)
    }

    fn load_ahead(&mut self) -> Result<(), Error> {
        for runner in self.runners.values_mut() {
            let Ok(body) = self.world.body(runner.id) else { continue };
            let reach = Reach::of_step(body, runner.drive_speed, self.scenario.dt());
            if runner.reach.replace(reach) != Some(reach) {
                self.loader.load(reach, &mut self.world)?;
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

    /// All the warnings so far, oldest first: of bodies left out, placed far from their spots or lost, and of server
    /// events that were dropped.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// This tick's lines of the trace, in id order.
    pub fn lines(&self) -> impl Iterator<Item = TraceLine> {
        self.world.bodies().map(|body| TraceLine::of(self.tick, body))
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("scenario", &self.scenario.file).field("tick", &self.tick).finish_non_exhaustive()
    }
}
