//! Following a route in a closed loop.

mod course;
mod jumping;
mod keys;
mod orders;
mod senses;
mod travel;

use surefoot::observe::Obstacle;
use surefoot::{BodyId, BodyRef, Command, Goal, Keys, Position, World};

use crate::gate::Gate;
use crate::math::greatest;
use crate::navigator::Navigator;
use crate::route::{Leg, LegKind, Options, Reason, Route};
use crate::walker::{Walk, Walker};
use course::Course;
use jumping::Jumping;
use senses::Senses;

/// How many times in a row it tries another way before it gives up.
const MOST_SETBACKS: u32 = 8;
/// Seconds that it waits for a door, a portal or a landing.
const LONGEST_WAIT: f64 = 15.0;

/// Where a follower goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// To a place.
    Place(Position),
    /// To another body, wherever that goes.
    Body(BodyId),
}

/// How a follower moves its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Controls {
    /// By [`Command::Keys`], as a player does.
    Keys,
    /// By [`Command::Order`], as a server moves a monster. It does not jump.
    Orders,
}

/// How a follower is getting on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// It is on its way.
    Moving,
    /// Its budget ran out, and it goes on planning at the next call.
    Planning,
    /// It waits for the host to open this door.
    AtDoor(BodyId),
    /// It waits for the host to take it through this portal.
    AtPortal(u32),
    /// It is there. It sets out again if the target moves off or the body is pushed away.
    Arrived,
    /// It will do no more.
    GaveUp(Reason),
}

/// What a follower wants now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// To be given to the body. A refusal is no fault.
    pub command: Option<Command>,
    /// How it is getting on.
    pub status: Status,
}

/// Takes one body to a target: it plans, steers, jumps, goes round what is in the way, and plans again.
#[derive(Clone, Debug)]
pub struct Follower {
    body: BodyId,
    target: Target,
    controls: Controls,
    options: Options,
    course: Option<Course>,
    /// The legs that it has travelled, if they are wanted.
    trail: Option<Vec<Leg>>,
    senses: Senses,
    jumping: Option<Jumping>,
    /// Where it has been stuck for good.
    barred: Vec<Gate>,
    setbacks: u32,
    /// How much was left of the route at the last setback.
    left_at_setback: f32,
    /// Until this time it cuts no corner, and turns before it walks.
    careful_until: f64,
    /// Where the leg began on which it was first held.
    retreat: Option<Position>,
    waiting_since: Option<f64>,
    /// The order that the body was last given, and where it then was.
    order: Option<(Goal, Position)>,
    keys: Keys,
    gave_up: Option<Reason>,
}

/// What a follower has in mind, before that is put into keys or orders.
#[derive(Clone, Copy)]
enum Intent {
    Stand(Status),
    /// Along the course's leg.
    Travel,
    Press(Keys),
}

impl Follower {
    /// It plans at the first [`update`](Self::update).
    pub fn new(body: BodyId, target: Target, controls: Controls, mut options: Options) -> Self {
        options.jumps &= controls == Controls::Keys;
        options.within = if options.within > 0.1 { options.within } else { 0.1 };
        let (course, retreat, trail, senses, jumping, barred, waiting_since, order, keys, gave_up) = Default::default();
        let (setbacks, left_at_setback, careful_until) = (0, f32::MAX, f64::MIN);
        Self {
            body,
            target,
            controls,
            options,
            course,
            trail,
            senses,
            jumping,
            barred,
            setbacks,
            left_at_setback,
            careful_until,
            retreat,
            waiting_since,
            order,
            keys,
            gave_up,
        }
    }

    pub(crate) fn along(self, route: Route) -> Self {
        let goal = route.legs.last().map_or(route.start, |leg| leg.to);
        Self { course: Some(Course::new(route, goal)), trail: Some(Vec::new()), ..self }
    }

    pub(crate) fn into_trail(self) -> Vec<Leg> {
        self.trail.unwrap_or_default()
    }

    /// The legs that it has yet to travel.
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        self.course.iter().flat_map(|course| course.legs.iter().copied())
    }

    /// Call it once before each [`World::advance`] or [`World::step`], and give the body its command.
    pub fn update(&mut self, navigator: &mut Navigator, world: &World) -> Step {
        let body = world.body(self.body).ok();
        let intent = match (self.gave_up, body) {
            (Some(reason), _) => Err(reason),
            (None, None) => Err(Reason::NoStart),
            (None, Some(body)) => self.decide(navigator, world, body),
        };
        self.gave_up = intent.err();
        let intent = intent.unwrap_or_else(|reason| Intent::Stand(Status::GaveUp(reason)));
        let command = body.and_then(|body| match self.controls {
            Controls::Keys => {
                let keys = self.keys_for(intent, world, body);
                (std::mem::replace(&mut self.keys, keys) != keys).then_some(Command::Keys(keys))
            }
            Controls::Orders => self.order_for(intent, body),
        });
        Step { command, status: if let Intent::Stand(status) = intent { status } else { Status::Moving } }
    }

    fn decide(&mut self, navigator: &mut Navigator, world: &World, body: BodyRef) -> Result<Intent, Reason> {
        let (now, at) = (world.time(), body.position());
        self.senses.update(now, body, self.keys);
        if self.senses.speeds.walk == 0.0 {
            return Err(Reason::CannotWalk);
        }
        if let Some(intent) = self.go_on_jumping(world, body)? {
            return Ok(intent);
        }
        if !body.is_on_walkable() {
            return self.wait(now, Status::Moving, Reason::NoStart);
        }
        let (goal, other) = match self.target {
            Target::Place(place) => (place, None),
            Target::Body(other) => world.body(other).map(|it| (it.position(), Some(it))).map_err(|_| Reason::NoGoal)?,
        };
        let (walker, state) = Walker::of(world, self.body).ok_or(Reason::NoStart)?;
        if let Some(other) = other {
            let walk = || walker.walk(state, goal);
            let is_beside = |walk: Walk| walk.has_arrived() || walk.obstacle == Some(Obstacle::Body(other.id()));
            if body.cylinder_distance(other) <= self.options.within && is_beside(walk()) {
                (self.course, self.setbacks) = (None, 0);
                return Ok(Intent::Stand(Status::Arrived));
            }
            let has_left =
                |course: &Course| course.goal.distance_to(&goal) > greatest(0.2 * at.distance_to(&goal), 0.5);
            if other.is_on_walkable() && self.course.take_if(|course| has_left(course)).is_some() {
                (self.setbacks, self.left_at_setback) = (0, f32::MAX);
            }
        }
        if self.course.is_none() {
            match crate::plan::plan(navigator, world, self.body, goal, &self.options, &self.barred) {
                Ok(route) => self.course = Some(Course::new(route, goal)),
                Err(failure) if failure.reason == Reason::BudgetSpent => return Ok(Intent::Stand(Status::Planning)),
                Err(_) if other.is_some_and(|other| !other.is_on_walkable()) => {
                    return self.wait(now, Status::Moving, Reason::NoGoal);
                }
                Err(failure) if self.barred.is_empty() => return Err(failure.reason),
                Err(_) => {
                    // What was in the only way may have moved by now.
                    self.barred.clear();
                    return Ok(Intent::Stand(Status::Moving));
                }
            }
            self.note(LegKind::Walk, at);
        }
        self.travel(navigator, walker, state, body)
    }

    fn wait(&mut self, now: f64, status: Status, otherwise: Reason) -> Result<Intent, Reason> {
        if let Some(course) = &mut self.course {
            course.progress.reset(now);
        }
        let has_waited = now - *self.waiting_since.get_or_insert(now);
        if has_waited < LONGEST_WAIT { Ok(Intent::Stand(status)) } else { Err(otherwise) }
    }

    fn note(&mut self, kind: LegKind, to: Position) {
        if let Some(trail) = &mut self.trail
            && (kind != LegKind::Walk || trail.last().is_none_or(|last| last.to.distance_to(&to) > 0.01))
        {
            trail.push(Leg { kind, to });
        }
    }
}
