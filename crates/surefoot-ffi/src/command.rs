//! Commands

use std::cell::Cell;

use surefoot::geometry::{HoldingPlace, Hook};
use surefoot::{Command, Error, Goal, Keys, Position, Slot, StateFlags};

use crate::handle::{SfBody, SfWorld, with_world};
use crate::memory::{Growable, Out, read, read_sized};
use crate::motion::{SfOrder, SfSkills, SfSlot};
use crate::numbering::nonzero;
use crate::spawn::{PK_STATUSES, SfPlacing};
use crate::status::{Outcome, SfStatus, bad_argument, no_such};
use crate::value::{SfPosition, SfVec3};

/// Bits for the keys that a player holds down.
pub type SfKeys = u32;
/// Walk or run forward.
pub const SF_KEY_FORWARD: SfKeys = 0x1;
/// Walk backward.
pub const SF_KEY_BACKWARD: SfKeys = 0x2;
/// Sidestep left.
pub const SF_KEY_SIDESTEP_LEFT: SfKeys = 0x4;
/// Sidestep right.
pub const SF_KEY_SIDESTEP_RIGHT: SfKeys = 0x8;
/// Turn left.
pub const SF_KEY_TURN_LEFT: SfKeys = 0x10;
/// Turn right.
pub const SF_KEY_TURN_RIGHT: SfKeys = 0x20;
/// Do all these at a run.
pub const SF_KEY_RUN: SfKeys = 0x40;
/// Charge a jump, which is made when the key is let go.
pub const SF_KEY_JUMP: SfKeys = 0x80;

/// What a command does, and which of its fields count.
pub type SfCommandKind = u32;
/// `code`: the `SfKeys` that are down now. The body needs a motion table.
pub const SF_COMMAND_KEYS: SfCommandKind = 1;
/// `vector`: root motion in m/s in the body's own axes, which is added to that of any animation.
pub const SF_COMMAND_DRIVE: SfCommandKind = 2;
/// `motion`: to start as a player does.
pub const SF_COMMAND_START: SfCommandKind = 3;
/// `motion`: one that was started.
pub const SF_COMMAND_STOP: SfCommandKind = 4;
/// Ends all motion, and any order.
pub const SF_COMMAND_STOP_ALL: SfCommandKind = 5;
/// `code`: 1 to press the run key, 0 to let go.
pub const SF_COMMAND_HOLD_RUN: SfCommandKind = 6;
/// `value`: the extent, from 0 to 1. The body needs skills.
pub const SF_COMMAND_JUMP: SfCommandKind = 7;
/// `motion`: to play exactly as given, as a server does to open a door.
pub const SF_COMMAND_PLAY: SfCommandKind = 8;
/// `motion`: one that was played.
pub const SF_COMMAND_STOP_PLAYING: SfCommandKind = 9;
/// Goes by `order` to `other`, or with none to `position`.
pub const SF_COMMAND_MOVE_TO: SfCommandKind = 10;
/// Turns by `order` to face `other`, or with none to the heading of `order`.
pub const SF_COMMAND_TURN_TO: SfCommandKind = 11;
/// `other`: the body to stay face to face with for a second.
pub const SF_COMMAND_STICK_TO: SfCommandKind = 12;
/// `vector`: in m/s, in the world's axes.
pub const SF_COMMAND_SET_VELOCITY: SfCommandKind = 13;
/// `vector`: in radians a second, about the world's axes.
pub const SF_COMMAND_SET_OMEGA: SfCommandKind = 14;
/// `value`: a compass bearing.
pub const SF_COMMAND_SET_HEADING: SfCommandKind = 15;
/// `code`: the `SfStateFlags`.
pub const SF_COMMAND_SET_FLAGS: SfCommandKind = 16;
/// `code`: 1 to turn ethereal, or 0 to turn solid once nothing is inside the body.
pub const SF_COMMAND_SET_ETHEREAL: SfCommandKind = 17;
/// `value`: from 0.01 to 100.
pub const SF_COMMAND_SET_SCALE: SfCommandKind = 18;
/// `value`: from 0 to 1.
pub const SF_COMMAND_SET_FRICTION: SfCommandKind = 19;
/// `value`: clamped to between 0 and 0.1.
pub const SF_COMMAND_SET_ELASTICITY: SfCommandKind = 20;
/// `skills`. On a client, give them to the local player alone.
pub const SF_COMMAND_SET_SKILLS: SfCommandKind = 21;
/// The body cannot jump, and runs at the rate that the server last implied, as at first.
pub const SF_COMMAND_CLEAR_SKILLS: SfCommandKind = 22;
/// `code`: the `SfPkStatus`.
pub const SF_COMMAND_SET_PK: SfCommandKind = 23;
/// `code`: the local player's autonomy level, from 0 to 2.
pub const SF_COMMAND_SET_AUTONOMY: SfCommandKind = 24;
/// Breaks every tie to the old place, puts the body at or near `position`, and wakes it.
pub const SF_COMMAND_TELEPORT: SfCommandKind = 25;
/// Puts the body at `position` by `placing`, and nothing more.
pub const SF_COMMAND_PLACE: SfCommandKind = 26;
/// Takes the body out of the world, and from its holder, until it is placed again.
pub const SF_COMMAND_LEAVE_WORLD: SfCommandKind = 27;
/// Has `other` hold it. `code`: the holding place, in the holder's model.
pub const SF_COMMAND_ATTACH: SfCommandKind = 28;
/// Has `other` hold it. `code`: the holder's part. `position`: a frame in that part's axes; its cell is not read.
pub const SF_COMMAND_ATTACH_AT: SfCommandKind = 29;
/// Has its holder let go. It must be placed to move again.
pub const SF_COMMAND_RELEASE: SfCommandKind = 30;

/// Something for a body to do.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfCommand {
    pub kind: SfCommandKind,
    pub code: u32,
    pub other: SfBody,
    pub value: f32,
    pub vector: SfVec3,
    pub position: SfPosition,
    pub placing: SfPlacing,
    pub motion: SfSlot,
    pub order: SfOrder,
    pub skills: SfSkills,
    /// An order gives up after this many seconds with no progress. At 0 it never does.
    pub patience: f32,
    pub unused: u32,
}

unsafe impl Growable for SfCommand {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, patience);
}

/// Gives a body a command, which acts at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_command(
    world: SfWorld,
    body: SfBody,
    command: *const SfCommand,
    command_size: usize,
) -> SfStatus {
    REFUSAL.set(SF_REFUSAL_NONE);
    with_world(world, |hosted| {
        let command = convert(unsafe { read_sized("command", command, command_size) }?)?;
        let outcome = hosted.world.command(body.into(), command);
        if let Err(Error::Refused(refusal)) = outcome {
            REFUSAL.set(refusal.code());
        }
        Ok(outcome?)
    })
}

/// Why a motion, a jump or an order was refused or cut short, by the game's error number.
pub type SfRefusal = u32;
/// It was not, or the game has no number for the reason.
pub const SF_REFUSAL_NONE: SfRefusal = 0;
/// The body has no motion table.
pub const SF_REFUSAL_NO_MOTION_TABLE: SfRefusal = 0x07;
/// The body is in the air.
pub const SF_REFUSAL_AIRBORNE: SfRefusal = 0x24;
/// It was cancelled.
pub const SF_REFUSAL_CANCELLED: SfRefusal = 0x36;
/// The target has gone.
pub const SF_REFUSAL_TARGET_GONE: SfRefusal = 0x37;
/// There is no such target.
pub const SF_REFUSAL_NO_TARGET: SfRefusal = 0x38;
/// The body was teleported.
pub const SF_REFUSAL_TELEPORTED: SfRefusal = 0x3C;
/// The body went too far.
pub const SF_REFUSAL_TOO_FAR: SfRefusal = 0x3D;
/// A body cannot crouch in combat.
pub const SF_REFUSAL_CROUCH_IN_COMBAT: SfRefusal = 0x3F;
/// A body cannot sit in combat.
pub const SF_REFUSAL_SIT_IN_COMBAT: SfRefusal = 0x40;
/// A body cannot sleep in combat.
pub const SF_REFUSAL_SLEEP_IN_COMBAT: SfRefusal = 0x41;
/// A body cannot emote in combat.
pub const SF_REFUSAL_EMOTE_IN_COMBAT: SfRefusal = 0x42;
/// The motion table has no such motion.
pub const SF_REFUSAL_NO_SUCH_MOTION: SfRefusal = 0x43;
/// Too many actions are waiting.
pub const SF_REFUSAL_TOO_MANY_ACTIONS: SfRefusal = 0x45;
/// The body has no skills, is not charging a jump, or has gone too far without word from the server.
pub const SF_REFUSAL_CANNOT_JUMP: SfRefusal = 0x47;
/// The body cannot jump from this position.
pub const SF_REFUSAL_CANNOT_JUMP_FROM_POSITION: SfRefusal = 0x48;
/// The body is too burdened to jump.
pub const SF_REFUSAL_TOO_BURDENED: SfRefusal = 0x49;
/// An order ran out of patience. The game has no such number.
pub const SF_REFUSAL_NO_PROGRESS: SfRefusal = 0x100;

/// Why this thread's last command was refused.
#[unsafe(no_mangle)]
pub extern "C" fn sf_last_refusal() -> SfRefusal {
    REFUSAL.get()
}

/// On a server, sweeps a body to where its client says it is, and gives how many metres short it stopped.
/// It does not judge speed: `sf_referee_judge` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_move_as_reported(
    world: SfWorld,
    body: SfBody,
    to: *const SfPosition,
    out: *mut f32,
) -> SfStatus {
    with_world(world, |hosted| {
        let (to, out) = unsafe { (read("to", to)?, Out::one("out", out)?) };
        out.put(hosted.world.move_as_reported(body.into(), to.into())?);
        Ok(())
    })
}

thread_local!(static REFUSAL: Cell<SfRefusal> = const { Cell::new(SF_REFUSAL_NONE) });

fn convert(given: SfCommand) -> Outcome<Command> {
    let SfCommand { code, other, value, vector, .. } = given;
    let order = || {
        let mut params = given.order.to_engine()?;
        params.patience = given.patience;
        Outcome::Ok(params)
    };
    let (position, target) = (Position::from(given.position), nonzero(other).map(Into::into));
    let slot = || given.motion.to_engine()?.ok_or_else(|| bad_argument("the command names no motion"));
    let paced = || match slot()? {
        Slot { speed: 0.0, .. } => Err(bad_argument("the motion's speed is 0: 1 is its own pace")),
        slot => Ok(slot),
    };
    Ok(match given.kind {
        SF_COMMAND_KEYS => Command::Keys(Keys::from_bits(code).ok_or_else(|| no_such("set of keys", code))?),
        SF_COMMAND_DRIVE => Command::Drive(vector.into()),
        SF_COMMAND_START => Command::Start(paced()?),
        SF_COMMAND_STOP => Command::Stop(slot()?.command),
        SF_COMMAND_STOP_ALL => Command::StopAll,
        SF_COMMAND_HOLD_RUN => Command::HoldRun(code != 0),
        SF_COMMAND_JUMP => Command::Jump(value),
        SF_COMMAND_PLAY => Command::Play(paced()?),
        SF_COMMAND_STOP_PLAYING => Command::StopPlaying(slot()?.command),
        SF_COMMAND_MOVE_TO => Command::Order(target.map_or(Goal::Position(position), Goal::Body), order()?),
        SF_COMMAND_TURN_TO => Command::Order(target.map_or(Goal::Heading, Goal::Face), order()?),
        SF_COMMAND_STICK_TO => Command::StickTo(other.into()),
        SF_COMMAND_SET_VELOCITY => Command::SetVelocity(vector.into()),
        SF_COMMAND_SET_OMEGA => Command::SetOmega(vector.into()),
        SF_COMMAND_SET_HEADING => Command::SetHeading(value),
        SF_COMMAND_SET_FLAGS => Command::SetFlags(StateFlags::from_bits_retain(code)),
        SF_COMMAND_SET_ETHEREAL => Command::Hook(Hook::Ethereal(code != 0)),
        SF_COMMAND_SET_SCALE => Command::SetScale(value),
        SF_COMMAND_SET_FRICTION => Command::SetFriction(value),
        SF_COMMAND_SET_ELASTICITY => Command::SetElasticity(value),
        SF_COMMAND_SET_SKILLS => Command::SetSkills(Some(given.skills.into())),
        SF_COMMAND_CLEAR_SKILLS => Command::SetSkills(None),
        SF_COMMAND_SET_PK => Command::SetPk(PK_STATUSES.variant(code)?),
        SF_COMMAND_SET_AUTONOMY => Command::SetAutonomy(code.try_into().map_err(|_| no_such("autonomy level", code))?),
        SF_COMMAND_TELEPORT => Command::Teleport(position),
        SF_COMMAND_PLACE => Command::Place(position, given.placing.to_engine()?),
        SF_COMMAND_LEAVE_WORLD => Command::LeaveWorld,
        SF_COMMAND_ATTACH => Command::Attach(other.into(), code),
        SF_COMMAND_ATTACH_AT => Command::AttachAt(other.into(), HoldingPlace { part: code, frame: position.frame() }),
        SF_COMMAND_RELEASE => Command::Release,
        other => return Err(no_such("kind of command", other)),
    })
}
