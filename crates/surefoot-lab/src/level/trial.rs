//! Trying an input on a fork of a world, as a bot would to choose a jump.

use surefoot::{BodyId, BodyRef, Command, Error, MotionCommand, MotionRefusal, Position, Presence, Slot, World};

/// A body that stays this near one point for a second is going nowhere.
const STALL_RADIUS: f32 = 0.1;
const STALL_TICKS: u32 = 30;
/// How long a body may take to stop once the keys are up: 20 s.
const SETTLE_TICKS: u32 = 600;
/// The longest that a key is held, in seconds.
const MAX_SECONDS: f32 = 600.0;

/// A short input from a player: face a heading, hold the forward key, perhaps jump, let go and wait for the body to
/// stop. The body needs a motion table, and skills to jump. Times are cut to between 0 and 600 s.
///
/// ```
/// use surefoot::{BodyDef, Kind, Skills, World};
/// use surefoot_lab::trial::{Ending, Trial};
///
/// let (dats, mut world) = (surefoot_dat::embedded(), World::new());
/// let start: surefoot::Location = "42.1N 33.6E".parse()?;
/// world.load_around(&dats, start.block(), 1)?;
/// let human = BodyDef::load(&dats, Kind::Player, 0x0200_0001)?.with_skills(Skills::new(100.0, 100.0));
/// let me = world.spawn(human.at(world.locate(start)?))?;
///
/// let leap = Trial::run(0.0, 0.5).jumping(0.4, 1.0).try_on(&world, me)?;
/// assert_eq!(leap.ending, Ending::Standing);
/// assert!(leap.position.distance_to(&world.body(me)?.position()) > 8.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    heading: f32,
    runs: bool,
    /// How many steps the forward key is down for.
    held: u32,
    /// How many steps come before the jump, and its extent.
    jump: Option<(u32, f32)>,
}

/// How a [`Trial`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The body came to rest on walkable ground.
    Standing,
    /// It stopped with no walkable ground under it, as between two steep faces.
    Caught,
    /// It had not stopped 20 s after the input, as in a fall with no bottom.
    Moving,
    /// It left the loaded cells.
    Lost,
}

/// What came of a [`Trial`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// Where it ended.
    pub position: Position,
    /// Where the body was after each step of [`Trial::STEP`].
    pub path: Vec<Position>,
    /// Why the body would not do a part of it, such as a jump in the air.
    pub refusal: Option<MotionRefusal>,
    /// The fork as the trial left it, with the trial's events. Try the next move on it.
    pub world: World,
}

/// What [`Trial::play`] did.
pub(crate) struct TrialRun {
    pub ending: Ending,
    pub ticks: u32,
    refusal: Option<MotionRefusal>,
}

fn steps(seconds: f32) -> u32 {
    (f64::from(seconds.clamp(0.0, MAX_SECONDS)) / Trial::STEP).round() as u32
}

impl Trial {
    /// The length of a trial's steps, in seconds.
    pub const STEP: f64 = 1.0 / 30.0;

    /// Walks on a compass bearing. With 0 seconds it only turns.
    pub fn walk(heading: f32, seconds: f32) -> Self {
        Self { heading, runs: false, held: steps(seconds), jump: None }
    }

    /// Runs on a compass bearing.
    pub fn run(heading: f32, seconds: f32) -> Self {
        Self { runs: true, ..Self::walk(heading, seconds) }
    }

    /// The same, with a jump so many seconds after the start, of an extent from 0 to 1. It carries the body forward
    /// if the key is still down then.
    #[must_use]
    pub fn jumping(self, after: f32, extent: f32) -> Self {
        Self { jump: Some((steps(after), extent)), ..self }
    }

    /// Plays it on a clone of the world, which itself is left as it is.
    pub fn try_on(&self, world: &World, body: BodyId) -> Result<Outcome, Error> {
        self.try_in(world.clone(), body)
    }

    /// Plays it on [`World::fork_for`], which is far cheaper in a busy world: other bodies within `radius` metres
    /// stand still, and the rest are left out.
    pub fn try_near(&self, world: &World, body: BodyId, radius: f32) -> Result<Outcome, Error> {
        self.try_in(world.fork_for(body, radius)?, body)
    }

    fn try_in(&self, mut world: World, body: BodyId) -> Result<Outcome, Error> {
        let mut path = Vec::new();
        world.drain_events().for_each(drop);
        let TrialRun { ending, refusal, .. } = self.play(&mut world, body, |body| {
            path.push(body.position());
            true
        })?;
        Ok(Outcome { ending, position: world.body(body)?.position(), path, refusal, world })
    }

    /// The commands to give after so many steps of [`STEP`](Self::STEP), to do in earnest what was tried.
    pub fn commands(&self, steps: u32) -> impl Iterator<Item = Command> + use<> {
        let (forward, is_first, moves) = (MotionCommand::WALK_FORWARD, steps == 0, self.held > 0);
        let commands = [
            is_first.then_some(Command::SetHeading(self.heading)),
            is_first.then_some(Command::HoldRun(self.runs)),
            (is_first && moves).then(|| Command::Start(Slot::new(forward, 1.0))),
            self.jump.filter(|&(after, _)| after == steps).map(|(_, extent)| Command::Jump(extent)),
            (moves && steps == self.held).then_some(Command::Stop(forward)),
        ];
        commands.into_iter().flatten()
    }

    /// Plays it on the world itself. `watch` sees the body after each step, and may cut the trial short with false.
    pub(crate) fn play(
        &self,
        world: &mut World,
        id: BodyId,
        mut watch: impl FnMut(BodyRef) -> bool,
    ) -> Result<TrialRun, Error> {
        let last_input = self.held.max(self.jump.map_or(0, |(after, _)| after));
        let mut played = TrialRun { ending: Ending::Moving, ticks: 0, refusal: None };
        let mut before = world.body(id)?.position();
        let (mut anchor, mut stalled, mut still) = (before, 0, 0);
        while played.ticks < last_input + SETTLE_TICKS {
            if played.ticks <= last_input {
                for command in self.commands(played.ticks) {
                    match world.command(id, command) {
                        Err(Error::Refused(refusal)) => played.refusal = played.refusal.or(Some(refusal)),
                        other => other?,
                    }
                }
            }
            world.step(Self::STEP)?;
            played.ticks += 1;
            let body = world.body(id)?;
            let (now, goes_on) = (body.position(), watch(body));
            if body.presence() != Presence::InWorld {
                return Ok(TrialRun { ending: Ending::Lost, ..played });
            } else if !goes_on {
                break;
            }
            let is_free = played.ticks > last_input;
            still = if is_free && before.distance_to(&now) < 0.001 { still + 1 } else { 0 };
            (anchor, stalled) =
                if is_free && anchor.distance_to(&now) < STALL_RADIUS { (anchor, stalled + 1) } else { (now, 0) };
            before = now;
            if stalled >= STALL_TICKS || (still >= 2 && body.is_on_walkable()) {
                played.ending = if body.is_on_walkable() { Ending::Standing } else { Ending::Caught };
                break;
            }
        }
        Ok(played)
    }
}
