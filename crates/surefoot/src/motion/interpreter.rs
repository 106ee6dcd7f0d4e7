//! What a body was asked to do and what that amounts to (M2, M3).

use serde::{Deserialize, Serialize};

use super::MotionContext;
use crate::math::Vec3;
use crate::message::{Action, HoldKey, InterpretedMotion, Keys, MotionCommand, RawMotion, Slot};
use crate::state::Kind;

/// In m/s, at speed 1 (M5.4).
pub(crate) const WALK: f32 = 3.12;
pub(crate) const RUN: f32 = 4.0;
pub(crate) const SIDESTEP: f32 = 1.25;

/// A movement update holds no more actions than this (wire.md 3.3).
const MAX_ACTIONS: usize = 31;

#[doc(alias("CMotionInterp", "MotionInterp"))]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Interpreter {
    pub raw: RawMotion,
    pub interpreted: InterpretedMotion,
    /// The run rate that the server last implied (M3.3).
    pub remembered_rate: f32,
    pub standing_long_jump: bool,
    pub(super) jump_extent: f32,
    /// When the jump key went down.
    pub charging_since: Option<f64>,
    pub(super) last_action_stamp: u16,
    /// The keys that the host holds down.
    pub keys: Keys,
}

impl Default for Interpreter {
    fn default() -> Self {
        Self {
            raw: RawMotion::default(),
            interpreted: InterpretedMotion::default(),
            remembered_rate: 1.0,
            standing_long_jump: false,
            jump_extent: 0.0,
            charging_since: None,
            last_action_stamp: 0,
            keys: Keys::empty(),
        }
    }
}

impl Interpreter {
    pub(super) fn forget_oldest_action(&mut self) {
        for actions in [&mut self.raw.commands.actions, &mut self.interpreted.actions] {
            actions.drain(..actions.len().min(1));
        }
    }

    /// Records a command as it was asked for (M2.5).
    pub(super) fn record_raw(&mut self, slot: Slot) {
        let state = &mut self.raw.commands;
        if slot.command != MotionCommand::RUN_FORWARD && slot.command != state.style {
            state.record(slot);
        }
    }

    /// Records a command as it is played (M2.5).
    pub(super) fn record_interpreted(&mut self, slot: Slot) {
        if !is_leftward(slot.command) {
            self.interpreted.record(Slot::new(slot.command, slot.speed));
        }
    }

    pub(super) fn erase_interpreted(&mut self, command: MotionCommand) {
        if !is_leftward(command) {
            self.interpreted.erase(command);
        }
    }
}

fn is_leftward(command: MotionCommand) -> bool {
    matches!(command, MotionCommand::TURN_LEFT | MotionCommand::SIDESTEP_LEFT)
}

impl InterpretedMotion {
    fn record(&mut self, slot @ Slot { command, speed, .. }: Slot) {
        if command.is_turn() {
            self.turn = Some(slot);
        } else if command.is_sidestep() {
            self.sidestep = Some(slot);
        } else if command.is_substate() {
            self.forward = slot;
        } else if command.is_style() {
            (self.style, self.forward.command) = (command, MotionCommand::READY);
        } else if command.is_action() && self.actions.len() < MAX_ACTIONS {
            self.actions.push(Action { command, speed, stamp: 0, autonomous: false });
        }
    }

    /// Takes a stopped command out of the state (M2.6).
    pub(super) fn erase(&mut self, command: MotionCommand) {
        if command.is_turn() {
            self.turn = None;
        } else if command.is_sidestep() {
            self.sidestep = None;
        } else if command.is_substate() && command == self.forward.command {
            self.forward = Slot::READY;
        } else if command == self.style {
            self.style = MotionCommand::NON_COMBAT;
        }
    }

    pub(super) fn stop(&mut self) {
        (self.forward, self.sidestep, self.turn) = (Slot::READY, None, None);
    }
}

impl RawMotion {
    /// What a creature with this [run rate](crate::Skills::run_rate) plays when so asked (M3.1, M3.2): the state that a
    /// server relays to others when a player reports its movement.
    ///
    /// The actions are copied as they are. Others play only those whose stamps are new to them (M4.9).
    pub fn interpreted(&self, run_rate: f32) -> InterpretedMotion {
        let InterpretedMotion { forward, sidestep, turn, .. } = self.commands;
        let adjust = |slot| self.adjust(slot, run_rate);
        let (forward, sidestep, turn) = (adjust(forward), sidestep.map(adjust), turn.map(adjust));
        InterpretedMotion { forward, sidestep, turn, ..self.commands.clone() }
    }

    /// M3.1 and M3.2: a raw command and speed as interpreted ones.
    fn adjust(&self, raw: Slot, run_rate: f32) -> Slot {
        use MotionCommand as C;
        // A sidestep goes at half the walking pace.
        let sidestep = 0.5 * WALK / SIDESTEP;
        let (command, speed) = match raw.command {
            C::WALK_BACKWARD => (C::WALK_FORWARD, raw.speed * -0.65),
            C::TURN_LEFT => (C::TURN_RIGHT, -raw.speed),
            C::SIDESTEP_RIGHT => (C::SIDESTEP_RIGHT, raw.speed * sidestep),
            C::SIDESTEP_LEFT => (C::SIDESTEP_RIGHT, raw.speed * -sidestep),
            other => (other, raw.speed),
        };
        let runs = raw.hold_key == HoldKey::Run || (raw.hold_key == HoldKey::Unspecified && self.run);
        match command {
            C::WALK_FORWARD if runs => Slot::new(if speed > 0.0 { C::RUN_FORWARD } else { command }, speed * run_rate),
            C::TURN_RIGHT if runs => Slot::new(command, speed * 1.5),
            C::SIDESTEP_RIGHT if runs => Slot::new(command, (speed * run_rate).clamp(-3.0, 3.0)),
            _ => Slot::new(command, speed),
        }
    }
}

impl MotionContext<'_> {
    /// From the run skill, or else as the server last implied (M3.3).
    fn run_rate(&self) -> f32 {
        match self.state.owner.skills {
            _ if self.state.owner.kind == Kind::Unowned => 1.0,
            Some(skills) => skills.run_rate(),
            None => self.motion.interpreter.remembered_rate,
        }
    }

    /// M3.6. Dependencies gives an interpreter to a body that has none (M10.2).
    pub fn top_speed(&mut self) -> f32 {
        self.gain_interpreter();
        RUN * self.run_rate()
    }

    /// The top speed, or that of the run being played (M3.6).
    pub fn adjusted_top_speed(&mut self) -> f32 {
        let top_speed = self.top_speed();
        let forward = self.motion.interpreter.interpreted.forward;
        if forward.command == MotionCommand::RUN_FORWARD { RUN * forward.speed } else { top_speed }
    }

    /// Grounded, ready, and with no sidestep or turn.
    pub fn is_standing_still(&self) -> bool {
        let InterpretedMotion { forward, sidestep, turn, .. } = &self.motion.interpreter.interpreted;
        self.state.is_grounded() && forward.command == MotionCommand::READY && sidestep.is_none() && turn.is_none()
    }

    /// M3.1: only a creature's commands are adjusted.
    pub(super) fn adjust(&self, raw: Slot) -> Slot {
        if self.state.owner.moves_as_creature() {
            self.motion.interpreter.raw.adjust(raw, self.run_rate())
        } else {
            Slot::new(raw.command, raw.speed)
        }
    }

    /// M5.4: what the interpreted state should be doing, in the body's axes. The animations play no part.
    pub(super) fn nominal_velocity(&mut self) -> Vec3 {
        let InterpretedMotion { forward, sidestep, .. } = self.motion.interpreter.interpreted;
        let x = sidestep.filter(|slot| slot.command == MotionCommand::SIDESTEP_RIGHT).map_or(0.0, |slot| slot.speed);
        let pace = match forward.command {
            MotionCommand::WALK_FORWARD => WALK,
            MotionCommand::RUN_FORWARD => RUN,
            _ => 0.0,
        };
        let (velocity, top_speed) = (Vec3::new(SIDESTEP * x, pace * forward.speed, 0.0), self.top_speed());
        if velocity.length() > top_speed { velocity.normalized_or_zero() * top_speed } else { velocity }
    }
}
