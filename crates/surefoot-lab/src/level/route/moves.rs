//! The two things that VTank does with a body: run straight at a point, and jump.

use surefoot::observe::Obstacle;
use surefoot::{Command, Error, Keys, Position, Presence, Vec3};

use super::leg::Cause;
use super::stage::{NEAR, Standing};
use crate::format::waypoints::Jump;
use crate::level::obstacle;
use crate::level::trial::{Ending, Trial};
use crate::support::prose::place;

/// A point is reached from this far over or under it: more than the steepest floor rises within [`NEAR`].
pub(super) const NEAR_HEIGHT: f32 = 0.75;
/// A body that gains less than this many metres in so many steps is stuck.
const GAIN: f32 = 0.1;
const PATIENCE: u32 = 45;
/// How far past its middle the body looks for what stops it.
const LOOK: f32 = 0.7;

/// How a move ended.
pub(super) struct Moved {
    pub end: Position,
    pub cause: Option<Cause>,
    pub description: String,
}

impl Standing {
    /// Runs at a point, turning to it at every step.
    pub fn run_at(mut self, point: Position) -> Result<Moved, Error> {
        self.world.command(self.body, Command::Keys(Keys::FORWARD | Keys::RUN))?;
        let (mut best, mut waited, mut is_at_edge) = (f32::MAX, 0, false);
        while waited < PATIENCE {
            let body = self.world.body(self.body)?;
            if body.presence() != Presence::InWorld {
                return Ok(stuck(self.at, Cause::NoFooting, "it leaves the world"));
            }
            self.at = body.position();
            let way = self.at.offset_to(&point);
            let left = way.level().length();
            if left <= NEAR && way.z.abs() <= NEAR_HEIGHT {
                return Ok(Moved { end: self.at, cause: None, description: format!("it reaches {}", place(&self.at)) });
            }
            (best, waited) = if left < best - GAIN { (left, 0) } else { (best, waited + 1) };
            if let Some(sweep) = body.last_sweep().filter(|sweep| sweep.collision_normal.is_some()) {
                is_at_edge = sweep.edge.is_some();
            }
            self.world.command(self.body, Command::SetHeading(way.heading()))?;
            self.world.step(Trial::STEP)?;
            self.world.drain_events().for_each(drop);
        }
        let (cause, why) = self.blame(self.at.offset_to(&point), best, is_at_edge)?;
        Ok(stuck(self.at, cause, &why))
    }

    fn blame(&self, way: Vec3, nearest: f32, is_at_edge: bool) -> Result<(Cause, String), Error> {
        let body = self.world.body(self.body)?;
        let beside = |by: Vec3| Position { origin: self.at.origin + by, ..self.at };
        let (ahead, short) = (way.level().normalized().unwrap_or(Vec3::Y) * LOOK, way.level().length());
        if !body.is_on_walkable() {
            return Ok((Cause::NoFooting, format!("it loses its footing {short:.1} m short")));
        }
        if nearest < NEAR && short < 2.0 * NEAR && way.z.abs() > NEAR_HEIGHT {
            let side = if way.z > 0.0 { "under" } else { "over" };
            return Ok((Cause::OtherFloor, format!("it ends {:.1} m {side} the point", way.z.abs())));
        }
        let over = self.world.find_cell(beside(ahead + Vec3::Z * 1.2));
        let floor = over.map(|over| self.world.floor_under(over, 1000.0)).transpose()?.flatten();
        let depth = floor.map(|floor| self.at.origin.z - floor.position.origin.z);
        if is_at_edge && depth.is_none_or(|depth| depth > 0.0) {
            let depth = depth.map_or_else(|| "with no floor under it".to_owned(), |depth| format!("of {depth:.1} m"));
            return Ok((Cause::Brink, format!("a brink {depth} stops it {short:.1} m short")));
        }
        // One that a door stops slides along it to the jamb, which is not at fault.
        let mut near = self.world.bodies_within(self.at, 5.0).map(|other| other.id());
        let touched = near.find(|&other| self.world.are_touching(self.body, other) == Ok(true)).map(Obstacle::Body);
        let met =
            touched.or(self.world.sweep_body(self.body, beside(ahead))?.obstacle).or(floor.map(|floor| floor.obstacle));
        let name = met.map_or_else(|| "something".to_owned(), |met| obstacle::name(met, &self.world));
        Ok((Cause::Obstacle, format!("{name} stops it {short:.1} m short")))
    }

    /// Turns, leaps from where it stands, and comes to rest.
    pub fn jump(mut self, jump: &Jump) -> Result<Moved, Error> {
        let heading = jump.heading.rem_euclid(360.0) as f32;
        let extent = (jump.milliseconds / 1000.0).clamp(0.001, 1.0) as f32;
        let keys = [jump.keys, Keys::empty()].map(Command::Keys);
        for command in [Command::SetHeading(heading), keys[0], Command::Jump(extent), keys[1]] {
            self.world.command(self.body, command)?;
        }
        let flight = Trial::walk(heading, 0.0).try_on(&self.world, self.body)?;
        let end = flight.position;
        Ok(match flight.ending {
            Ending::Standing => Moved { end, cause: None, description: format!("it lands at {}", place(&end)) },
            Ending::Caught => stuck(end, Cause::NoFooting, "it is caught with no footing"),
            Ending::Moving => stuck(end, Cause::NoFooting, "it falls without end"),
            Ending::Lost => stuck(end, Cause::NoFooting, "it leaves the world"),
        })
    }
}

fn stuck(end: Position, cause: Cause, why: &str) -> Moved {
    Moved { end, cause: Some(cause), description: format!("{why}, at {}", place(&end)) }
}
