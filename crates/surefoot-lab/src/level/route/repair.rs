//! Planned routes as waypoints: round what sticks in a file, or as a file of their own.

use std::collections::BTreeMap;

use surefoot::{Assets, BlockId, Keys, Position, SweepShape};
use surefoot_nav::{Controls, Follower, LegKind, Navigator, Options, Status, Target};

use super::leg::{Leg, Verdict};
use super::stage::{MOST_TICKS, Stage, Standing, options};
use super::traveller::Traveller;
use super::trip::Trip;
use super::walk::Walker;
use crate::Error;
use crate::format::waypoints::{Action, Kind, Route, RouteFile, Waypoint};
use crate::level::trial::Trial;

/// A follower bends round corners that VTank cuts, so an inserted leg may itself need a repair.
const ROUNDS: usize = 4;

impl Traveller {
    /// The file with planned waypoints inserted round what sticks, and all others as they were. The arguments are
    /// those of [`walk`](Self::walk), which shows what no route could mend.
    ///
    /// A linear route gets no jump, since that would be made on the way back too.
    pub fn repair(
        &self,
        assets: &dyn Assets,
        file: &RouteFile,
        file_name: &str,
        landblock: Option<BlockId>,
    ) -> Result<RouteFile, Error> {
        let (mut walker, mut file) = (Walker::new(Stage::new(self, assets)?, file_name, landblock)?, file.clone());
        let mut navigator = Navigator::new(SweepShape::of_model(&walker.stage.human.model, 1.0));
        for route in file.routes_mut() {
            mend(route, &mut walker, &mut navigator)?;
        }
        Ok(file)
    }
}

impl Trip<'_> {
    /// A VTank route, to be travelled once, that has been [walked](Traveller::walk) and passes.
    ///
    /// It is an error if there is no route.
    pub fn waypoints(&self) -> Result<RouteFile, Error> {
        let refuse = |cause: &dyn std::fmt::Display| Error::in_run("cannot write the route as waypoints", cause);
        let route = self.route().map_err(|failure| refuse(&failure))?;
        let mut waypoints = vec![Waypoint::point(&route.start)];
        waypoints.extend(waypoints_of(route)?);
        let mut file = RouteFile::new(Kind::Once, waypoints);
        let mut walker = Walker::new(self.stage.clone(), "the route", Some(route.start.cell.block()))?;
        let legs = mend(&mut file.routes_mut()[0], &mut walker, &mut self.navigator.clone())?;
        legs.iter().find(|leg| leg.verdict != Verdict::Passed).map_or(Ok(file), |leg| Err(refuse(leg)))
    }
}

/// All that follows a route's start.
fn waypoints_of(route: &surefoot_nav::Route) -> Result<Vec<Waypoint>, Error> {
    let (mut waypoints, mut at) = (Vec::new(), route.start);
    for leg in &route.legs {
        if let LegKind::Jump(jump) = leg.kind {
            let keys = if jump.run { Keys::FORWARD | Keys::RUN } else { Keys::FORWARD };
            waypoints.push(Waypoint::jump(&at, jump.heading, keys, jump.extent * 1000.0)?);
        } else if at.distance_to(&leg.to) < 0.01 {
            continue;
        }
        waypoints.push(Waypoint::point(&leg.to));
        at = leg.to;
    }
    Ok(waypoints)
}

/// Returns the legs of the route as it leaves it.
fn mend(route: &mut Route, walker: &mut Walker, navigator: &mut Navigator) -> Result<Vec<Leg>, Error> {
    let mut legs = walker.walk(route)?;
    let mut hopeless = Vec::new();
    for _ in 0..ROUNDS {
        let mut detours = BTreeMap::new();
        for leg in legs.iter().filter(|leg| leg.verdict == Verdict::Stuck) {
            let Some((index, ends)) = gap(route, leg).zip(leg.start.zip(leg.goal)) else { continue };
            if detours.contains_key(&index) || hopeless.contains(&ends) {
                continue;
            }
            let is_linear = *route.kind() == Kind::Linear;
            let mut detour = detour(&mut walker.stage, navigator, ends, !is_linear)?;
            if is_linear && leg.is_return {
                detour.reverse();
            }
            if detour.is_empty() { hopeless.push(ends) } else { _ = detours.insert(index, detour) }
        }
        if detours.is_empty() {
            break;
        }
        for (index, detour) in detours.into_iter().rev() {
            route.waypoints_mut().splice(index..index, detour);
        }
        legs = walker.walk(route)?;
    }
    Ok(legs)
}

/// Where a leg's detour goes: after whatever is done at the point that it leaves.
fn gap(route: &Route, leg: &Leg) -> Option<usize> {
    let (waypoints, [from, to]) = (route.waypoints(), leg.between);
    match route.kind() {
        // It would move the jump's take-off in the other direction.
        Kind::Linear if matches!(waypoints[from].action(), Action::Jump(_)) => None,
        Kind::Linear => Some(from.max(to)),
        // The first point stays first.
        _ if from > to => Some(waypoints.len()),
        _ => Some(to),
    }
}

/// The waypoints strictly between two places; none if no route joins them.
fn detour(
    stage: &mut Stage,
    navigator: &mut Navigator,
    (from, to): (Position, Position),
    jumps: bool,
) -> Result<Vec<Waypoint>, Error> {
    stage.load_between(from.cell.block(), to.cell.block())?;
    let mut options = options();
    options.jumps = jumps;
    let Some(start) = stage.stand(from) else { return Ok(Vec::new()) };
    let Ok(route) = navigator.route(&start.world, start.body, to, &options) else { return Ok(Vec::new()) };
    let mut waypoints = waypoints_of(&route)?;
    waypoints.pop();
    if waypoints.is_empty() {
        waypoints.extend(widest_swerve(start, navigator, to, options).as_ref().map(Waypoint::point));
    }
    Ok(waypoints)
}

/// Where a follower is farthest from a leg that the planner takes for straight: it sidesteps what VTank runs into.
fn widest_swerve(start: Standing, navigator: &mut Navigator, to: Position, options: Options) -> Option<Position> {
    let Standing { mut world, body, at: from, .. } = start;
    let along = from.offset_to(&to).level().normalized()?;
    let swerve = |at: &Position| from.offset_to(at).cross(along).z.abs();
    let mut follower = Follower::new(body, Target::Place(to), Controls::Keys, options);
    let track = std::iter::from_fn(|| {
        let step = Some(follower.update(navigator, &world)).filter(|step| step.status == Status::Moving)?;
        step.command.map(|command| world.command(body, command));
        world.step(Trial::STEP).ok()?;
        world.body(body).ok().map(|body| body.position())
    });
    track.take(MOST_TICKS as usize).max_by(|a, b| swerve(a).total_cmp(&swerve(b))).filter(|at| swerve(at) > 0.01)
}
