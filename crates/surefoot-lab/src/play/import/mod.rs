//! Drives a world from a recorded game, and measures its local player against what the client reported.

mod objects;
mod player;
mod referee;

use std::collections::{BTreeSet, VecDeque};
use std::net::SocketAddrV4;

use surefoot::{Assets, BlockId, Position, World};
use surefoot_wire::pcap::Captured;
use surefoot_wire::{Direction, Message};

use crate::Error;
use player::Player;
use referee::Judging;
pub use referee::Ruling;

/// The server's answer to a key, which gives the run rate, is sought this many seconds and messages ahead.
const LOOK_AHEAD: (f64, usize) = (2.0, 4096);
/// A longer silence is shortened to this many seconds.
const LONGEST_SILENCE: f64 = 30.0;
const MOST_SKILL: f32 = 1e6;
/// The opcode of a game event, whose next word is the player's id (wire.md 6.1).
const GAME_EVENT: u32 = 0xF7B0;

/// How a game is imported.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// From 1 to 1,000. The default is 30.
    pub ticks_a_second: f64,
    /// The player's run skill. The default is to follow the run rate in the server's movement updates.
    pub run_skill: Option<f32>,
    /// A player more than this many metres from a report is put there, so that one miss does not spoil all that
    /// follow. The default is 1.
    pub resync: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self { ticks_a_second: 30.0, run_skill: None, resync: 1.0 }
    }
}

/// One position that the client reported, beside ours.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The packet's time in seconds.
    pub time: f64,
    /// How many ticks the world had taken.
    pub tick: u64,
    /// The [kind](Message::kind) of the message.
    pub kind: &'static str,
    /// The client's position.
    pub reported: Position,
    /// Ours.
    pub simulated: Position,
    /// In metres.
    pub distance: f32,
    /// Whether the player was then put at the reported position.
    pub resynced: bool,
}

/// What has been done and left out so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Ticks taken.
    pub ticks: u64,
    /// Bodies made.
    pub bodies: u64,
    /// The client that is followed: the first with a movement message.
    pub client: Option<SocketAddrV4>,
    /// Movement messages of other clients.
    pub other_clients: u64,
    /// The ids of objects whose Setup the world data lacks.
    pub missing_objects: BTreeSet<u32>,
    /// Blocks that the player, or an object near it, was in and that the world data lacks.
    pub missing_blocks: BTreeSet<BlockId>,
    /// Messages that the engine refused for a reason other than their stamps.
    pub refused: u64,
    /// Reports that were stale, or came while the player was not in the world.
    pub unmeasured: u64,
}

/// A world that is fed the messages of a packet capture.
pub struct Importer<'a> {
    assets: &'a dyn Assets,
    options: Options,
    world: World,
    waiting: VecDeque<(f64, Message)>,
    /// A packet's time, and the tick that it fell on.
    anchor: Option<(f64, u64)>,
    middle: Option<BlockId>,
    player: Player,
    /// A client, and the player that its last game event named.
    named: Option<(SocketAddrV4, u32)>,
    tally: Tally,
    comparisons: Vec<Comparison>,
    judging: Option<Judging>,
}

impl<'a> Importer<'a> {
    /// Takes an empty world, which may already be [recorded](crate::format::capture::Recorder).
    pub fn new(world: World, assets: &'a dyn Assets, options: Options) -> Result<Self, Error> {
        for (what, value, least, most) in [
            ("the tick rate", options.ticks_a_second, 1.0, 1e3),
            ("the run skill", options.run_skill.unwrap_or_default().into(), 0.0, MOST_SKILL.into()),
            ("the resync distance", options.resync.into(), 0.0, f64::INFINITY),
        ] {
            if !(least..=most).contains(&value) {
                return Err(Error::in_run(what, format!("{value} is not from {least} to {most}")));
            }
        }
        let (waiting, anchor, middle, player, named, tally, comparisons, judging) = Default::default();
        Ok(Self { assets, options, world, waiting, anchor, middle, player, named, tally, comparisons, judging })
    }

    /// Takes the next message, and returns the comparisons that are now made. The world runs two seconds behind.
    pub fn feed(&mut self, captured: Captured) -> Result<Vec<Comparison>, Error> {
        if self.tally.client.is_none_or(|client| client == captured.client) {
            self.named = player_named_by(&captured).map(|object| (captured.client, object)).or(self.named);
        }
        let Some(message) = captured.message else { return Ok(Vec::new()) };
        if *self.tally.client.get_or_insert(captured.client) != captured.client {
            self.tally.other_clients += 1;
            return Ok(Vec::new());
        }
        // The client packs its actions out of order within a packet (wire.md 9.3).
        let overtakes = |(time, other): &&(f64, Message)| {
            *time == captured.time
                && other.sequence().zip(message.sequence()).is_some_and(|(theirs, ours)| theirs > ours)
        };
        let mut place = self.waiting.len() - self.waiting.iter().rev().take_while(overtakes).count();
        if self.judging.is_some() {
            // A server holds back what overtook a lost packet until that is sent again.
            let is_later = |other: &Message| message.sequence().is_some_and(|ours| other.sequence() > Some(ours));
            place = self.waiting.iter().position(|(_, other)| is_later(other)).unwrap_or(place);
        }
        self.waiting.insert(place, (captured.time, message));
        while self.waiting.len() > LOOK_AHEAD.1 || captured.time - self.waiting[0].0 > LOOK_AHEAD.0 {
            self.play_next()?;
        }
        Ok(std::mem::take(&mut self.comparisons))
    }

    /// Plays the messages that still wait and one more tick, and returns their comparisons.
    pub fn finish(&mut self) -> Result<Vec<Comparison>, Error> {
        while !self.waiting.is_empty() {
            self.play_next()?;
        }
        self.tick()?;
        Ok(std::mem::take(&mut self.comparisons))
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What has been done and left out so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    fn play_next(&mut self) -> Result<(), Error> {
        let Some((time, message)) = self.waiting.pop_front() else { return Ok(()) };
        let rate = self.options.ticks_a_second;
        let (then, tick) = *self.anchor.get_or_insert((time, 0));
        let silence = time - then - (self.tally.ticks - tick) as f64 / rate;
        for _ in 0..(silence.clamp(0.0, LONGEST_SILENCE) * rate).round() as u64 {
            self.tick()?;
        }
        // Counting from the client's last message keeps the time that a key was held to within half a tick.
        let is_clients = message.direction() == Direction::ToServer;
        if (is_clients && self.tally.ticks != tick) || silence.abs() > LONGEST_SILENCE {
            self.anchor = Some((time, self.tally.ticks));
        }
        match is_clients {
            true if self.judging.is_some() => self.judge(time, &message),
            true => self.hear_client(time, &message),
            false => self.hear_server(&message).and_then(|()| self.follow_server(time, &message)),
        }
    }

    fn tick(&mut self) -> Result<(), Error> {
        if let Some(at) = self.world.local_player().and_then(|id| Some(self.world.body(id).ok()?.position())) {
            self.centre_on(&at)?;
        }
        self.world.step(1.0 / self.options.ticks_a_second).map_err(|cause| Error::in_run("a tick", cause))?;
        self.world.drain_events().for_each(drop);
        self.tally.ticks += 1;
        Ok(())
    }

    /// Keeps 3 × 3 blocks loaded. One ring more may stay, so that a walk along a border loads nothing twice.
    fn centre_on(&mut self, at: &Position) -> Result<(), Error> {
        let block = at.cell.block();
        if at.cell.is_valid() && self.middle.replace(block) != Some(block) {
            self.world.load_around(self.assets, block, 1).map_err(Error::Assets)?;
            self.world.retain_blocks(|other| is_within(2, block, other));
            self.note_if_missing(block);
        }
        Ok(())
    }

    fn note_if_missing(&mut self, block: BlockId) {
        if self.middle.is_some_and(|middle| is_within(1, middle, block)) && self.world.block(block).is_none() {
            self.tally.missing_blocks.insert(block);
        }
    }

    fn note<T>(&mut self, outcome: Result<T, surefoot::Error>) -> Option<T> {
        self.tally.refused += u64::from(outcome.is_err());
        outcome.ok()
    }
}

fn player_named_by(captured: &Captured) -> Option<u32> {
    let [opcode, object] = captured.bytes.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
    (captured.direction == Direction::ToClient && opcode == GAME_EVENT && object != 0).then_some(object)
}

fn is_within(radius: u8, one: BlockId, other: BlockId) -> bool {
    one.x().abs_diff(other.x()) <= radius && one.y().abs_diff(other.y()) <= radius
}
