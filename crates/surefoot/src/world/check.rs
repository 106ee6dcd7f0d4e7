//! Refusing an input before it changes anything, so that no NaN or absurd number reaches a body.

use std::ops::RangeInclusive;

use super::{BodyDef, Command, Input, SweepShape, SweepState};
use crate::error::Error;
use crate::level::Hook;
use crate::math::{Position, Quat, Vec3};
use crate::message::{Goal, InterpretedMotion, MotionCommand, MoveParams, Movement, Placing, Slot, Update};
use crate::shape::MAX_COORDINATE;
use crate::state::{SCALES, Skills};

type Checked = Result<(), Error>;

const ORDINARY: RangeInclusive<f32> = -MAX_COORDINATE..=MAX_COORDINATE;
const FINITE: RangeInclusive<f32> = f32::MIN..=f32::MAX;
/// How many times its own pace a motion may play at.
const PACES: RangeInclusive<f32> = -1000.0..=1000.0;

pub(crate) fn within<T: Copy + Into<f64>>(what: &'static str, value: T, range: RangeInclusive<T>) -> Checked {
    let [value, least, greatest] = [value, *range.start(), *range.end()].map(Into::into);
    if (least..=greatest).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { what, value, least, greatest }) }
}

pub(super) fn vector(what: &'static str, vector: Vec3) -> Checked {
    <[f32; 3]>::from(vector).into_iter().try_for_each(|value| within(what, value, ORDINARY))
}

fn rotation(rotation: Quat) -> Checked {
    <[f32; 4]>::from(rotation).into_iter().try_for_each(|value| within("a part of a rotation", value, ORDINARY))
}

pub(crate) fn position(position: &Position) -> Checked {
    vector("a coordinate", position.origin).and(rotation(position.rotation))
}

/// B2.2: a rotation is normalised as it is written, and one of no length turns nothing.
pub(crate) fn tidy(position: &Position) -> Position {
    Position { rotation: Quat::IDENTITY.replaced_by(position.rotation), ..*position }
}

pub(super) fn tidy_movement(movement: &Movement) -> Movement {
    let mut movement = movement.clone();
    if let Movement::MoveTo { position, .. } = &mut movement {
        *position = tidy(position);
    }
    movement
}

pub(crate) fn input(input: &Input) -> Checked {
    match input {
        Input::Step(dt) => within("dt", *dt, 0.0001..=10.0),
        Input::Advance(seconds) => within("the time that has passed", *seconds, 0.0..=1e9),
        Input::Spawn(def) => body(def),
        Input::Command(_, given) => command(given),
        Input::Receive(received) => received.update.check(),
        Input::MoveAsReported(_, reported) => position(reported),
        Input::MoveThrough(_, path) => {
            within("the number of positions", path.len() as f64, 0.0..=10_000.0).and(path.iter().try_for_each(position))
        }
        Input::Remove(_) | Input::LoadBlock(_) | Input::DropBlock(_) => Ok(()),
        Input::SetLocalPlayer(_) | Input::SetBarrier(..) | Input::SetRules(_) => Ok(()),
    }
}

pub(super) fn sweep(shape: &SweepShape, from: &SweepState) -> Checked {
    for sphere in [shape.foot].iter().chain(&shape.head) {
        vector("a sphere's centre", sphere.centre).and(within("a radius", sphere.radius, 0.0001..=1000.0))?;
    }
    [shape.step_up, shape.step_down].into_iter().try_for_each(|height| within("a step height", height, ORDINARY))?;
    if let Some(plane) = from.contact_plane {
        within("the length of a plane's normal", plane.normal.length(), 0.9..=1.1)?;
        within("a plane's distance", plane.d, FINITE)?;
    }
    from.sliding_normal.into_iter().try_for_each(|normal| vector("a sliding normal", normal))?;
    within("a stationary count", from.stationary, 0..=2)?;
    position(&from.position).and(vector("a velocity", from.velocity))
}

fn body(def: &BodyDef) -> Checked {
    def.position.iter().try_for_each(position)?;
    placing(&def.placing)?;
    def.movement.iter().try_for_each(|(style, given)| movement(*style, given))?;
    let settings = [
        Command::SetScale(def.scale),
        Command::SetFriction(def.friction),
        Command::SetElasticity(def.elasticity),
        Command::SetVelocity(def.velocity),
        Command::SetOmega(def.omega),
        Command::SetSkills(def.skills),
    ];
    settings.iter().try_for_each(command)
}

fn command(command: &Command) -> Checked {
    match *command {
        Command::Drive(velocity) | Command::SetVelocity(velocity) => vector("a velocity", velocity),
        Command::SetOmega(omega) | Command::Hook(Hook::Spin(omega)) => vector("a spin", omega),
        Command::Start(given) | Command::Play(given) => slot(&given),
        Command::Stop(given) | Command::StopPlaying(given) => known(given, |_| true),
        Command::Jump(extent) => within("a jump's extent", extent, 0.0..=1.0),
        Command::Order(Goal::Position(goal), given) => position(&goal).and(params(&given)),
        Command::Order(_, given) => params(&given),
        Command::SetHeading(heading) => within("a heading", heading, FINITE),
        Command::SetScale(scale) => within("a scale", scale, SCALES),
        Command::Hook(Hook::Scale { to, seconds }) => {
            within("a scale", to, SCALES).and(within("a time", seconds, ORDINARY))
        }
        Command::SetFriction(friction) => within("a friction", friction, 0.0..=1.0),
        Command::SetElasticity(elasticity) => within("an elasticity", elasticity, FINITE),
        Command::SetSkills(Some(Skills { run, jump, burden, .. })) => {
            [run, jump].into_iter().try_for_each(|skill| within("a skill", skill, 0.0..=1e10))?;
            within("a burden", burden, 0.0..=f32::MAX)
        }
        Command::SetAutonomy(level) => within("an autonomy level", level, 0..=2),
        Command::Teleport(to) => position(&to),
        Command::Place(to, given) => position(&to).and(placing(&given)),
        Command::AttachAt(_, place) => {
            let squared = <[f32; 4]>::from(place.frame.rotation).iter().map(|part| part * part).sum();
            vector("a coordinate", place.frame.origin).and(within(
                "a rotation's squared length",
                squared,
                0.999..=1.001,
            ))
        }
        Command::Keys(_) | Command::StopAll | Command::HoldRun(_) | Command::StickTo(_) | Command::SetFlags(_) => {
            Ok(())
        }
        Command::SetSkills(None) | Command::SetPk(_) | Command::Hook(Hook::Ethereal(_) | Hook::Host { .. }) => Ok(()),
        Command::LeaveWorld | Command::Attach(..) | Command::Release => Ok(()),
    }
}

impl Update {
    /// The error that [`World::receive`](crate::World::receive) would give for a NaN, an absurd number or an unknown
    /// command in it. A server can ask before it sends one.
    pub fn check(&self) -> Result<(), Error> {
        match self {
            Update::Position(update) => position(&update.position),
            Update::Vector { velocity, omega, .. } => vector("a velocity", *velocity).and(vector("a spin", *omega)),
            Update::Movement { style, movement: given, .. } => movement(*style, given),
            Update::State { .. } | Update::Appearance { .. } | Update::Hold { .. } | Update::Pickup { .. } => Ok(()),
            Update::Delete => Ok(()),
        }
    }
}

fn movement(style: Option<MotionCommand>, movement: &Movement) -> Checked {
    style.map_or(Ok(()), |style| known(style, MotionCommand::is_style))?;
    match movement {
        Movement::State { motion: InterpretedMotion { style, forward, sidestep, turn, actions }, .. } => {
            known(*style, MotionCommand::is_style)?;
            [forward].into_iter().chain(sidestep).chain(turn).try_for_each(slot)?;
            within("the number of actions", actions.len() as f64, 0.0..=31.0)?;
            actions.iter().try_for_each(|action| slot(&Slot::new(action.command, action.speed)))
        }
        Movement::MoveTo { position: goal, params: given, run_rate, .. } => {
            position(goal).and(params(given)).and(within("a run rate", *run_rate, PACES))
        }
        Movement::TurnTo { params: given, .. } => params(given),
    }
}

fn known(command: MotionCommand, fits: impl Fn(MotionCommand) -> bool) -> Checked {
    if command.is_known() && fits(command) { Ok(()) } else { Err(Error::UnknownCommand(command)) }
}

fn slot(slot: &Slot) -> Checked {
    known(slot.command, |_| true).and(within("a motion's speed", slot.speed, PACES))
}

fn params(params: &MoveParams) -> Checked {
    let distances = [params.stop_distance, params.min_distance, params.fail_distance, params.run_threshold];
    distances.into_iter().try_for_each(|distance| within("an order's distance", distance, FINITE))?;
    within("an order's patience", params.patience, 0.0..=1e6)?;
    within("an order's speed", params.speed, PACES).and(within("a heading", params.heading, FINITE))
}

fn placing(placing: &Placing) -> Checked {
    within("the number of tries", placing.tries, 0..=100).and(within("the scatter", placing.scatter, 0.0..=1000.0))
}
