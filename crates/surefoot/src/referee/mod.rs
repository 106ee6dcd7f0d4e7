//! For a server: judging what a player's client reports, and moving the server's body to follow.
//!
//! A report says where the player is, not how it came there, and any report may be late or lost. So the referee looks
//! for an honest explanation, and calls a cheat only when it finds none. `docs/referee.md` says what it allows.

mod allowance;
mod doubts;
mod flight;
mod judgement;
mod pace;
mod scene;
mod search;
mod slide;
mod weigh;

use crate::error::Error;
use crate::level::BlockLookup;
use crate::math::{BodyId, Position, Vec3, greatest};
use crate::message::{ClientReport, RawMotion, Stamps, is_newer};
use crate::world::{SweepState, World, check};
use allowance::Allowance;
use doubts::Doubts;
use flight::{Airborne, Flight};
pub use judgement::{Judgement, Landing, Verdict};
use pace::Pace;
use scene::Scene;
use weigh::Claim;

/// A placement may shift the client's body this many metres from the server's (S11.4).
const PLACEMENT_SLIDE: f32 = 4.0;

/// Judges one player's reports, in the order in which its client made them.
///
/// It reads the player's [`Skills`](crate::Skills) from its body. Give that body no keys: it goes where the referee
/// takes it. The referee is no part of the world, so a snapshot leaves it out; a capture holds the moves that it made.
///
/// ```
/// use surefoot::referee::{Referee, Verdict};
/// use surefoot::{BodyDef, CellId, ClientReport, Echo, Kind, Position, Skills, Stamps, World};
///
/// let at = |y, z| Position::new(CellId(0xA9B4_0019), [84.0, y, z]);
/// let (dats, mut world) = (surefoot_dat::embedded(), World::new());
/// world.load_around(&dats, at(7.0, 94.0).cell.block(), 1)?;
/// let human = BodyDef::load(&dats, Kind::Player, 0x0200_0001)?.with_skills(Skills::new(100.0, 100.0));
/// let player = world.spawn(human.at(at(7.0, 94.0)))?;
///
/// let mut referee = Referee::new(&world, player, Stamps::default(), 0.0)?;
/// let report = |position| ClientReport::Position { position, contact: true, echo: Echo::default() };
/// assert_eq!(referee.judge(&mut world, &report(at(12.0, 94.0)), 1.0)?.verdict, Verdict::Honest);
/// assert_eq!(referee.judge(&mut world, &report(at(12.0, 144.0)), 2.0)?.verdict, Verdict::Flight);
/// assert_eq!(world.body(player)?.position().origin, at(12.0, 94.0).origin);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    body: BodyId,
    stamps: Stamps,
    /// The last good position, as reported.
    good: Position,
    /// The same, as our own sweeps reached it. To go on from the client's word would let it creep through a wall.
    reached: SweepState,
    keys: RawMotion,
    pace: Pace,
    allowance: Allowance,
    /// The flight that the last good report began or was a part of.
    flight: Option<Flight>,
    airborne: Option<Airborne>,
    /// A velocity that the player may have kept since it landed.
    drift: Option<Vec3>,
    doubts: Doubts,
    /// Solid bodies that the player was let into, as a door that closed on the server alone.
    inside: Vec<BodyId>,
}

impl Referee {
    /// For a body that the server has just put where it is, and has told its client so with these stamps.
    ///
    /// Make a new one after each teleport or forced position. `time` is in seconds, on any clock that keeps real time.
    pub fn new(world: &World, body: BodyId, stamps: Stamps, time: f64) -> Result<Self, Error> {
        check_time(time)?;
        let player = world.body(body)?;
        let (good, pace) = (player.position(), Pace::of(player));
        let mut referee = Self {
            body,
            stamps,
            good,
            reached: SweepState::new(good),
            keys: RawMotion::default(),
            pace,
            allowance: Allowance::new(time),
            flight: None,
            airborne: None,
            drift: None,
            doubts: Doubts::default(),
            inside: Vec::new(),
        };
        referee.allowance.grant(PLACEMENT_SLIDE, time + allowance::ROUND_TRIP);
        if !player.is_on_walkable() || player.velocity().z > 0.0 {
            referee.take_off(Flight::predict(Scene::new(world, &referee, 0.0), good, player.velocity(), time));
        }
        Ok(referee)
    }

    /// Judges a report that arrived at `time`. If it is honest the body follows, by way of whatever it touches.
    ///
    /// Nothing that a client can send is an error. After a cheat, reports are still measured from the last good one.
    pub fn judge(&mut self, world: &mut World, report: &ClientReport, time: f64) -> Result<Judgement, Error> {
        check_time(time)?;
        self.pace.update(world.body(self.body)?, time);
        let claim = Claim::of(report, time);
        let is_stale = is_newer(self.stamps.teleport, claim.echo.teleport)
            || is_newer(self.stamps.force_position, claim.echo.force_position);
        let judgement = if is_stale { self.judgement(Verdict::Unknown, 0.0, 0.0) } else { self.weigh(world, &claim)? };
        if let ClientReport::Movement { motion, .. } = report {
            self.keys.clone_from(motion);
        }
        Ok(judgement)
    }

    /// Carries the body along its jump, of which the client says nothing until it lands. Call it before each step.
    ///
    /// Without it the body makes the whole jump when the next report comes.
    pub fn fly(&mut self, world: &mut World, time: f64) -> Result<(), Error> {
        check_time(time)?;
        let path = self.flight.as_mut().map_or(&[][..], |flight| flight.fly_until(time));
        let can_follow = world.is_free(self.body) && path.iter().all(|at| world.level.is_present(at.cell));
        if can_follow { world.move_through(self.body, path) } else { Ok(()) }
    }

    /// Allows the player some metres more than it can run, for a charge or a push that the server has given it.
    ///
    /// They lapse if they are not used within ten seconds of `time`.
    pub fn allow(&mut self, metres: f32, time: f64) -> Result<(), Error> {
        check::within("a distance", metres, 0.0..=1000.0).and(check_time(time))?;
        self.allowance.grant(metres, time + 10.0);
        Ok(())
    }

    /// The body that it moves.
    pub fn body(&self) -> BodyId {
        self.body
    }

    fn take_off(&mut self, flight: Flight) {
        let peak = flight.path.iter().map(|at| at.origin.z).fold(self.good.origin.z, greatest);
        self.airborne = Some(Airborne { peak, ceiling: flight.ceiling(peak), since: flight.began });
        self.flight = Some(flight);
    }

    fn judgement(&self, verdict: Verdict, measured: f32, allowed: f32) -> Judgement {
        Judgement { verdict, measured, allowed, position: self.good, landing: None }
    }
}

fn check_time(time: f64) -> Result<(), Error> {
    check::within("the time", time, -1e12..=1e12)
}
