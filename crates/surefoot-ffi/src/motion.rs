//! Motion

use surefoot::{Action, HoldKey, InterpretedMotion, MotionCommand, MoveFlags, MoveParams, Movement, Skills, Slot};

use crate::numbering::{Numbering, nonzero};
use crate::status::{Outcome, bad_argument, no_such};
use crate::value::{SfBool, SfPosition};

/// A stance, a looping state, a modifier or an action, as the game numbers it. Only a few are named here.
/// The 16-bit index by which a message names one may be given in its place.
pub type SfMotionCommand = u32;
/// No command.
pub const SF_MOTION_NONE: SfMotionCommand = 0;
/// Standing still.
pub const SF_MOTION_READY: SfMotionCommand = 0x4100_0003;
/// Walking forward, or running while the run key is held.
pub const SF_MOTION_WALK_FORWARD: SfMotionCommand = 0x4500_0005;
/// Walking backward.
pub const SF_MOTION_WALK_BACKWARD: SfMotionCommand = 0x4500_0006;
/// What walking forward becomes under the run key.
pub const SF_MOTION_RUN_FORWARD: SfMotionCommand = 0x4400_0007;
/// A door opens.
pub const SF_MOTION_ON: SfMotionCommand = 0x4000_000B;
/// A door closes.
pub const SF_MOTION_OFF: SfMotionCommand = 0x4000_000C;
/// Turning right.
pub const SF_MOTION_TURN_RIGHT: SfMotionCommand = 0x6500_000D;
/// Turning left.
pub const SF_MOTION_TURN_LEFT: SfMotionCommand = 0x6500_000E;
/// Stepping to the right.
pub const SF_MOTION_SIDESTEP_RIGHT: SfMotionCommand = 0x6500_000F;
/// Stepping to the left.
pub const SF_MOTION_SIDESTEP_LEFT: SfMotionCommand = 0x6500_0010;
/// Dead.
pub const SF_MOTION_DEAD: SfMotionCommand = 0x4000_0011;
/// In the air.
pub const SF_MOTION_FALLING: SfMotionCommand = 0x4000_0015;
/// The stance of peace.
pub const SF_MOTION_NON_COMBAT: SfMotionCommand = 0x8000_003D;

/// Whether a command is done at a run.
pub type SfHoldKey = u32;
/// As the run key is at the time.
pub const SF_HOLD_KEY_UNSPECIFIED: SfHoldKey = 0;
/// At a walk.
pub const SF_HOLD_KEY_NONE: SfHoldKey = 1;
/// At a run.
pub const SF_HOLD_KEY_RUN: SfHoldKey = 2;

/// A command that is kept up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfSlot {
    /// With none, the slot is empty.
    pub command: SfMotionCommand,
    /// How fast it plays; 1 is its own pace.
    pub speed: f32,
    /// Only a player's own commands have one.
    pub hold_key: SfHoldKey,
}

/// A command that plays once.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfMotionAction {
    /// The action.
    pub command: SfMotionCommand,
    /// How fast it plays; 1 is its own pace.
    pub speed: f32,
    /// Whether the body's own client started it.
    pub autonomous: SfBool,
    /// A 15-bit counter that tells it from those already played.
    pub stamp: u16,
    pub unused: u16,
}

/// What a body plays, or what a player has asked of it. With all zeros it stands at peace.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfMotion {
    /// The stance.
    pub style: SfMotionCommand,
    /// The looping state.
    pub forward: SfSlot,
    /// The sidestep. What is played is always to the right, with a signed speed.
    pub sidestep: SfSlot,
    /// The turn. What is played is always to the right, with a signed speed.
    pub turn: SfSlot,
    /// The actions that have not finished, oldest first.
    pub actions: [SfMotionAction; 31],
    pub action_count: u32,
}

/// Bits for the options of an order, as the game numbers them. Those with no name have no effect.
pub type SfOrderFlags = u32;
/// It may walk.
pub const SF_ORDER_CAN_WALK: SfOrderFlags = 0x1;
/// It may run.
pub const SF_ORDER_CAN_RUN: SfOrderFlags = 0x2;
/// It runs however near the goal is.
pub const SF_ORDER_CAN_CHARGE: SfOrderFlags = 0x10;
/// On arriving it turns to the heading given.
pub const SF_ORDER_USE_FINAL_HEADING: SfOrderFlags = 0x40;
/// On arriving at a body it sticks to it.
pub const SF_ORDER_STICKY: SfOrderFlags = 0x80;
/// It moves away while nearer than the minimum distance.
pub const SF_ORDER_MOVE_AWAY: SfOrderFlags = 0x100;
/// It moves nearer while further than the stop distance.
pub const SF_ORDER_MOVE_TOWARDS: SfOrderFlags = 0x200;
/// Distances are between the bodies' edges, not their centres.
pub const SF_ORDER_USE_SPHERES: SfOrderFlags = 0x400;
/// A turn stops all motion first.
pub const SF_ORDER_STOP_COMPLETELY: SfOrderFlags = 0x1_0000;

/// How an order to move or turn is carried out.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfOrder {
    /// Its options.
    pub flags: SfOrderFlags,
    /// The pace of its walk and its turns.
    pub speed: f32,
    /// It has arrived when this near.
    pub stop_distance: f32,
    /// Moving away, it has arrived when this far.
    pub min_distance: f32,
    /// It gives up when this far from where it began.
    pub fail_distance: f32,
    /// With more than this to go, it runs.
    pub run_threshold: f32,
    /// The compass bearing to turn to. After a move to a body it is added to that body's bearing.
    pub heading: f32,
}

/// Retail's defaults for an order. Start from these.
#[unsafe(no_mangle)]
pub extern "C" fn sf_order_default() -> SfOrder {
    MoveParams::default().into()
}

/// What a movement asks for.
pub type SfMovementKind = u32;
/// Nothing, as for a body that is spawned at rest.
pub const SF_MOVEMENT_NONE: SfMovementKind = 0;
/// Play `motion` and `standing_long_jump`, and stick to any `target`.
pub const SF_MOVEMENT_STATE: SfMovementKind = 1;
/// Go by `order` and `run_rate` to `target`, or to `position` if there is none or it is unknown.
pub const SF_MOVEMENT_MOVE_TO: SfMovementKind = 2;
/// Face `target`, or if there is none or it is unknown, the heading of `order`.
pub const SF_MOVEMENT_TURN_TO: SfMovementKind = 3;

/// The server's word on what a body is to play, or where it is to go.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfMovement {
    /// It says which of the rest count.
    pub kind: SfMovementKind,
    /// The stance to take first, if any.
    pub style: SfMotionCommand,
    /// The game's id of an object, or 0.
    pub target: u32,
    /// Whether a standing long jump is being charged.
    pub standing_long_jump: SfBool,
    /// How many times 4 m/s the body runs at.
    pub run_rate: f32,
    /// Where to go.
    pub position: SfPosition,
    /// How to go or turn. Start from the default order.
    pub order: SfOrder,
    /// What to play.
    pub motion: SfMotion,
}

/// What decides how fast a body runs and how high it jumps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfSkills {
    /// The run skill.
    pub run: f32,
    /// The jump skill.
    pub jump: f32,
    /// The weight carried, as a fraction of capacity.
    pub burden: f32,
    /// With no stamina left, both skills count as 0.
    pub exhausted: SfBool,
}

/// How many times 4 m/s a body with these skills runs at.
#[unsafe(no_mangle)]
pub extern "C" fn sf_skills_run_rate(skills: SfSkills) -> f32 {
    Skills::from(skills).run_rate()
}

/// The stamina that a jump costs. `in_pk_fight` is for a PK or PK lite who has fought a player in the last 20 s.
#[unsafe(no_mangle)]
pub extern "C" fn sf_skills_jump_cost(skills: SfSkills, extent: f32, in_pk_fight: SfBool) -> u32 {
    Skills::from(skills).jump_cost(extent, in_pk_fight != 0)
}

pub(crate) const HOLD_KEYS: Numbering<HoldKey> = Numbering {
    what: "hold key",
    pairs: &[
        (SF_HOLD_KEY_UNSPECIFIED, HoldKey::Unspecified),
        (SF_HOLD_KEY_NONE, HoldKey::None),
        (SF_HOLD_KEY_RUN, HoldKey::Run),
    ],
};

/// Every id has a class in its top byte, so a smaller number is an index. The engine refuses one that it does not know.
pub(crate) fn motion_command(number: SfMotionCommand) -> Option<MotionCommand> {
    let indexed = u16::try_from(number).ok().and_then(MotionCommand::from_index);
    (number != SF_MOTION_NONE).then(|| indexed.unwrap_or(MotionCommand(number)))
}

impl SfSlot {
    pub(crate) fn to_engine(self) -> Outcome<Option<Slot>> {
        let (speed, hold_key) = (self.speed, HOLD_KEYS.variant(self.hold_key)?);
        Ok(motion_command(self.command).map(|command| Slot { command, speed, hold_key }))
    }
}

impl From<Slot> for SfSlot {
    fn from(Slot { command, speed, hold_key }: Slot) -> Self {
        Self { command: command.0, speed, hold_key: HOLD_KEYS.number(hold_key) }
    }
}

impl SfMotion {
    pub(crate) fn to_engine(self) -> Outcome<InterpretedMotion> {
        let too_many = || bad_argument(format!("a motion has at most 31 actions, not {}", self.action_count));
        let actions = self.actions.get(..self.action_count as usize).ok_or_else(too_many)?;
        let action = |&SfMotionAction { command, speed, autonomous, stamp, .. }| {
            Some(Action { command: motion_command(command)?, speed, stamp, autonomous: autonomous != 0 })
        };
        let mut motion = InterpretedMotion::default();
        motion.style = motion_command(self.style).unwrap_or(motion.style);
        motion.forward = self.forward.to_engine()?.unwrap_or(motion.forward);
        (motion.sidestep, motion.turn) = (self.sidestep.to_engine()?, self.turn.to_engine()?);
        motion.actions = actions.iter().filter_map(action).collect();
        Ok(motion)
    }
}

impl From<&InterpretedMotion> for SfMotion {
    fn from(motion: &InterpretedMotion) -> Self {
        let mut out = Self {
            style: motion.style.0,
            forward: motion.forward.into(),
            sidestep: motion.sidestep.map(Into::into).unwrap_or_default(),
            turn: motion.turn.map(Into::into).unwrap_or_default(),
            ..Self::default()
        };
        for (place, &Action { command, speed, stamp, autonomous }) in out.actions.iter_mut().zip(&motion.actions) {
            *place = SfMotionAction { command: command.0, speed, autonomous: autonomous.into(), stamp, unused: 0 };
            out.action_count += 1;
        }
        out
    }
}

impl From<MoveParams> for SfOrder {
    fn from(params: MoveParams) -> Self {
        let MoveParams { flags, speed, stop_distance, min_distance, fail_distance, run_threshold, heading, .. } =
            params;
        Self { flags: flags.bits(), speed, stop_distance, min_distance, fail_distance, run_threshold, heading }
    }
}

impl SfOrder {
    /// One that was left as zeros would never end.
    pub(crate) fn to_engine(self) -> Outcome<MoveParams> {
        if self.speed == 0.0 {
            return Err(bad_argument("the order's speed is 0: start from the default order"));
        }
        let mut params = MoveParams::default();
        params.flags = MoveFlags::from_bits_retain(self.flags);
        (params.speed, params.heading) = (self.speed, self.heading);
        (params.stop_distance, params.min_distance) = (self.stop_distance, self.min_distance);
        (params.fail_distance, params.run_threshold) = (self.fail_distance, self.run_threshold);
        Ok(params)
    }
}

impl SfMovement {
    pub(crate) fn to_engine(self) -> Outcome<Option<(Option<MotionCommand>, Movement)>> {
        let (object, position, run_rate) = (nonzero(self.target), self.position.into(), self.run_rate);
        let movement = match self.kind {
            SF_MOVEMENT_NONE => return Ok(None),
            SF_MOVEMENT_STATE => Movement::State {
                motion: self.motion.to_engine()?,
                stick_to: object,
                standing_long_jump: self.standing_long_jump != 0,
            },
            SF_MOVEMENT_MOVE_TO => Movement::MoveTo { object, position, params: self.order.to_engine()?, run_rate },
            SF_MOVEMENT_TURN_TO => Movement::TurnTo { object, params: self.order.to_engine()? },
            other => return Err(no_such("kind of movement", other)),
        };
        Ok(Some((motion_command(self.style), movement)))
    }
}

impl From<SfSkills> for Skills {
    fn from(SfSkills { run, jump, burden, exhausted }: SfSkills) -> Self {
        let mut skills = Self::new(run, jump);
        (skills.burden, skills.exhausted) = (burden, exhausted != 0);
        skills
    }
}
