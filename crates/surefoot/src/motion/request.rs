//! Starting and stopping motions (M2.7, M4, M5.1 to M5.3).

use std::sync::Arc;

use super::pending::Pending;
use super::playback::{Count, Playback, TablePlayer};
use super::{Interpreter, MotionContext, MotionTable};
use crate::message::{HoldKey, InterpretedMotion, MotionCommand, MotionRefusal, Slot};
use crate::state::StateFlags;

type Answer = Result<(), MotionRefusal>;

/// What may be asked of a body from outside (M4.1).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Request {
    Raw(Slot),
    RawStop(MotionCommand),
    Interpreted(Slot),
    InterpretedStop(MotionCommand),
    StopCompletely,
}

/// The parameters of M2.4 in which interpreted requests differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Recorded,
    /// Playing the state again (M5.3).
    Replayed {
        no_jump_during_link: bool,
    },
}

impl MotionContext<'_> {
    /// Gives the body an interpreter, at rest in the table's default stance (M2.7).
    pub fn start_interpreter(&mut self, table: Option<Arc<MotionTable>>) {
        let motion = &mut *self.motion;
        let (playback, count) = table.as_ref().and_then(|table| Playback::start(table, &mut motion.sequence)).unzip();
        (motion.table, motion.playback, motion.pending) = (table, playback, Pending::default());
        (motion.has_interpreter, motion.interpreter) = (true, Interpreter::default());
        self.make_active();
        self.queue(MotionCommand::READY, count.unwrap_or(0), false);
        self.leave_ground();
    }

    /// Gives a body that has no interpreter one with no table (M10.2).
    pub fn gain_interpreter(&mut self) {
        if !self.motion.has_interpreter {
            self.start_interpreter(None);
        }
    }

    /// Wakes the body, and carries out a request (M4.1).
    pub fn request(&mut self, request: Request) -> Answer {
        self.make_active();
        if !self.motion.has_interpreter {
            return if matches!(request, Request::StopCompletely) { Ok(()) } else { Err(MotionRefusal::NoMotionTable) };
        }
        self.motion.autonomous |= matches!(request, Request::Raw(_) | Request::RawStop(_));
        let answer = match request {
            Request::Raw(slot) => self.raw_request(slot),
            Request::RawStop(command) => self.raw_stop(command),
            Request::Interpreted(slot) => self.interpreted_request(slot, Manner::Recorded),
            Request::InterpretedStop(command) => self.interpreted_stop(command, Manner::Recorded),
            Request::StopCompletely => {
                self.stop_everything();
                Ok(())
            }
        };
        self.complete_ready_motions();
        answer
    }

    pub fn stop_completely(&mut self) {
        self.request(Request::StopCompletely).ok();
    }

    /// Starts a motion as a player asks for it (M4.2).
    pub fn raw_request(&mut self, raw: Slot) -> Answer {
        self.cancel_order(MotionRefusal::Cancelled);
        let (adjusted, interpreted) = (self.adjust(raw), &self.motion.interpreter.interpreted);
        match raw.command {
            _ if interpreted.style == MotionCommand::NON_COMBAT => {}
            MotionCommand::CROUCH => return Err(MotionRefusal::CrouchInCombat),
            MotionCommand::SIT => return Err(MotionRefusal::SitInCombat),
            MotionCommand::SLEEP => return Err(MotionRefusal::SleepInCombat),
            command if command.is_chat_emote() => return Err(MotionRefusal::EmoteInCombat),
            _ => {}
        }
        if raw.command.is_action() && interpreted.actions.len() >= 6 {
            return Err(MotionRefusal::TooManyActions);
        }
        self.interpreted_request(adjusted, Manner::Recorded)?;
        self.motion.interpreter.record_raw(raw);
        Ok(())
    }

    /// Stops a motion as a player asks for it (M4.3).
    fn raw_stop(&mut self, command: MotionCommand) -> Answer {
        self.cancel_order(MotionRefusal::Cancelled);
        // A walk that was started with its own run key is playing as a run, whatever the current key.
        let forward = self.motion.interpreter.raw.commands.forward;
        let hold_key = if forward.command == command { forward.hold_key } else { HoldKey::Unspecified };
        self.interpreted_stop(self.adjust(Slot { command, speed: 1.0, hold_key }).command, Manner::Recorded)?;
        self.motion.interpreter.raw.commands.erase(command);
        Ok(())
    }

    /// A creature that gravity acts on. Only these care about the ground (M4.4, M5.5).
    pub(super) fn is_earthbound(&self) -> bool {
        self.state.owner.moves_as_creature() && self.state.has(StateFlags::GRAVITY)
    }

    /// In the air a creature plays only turns, falling and death (M4.4).
    fn is_playable(&self, command: MotionCommand) -> bool {
        let always = command.is_turn() || matches!(command, MotionCommand::FALLING | MotionCommand::DEAD);
        always || self.state.is_grounded() || !self.is_earthbound()
    }

    /// Keys pressed in the air, or during a standing long jump, are remembered but not played (M4.5).
    fn reaches_table(&self, command: MotionCommand) -> bool {
        use MotionCommand as C;
        let is_held_back = matches!(command, C::WALK_FORWARD | C::RUN_FORWARD | C::SIDESTEP_RIGHT);
        self.is_playable(command) && !(is_held_back && self.motion.interpreter.standing_long_jump)
    }

    fn at_table(&mut self, work: impl FnOnce(&mut TablePlayer) -> Option<Count>) -> Result<Count, MotionRefusal> {
        let motion = &mut *self.motion;
        let table = motion.table.as_deref().ok_or(MotionRefusal::NoMotionTable)?;
        let player = motion.playback.as_mut().map(|state| TablePlayer {
            table,
            state,
            sequence: &mut motion.sequence,
            depth: 0,
        });
        player.and_then(|mut player| work(&mut player)).ok_or(MotionRefusal::NoSuchMotion)
    }

    /// Starts a motion exactly as given (M4.5).
    pub(super) fn interpreted_request(&mut self, slot @ Slot { command, speed, .. }: Slot, manner: Manner) -> Answer {
        let answer = if self.reaches_table(command) {
            if command == MotionCommand::DEAD {
                self.drop_link_animations();
            }
            let forbids_jumping = manner == Manner::Replayed { no_jump_during_link: true }
                || command.forbids_jumping()
                || (!command.is_action() && self.motion.interpreter.interpreted.forward.command.forbids_jumping());
            self.at_table(|table| table.play(command, speed)).map(|count| self.queue(command, count, forbids_jumping))
        } else if command.is_action() {
            Err(MotionRefusal::Airborne)
        } else {
            Ok(())
        };
        if answer.is_ok() && manner == Manner::Recorded {
            self.motion.interpreter.record_interpreted(slot);
        }
        self.drop_links_if_out_of_world();
        answer
    }

    /// Stops a motion exactly as given (M4.6).
    pub(super) fn interpreted_stop(&mut self, command: MotionCommand, manner: Manner) -> Answer {
        let mut answer = Ok(());
        if self.reaches_table(command) {
            answer =
                self.at_table(|table| table.stop(command)).map(|count| self.queue(MotionCommand::READY, count, false));
        }
        if answer.is_ok() && manner == Manner::Recorded {
            self.motion.interpreter.erase_interpreted(command);
        }
        self.drop_links_if_out_of_world();
        answer
    }

    /// M4.7. There is no playable test, so in the air this replaces falling.
    fn stop_everything(&mut self) {
        self.cancel_order(MotionRefusal::Cancelled);
        let interpreter = &mut self.motion.interpreter;
        let forbade_jumping = interpreter.interpreted.forward.command.forbids_jumping();
        interpreter.raw.commands.stop();
        interpreter.interpreted.stop();
        let count = self.at_table(|table| Some(table.stop_everything())).unwrap_or(0);
        self.queue(MotionCommand::READY, count, forbade_jumping);
        self.drop_links_if_out_of_world();
    }

    fn drop_links_if_out_of_world(&mut self) {
        if !self.state.has_cell() {
            self.drop_link_animations();
        }
    }

    /// M4.8. Returns whether that is a change.
    pub fn hold_run(&mut self, is_down: bool) -> bool {
        let is_change = std::mem::replace(&mut self.motion.interpreter.raw.run, is_down) != is_down;
        if is_change {
            self.reapply();
        }
        is_change
    }

    /// M4.9. The local player has already played the actions that it started.
    pub fn adopt(&mut self, state: &InterpretedMotion, is_local_player: bool) {
        self.motion.interpreter.raw.commands.style = state.style;
        self.cancel_order(MotionRefusal::Cancelled);
        let own = &mut self.motion.interpreter.interpreted;
        let no_jump_during_link = own.forward.command.forbids_jumping();
        (own.style, own.forward, own.sidestep, own.turn) = (state.style, state.forward, state.sidestep, state.turn);
        self.replay_interpreted(Manner::Replayed { no_jump_during_link });
        for action in state.actions.iter().filter(|action| !(is_local_player && action.autonomous)) {
            let (stamp, last) = (action.stamp & 0x7FFF, self.motion.interpreter.last_action_stamp);
            if if stamp.abs_diff(last) <= 0x3FFF { stamp > last } else { stamp < last } {
                self.motion.interpreter.last_action_stamp = stamp;
                self.interpreted_request(Slot::new(action.command, action.speed), Manner::Recorded).ok();
            }
        }
    }

    /// M5.1 and M5.2: plays the whole state again.
    pub fn reapply(&mut self) {
        if self.motion.autonomous && self.state.owner.moves_as_creature() {
            let InterpretedMotion { style, forward, sidestep, turn, .. } = self.motion.interpreter.raw.commands;
            let adjust = |slot| self.adjust(slot);
            let adjusted = (style, adjust(forward), sidestep.map(adjust), turn.map(adjust));
            let own = &mut self.motion.interpreter.interpreted;
            (own.style, own.forward, own.sidestep, own.turn) = adjusted;
        }
        self.replay_interpreted(Manner::Replayed { no_jump_during_link: false });
    }

    /// Plays the interpreted state again, or falling if the body is in the air (M5.3).
    fn replay_interpreted(&mut self, manner: Manner) {
        let interpreter = &mut self.motion.interpreter;
        let InterpretedMotion { style, forward, sidestep, turn, .. } = interpreter.interpreted;
        if forward.command == MotionCommand::RUN_FORWARD {
            interpreter.remembered_rate = forward.speed;
        }
        let play = |context: &mut Self, slot: Option<Slot>, or_stop| {
            match slot {
                Some(slot) => context.interpreted_request(slot, manner),
                None => context.interpreted_stop(or_stop, manner),
            }
            .ok();
        };
        self.interpreted_request(Slot::new(style, 1.0), manner).ok();
        if self.is_playable(forward.command) {
            let is_charging = self.motion.interpreter.standing_long_jump;
            self.interpreted_request(if is_charging { Slot::READY } else { forward }, manner).ok();
            play(self, sidestep.filter(|_| !is_charging), MotionCommand::SIDESTEP_RIGHT);
        } else {
            self.interpreted_request(Slot::new(MotionCommand::FALLING, 1.0), manner).ok();
        }
        play(self, turn, MotionCommand::TURN_RIGHT);
    }
}
