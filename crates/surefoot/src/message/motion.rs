//! Motion commands and the states that they add up to (M1, M2).

use std::fmt;

use serde::{Deserialize, Serialize};

/// A stance, a looping state, a modifier or an action, numbered as the game numbers it (M1.1).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MotionCommand(pub u32);

/// The top byte of each run of ordinals in the final client's table, by where the run begins (wire.md 1.4).
#[rustfmt::skip]
const CLASSES: [(u16, u8); 66] = [
    (0x000, 0x80), (0x001, 0x85), (0x003, 0x41), (0x004, 0x40), (0x005, 0x45), (0x007, 0x44), (0x008, 0x40),
    (0x00D, 0x65), (0x011, 0x40), (0x012, 0x41), (0x015, 0x40), (0x03A, 0x20), (0x03B, 0x25), (0x03C, 0x80),
    (0x04A, 0x10), (0x04C, 0x13), (0x04D, 0x10), (0x079, 0x13), (0x09B, 0x12), (0x09C, 0x10), (0x0A2, 0x08),
    (0x0A3, 0x09), (0x0A9, 0x08), (0x0AA, 0x09), (0x0B2, 0x0D), (0x0B5, 0x08), (0x0B8, 0x09), (0x0BA, 0x0D),
    (0x0C0, 0x09), (0x0C1, 0x0C), (0x0C2, 0x09), (0x0C5, 0x0D), (0x0C6, 0x09), (0x0CA, 0x13), (0x0CD, 0x10),
    (0x0D3, 0x40), (0x0D4, 0x12), (0x0D5, 0x09), (0x0DF, 0x12), (0x0E0, 0x40), (0x0E2, 0x10), (0x0E4, 0x40),
    (0x0E7, 0x09), (0x0E8, 0x80), (0x0EA, 0x43), (0x0F9, 0x42), (0x0FA, 0x43), (0x0FE, 0x09), (0x10E, 0x10),
    (0x112, 0x09), (0x118, 0x43), (0x119, 0x13), (0x11A, 0x43), (0x11D, 0x09), (0x11E, 0x10), (0x135, 0x13),
    (0x136, 0x40), (0x13A, 0x10), (0x13B, 0x80), (0x13D, 0x43), (0x14A, 0x13), (0x153, 0x10), (0x154, 0x09),
    (0x165, 0x10), (0x168, 0x09), (0x171, 0x10),
];

impl MotionCommand {
    /// Standing still.
    pub const READY: Self = Self(0x4100_0003);
    /// Walking forward, or running while the run key is held.
    pub const WALK_FORWARD: Self = Self(0x4500_0005);
    /// Walking backward.
    pub const WALK_BACKWARD: Self = Self(0x4500_0006);
    /// What walking forward becomes under the run key.
    pub const RUN_FORWARD: Self = Self(0x4400_0007);
    /// A door opens.
    pub const ON: Self = Self(0x4000_000B);
    /// A door closes.
    pub const OFF: Self = Self(0x4000_000C);
    /// Turning right.
    pub const TURN_RIGHT: Self = Self(0x6500_000D);
    /// Turning left.
    pub const TURN_LEFT: Self = Self(0x6500_000E);
    /// Stepping to the right.
    pub const SIDESTEP_RIGHT: Self = Self(0x6500_000F);
    /// Stepping to the left.
    pub const SIDESTEP_LEFT: Self = Self(0x6500_0010);
    /// Dead.
    pub const DEAD: Self = Self(0x4000_0011);
    /// In the air.
    pub const FALLING: Self = Self(0x4000_0015);
    /// The stance of peace.
    pub const NON_COMBAT: Self = Self(0x8000_003D);

    pub(crate) const CROUCH: Self = Self(0x4100_0012);
    pub(crate) const SIT: Self = Self(0x4100_0013);
    pub(crate) const SLEEP: Self = Self(0x4100_0014);
    pub(crate) const DUAL_WIELD: Self = Self(0x8000_0046);

    /// The command that the network means by an index, or `None` beyond the final client's 412 (M1.4).
    pub fn from_index(index: u16) -> Option<Self> {
        let (_, class) = CLASSES[CLASSES.partition_point(|&(first, _)| first <= index) - 1];
        (index <= 0x19B).then_some(Self(u32::from(class) << 24 | u32::from(index)))
    }

    /// The index by which the network mostly names it.
    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    pub(crate) fn is_known(self) -> bool {
        Self::from_index(self.index()) == Some(self)
    }

    pub(crate) const fn is_style(self) -> bool {
        self.0 & 0x8000_0000 != 0
    }

    pub(crate) const fn is_substate(self) -> bool {
        self.0 & 0x4000_0000 != 0
    }

    pub(crate) const fn is_modifier(self) -> bool {
        self.0 & 0x2000_0000 != 0
    }

    pub(crate) const fn is_action(self) -> bool {
        self.0 & 0x1000_0000 != 0
    }

    pub(crate) const fn is_chat_emote(self) -> bool {
        self.0 & 0x0200_0000 != 0
    }

    pub(crate) const fn is_turn(self) -> bool {
        matches!(self, Self::TURN_RIGHT | Self::TURN_LEFT)
    }

    pub(crate) const fn is_sidestep(self) -> bool {
        matches!(self, Self::SIDESTEP_RIGHT | Self::SIDESTEP_LEFT)
    }

    /// Fallen, crouch, sit, sleep and sanctuary (M5.8).
    pub(crate) const fn forbids_charging(self) -> bool {
        matches!(self.0, 0x4000_0008 | 0x4100_0012..=0x4100_0014 | 0x1000_0057)
    }

    /// Whether a body cannot jump while it plays this (M5.10).
    pub(crate) const fn forbids_jumping(self) -> bool {
        self.forbids_charging()
            || matches!(self.0, 0x4000_0016..=0x4000_0018 | 0x4000_001E..=0x4000_0039)
            || matches!(self.0, 0x1000_006F..=0x1000_0078 | 0x1000_012B..=0x1000_0134 | 0x1000_019B)
    }
}

impl fmt::Debug for MotionCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:08X}", self.0)
    }
}

/// Whether a command is done at a run (M2.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HoldKey {
    /// As the run key is at the time.
    #[default]
    Unspecified,
    /// At a walk.
    None,
    /// At a run.
    Run,
}

/// The keys that a player holds down, for [`Command::Keys`](crate::Command::Keys).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keys(u32);

bitflags::bitflags! {
    impl Keys: u32 {
        /// Walk or run forward.
        const FORWARD = 0x1;
        /// Walk backward.
        const BACKWARD = 0x2;
        /// Sidestep left.
        const SIDESTEP_LEFT = 0x4;
        /// Sidestep right.
        const SIDESTEP_RIGHT = 0x8;
        /// Turn left.
        const TURN_LEFT = 0x10;
        /// Turn right.
        const TURN_RIGHT = 0x20;
        /// Do all these at a run.
        const RUN = 0x40;
        /// Charge a jump, which is made when the key is let go.
        const JUMP = 0x80;
    }
}

/// A command that is being kept up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    /// The command.
    pub command: MotionCommand,
    /// How fast it plays; 1 is its own pace.
    pub speed: f32,
    /// Its own hold key. Only a raw state has one.
    pub hold_key: HoldKey,
}

impl Slot {
    pub(crate) const READY: Self = Self::new(MotionCommand::READY, 1.0);

    /// A slot with no hold key of its own.
    pub const fn new(command: MotionCommand, speed: f32) -> Self {
        Self { command, speed, hold_key: HoldKey::Unspecified }
    }
}

/// A command that plays once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    /// The command.
    pub command: MotionCommand,
    /// How fast it plays.
    pub speed: f32,
    /// A 15-bit counter that tells it from those already played (M4.9).
    pub stamp: u16,
    /// Whether the body's own client started it.
    pub autonomous: bool,
}

/// What a body plays. It knows only right turns and right sidesteps, with signed speeds (M2.1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InterpretedMotion {
    /// The stance.
    pub style: MotionCommand,
    /// The looping state.
    pub forward: Slot,
    /// The sidestep, if any.
    pub sidestep: Option<Slot>,
    /// The turn, if any.
    pub turn: Option<Slot>,
    /// The actions that have not finished, oldest first.
    pub actions: Vec<Action>,
}

/// Standing at peace.
impl Default for InterpretedMotion {
    fn default() -> Self {
        Self { style: MotionCommand::NON_COMBAT, forward: Slot::READY, sidestep: None, turn: None, actions: Vec::new() }
    }
}

/// What was asked of a body, before speeds and directions are worked out (M2.1).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RawMotion {
    /// Whether the run key is down.
    pub run: bool,
    /// The commands as given: a left turn is a left turn here, and running is walking forward.
    pub commands: InterpretedMotion,
}

/// Why a motion, a jump or an order was refused or cut short (M1.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum MotionRefusal {
    #[error("the body has no motion table")]
    NoMotionTable = 0x07,
    #[error("the body is in the air")]
    Airborne = 0x24,
    #[error("it was cancelled")]
    Cancelled = 0x36,
    #[error("the target has gone")]
    TargetGone = 0x37,
    #[error("there is no such target")]
    NoTarget = 0x38,
    #[error("the body was teleported")]
    Teleported = 0x3C,
    #[error("the body went too far")]
    TooFar = 0x3D,
    #[error("a body cannot crouch in combat")]
    CrouchInCombat = 0x3F,
    #[error("a body cannot sit in combat")]
    SitInCombat = 0x40,
    #[error("a body cannot sleep in combat")]
    SleepInCombat = 0x41,
    #[error("a body cannot emote in combat")]
    EmoteInCombat = 0x42,
    #[error("the motion table has no such motion")]
    NoSuchMotion = 0x43,
    #[error("too many actions are waiting")]
    TooManyActions = 0x45,
    #[error("the body has no skills, is not charging a jump, or has gone too far without word from the server")]
    CannotJump = 0x47,
    #[error("the body cannot jump from this position")]
    CannotJumpFromPosition = 0x48,
    #[error("the body is too burdened to jump")]
    TooBurdened = 0x49,
    /// Ours: the game has no such refusal.
    #[error("the body made no progress")]
    NoProgress = 0x100,
}

impl MotionRefusal {
    /// The game's number for it.
    pub const fn code(self) -> u32 {
        self as u32
    }
}
