//! A world: its bodies, its clock and its loaded blocks, and the one door by which they change.

mod aim;
mod assets;
mod blocks;
pub(crate) mod check;
mod clock;
mod command;
mod def;
mod drawing;
#[cfg(feature = "rayon")]
mod fast;
mod fork;
mod hash;
mod input;
mod measures;
mod queries;
mod server;
mod spawn;
mod surroundings;
mod sweep_shape;
mod tick;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;

pub use aim::{Launch, Trajectory};
pub use assets::{AssetError, Assets};
pub(crate) use clock::Clock;
pub use command::Command;
pub use def::BodyDef;
use input::JournalSlot;
pub use input::{Input, Journal, Reply};
pub use measures::Speeds;
pub use queries::{Floor, Probe, Swept};
pub use surroundings::{Fit, Ground};
pub use sweep_shape::{SweepEnd, SweepShape, SweepState};
pub use view::BodyRef;

use crate::bodies::Bodies;
use crate::error::Error;
use crate::fast::{Shortcut, Shortcuts};
use crate::level::Level;
use crate::math::{BodyId, Position};
use crate::message::{Barrier, Event, EventMask, Receipt, ServerUpdate};
use crate::rules::Rules;
use crate::step::Workspace;

/// Bodies moving among loaded blocks.
///
/// Give it [`Command`]s and [`ServerUpdate`]s, call [`advance`](Self::advance) or [`step`](Self::step), and read its
/// bodies and events. The same inputs give the same bits on every platform.
///
/// A clone is a snapshot: it shares the geometry, honours the same handles, and continues identically.
///
/// ```
/// use std::sync::Arc;
/// use surefoot::geometry::{Block, BlockDef, Model, ModelDef, Terrain};
/// use surefoot::{BlockId, BodyDef, Command, Kind, Position, Vec3, World};
///
/// let mut field = BlockDef::new(BlockId(0x1010));
/// field.terrain = Some(Terrain::default());
/// let mut world = World::new();
/// world.load_block(Arc::new(Block::new(field)?));
///
/// let start = Position::new(BlockId(0x1010).cell(1), [10.0, 10.0, 0.0]);
/// let me = world.spawn(BodyDef::new(Kind::Player, Model::new(ModelDef::walker(0.5, 1.8))?).at(start))?;
/// world.command(me, Command::Drive(Vec3::new(0.0, 4.0, 0.0)))?;
/// for _ in 0..25 {
///     world.step(0.04)?;
/// }
/// assert!((world.body(me)?.position().origin.y - 14.0).abs() < 0.001);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct World {
    pub(crate) level: Arc<Level>,
    pub(crate) bodies: Bodies,
    pub(crate) rules: Rules,
    pub(crate) clock: Clock,
    pub(crate) local_player: Option<BodyId>,
    /// Updates that wait for their objects (R1.3).
    pub(crate) held: VecDeque<ServerUpdate>,
    events: Vec<Event>,
    /// How many of the events were raised before the input that is being applied.
    earlier_events: usize,
    heard: EventMask,
    shortcuts: Shortcuts,
    workspace: Workspace,
    journal: JournalSlot,
    /// Since the events were last given less room.
    has_spawned: bool,
    #[cfg(feature = "rayon")]
    threads: fast::Threads,
}

impl World {
    /// A world with nothing in it, retail's rules, and its clock at 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts a body into the world (B8.6).
    ///
    /// A position in a block that is not loaded is no error: the body is [`Lost`](crate::Presence::Lost) until the
    /// block comes. A body with the same object id is replaced, unless its instance is newer or the spawn is refused.
    pub fn spawn(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        match self.apply(&Input::Spawn(Box::new(def)))? {
            Reply::Spawned(id) => Ok(id),
            _ => unreachable!("a spawn replies with the body"),
        }
    }

    /// Destroys a body (B8.10). Its handle goes stale.
    pub fn remove(&mut self, body: BodyId) -> Result<(), Error> {
        self.apply(&Input::Remove(body)).map(drop)
    }

    /// Tells a body to do something. The effect is immediate.
    pub fn command(&mut self, body: BodyId, command: Command) -> Result<(), Error> {
        self.apply(&Input::Command(body, command)).map(drop)
    }

    /// Applies a server's update (R1 to R3), holds it for an object to come, or drops it as stale.
    ///
    /// An error means that the update itself is unsound: it holds a NaN, say, or an unknown command.
    pub fn receive(&mut self, update: ServerUpdate) -> Result<Receipt, Error> {
        match self.apply(&Input::Receive(update))? {
            Reply::Received(receipt) => Ok(receipt),
            _ => unreachable!("an update replies with a receipt"),
        }
    }

    /// For a server: sweeps a player to where its client says it is, with collision events, and returns how many
    /// metres short it stopped.
    ///
    /// It tries the way over the ground, the straight way, and the way onto or off a ledge. It finds no path round a
    /// corner, follows no jump, and judges neither speed nor height: a [`Referee`](crate::referee::Referee) does. The
    /// body is not taken out of the loaded blocks.
    pub fn move_as_reported(&mut self, body: BodyId, position: Position) -> Result<f32, Error> {
        match self.apply(&Input::MoveAsReported(body, position))? {
            Reply::StoppedShort(distance) => Ok(distance),
            _ => unreachable!("a reported move replies with the shortfall"),
        }
    }

    /// Carries a body along a path with no sweep, as a [`Referee`](crate::referee::Referee) does. It begins and ends
    /// touches of other bodies on the way. If it ends in the air it stays there until it is moved again.
    ///
    /// Each of the positions, 10,000 at most, must name its cell.
    pub fn move_through(&mut self, body: BodyId, path: &[Position]) -> Result<(), Error> {
        if path.is_empty() { Ok(()) } else { self.apply(&Input::MoveThrough(body, path.to_vec())).map(drop) }
    }

    /// Gives every active body one step of `dt` seconds, from 0.0001 to 10, however far it is from the local player.
    ///
    /// Below 0.0255 s a body dropped from rest never gathers speed (B4.6), so step at 30 Hz or use
    /// [`advance`](Self::advance).
    pub fn step(&mut self, dt: f64) -> Result<(), Error> {
        self.apply(&Input::Step(dt)).map(drop)
    }

    /// Lets time pass as the client does (B3), and returns whether the world ticked. Call it once a frame.
    ///
    /// It ticks at most 30 times a second, splits a long frame, drops a stall of over 2 s, and lets bodies more than
    /// 96 m from the local player sleep, unless their models have no parts. Draw with [`BodyRef::blended`].
    pub fn advance(&mut self, seconds: f64) -> Result<bool, Error> {
        self.apply(&Input::Advance(seconds)).map(|reply| reply == Reply::Ticked)
    }

    /// Names the body that this client plays. It owes the server reports, and others sleep when far from it.
    pub fn set_local_player(&mut self, body: Option<BodyId>) -> Result<(), Error> {
        self.apply(&Input::SetLocalPlayer(body)).map(drop)
    }

    /// Says which players an object lets into the cells that it keeps (W8.2). At first each is open.
    pub fn set_barrier(&mut self, keeper: u32, barrier: Barrier) {
        self.apply_surely(&Input::SetBarrier(keeper, barrier));
    }

    /// Changes the constants of the physics from now on.
    pub fn set_rules(&mut self, rules: Rules) {
        self.apply_surely(&Input::SetRules(rules));
    }

    /// Switches every shortcut on, as it is at first, or off. The results are the same bits either way.
    pub fn set_shortcuts(&mut self, on: bool) {
        self.shortcuts = if on { Shortcuts::default() } else { Shortcuts::NONE };
    }

    /// Switches one shortcut, to measure it. Returns false if none has that name.
    pub fn set_shortcut(&mut self, name: &str, on: bool) -> bool {
        let found = Shortcut::ALL.into_iter().find(|&(_, known)| known == name);
        found.map(|(shortcut, _)| self.shortcuts.set(shortcut, on)).is_some()
    }

    /// The names of the shortcuts. They may change from one release to the next.
    pub fn shortcut_names() -> impl Iterator<Item = &'static str> {
        Shortcut::ALL.into_iter().map(|(_, name)| name)
    }

    /// The constants of the physics.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The clock, in seconds.
    pub fn time(&self) -> f64 {
        self.clock.now()
    }

    /// The body that this client plays.
    pub fn local_player(&self) -> Option<BodyId> {
        self.local_player
    }

    /// A body, for reading.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>, Error> {
        self.bodies.get(id).map(|body| BodyRef::new(self, body)).ok_or(Error::NoSuchBody(id))
    }

    /// Every body, in the order they are stepped. A new body takes the earliest place that is free.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.bodies.iter().map(|body| BodyRef::new(self, body))
    }

    /// The body with the game's id of an object.
    pub fn find(&self, object: u32) -> Option<BodyId> {
        self.bodies.find(object)
    }

    /// Chooses the events that are kept from now on. At first all are. It changes nothing else, and a capture has all.
    pub fn set_event_mask(&mut self, heard: EventMask) {
        self.heard = heard;
    }

    /// The events that have not been drained, oldest first.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Takes the events, oldest first. If more than 65,536 are waiting when a tick begins, they are dropped.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> {
        self.events.drain(..)
    }
}
