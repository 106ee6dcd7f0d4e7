//! A trip as a scenario of keys.

use surefoot::{Command, Keys, Kind, MotionCommand, Slot};
use surefoot_nav::{Controls, Follower, Status, Target};

use super::stage::{MOST_TICKS, fault, options};
use super::trip::Trip;
use crate::Error;
use crate::format::scenario::{Action, Body, Event, Scenario};
use crate::level::trial::Trial;
use crate::play::scenario_run::Run;
use crate::support::human;
use crate::support::prose::place;

/// The body stands for so long at the end, to be seen at rest.
const LAST_TICKS: u32 = 15;
const MOTIONS: [(Keys, MotionCommand); 6] = [
    (Keys::FORWARD, MotionCommand::WALK_FORWARD),
    (Keys::BACKWARD, MotionCommand::WALK_BACKWARD),
    (Keys::SIDESTEP_RIGHT, MotionCommand::SIDESTEP_RIGHT),
    (Keys::SIDESTEP_LEFT, MotionCommand::SIDESTEP_LEFT),
    (Keys::TURN_RIGHT, MotionCommand::TURN_RIGHT),
    (Keys::TURN_LEFT, MotionCommand::TURN_LEFT),
];

impl Trip<'_> {
    /// A run to the goal by `motion`, `stop`, `hold_run` and `jump` alone. The traveller is its last body.
    ///
    /// It is an error if there is no route.
    pub fn scenario(&self) -> Result<Scenario, Error> {
        let refuse = |cause: &dyn std::fmt::Display| Error::in_run("cannot write the route as a scenario", cause);
        self.route().map_err(|failure| refuse(&failure))?;
        let (mut scenario, id) = self.opening();
        let mut endless = scenario.clone();
        endless.script.ticks += MOST_TICKS;
        // The follower steers in the very run that is written, so a replay has the same bits.
        let mut run = Run::owning(endless, self.stage.assets, self.stage.world.rules().clone())?;
        let body = run.body(id).filter(|_| run.left_out.is_empty());
        let body = body.ok_or_else(|| refuse(&"another body begins where this one does"))?;
        for block in self.stage.world.blocks() {
            run.world_mut().load_around(self.stage.assets, block.id(), 0).map_err(Error::Assets)?;
        }
        while run.tick() < scenario.ticks() && run.next_tick()? {}

        let mut follower = Follower::new(body, Target::Place(self.goal), Controls::Keys, options());
        let (mut navigator, mut hands) = (self.navigator.clone(), Hands::default());
        loop {
            let step = follower.update(&mut navigator, run.world());
            if let Some(Command::Keys(keys)) = step.command {
                for (action, command) in hands.press(keys, run.world().time()) {
                    // The follower sees for itself what a refusal does.
                    run.world_mut().command(body, command).ok();
                    scenario.script.events.push(Event { tick: run.tick() + 1, body: id, action });
                }
            }
            match step.status {
                Status::Arrived => break,
                Status::GaveUp(reason) => {
                    let at = run.world().body(body).map_err(fault)?.position();
                    return Err(refuse(&format_args!("{reason}, at {}", place(&at))));
                }
                _ if !run.next_tick()? => return Err(refuse(&"the body has not arrived after an hour")),
                _ => {}
            }
        }
        scenario.script.ticks = run.tick() + LAST_TICKS;
        Ok(scenario)
    }

    /// The other bodies' scenario with the traveller added, and its id.
    fn opening(&self) -> (Scenario, u32) {
        let (mut scenario, put) = (self.stage.prelude.clone(), self.start.put);
        let script = &mut scenario.script;
        let id = (1..u32::MAX).find(|&id| script.bodies.iter().all(|body| body.id != id)).unwrap_or(u32::MAX);
        let mut body = Body::new(id, human::SETUP, put.cell, put.origin);
        (body.kind, body.motion_table, body.heading) = (Kind::Player, Some(human::MOTION_TABLE), put.heading());
        if let Some(skills) = self.stage.human.skills {
            (body.run_skill, body.jump_skill) = (skills.run as u32, skills.jump as u32);
        }
        script.bodies.push(body);
        script.name = "route".to_owned();
        script.about = format!("Body {id} goes by keys from {} to {}.", place(&put), place(&self.goal));
        // Time for it to come to rest from where it is put down.
        script.ticks = script.ticks.max((0.2 / Trial::STEP) as u32);
        (scenario, id)
    }
}

/// The keys that are down. A scenario has no action that charges a jump, so the charge is timed here.
#[derive(Default)]
struct Hands {
    keys: Keys,
    charging_since: f64,
}

impl Hands {
    /// What changes to these keys, as a scenario says it and as the engine takes it.
    fn press(&mut self, keys: Keys, now: f64) -> Vec<(Action, Command)> {
        let old = std::mem::replace(&mut self.keys, keys);
        let (pressed, released, mut actions) = (keys - old, old - keys, Vec::new());
        let among = |keys: Keys| MOTIONS.into_iter().filter(move |&(key, _)| keys.contains(key)).map(|(_, it)| it);
        if (old ^ keys).contains(Keys::RUN) {
            let on = keys.contains(Keys::RUN);
            actions.push((Action::HoldRun { on }, Command::HoldRun(on)));
        }
        actions.extend(among(released).map(|it| (Action::Stop { command: Some(it) }, Command::Stop(it))));
        let start = |command| (Action::Motion { command, speed: 1.0 }, Command::Start(Slot::new(command, 1.0)));
        actions.extend(among(pressed).map(start));
        if pressed.contains(Keys::JUMP) {
            self.charging_since = now;
        } else if released.contains(Keys::JUMP) {
            let extent = ((now - self.charging_since) as f32).clamp(0.001, 1.0);
            actions.push((Action::Jump { extent }, Command::Jump(extent)));
        }
        actions
    }
}
