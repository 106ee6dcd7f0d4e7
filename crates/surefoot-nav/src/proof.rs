//! Answering for a route: planning it, and proving it by following it on a fork.

use surefoot::{BodyId, Command, Position, StateFlags, World};

use crate::follow::{Controls, Follower, Status, Target};
use crate::navigator::Navigator;
use crate::plan::plan;
use crate::route::{Failure, Options, Reason, Route};

const TICK: f64 = 1.0 / 30.0;
/// Four hours, in which the slowest body crosses the map.
const MOST_TICKS: u32 = 4 * 3600 * 30;

impl Navigator {
    /// A route for a body, from where it stands. It jumps only where no walk leads.
    ///
    /// It keeps to the blocks that are loaded, and does not see creatures: a [`Follower`](crate::Follower) goes round
    /// those. The goal may be up to 2 m over its floor.
    pub fn route(&mut self, world: &World, body: BodyId, to: Position, options: &Options) -> Result<Route, Failure> {
        let route = plan(self, world, body, to, options, &[])?;
        if options.prove { prove(self, world, body, route, options) } else { Ok(route) }
    }
}

/// Returns the route as the body took it. Other bodies stand still, and doors and portals work at once.
fn prove(
    navigator: &mut Navigator,
    world: &World,
    body: BodyId,
    route: Route,
    options: &Options,
) -> Result<Route, Failure> {
    let (start, length) = (route.start, route.length());
    let (goal, gone) =
        (route.legs.last().map_or(start, |leg| leg.to), Failure { reason: Reason::NoStart, nearest: start });
    let mut fork = world.fork_for(body, crate::math::least(length + 20.0, 1e5)).map_err(|_| gone)?;
    fork.set_local_player(None).ok();
    let mut follower = Follower::new(body, Target::Place(goal), Controls::Keys, *options).along(route);
    for tick in 0..MOST_TICKS {
        let step = follower.update(navigator, &fork);
        let nearest = fork.body(body).map_err(|_| gone)?.position();
        let (subject, command) = match step.status {
            Status::Arrived => {
                return Ok(Route {
                    start,
                    legs: follower.into_trail(),
                    seconds: Some((f64::from(tick) * TICK) as f32),
                });
            }
            Status::GaveUp(reason) => return Err(Failure { reason, nearest }),
            Status::Planning => return Err(Failure { reason: Reason::BudgetSpent, nearest }),
            Status::AtDoor(door) => {
                (door, fork.body(door).ok().map(|it| Command::SetFlags(it.flags() | StateFlags::ETHEREAL)))
            }
            Status::AtPortal(portal) => (body, Some(Command::Teleport(navigator.portals[portal as usize].1))),
            Status::Moving => (body, None),
        };
        for (body, command) in [(body, step.command), (subject, command)] {
            // The follower sees for itself what a refusal does.
            command.map(|command| fork.command(body, command));
        }
        fork.step(TICK).map_err(|_| gone)?;
        fork.drain_events().for_each(drop);
    }
    Err(Failure { reason: Reason::Blocked, ..gone })
}
