//! Every change to a world as a value, so that it can be recorded, replayed and observed.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{BodyDef, Command, World, check};
use crate::error::Error;
use crate::level::Block;
use crate::level::BlockLookup;
use crate::math::{BlockId, BodyId, Position};
use crate::message::{Barrier, Event, EventMask, Receipt, ServerUpdate};
use crate::observe::Observer;
use crate::rules::{RuleBook, Rules};
use crate::step::Stepper;

/// One change to a [`World`]. Each is also a method, whose documentation says what it does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// [`World::step`].
    Step(f64),
    /// [`World::advance`].
    Advance(f64),
    /// [`World::spawn`].
    Spawn(Box<BodyDef>),
    /// [`World::remove`].
    Remove(BodyId),
    /// [`World::command`].
    Command(BodyId, Command),
    /// [`World::receive`].
    Receive(ServerUpdate),
    /// [`World::move_as_reported`].
    MoveAsReported(BodyId, Position),
    /// [`World::move_through`].
    MoveThrough(BodyId, Vec<Position>),
    /// [`World::load_block`].
    LoadBlock(Arc<Block>),
    /// [`World::drop_block`].
    DropBlock(BlockId),
    /// [`World::set_local_player`].
    SetLocalPlayer(Option<BodyId>),
    /// [`World::set_barrier`].
    SetBarrier(u32, Barrier),
    /// [`World::set_rules`].
    SetRules(Rules),
}

/// What came of an [`Input`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// It was applied.
    Done,
    /// The bodies were stepped.
    Ticked,
    /// This body was made.
    Spawned(BodyId),
    /// This became of the server's update.
    Received(Receipt),
    /// The reported move ended this many metres from its goal.
    StoppedShort(f32),
}

/// Hears of every input to a world, as a recorder must. A clone of the world has no journal.
pub trait Journal: Any + Send + Sync {
    /// An input has been applied, or refused by the game's own rules, which can leave a trace.
    /// One that was refused for a number out of range or an unknown command is not heard of.
    ///
    /// `events` are those that this input raised, whether or not the host has drained the earlier ones.
    fn record(&mut self, input: &Input, reply: &Result<Reply, Error>, events: &[Event], world: &World);
}

#[derive(Default)]
pub(super) struct JournalSlot(Option<Box<dyn Journal>>);

impl Clone for JournalSlot {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl fmt::Debug for JournalSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.is_some().fmt(f)
    }
}

/// An observer that may be lent again and again.
pub(super) struct OptionalObserver<'a>(pub Option<&'a mut dyn Observer>);

impl World {
    /// Applies any input.
    pub fn apply(&mut self, input: &Input) -> Result<Reply, Error> {
        self.apply_before(input, &mut OptionalObserver(None))
    }

    /// Applies an input while an observer hears why each body did what it did. The result is the same.
    pub fn observe(&mut self, input: &Input, observer: &mut dyn Observer) -> Result<Reply, Error> {
        self.apply_before(input, &mut OptionalObserver(Some(observer)))
    }

    /// Sets or removes the journal, and returns the last one.
    pub fn set_journal(&mut self, journal: Option<Box<dyn Journal>>) -> Option<Box<dyn Journal>> {
        std::mem::replace(&mut self.journal.0, journal)
    }

    pub(super) fn apply_surely(&mut self, input: &Input) {
        let reply = self.apply(input);
        debug_assert!(reply.is_ok());
    }

    fn apply_before(&mut self, input: &Input, observer: &mut OptionalObserver) -> Result<Reply, Error> {
        check::input(input)?;
        self.earlier_events = self.events.len();
        let reply = self.dispatch(input, observer);
        #[cfg(feature = "rayon")]
        self.tell_threads(input, &reply);
        if let Some(mut journal) = self.journal.0.take() {
            journal.record(input, &reply, &self.events[self.earlier_events..], self);
            self.journal.0 = Some(journal);
        }
        if self.heard != EventMask::all() {
            let heard = self.heard;
            self.events.extract_if(self.earlier_events.., |event| !heard.contains(event.kind.mask())).for_each(drop);
        }
        reply
    }

    fn dispatch(&mut self, input: &Input, observer: &mut OptionalObserver) -> Result<Reply, Error> {
        match input {
            Input::Step(dt) => return Ok(self.step_all(*dt, observer)),
            Input::Advance(seconds) => return Ok(self.let_time_pass(*seconds, observer)),
            Input::Spawn(def) => return self.create(def, observer).map(Reply::Spawned),
            Input::Receive(update) => return self.deliver(update, observer).map(Reply::Received),
            Input::MoveAsReported(id, position) => {
                let (slot, position) = (self.free_slot(*id)?, check::tidy(position));
                return Ok(Reply::StoppedShort(
                    self.open(observer, |stepper| stepper.move_as_reported(slot, &position)),
                ));
            }
            Input::MoveThrough(id, path) => {
                let (slot, path) = (self.free_slot(*id)?, Vec::from_iter(path.iter().map(check::tidy)));
                if let Some(stray) = path.iter().find(|at| !self.level.is_present(at.cell)) {
                    return Err(Error::NoCell(*stray));
                }
                self.open(observer, |stepper| stepper.move_through(slot, &path));
            }
            Input::Remove(id) => self.destroy(*id, observer)?,
            Input::Command(id, command) => self.carry_out(*id, command, observer)?,
            Input::LoadBlock(block) => self.add_block(block, observer),
            Input::DropBlock(id) => self.remove_block(*id, observer),
            Input::SetLocalPlayer(id) => {
                id.map(|id| self.slot(id)).transpose()?;
                self.local_player = *id;
            }
            Input::SetBarrier(keeper, Barrier::Open) => drop(Arc::make_mut(&mut self.bodies.barriers).remove(keeper)),
            Input::SetBarrier(keeper, barrier) => {
                drop(Arc::make_mut(&mut self.bodies.barriers).insert(*keeper, barrier.clone()))
            }
            Input::SetRules(rules) => {
                self.rules = rules.clone();
                self.open(&mut OptionalObserver(None), |stepper| stepper.rescue_all());
            }
        }
        Ok(Reply::Done)
    }

    /// The slot of a body that is about to be changed.
    pub(super) fn slot(&mut self, id: BodyId) -> Result<u32, Error> {
        self.bodies.get(id).ok_or(Error::NoSuchBody(id))?;
        self.bodies.schedule(id.slot);
        Ok(id.slot)
    }

    fn free_slot(&mut self, id: BodyId) -> Result<u32, Error> {
        let slot = self.slot(id)?;
        if self.is_free(id) { Ok(slot) } else { Err(Error::NotInWorld(id)) }
    }

    /// Whether a body is in a cell, and is not held.
    pub(crate) fn is_free(&self, id: BodyId) -> bool {
        self.bodies.get(id).is_some_and(|body| body.state.has_cell() && body.grip.is_none())
    }

    pub(super) fn open<R>(&mut self, observer: &mut OptionalObserver, work: impl FnOnce(&mut Stepper) -> R) -> R {
        let (rules, now) = (RuleBook::new(&self.rules), self.clock.now());
        let answer = work(&mut Stepper {
            level: &self.level,
            bodies: &mut self.bodies,
            rules: &rules,
            events: &mut self.events,
            workspace: &mut self.workspace,
            observer: observer.0.as_mut().map(|observer| &mut **observer as &mut dyn Observer),
            shortcuts: self.shortcuts,
            local_player: self.local_player,
            tick: self.clock.ticks,
            now,
            step_time: now,
        });
        if let Some(observer) = &mut observer.0 {
            rules.consulted().for_each(|rule| observer.consulted(rule));
        }
        answer
    }
}
