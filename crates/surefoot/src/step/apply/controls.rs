//! What a player's own hands do: keys, raw motions and jumps, and the reports that they owe the server (R7).

use crate::message::{Keys, MotionCommand, MotionRefusal, Slot};
use crate::motion::Request;
use crate::step::Stepper;

type Answer = Result<(), MotionRefusal>;

/// Keys that oppose each other. Of two that are down, the one pressed later counts.
const PAIRS: [[(Keys, MotionCommand); 2]; 3] = [
    [(Keys::FORWARD, MotionCommand::WALK_FORWARD), (Keys::BACKWARD, MotionCommand::WALK_BACKWARD)],
    [(Keys::SIDESTEP_RIGHT, MotionCommand::SIDESTEP_RIGHT), (Keys::SIDESTEP_LEFT, MotionCommand::SIDESTEP_LEFT)],
    [(Keys::TURN_RIGHT, MotionCommand::TURN_RIGHT), (Keys::TURN_LEFT, MotionCommand::TURN_LEFT)],
];

/// The requests that turn one set of keys into another, given the slots of the raw state.
fn key_requests(old: Keys, new: Keys, slots: [Option<Slot>; 3]) -> impl Iterator<Item = Request> {
    PAIRS.into_iter().flat_map(move |pair| {
        let among = |keys: Keys| pair.into_iter().find(|&(key, _)| keys.contains(key)).map(|(_, command)| command);
        let start = among(old ^ new).and(among(new - old).or(among(new)));
        // Only the key that counted is stopped. The other's stop would end its motion yet leave it in the raw state.
        let counts = |command| slots.iter().flatten().any(|slot| slot.command == command);
        let is_outranked =
            |command| !counts(command) && pair.iter().any(|&(key, other)| old.contains(key) && counts(other));
        let stops = pair.map(|(key, command)| {
            (start.is_none() && (old - new).contains(key) && !is_outranked(command)).then_some(command)
        });
        let start = start.map(|command| Request::Raw(Slot::new(command, 1.0)));
        start.into_iter().chain(stops.into_iter().flatten().map(Request::RawStop))
    })
}

impl Stepper<'_> {
    fn need_interpreter(&self, slot: u32) -> Answer {
        if self.bodies[slot].has_interpreter() { Ok(()) } else { Err(MotionRefusal::NoMotionTable) }
    }

    /// Starts and stops whatever has changed since the last keys. A refusal does not keep the other keys from acting.
    pub fn hold_keys(&mut self, slot: u32, keys: Keys) -> Answer {
        self.need_interpreter(slot)?;
        let old = std::mem::replace(&mut self.bodies[slot].motion_mut().interpreter.keys, keys);
        let is_pressed = !(keys - old - Keys::RUN).is_empty();
        let playing = if is_pressed && self.take_control(slot) { Keys::empty() } else { old };
        let mut has_changed = (old ^ keys).contains(Keys::RUN) && self.set_run_key(slot, keys.contains(Keys::RUN));
        let mut answer = Ok(());
        if !self.is_server_controlled(slot) {
            let raw = &self.bodies[slot].motion_mut().interpreter.raw.commands;
            for request in key_requests(playing, keys, [Some(raw.forward), raw.sidestep, raw.turn]) {
                let outcome = self.with_motion(slot, |context| context.request(request));
                // Letting go of a key whose motion was refused or cut short is no fault.
                answer = answer.and(if matches!(request, Request::Raw(_)) { outcome } else { Ok(()) });
                has_changed = true;
            }
        }
        if has_changed {
            self.report_movement(slot);
        }
        let (now, is_jump_down) = (self.now, keys.contains(Keys::JUMP));
        answer.and(match self.bodies[slot].motion_mut().jump_charge(now) {
            _ if old.contains(Keys::JUMP) == is_jump_down => Ok(()),
            _ if is_jump_down => self.with_motion(slot, |context| context.charge_jump()),
            Some(extent) => self.jump(slot, extent),
            None => Ok(()),
        })
    }

    /// A request of the body's own (M4.1).
    pub fn request_raw(&mut self, slot: u32, request: Request) -> Answer {
        let mut has_changed = false;
        if self.take_control(slot) {
            // The host need not press them again: to it they never came up (R7.6).
            for held in key_requests(Keys::empty(), self.bodies[slot].motion_mut().interpreter.keys, [None; 3]) {
                has_changed |= self.with_motion(slot, |context| context.request(held)).is_ok();
            }
        }
        let answer = self.with_motion(slot, |context| context.request(request));
        if has_changed || answer.is_ok() {
            self.report_movement(slot);
        }
        answer
    }

    /// Presses or lets go the run key (M4.8).
    pub fn hold_run(&mut self, slot: u32, is_down: bool) -> Answer {
        self.need_interpreter(slot)?;
        if self.set_run_key(slot, is_down) {
            self.report_movement(slot);
        }
        Ok(())
    }

    /// Returns whether the server must be told (R7.4).
    fn set_run_key(&mut self, slot: u32, is_down: bool) -> bool {
        self.with_motion(slot, |context| context.hold_run(is_down) && !context.is_standing_still())
    }

    /// Jumps, and tells the server if it is the local player (M5.9, R7.5).
    pub fn jump(&mut self, slot: u32, extent: f32) -> Answer {
        self.need_interpreter(slot)?;
        let is_taut = self.bodies[slot].corrector.as_ref().is_some_and(|corrector| corrector.constraint.is_taut());
        self.with_motion(slot, |context| context.jump(extent, is_taut))?;
        if self.is_local_player(slot) {
            self.with_corrector(slot, |corrector, context| corrector.report_jump(context, extent));
        }
        Ok(())
    }

    pub(in crate::step) fn report_movement(&mut self, slot: u32) {
        if self.is_local_player(slot) {
            self.with_corrector(slot, |corrector, context| corrector.report_movement(context));
        }
    }

    fn is_server_controlled(&self, slot: u32) -> bool {
        self.bodies[slot].corrector.as_ref().is_some_and(|corrector| corrector.reporter.is_server_controlled)
    }

    /// R7.6. Returns whether the server had control.
    fn take_control(&mut self, slot: u32) -> bool {
        let had_control = self.is_server_controlled(slot);
        if had_control {
            self.with_corrector(slot, |corrector, context| {
                (corrector.reporter.is_server_controlled, context.motion.autonomous) = (false, true);
                context.stop_completely();
                corrector.interpolator.stop();
            });
        }
        had_control
    }
}
