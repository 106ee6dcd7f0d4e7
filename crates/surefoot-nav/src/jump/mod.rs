//! Jumps, made by a real body on a fork.

mod search;
mod trials;

use surefoot::{BodyId, Command, MotionCommand, Position, Slot, Vec3, World};

use crate::route::Jump;
use crate::walker::Walker;
pub(crate) use search::{Found, Side, candidates, find_jump, is_in_sight};
pub(crate) use trials::{Memo, Trials};

/// The longest and the shortest tick that a jump must stand.
pub(crate) const TICKS: [f64; 2] = [1.0 / 30.0, 1.0 / 15.0];
/// Bodies further off are left out of a jump's fork.
const REACH: f32 = 50.0;
const LONGEST: f64 = 8.0;

/// Where a body that stands comes to rest if it jumps as it now faces.
pub(crate) fn leap(world: &World, body: BodyId, Jump { extent, run, .. }: Jump, tick: f64) -> Option<Position> {
    let (mut fork, forward) = (world.fork_for(body, REACH).ok()?, MotionCommand::WALK_FORWARD);
    for command in
        [Command::HoldRun(run), Command::Start(Slot::new(forward, 1.0)), Command::Jump(extent), Command::Stop(forward)]
    {
        fork.command(body, command).ok()?;
    }
    for _ in 0..(LONGEST / tick) as u32 {
        fork.step(tick).ok()?;
        fork.drain_events().for_each(drop);
        let body = fork.body(body).ok().filter(|body| !body.cells().is_empty())?;
        if body.is_on_walkable() && body.velocity() == Vec3::ZERO {
            return (!body.is_on_invented_floor()).then(|| body.position());
        }
    }
    None
}

/// Whether a landing is as good as the one that was meant: a walk leads straight from it to that.
pub(crate) fn joins(walker: Walker, landing: Position, meant: Position) -> bool {
    walker.stand(landing).is_some_and(|state| {
        let rest = walker.walk(state, meant).rest;
        rest.level().length() < 0.2 && rest.z.abs() < 0.3
    })
}
