//! What a `server_motion` says, and the names of its commands.

use surefoot::{MotionCommand, Slot};

use super::{Action, Destination};

/// The stances that have a name.
pub(super) const STYLES: &[(&str, MotionCommand)] =
    &[("non_combat", MotionCommand::NON_COMBAT), ("hand_combat", MotionCommand(0x8000_003C))];

/// The other commands that have one.
pub(super) const COMMANDS: &[(&str, MotionCommand)] = &[
    ("ready", MotionCommand::READY),
    ("walk_forward", MotionCommand::WALK_FORWARD),
    ("walk_backward", MotionCommand::WALK_BACKWARD),
    ("run_forward", MotionCommand::RUN_FORWARD),
    ("sidestep_right", MotionCommand::SIDESTEP_RIGHT),
    ("sidestep_left", MotionCommand::SIDESTEP_LEFT),
    ("turn_right", MotionCommand::TURN_RIGHT),
    ("turn_left", MotionCommand::TURN_LEFT),
    ("falling", MotionCommand::FALLING),
    ("dead", MotionCommand::DEAD),
    ("on", MotionCommand::ON),
    ("off", MotionCommand::OFF),
];

/// The `type` of a `server_motion` and the keys that go with it. Each variant is made as an [`Action`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ServerMovement {
    /// Play this. The slots' hold keys are not part of the format.
    #[non_exhaustive]
    State {
        /// The looping state.
        forward: Slot,
        /// The sidestep, if any.
        sidestep: Option<Slot>,
        /// The turn, if any.
        turn: Option<Slot>,
        /// The id of a body to stick to.
        target: Option<u32>,
    },
    /// An order to move.
    #[non_exhaustive]
    MoveTo {
        /// Where to.
        destination: Destination,
        /// The stop distance, from the body's edge.
        distance: f32,
        /// The pace of its walk and its turns.
        speed: f32,
        /// The run rate for the body to remember.
        run_rate: f32,
    },
    /// An order to turn.
    #[non_exhaustive]
    TurnTo {
        /// Which way.
        facing: Facing,
        /// The pace of the turn.
        speed: f32,
    },
}

impl ServerMovement {
    /// The `run_rate` of an order that gives none.
    pub(super) const RUN_RATE: f32 = 1.0;

    /// A state with no sidestep, turn or target.
    pub fn state(forward: Slot) -> Self {
        Self::State { forward, sidestep: None, turn: None, target: None }
    }

    /// An order to move, with the format's defaults.
    pub fn move_to(destination: Destination) -> Self {
        Self::MoveTo { destination, distance: Action::DISTANCE, speed: Action::SPEED, run_rate: Self::RUN_RATE }
    }

    /// An order to turn at the usual pace.
    pub fn turn_to(facing: Facing) -> Self {
        Self::TurnTo { facing, speed: Action::SPEED }
    }

    pub(super) fn target(&self) -> Option<u32> {
        match *self {
            Self::State { target, .. } => target,
            Self::MoveTo { destination: Destination::Body { target }, .. }
            | Self::TurnTo { facing: Facing::Body(target), .. } => Some(target),
            Self::MoveTo { .. } | Self::TurnTo { .. } => None,
        }
    }
}

/// Which way the server turns a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Facing {
    /// To a compass bearing, in degrees.
    Heading(f32),
    /// Towards the body with this id.
    Body(u32),
}
