//! The local player: its recorded keys are played again, and its reports are the measure.

use surefoot::{
    BodyDef, BodyId, ClientReport, Command, Echo, InterpretedMotion, Keys, Kind, MotionCommand, Movement, Placing,
    Position, RawMotion, Skills, Slot, StateFlags, Update,
};
use surefoot_wire::Message;

use super::{Comparison, Importer};
use crate::Error;
use crate::support::human;

/// The state of a player whose creation was not captured.
const DEFAULT_STATE: u32 = 0x40_0408;
/// A reported heading is taken over if it differs by more degrees than this.
const HEADING_SLACK: f32 = 0.01;
/// This skill has a run rate of its own, above all others (M3.4).
const FASTEST_RUN: f32 = 800.0;

#[derive(Default)]
pub(super) struct Player {
    pub object: Option<u32>,
    keys: RawMotion,
    is_charging: bool,
    pub last_sequence: u32,
    run_skill: f32,
    /// Whether the server has told the run rate outright, and not only by way of a backward or sideways speed.
    pub knows_rate: bool,
}

impl Player {
    /// When the player next presses a key it first stops completely (R7.6).
    pub fn lose_control(&mut self) {
        let keys = &mut self.keys.commands;
        (keys.forward, keys.sidestep, keys.turn) = (InterpretedMotion::default().forward, None, None);
    }
}

/// The unburdened skill whose run rate is nearest (M3.4).
fn skill_for(rate: f32) -> f32 {
    let gain = (4.0 * f64::from(rate) - 4.0).clamp(0.0, 10.99999);
    let skill = (200.0 * gain / (11.0 - gain)) as f32;
    let miss = |skill: &f32| (Skills::new(*skill, 0.0).run_rate() - rate).abs();
    [skill, skill.next_up(), FASTEST_RUN].into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(skill)
}

/// A client's sequence number and report, with the position and the echo that every report has.
pub(super) fn report_in(message: &Message) -> Option<(u32, ClientReport, Position, Echo)> {
    let (sequence, report) = message.sequence().zip(message.report())?;
    match report {
        ClientReport::Position { position, echo, .. }
        | ClientReport::Movement { position, echo, .. }
        | ClientReport::Jump { position, echo, .. } => Some((sequence, report, position, echo)),
        _ => None,
    }
}

/// The commands that turn one raw state into another.
fn changes(old: &RawMotion, new: &RawMotion) -> Vec<Command> {
    let slots = |keys: &InterpretedMotion| {
        [Some(keys.forward).filter(|slot| slot.command != MotionCommand::READY), keys.sidestep, keys.turn]
    };
    let (mut commands, mut before) = (Vec::new(), slots(&old.commands));
    if old.run != new.run {
        commands.push(Command::HoldRun(new.run));
    }
    let (old, new) = (&old.commands, &new.commands);
    if old.style != new.style {
        commands.push(Command::Start(Slot::new(new.style, 1.0)));
        // A new stance ends the forward motion (M2.5).
        before[0] = None;
    }
    for (old, new) in before.into_iter().zip(slots(new)).filter(|(old, new)| old != new) {
        commands.extend(new.map(Command::Start).or(old.map(|slot| Command::Stop(slot.command))));
    }
    let actions = new.actions.iter().filter(|action| !old.actions.contains(action));
    commands.extend(actions.map(|action| Command::Start(Slot::new(action.command, action.speed))));
    commands
}

impl Importer<'_> {
    pub(super) fn adopt(&mut self, id: BodyId) {
        let adopted = self.world.set_local_player(Some(id));
        self.note(adopted);
        (self.player.keys, self.player.is_charging) = Default::default();
        self.give_skills();
    }

    pub(super) fn command(&mut self, command: Command) -> bool {
        let outcome = self.world.local_player().map(|id| self.world.command(id, command));
        outcome.and_then(|outcome| self.note(outcome)).is_some()
    }

    /// Unless reports are judged the jump skill plays no part, since each gives its launch velocity.
    pub(super) fn give_skills(&mut self) {
        let is_known = self.judging.is_none() || self.player.knows_rate;
        let run = self.options.run_skill.unwrap_or(if is_known { self.player.run_skill } else { FASTEST_RUN });
        let skills = Skills::new(run, self.judging.as_ref().map_or(0.0, |judging| judging.jump_skill));
        self.command(Command::SetSkills(Some(skills)));
    }

    /// ACE sometimes sends a rate of 0, which says nothing.
    pub(super) fn set_run_rate(&mut self, rate: f32) {
        if self.options.run_skill.is_none() && rate > 0.0 && skill_for(rate) != self.player.run_skill {
            self.player.run_skill = skill_for(rate);
            self.give_skills();
        }
    }

    /// The server's echo of these keys comes after them, so it is sought among the messages that wait.
    pub(super) fn learn_run_rate(&mut self, keys: &RawMotion) {
        let (unit, double) = (keys.interpreted(1.0), keys.interpreted(2.0));
        let is_outright = unit.forward.command == MotionCommand::RUN_FORWARD;
        let slot = |motion: &InterpretedMotion| {
            if unit.forward == double.forward { motion.sidestep } else { Some(motion.forward) }
        };
        let Some(asked) = slot(&unit).filter(|_| unit != double && (is_outright || !self.player.knows_rate)) else {
            return;
        };
        let updates = self.waiting.iter().flat_map(|(_, message)| message.updates());
        let rate = updates.filter(|update| Some(update.object) == self.player.object).find_map(|update| {
            let Update::Movement { movement: Movement::State { motion, .. }, .. } = update.update else { return None };
            let echo = slot(&motion).filter(|echo| echo.command == asked.command)?;
            Some(echo.speed / asked.speed).filter(|&rate| rate > 0.0)
        });
        if let Some(rate) = rate {
            self.player.knows_rate |= is_outright;
            self.set_run_rate(rate);
        }
    }

    /// Most captures begin in the middle of play. The player's id is then the one in a game event, or else that of
    /// the object which the server puts just where the client said.
    pub(super) fn find_player(&mut self, at: Position, echo: Echo) -> Result<(), Error> {
        let mut updates = self.waiting.iter().flat_map(|(_, message)| message.updates());
        let is_here = |update: &Update| matches!(update, Update::Position(it) if it.position.origin == at.origin);
        let echoed = || updates.find(|update| is_here(&update.update)).map(|update| update.object);
        let named = self.named.filter(|&(client, _)| Some(client) == self.tally.client).map(|(_, object)| object);
        self.player.object = self.player.object.or(named).or_else(echoed);
        let Some(object) = self.player.object else { return Ok(()) };
        if let Some(id) = self.world.find(object) {
            self.adopt(id);
        } else if self.assets.model(human::SETUP).map_err(Error::Assets)?.is_some() {
            let mut def = BodyDef::load(self.assets, Kind::Player, human::SETUP).map_err(Error::Assets)?;
            def.motion_table = self.assets.motion_table(human::MOTION_TABLE).map_err(Error::Assets)?;
            (def.flags, def.must_fit) = (StateFlags::from_bits_retain(DEFAULT_STATE), false);
            let stamps = &mut def.stamps;
            (stamps.instance, stamps.server_control) = (echo.instance, echo.server_control);
            (stamps.teleport, stamps.force_position) = (echo.teleport, echo.force_position);
            // The next stamps that the server sends must count as newer, however high they are.
            for update in self.waiting.iter().rev().flat_map(|(_, message)| message.updates()) {
                match update.update {
                    _ if update.object != object => {}
                    Update::Position(it) => stamps.position = it.stamp.wrapping_sub(1),
                    Update::Movement { stamp, .. } => stamps.movement = stamp.wrapping_sub(1),
                    Update::Vector { stamp, .. } => stamps.vector = stamp.wrapping_sub(1),
                    _ => {}
                }
            }
            self.centre_on(&at)?;
            let spawned = self.world.spawn(def.for_object(object).at(at));
            if let Some(id) = self.note(spawned) {
                self.tally.bodies += 1;
                self.adopt(id);
            }
        }
        Ok(())
    }

    pub(super) fn hear_client(&mut self, time: f64, message: &Message) -> Result<(), Error> {
        let Some((sequence, report, position, echo)) = report_in(message) else { return Ok(()) };
        if sequence < self.player.last_sequence {
            self.tally.unmeasured += 1;
            return Ok(());
        }
        self.player.last_sequence = sequence;
        if self.world.local_player().is_none() {
            // A player that starts from this report is no measure of anything.
            self.find_player(position, echo)?;
            self.tally.unmeasured += 1;
        } else {
            self.measure(time, message.kind(), position, echo)?;
        }
        match report {
            ClientReport::Movement { motion, standing_long_jump, .. } => {
                self.learn_run_rate(&motion);
                if standing_long_jump && !std::mem::replace(&mut self.player.is_charging, true) {
                    self.command(Command::Keys(Keys::JUMP));
                }
                for command in changes(&self.player.keys, &motion) {
                    self.command(command);
                }
                self.player.keys = motion;
            }
            ClientReport::Jump { extent, velocity, .. } => {
                if self.command(Command::Jump(extent.clamp(0.0, 1.0))) {
                    self.command(Command::SetVelocity(position.rotation.rotate(velocity)));
                }
                if std::mem::take(&mut self.player.is_charging) {
                    self.command(Command::Keys(Keys::empty()));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn measure(&mut self, time: f64, kind: &'static str, reported: Position, echo: Echo) -> Result<(), Error> {
        let Some(body) = self.world.local_player().and_then(|id| self.world.body(id).ok()) else { return Ok(()) };
        let (simulated, stamps, is_in_world) = (body.position(), body.stamps(), !body.cells().is_empty());
        let distance = simulated.distance_to(&reported);
        // A report that crossed the server's correction is about where the player was before it.
        let is_current = (echo.teleport, echo.force_position) == (stamps.teleport, stamps.force_position);
        if !is_current || !distance.is_finite() {
            self.tally.unmeasured += 1;
            return Ok(());
        }
        let mut resynced = false;
        let turn = (simulated.heading() - reported.heading()).abs();
        if !is_in_world || distance > self.options.resync {
            self.centre_on(&reported)?;
            resynced = self.world.block(reported.cell.block()).is_some()
                && self.command(Command::Place(reported, Placing::default()));
        } else if (HEADING_SLACK..360.0 - HEADING_SLACK).contains(&turn) {
            self.command(Command::SetHeading(reported.heading()));
        }
        if is_in_world {
            let tick = self.tally.ticks;
            self.comparisons.push(Comparison { time, tick, kind, reported, simulated, distance, resynced });
        } else {
            self.tally.unmeasured += 1;
        }
        Ok(())
    }
}
