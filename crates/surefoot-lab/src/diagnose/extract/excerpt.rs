//! A stretch of ticks in memory, which can be replayed with parts left out.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::mpsc::{Sender, channel};

use surefoot::{BlockId, BodyId, Command, Event, Goal, Input, Journal, Reply, World};

use crate::Error;
use crate::format::body_line::CaptureLine;
use crate::play::playback::Playback;
use crate::support::prose::body_name;

/// Something that can be left out, with the inputs that are about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Piece {
    Body(BodyId),
    RefusedSpawns,
    /// The server's updates and the barrier of this object.
    News(u32),
    Block(BlockId),
}

/// An input, and what it is about.
type Entry = (Input, Option<Piece>);

struct Listener(Sender<Entry>);

impl Journal for Listener {
    fn record(&mut self, input: &Input, reply: &Result<Reply, surefoot::Error>, _: &[Event], _: &World) {
        let piece = match (input, reply) {
            (_, Ok(Reply::Spawned(id))) => Some(Piece::Body(*id)),
            (Input::Spawn(_), _) => Some(Piece::RefusedSpawns),
            (
                Input::Remove(id) | Input::Command(id, _) | Input::MoveAsReported(id, _) | Input::MoveThrough(id, _),
                _,
            ) => Some(Piece::Body(*id)),
            (Input::Receive(update), _) => Some(Piece::News(update.object)),
            (Input::SetBarrier(keeper, _), _) => Some(Piece::News(*keeper)),
            (Input::LoadBlock(block), _) => Some(Piece::Block(block.id())),
            (Input::DropBlock(id), _) => Some(Piece::Block(*id)),
            _ => None,
        };
        self.0.send((input.clone(), piece)).ok();
    }
}

struct Tick {
    number: u32,
    inputs: Vec<Entry>,
    /// The body's, if it exists.
    line: Option<CaptureLine>,
}

pub(super) struct Excerpt {
    body: u32,
    world: World,
    /// The first is that of `world`, and has no inputs.
    ticks: Vec<Tick>,
}

impl Excerpt {
    pub fn read(playback: &mut Playback, body: u32, wanted: &RangeInclusive<u32>) -> Result<Self, Error> {
        let (first, last, begins) = (*wanted.start(), *wanted.end(), playback.tick());
        let file = playback.name.clone();
        let refuse = |cause: String| Err(Error::in_run(&file, cause));
        if first > last {
            return refuse(format!("tick {first} is after tick {last}"));
        }
        if last < begins {
            return refuse(format!("the recording begins at tick {begins}"));
        }
        while playback.tick() < first.saturating_sub(1) && playback.next_tick()? {}

        let mut excerpt = Self { body, world: playback.world().clone(), ticks: Vec::new() };
        let (sender, heard) = channel();
        let journal = playback.world_mut().set_journal(Some(Box::new(Listener(sender))));
        let mut follow = || loop {
            excerpt.note(playback, heard.try_iter().collect())?;
            if playback.tick() >= last || !playback.next_tick()? {
                return Ok::<_, Error>(());
            }
        };
        let followed = follow();
        playback.world_mut().set_journal(journal);
        followed?;
        if playback.tick() < first {
            return refuse(format!("the recording ends at tick {}", playback.tick()));
        }
        if excerpt.ticks.iter().all(|tick| tick.number < first || tick.line.is_none()) {
            return refuse(format!("there is no body {} in ticks {first} to {}", body_name(body), playback.tick()));
        }
        Ok(excerpt)
    }

    /// Adds the playback's tick, unless this engine does not make of it what was recorded.
    fn note(&mut self, playback: &Playback, inputs: Vec<Entry>) -> Result<(), Error> {
        let (number, line) = (playback.tick(), self.line(playback.tick(), playback.world()));
        let recorded = playback.recorded().iter().find(|line| line.trace.body == self.body);
        if recorded.is_some_and(|recorded| line.as_ref().is_none_or(|line| line.trace != recorded.trace)) {
            let cause = format!("at tick {number} it does not replay as it was recorded; `surefoot replay` says how");
            return Err(playback.refusal(format_args!("body {}: {cause}", body_name(self.body))));
        }
        self.ticks.push(Tick { number, inputs, line });
        Ok(())
    }

    fn line(&self, tick: u32, world: &World) -> Option<CaptureLine> {
        CaptureLine::all(tick, world, world.events()).find(|line| line.trace.body == self.body)
    }

    pub fn first_tick(&self) -> u32 {
        self.ticks[0].number
    }

    pub fn last_tick(&self) -> u32 {
        self.ticks[self.ticks.len() - 1].number
    }

    pub fn pieces(&self) -> BTreeSet<Piece> {
        let bodies = self.world.bodies().map(|body| Piece::Body(body.id()));
        let blocks = self.world.blocks().map(|block| Piece::Block(block.id()));
        let later = self.ticks.iter().flat_map(|tick| &tick.inputs).filter_map(|&(_, piece)| piece);
        bodies.chain(blocks).chain(later).collect()
    }

    /// The first world, without these pieces.
    pub fn start(&self, cut: &BTreeSet<Piece>) -> World {
        let mut world = self.world.clone();
        for &piece in cut {
            match piece {
                // One that is spawned later is not there to remove.
                Piece::Body(id) => world.remove(id).unwrap_or_default(),
                Piece::Block(id) => world.drop_block(id),
                Piece::News(_) | Piece::RefusedSpawns => {}
            }
        }
        world
    }

    /// Whether the body has the same line at every tick without these pieces.
    pub fn replays(&self, world: &mut World, cut: &BTreeSet<Piece>, mut visit: impl FnMut(&World)) -> bool {
        let mut handles = BTreeMap::new();
        self.ticks.iter().all(|tick| {
            world.drain_events().for_each(drop);
            for (input, piece) in tick.inputs.iter().filter(|(_, piece)| piece.is_none_or(|p| !cut.contains(&p))) {
                if let (Ok(Reply::Spawned(new)), Some(Piece::Body(old))) =
                    (world.apply(&renamed(input, &handles)), piece)
                {
                    handles.insert(*old, new);
                }
            }
            visit(world);
            let line = self.line(tick.number, world);
            if tick.number == self.first_tick() {
                // The step that led here is not in the excerpt.
                line.map(|line| line.trace).as_ref() == tick.line.as_ref().map(|line| &line.trace)
            } else {
                line == tick.line
            }
        })
    }
}

/// A body that is spawned where others have been left out gets another handle.
fn renamed(input: &Input, handles: &BTreeMap<BodyId, BodyId>) -> Input {
    let rename = |id: &mut BodyId| *id = handles.get(id).copied().unwrap_or(*id);
    let mut input = input.clone();
    match &mut input {
        Input::Remove(id)
        | Input::MoveAsReported(id, _)
        | Input::MoveThrough(id, _)
        | Input::SetLocalPlayer(Some(id)) => rename(id),
        Input::Spawn(def) => def.missile_target.iter_mut().for_each(rename),
        Input::Command(id, command) => {
            rename(id);
            if let Command::Order(Goal::Body(other) | Goal::Face(other), _)
            | Command::StickTo(other)
            | Command::Attach(other, _)
            | Command::AttachAt(other, _) = command
            {
                rename(other);
            }
        }
        _ => {}
    }
    input
}
