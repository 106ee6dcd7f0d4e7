//! What a host may tell a body to do. It cannot write contact, walkability or the sliding normal.

use serde::{Deserialize, Serialize};

use super::input::OptionalObserver;
use super::{World, check};
use crate::error::Error;
use crate::level::{HoldingPlace, Hook};
use crate::math::{BodyId, Position, Vec3};
use crate::message::{Goal, Keys, MotionCommand, MotionRefusal, MoveParams, Placing, Slot};
use crate::motion::Request;
use crate::state::{PkStatus, Skills, StateFlags};
use crate::step::Stepper;

/// Something for a body to do, for [`World::command`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// The keys that are down now. Send them every frame or when they change. The body needs a motion table.
    Keys(Keys),
    /// Root motion from the host, in m/s in the body's own axes (+Y is forward), until the next. It is added to
    /// that of any animation, and like walking it does nothing in the air (M10.3).
    Drive(Vec3),
    /// Starts a motion, a stance or an action as a player does (M4.2).
    Start(Slot),
    /// Ends one (M4.3).
    Stop(MotionCommand),
    /// Ends all motion, and any order (M4.7).
    StopAll,
    /// Presses or lets go the run key (M4.8).
    HoldRun(bool),
    /// Jumps at once, with an extent from 0 to 1 (M5.9). The body needs [`Skills`].
    ///
    /// Only a player or a creature with gravity is launched, and only by an extent of 0.0002 or more (M5.5, M5.7).
    /// Any other jump from rest on a level floor leaves the body unable to walk until it is pushed or placed.
    Jump(f32),
    /// Plays a motion exactly as given, as a server does to open a door (M4.5).
    Play(Slot),
    /// Ends one that was played (M4.6).
    StopPlaying(MotionCommand),
    /// An order to move or turn (M11). It ends with [`OrderDone`](crate::EventKind::OrderDone) or
    /// [`OrderFailed`](crate::EventKind::OrderFailed), unless the body is blocked or has no clips to move by (M10):
    /// for those, set [`MoveParams::patience`].
    Order(Goal, MoveParams),
    /// Stays face to face with another body for a second (R5).
    StickTo(BodyId),
    /// Sets the physics velocity, in the world's axes, and wakes the body (B4.13).
    SetVelocity(Vec3),
    /// Sets the spin, in radians a second about the world's axes.
    SetOmega(Vec3),
    /// Turns the body at once to a compass bearing, with no sweep (B2.10).
    SetHeading(f32),
    /// Replaces the state word (B9.1). The body is not woken, and turns solid even with another inside it.
    /// Gravity that is switched on in the air acts only once the body has moved or been placed.
    SetFlags(StateFlags),
    /// Sets the scale, from 0.01 to 100, with no placement (B9.8).
    SetScale(f32),
    /// Sets the friction, from 0 to 1.
    SetFriction(f32),
    /// Sets the elasticity, which is clamped to between 0 and 0.1 (B1.4).
    SetElasticity(f32),
    /// Sets what decides the run rate and the jump.
    SetSkills(Option<Skills>),
    /// Sets which other players it collides with.
    SetPk(PkStatus),
    /// Sets the local player's autonomy level, from 0 to 2 (R7.1).
    SetAutonomy(u8),
    /// Does what an animation's hook would (M9.2). `Ethereal(false)` waits until nothing is inside the body.
    /// That wait, and a scale ramp, go on only while the body [is active](crate::BodyRef::is_active).
    Hook(Hook),
    /// Breaks every tie to the old place, places the body with sliding, and wakes it (B11.2).
    /// The ties, a holder's among them, are broken even if there is no room.
    Teleport(Position),
    /// Puts the body somewhere (B8.1). A holder lets go of it first, even if there is no room.
    Place(Position, Placing),
    /// Takes the body out of the world, and from its holder, until it is placed again (B8.10).
    LeaveWorld,
    /// Has another body hold it, at a numbered holding place of that body's model (B10.1).
    Attach(BodyId, u32),
    /// Has another body hold it, at any part and frame.
    AttachAt(BodyId, HoldingPlace),
    /// Has its holder let go. It must be placed to move again (B10.5).
    Release,
}

impl Command {
    /// An order to walk or run somewhere, with retail's default parameters.
    pub fn move_to(position: Position) -> Self {
        Self::Order(Goal::Position(position), MoveParams::default())
    }

    /// An order to turn to a compass bearing.
    pub fn turn_to(heading: f32) -> Self {
        Self::Order(Goal::Heading, MoveParams { heading, ..MoveParams::default() })
    }
}

impl World {
    pub(super) fn carry_out(
        &mut self,
        id: BodyId,
        command: &Command,
        observer: &mut OptionalObserver,
    ) -> Result<(), Error> {
        let slot = self.slot(id)?;
        if let Command::Attach(other, _) | Command::AttachAt(other, _) | Command::StickTo(other) = *command {
            self.body(other)?;
        }
        self.open(observer, |stepper| carry_out(stepper, slot, *command))
    }
}

fn carry_out(stepper: &mut Stepper, slot: u32, command: Command) -> Result<(), Error> {
    let (now, body) = (stepper.now, &mut stepper.bodies[slot]);
    match command {
        Command::Keys(keys) => stepper.hold_keys(slot, keys)?,
        Command::Drive(velocity) => body.state.set_drive(velocity, now),
        Command::Start(motion) => stepper.request_raw(slot, Request::Raw(motion))?,
        Command::Stop(motion) => stepper.request_raw(slot, Request::RawStop(motion))?,
        Command::StopAll => stepper.request_raw(slot, Request::StopCompletely)?,
        Command::HoldRun(is_down) => stepper.hold_run(slot, is_down)?,
        Command::Jump(extent) => stepper.jump(slot, extent)?,
        Command::Play(motion) => play(stepper, slot, Request::Interpreted(motion))?,
        Command::StopPlaying(motion) => play(stepper, slot, Request::InterpretedStop(motion))?,
        Command::Order(goal, params) => {
            let goal = if let Goal::Position(position) = goal { Goal::Position(check::tidy(&position)) } else { goal };
            stepper.with_motion(slot, |context| {
                context.motion.autonomous = false;
                context.give_order(goal, params)
            })?;
        }
        Command::StickTo(other) => stepper.with_motion(slot, |context| context.stick_to(other)),
        Command::SetVelocity(velocity) => body.state.set_velocity(velocity, stepper.rules, now),
        Command::SetOmega(omega) => body.state.omega = omega,
        Command::SetHeading(heading) => {
            body.state.position.rotation = body.state.position.rotation.with_heading(heading);
            stepper.follow_frame(slot);
        }
        Command::SetFlags(flags) => stepper.set_flags(slot, flags),
        Command::SetScale(scale) => stepper.run_hook(slot, Hook::Scale { to: scale, seconds: 0.0 }),
        Command::SetFriction(friction) => body.state.friction = friction,
        Command::SetElasticity(elasticity) => body.state.set_elasticity(elasticity),
        Command::SetSkills(skills) => {
            body.state.owner.skills = skills;
            if body.has_interpreter() {
                stepper.with_motion(slot, |context| context.reapply());
            }
        }
        Command::SetPk(status) => {
            body.state.owner.pk = status;
            stepper.bodies.sort_again(slot);
        }
        Command::SetAutonomy(level) => body.corrector_mut().reporter.autonomy = level,
        Command::Hook(hook) => stepper.run_hook(slot, hook),
        Command::Teleport(position) => {
            stepper.release(slot);
            stepper.break_ties(slot);
            let placed = stepper.set_position(slot, &check::tidy(&position), Placing::default());
            stepper.bodies[slot].state.make_active(now);
            placed?;
        }
        Command::Place(position, placing) => {
            stepper.release(slot);
            stepper.set_position(slot, &check::tidy(&position), placing)?;
        }
        Command::LeaveWorld => stepper.leave_world(slot),
        Command::Attach(holder, number) => {
            stepper.attach(slot, holder.slot, stepper.holding_place(holder.slot, number)?)?
        }
        Command::AttachAt(holder, place) => stepper.attach(slot, holder.slot, place)?,
        Command::Release => stepper.release(slot),
    }
    Ok(())
}

/// What the host plays stands for the server's word, so the raw state does not replace it at the next landing (M5.1).
fn play(stepper: &mut Stepper, slot: u32, request: Request) -> Result<(), MotionRefusal> {
    stepper.with_motion(slot, |context| context.request(request).map(|()| context.motion.autonomous = false))
}
