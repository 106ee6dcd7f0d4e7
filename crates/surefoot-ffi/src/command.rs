//! Commands to a body.

use surefoot::{Command, Goal, Keys, MotionCommand, MoveFlags, MoveParams, PkStatus, Skills, Slot, StateFlags};

use crate::handle::{SfBody, SfWorld, with_world};
use crate::memory::read_sized;
use crate::status::{Outcome, SfStatus, bad_argument};
use crate::value::{SfPosition, SfVec3};

pub const SF_KEY_FORWARD: u32 = 1;
pub const SF_KEY_BACKWARD: u32 = 2;
pub const SF_KEY_SIDESTEP_LEFT: u32 = 4;
pub const SF_KEY_SIDESTEP_RIGHT: u32 = 8;
pub const SF_KEY_TURN_LEFT: u32 = 16;
pub const SF_KEY_TURN_RIGHT: u32 = 32;
pub const SF_KEY_RUN: u32 = 64;
pub const SF_KEY_JUMP: u32 = 128;

// cbindgen needs the numbers written out.
const _: () = {
    assert!(SF_KEY_FORWARD == Keys::FORWARD.bits());
    assert!(SF_KEY_BACKWARD == Keys::BACKWARD.bits());
    assert!(SF_KEY_SIDESTEP_LEFT == Keys::SIDESTEP_LEFT.bits());
    assert!(SF_KEY_SIDESTEP_RIGHT == Keys::SIDESTEP_RIGHT.bits());
    assert!(SF_KEY_TURN_LEFT == Keys::TURN_LEFT.bits());
    assert!(SF_KEY_TURN_RIGHT == Keys::TURN_RIGHT.bits());
    assert!(SF_KEY_RUN == Keys::RUN.bits());
    assert!(SF_KEY_JUMP == Keys::JUMP.bits());
};

/// `code`: the `SF_KEY_` bits that are down now. The body needs a motion table.
pub const SF_COMMAND_KEYS: u32 = 1;
/// `vector`: root motion in m/s in the body's own axes, for a body with no motion table.
pub const SF_COMMAND_DRIVE: u32 = 2;
/// `code`: a motion command, to start as a player does. `value`: its speed.
pub const SF_COMMAND_START: u32 = 3;
/// `code`: a motion command that was started.
pub const SF_COMMAND_STOP: u32 = 4;
pub const SF_COMMAND_STOP_ALL: u32 = 5;
/// `code`: 1 to press the run key, 0 to let go.
pub const SF_COMMAND_HOLD_RUN: u32 = 6;
/// `value`: the extent, from 0 to 1. The body needs skills.
pub const SF_COMMAND_JUMP: u32 = 7;
/// `code`: a motion command, to play exactly as given. `value`: its speed.
pub const SF_COMMAND_PLAY: u32 = 8;
/// `code`: a motion command that was played.
pub const SF_COMMAND_STOP_PLAYING: u32 = 9;
/// Go to `other`, or with none to `position`. `code`: the game's movement flags, and `value`: how near to stop;
/// for each, 0 is retail's default.
pub const SF_COMMAND_MOVE_TO: u32 = 10;
/// Face `other`, or with none the bearing `value`.
pub const SF_COMMAND_TURN_TO: u32 = 11;
/// `other`: the body to stay face to face with.
pub const SF_COMMAND_STICK_TO: u32 = 12;
/// `vector`: in m/s, in the world's axes.
pub const SF_COMMAND_SET_VELOCITY: u32 = 13;
/// `vector`: in radians a second.
pub const SF_COMMAND_SET_OMEGA: u32 = 14;
/// `value`: a compass bearing.
pub const SF_COMMAND_SET_HEADING: u32 = 15;
/// `code`: the game's physics state word.
pub const SF_COMMAND_SET_FLAGS: u32 = 16;
/// `value`: from 0.01 to 100.
pub const SF_COMMAND_SET_SCALE: u32 = 17;
/// `value`: from 0 to 1.
pub const SF_COMMAND_SET_FRICTION: u32 = 18;
/// `value`: clamped to between 0 and 0.1.
pub const SF_COMMAND_SET_ELASTICITY: u32 = 19;
/// `vector`: the run skill, the jump skill and the burden. `code`: 1 if exhausted.
pub const SF_COMMAND_SET_SKILLS: u32 = 20;
/// `code`: 0 for none, 1 for PK, 2 for PK lite, 3 for impenetrable.
pub const SF_COMMAND_SET_PK: u32 = 21;
/// `position`: where to.
pub const SF_COMMAND_TELEPORT: u32 = 22;
pub const SF_COMMAND_LEAVE_WORLD: u32 = 23;
/// `other`: the holder. `code`: the holding place.
pub const SF_COMMAND_ATTACH: u32 = 24;
pub const SF_COMMAND_RELEASE: u32 = 25;

/// Something for a body to do. Each kind says which fields it reads.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfCommand {
    pub size: u32,
    /// An `SF_COMMAND_`.
    pub kind: u32,
    pub other: SfBody,
    pub code: u32,
    pub value: f32,
    pub vector: SfVec3,
    pub position: SfPosition,
}

fn convert(SfCommand { kind, other, code, value, vector, position, .. }: SfCommand) -> Outcome<Command> {
    Ok(match kind {
        SF_COMMAND_KEYS => Command::Keys(
            Keys::from_bits(code).ok_or_else(|| bad_argument(format!("0x{code:X} is not a set of keys")))?,
        ),
        SF_COMMAND_DRIVE => Command::Drive(vector.into()),
        SF_COMMAND_START => Command::Start(Slot::new(MotionCommand(code), value)),
        SF_COMMAND_STOP => Command::Stop(MotionCommand(code)),
        SF_COMMAND_STOP_ALL => Command::StopAll,
        SF_COMMAND_HOLD_RUN => Command::HoldRun(code != 0),
        SF_COMMAND_JUMP => Command::Jump(value),
        SF_COMMAND_PLAY => Command::Play(Slot::new(MotionCommand(code), value)),
        SF_COMMAND_STOP_PLAYING => Command::StopPlaying(MotionCommand(code)),
        SF_COMMAND_MOVE_TO => {
            let mut params = MoveParams::default();
            if code != 0 {
                params.flags = MoveFlags::from_bits_retain(code);
            }
            if value != 0.0 {
                params.stop_distance = value;
            }
            Command::Order(if other == 0 { Goal::Position(position.into()) } else { Goal::Body(other.into()) }, params)
        }
        SF_COMMAND_TURN_TO if other == 0 => Command::turn_to(value),
        SF_COMMAND_TURN_TO => Command::Order(Goal::Face(other.into()), MoveParams::default()),
        SF_COMMAND_STICK_TO => Command::StickTo(other.into()),
        SF_COMMAND_SET_VELOCITY => Command::SetVelocity(vector.into()),
        SF_COMMAND_SET_OMEGA => Command::SetOmega(vector.into()),
        SF_COMMAND_SET_HEADING => Command::SetHeading(value),
        SF_COMMAND_SET_FLAGS => Command::SetFlags(StateFlags::from_bits_retain(code)),
        SF_COMMAND_SET_SCALE => Command::SetScale(value),
        SF_COMMAND_SET_FRICTION => Command::SetFriction(value),
        SF_COMMAND_SET_ELASTICITY => Command::SetElasticity(value),
        SF_COMMAND_SET_SKILLS => {
            let mut skills = Skills::new(vector.x, vector.y);
            (skills.burden, skills.exhausted) = (vector.z, code != 0);
            Command::SetSkills(Some(skills))
        }
        SF_COMMAND_SET_PK => {
            let all = [PkStatus::None, PkStatus::Pk, PkStatus::PkLite, PkStatus::Impenetrable];
            Command::SetPk(
                *all.get(code as usize).ok_or_else(|| bad_argument(format!("there is no PK status {code}")))?,
            )
        }
        SF_COMMAND_TELEPORT => Command::Teleport(position.into()),
        SF_COMMAND_LEAVE_WORLD => Command::LeaveWorld,
        SF_COMMAND_ATTACH => Command::Attach(other.into(), code),
        SF_COMMAND_RELEASE => Command::Release,
        _ => return Err(bad_argument(format!("there is no kind of command {kind}"))),
    })
}

/// Gives a body a command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_command(world: SfWorld, body: SfBody, command: *const SfCommand) -> SfStatus {
    with_world(world, |hosted| {
        let command = convert(unsafe { read_sized("command", command) }?)?;
        Ok(hosted.world.command(body.into(), command)?)
    })
}
