//! How the motion table turns a command into clips (M6).

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::sequence::Sequence;
use super::{MotionRecord, MotionTable};
use crate::math::EPSILON;
use crate::message::MotionCommand;

/// How many clips a motion waits for. It wraps, so a cycle with no clips waits for ever (M7.1).
pub(super) type Count = u32;

/// A command at a speed.
type Paced = (MotionCommand, f32);

/// The table's state for one body (M6.2).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Playback {
    pub style: MotionCommand,
    pub substate: MotionCommand,
    pub speed: f32,
    /// The newest is last.
    modifiers: SmallVec<[Paced; 4]>,
}

impl MotionTable {
    pub(super) fn default_style(&self) -> MotionCommand {
        MotionCommand(self.def().default_style)
    }

    fn default_substate(&self, style: MotionCommand) -> Option<MotionCommand> {
        self.def().default_substates.get(&style.0).copied().map(MotionCommand)
    }

    pub(super) fn cycle(&self, style: MotionCommand, substate: MotionCommand) -> Option<&MotionRecord> {
        self.def().cycles.get(&Self::key(style.0, substate.0))
    }

    pub(super) fn modifier(&self, style: MotionCommand, command: MotionCommand) -> Option<&MotionRecord> {
        [style.0, 0].iter().find_map(|&style| self.def().modifiers.get(&Self::key(style, command.0)))
    }

    /// The clips that lead from one command to another (M6.5).
    fn link(&self, style: MotionCommand, (from, from_speed): Paced, (to, to_speed): Paced) -> Option<&MotionRecord> {
        let find = |from: u32, to: MotionCommand| self.def().links.get(&(Self::key(style.0, from), to.0));
        if from_speed < 0.0 || to_speed < 0.0 {
            find(to.0, from).or_else(|| find(from.0, self.default_substate(style)?))
        } else {
            find(from.0, to).or_else(|| find(0, to))
        }
    }
}

fn clips_of(records: &[Option<&MotionRecord>]) -> Count {
    records.iter().flatten().map(|record| record.clips.len() as Count).sum()
}

impl Playback {
    /// M6.3. `None` if the table lacks its default cycle.
    pub fn start(table: &MotionTable, sequence: &mut Sequence) -> Option<(Self, Count)> {
        let style = table.default_style();
        let substate = table.default_substate(style)?;
        let cycle = Some(table.cycle(style, substate)?);
        *sequence = Sequence::default();
        sequence.add(table, cycle, 1.0);
        Some((Self { style, substate, speed: 1.0, modifiers: SmallVec::new() }, clips_of(&[cycle]).wrapping_sub(1)))
    }
}

/// A table at work on one body. Each method gives `None` where the table has no such motion.
pub(super) struct TablePlayer<'a> {
    pub table: &'a MotionTable,
    pub state: &'a mut Playback,
    pub sequence: &'a mut Sequence,
    /// A restored modifier may play as a substate, which restores the modifiers. A strange table could go on so.
    pub depth: u8,
}

impl TablePlayer<'_> {
    fn current(&self) -> Paced {
        (self.state.substate, self.state.speed)
    }

    fn rest(&self) -> Option<MotionCommand> {
        self.table.default_substate(self.state.style)
    }

    /// M6.4. Ready must not end a turn on the spot.
    pub fn play(&mut self, command: MotionCommand, speed: f32) -> Option<Count> {
        if Some(command) == self.rest() && self.state.substate.is_modifier() {
            return Some(0);
        }
        self.play_by_class((command, speed))
    }

    fn play_by_class(&mut self, wanted @ (command, _): Paced) -> Option<Count> {
        (command.is_style().then(|| self.as_style(wanted)).flatten())
            .or_else(|| command.is_substate().then(|| self.as_substate(wanted))?)
            .or_else(|| command.is_action().then(|| self.as_action(wanted))?)
            .or_else(|| command.is_modifier().then(|| self.as_modifier(wanted))?)
    }

    fn replace_loop(&mut self, records: &[(Option<&MotionRecord>, f32)]) {
        self.sequence.open();
        for &(record, speed) in records {
            self.sequence.add(self.table, record, speed);
        }
    }

    /// Changes stance, by way of rest (M6.6).
    fn as_style(&mut self, wanted @ (style, speed): Paced) -> Option<Count> {
        let (table, old) = (self.table, self.state.style);
        if style == old {
            return Some(0);
        }
        let (rest, new_rest) = (self.rest()?, table.default_substate(style)?);
        let cycle = table.cycle(style, new_rest)?;
        if cycle.no_modifiers {
            self.state.modifiers.clear();
        }
        let exit = table.link(old, self.current(), (rest, speed)).filter(|_| self.state.substate != rest);
        let (change, onward) = match table.link(old, (rest, self.state.speed), wanted) {
            Some(change) => (Some(change), None),
            None => {
                let via = table.default_style();
                let onward = table.default_substate(via).and_then(|rest| table.link(via, (rest, 1.0), (style, 1.0)));
                (table.link(old, (rest, 1.0), (via, 1.0)), onward)
            }
        };
        let records = [exit, change, onward, Some(cycle)];
        self.replace_loop(&records.map(|record| (record, speed)));
        (self.state.style, self.state.substate, self.state.speed) = (style, new_rest, speed);
        self.restore_modifiers();
        Some(clips_of(&records).wrapping_sub(1))
    }

    /// Changes the looping motion, or only its speed (M6.7).
    fn as_substate(&mut self, wanted @ (command, speed): Paced) -> Option<Count> {
        let (table, style, rest) = (self.table, self.state.style, self.rest()?);
        let (old, old_speed) = self.current();
        let cycle = table.cycle(style, command).or_else(|| table.cycle(table.default_style(), command))?;
        if cycle.only_from_rest && old != command && old != rest {
            return None;
        }
        let same_sign = (speed < 0.0) == (old_speed < 0.0);
        if command == old && same_sign && !self.sequence.is_empty() {
            self.change_speed(cycle, speed);
            return Some(0);
        }
        if cycle.no_modifiers {
            self.state.modifiers.clear();
        }
        let (first, second) = match table.link(style, self.current(), wanted).filter(|_| same_sign) {
            Some(direct) => (Some(direct), None),
            None => (table.link(style, self.current(), (rest, 1.0)), table.link(style, (rest, 1.0), wanted)),
        };
        let first_speed = match second {
            Some(_) => old_speed,
            None if old_speed < 0.0 && speed > 0.0 => -speed,
            None => speed,
        };
        self.replace_loop(&[(first, first_speed), (second, speed), (Some(cycle), speed)]);
        // So a turn carries on when a walk begins.
        if old.is_modifier() && command != old && command != rest {
            self.state.modifiers.push((old, old_speed));
        }
        (self.state.substate, self.state.speed) = wanted;
        self.restore_modifiers();
        Some(clips_of(&[first, second, Some(cycle)]).wrapping_sub(1))
    }

    fn change_speed(&mut self, cycle: &MotionRecord, speed: f32) {
        let old = std::mem::replace(&mut self.state.speed, speed);
        if old.abs() > EPSILON {
            self.sequence.scale_loop_rate(speed / old);
        } else if speed.abs() < EPSILON {
            self.sequence.scale_loop_rate(0.0);
        }
        self.sequence.overlay(cycle, -old);
        self.sequence.overlay(cycle, speed);
    }

    /// Plays a one-off action, and returns to the loop (M6.8).
    fn as_action(&mut self, wanted @ (_, speed): Paced) -> Option<Count> {
        let (table, style, current) = (self.table, self.state.style, self.current());
        let cycle = table.cycle(style, current.0)?;
        let [out, action, back] = match table.link(style, current, wanted) {
            Some(direct) => [None, Some(direct), None],
            None => {
                let rest = (self.rest()?, 1.0);
                let (out, action) = (table.link(style, current, rest)?, table.link(style, rest, wanted)?);
                [Some(out), Some(action), table.link(style, rest, current)]
            }
        };
        self.replace_loop(&[(out, 1.0), (action, speed), (back, 1.0), (Some(cycle), current.1)]);
        self.restore_modifiers();
        Some(clips_of(&[out, action, back]))
    }

    /// Lays a turn or a sidestep over the loop (M6.9).
    fn as_modifier(&mut self, wanted @ (command, speed): Paced) -> Option<Count> {
        let table = self.table;
        table.cycle(self.state.style, self.state.substate).filter(|cycle| !cycle.no_modifiers)?;
        let record = table.modifier(self.state.style, command)?;
        let is_playing = |state: &Playback| state.substate == command || state.modifiers.iter().any(|m| m.0 == command);
        if is_playing(self.state) {
            self.stop(command);
        }
        (!is_playing(self.state)).then(|| {
            self.state.modifiers.push(wanted);
            self.sequence.overlay(record, speed);
            0
        })
    }

    /// Ends the looping motion or a modifier (M6.10).
    pub fn stop(&mut self, command: MotionCommand) -> Option<Count> {
        if command.is_substate() && command == self.state.substate {
            return Some(self.rest().and_then(|rest| self.play_by_class((rest, 1.0))).unwrap_or(0));
        }
        let place = self.state.modifiers.iter().rposition(|modifier| modifier.0 == command)?;
        let record = self.table.modifier(self.state.style, command)?;
        self.sequence.overlay(record, -self.state.modifiers.remove(place).1);
        Some(0)
    }

    /// Ends every modifier, and then the looping motion (M6.11).
    pub fn stop_everything(&mut self) -> Count {
        for _ in 0..self.state.modifiers.len() {
            if self.state.modifiers.last().copied().is_some_and(|(command, _)| self.stop(command).is_none()) {
                self.state.modifiers.pop();
            }
        }
        self.stop(self.state.substate).unwrap_or(0)
    }

    /// M6.12. Quirk: one that succeeds goes back on top, so of two the newer is added twice and the older not at all.
    fn restore_modifiers(&mut self) {
        if self.depth == 4 {
            return;
        }
        self.depth += 1;
        for _ in 0..self.state.modifiers.len() {
            let Some((command, speed)) = self.state.modifiers.pop() else { break };
            self.play(command, speed);
        }
        self.depth -= 1;
    }
}
