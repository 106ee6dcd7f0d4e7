use surefoot::{CellId, MotionCommand, Vec3};

use super::{Command, ServerMovement, StateFlag};

/// Something that happens to a body at the start of a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioEvent {
    /// From 1. An event past the scenario's last tick never happens.
    pub tick: u32,
    /// The body's id.
    pub body: u32,
    /// What happens.
    pub action: Action,
}

impl ScenarioEvent {
    /// An event for a body at a tick.
    pub fn new(tick: u32, body: u32, action: Action) -> Self {
        Self { tick, body, action }
    }
}

/// What an event does: its `do` and the keys that go with it.
///
/// A variant that may gain keys is made by the function of its name, which gives the optional keys their defaults.
///
/// ```
/// # use surefoot_lab::scenario::Action;
/// let mut leap = Action::server_vector(surefoot::Vec3::new(0.0, 0.0, 5.0));
/// if let Action::ServerVector { stamp, .. } = &mut leap {
///     *stamp = Some(7);
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Root motion from the host, until the next `drive`. Only for a body with no motion table.
    Drive {
        /// In the body's own frame, in m/s.
        velocity: Vec3,
    },
    /// Sets the physics velocity.
    SetVelocity {
        /// In the world's frame, in m/s.
        velocity: Vec3,
    },
    /// Turns the body at once, with no sweep.
    SetHeading {
        /// A compass bearing, in degrees.
        heading: f32,
    },
    /// Replaces the state flags.
    SetState {
        /// The whole list.
        state: Vec<StateFlag>,
    },
    /// A placement that may slide.
    Teleport {
        /// The cell.
        cell: CellId,
        /// Local to the cell's landblock.
        position: Vec3,
        /// A compass bearing, in degrees.
        heading: f32,
    },
    /// Starts a raw motion.
    #[non_exhaustive]
    Motion {
        /// Which.
        command: Command,
        /// A multiple of its usual speed.
        speed: f32,
    },
    /// Ends a raw motion.
    Stop {
        /// Which, or `None` for all motion.
        command: Option<Command>,
    },
    /// Presses or lets go the run key.
    HoldRun {
        /// Whether it is held.
        on: bool,
    },
    /// Jumps at once.
    Jump {
        /// From 0 to 1.
        extent: f32,
    },
    /// Turns, then walks or runs somewhere.
    #[non_exhaustive]
    MoveTo {
        /// Where to.
        destination: Destination,
        /// The stop distance, from the body's edge.
        distance: f32,
    },
    /// Turns by its motions.
    #[non_exhaustive]
    TurnTo {
        /// A compass bearing, in degrees.
        heading: f32,
    },
    /// Sticks to another body for a second.
    StickTo {
        /// That body's id.
        target: u32,
    },
    /// An authoritative position for a remote body.
    #[non_exhaustive]
    ServerPosition {
        /// The cell.
        cell: CellId,
        /// Local to the cell's landblock.
        position: Vec3,
        /// A compass bearing, in degrees.
        heading: f32,
        /// Whether the server has it on the ground.
        contact: bool,
        /// Whether the server teleported it.
        teleport: bool,
        /// The position stamp, or `None` for the one after the body's.
        stamp: Option<u16>,
    },
    /// The server's word on a remote body's velocity and spin.
    #[non_exhaustive]
    ServerVector {
        /// In the world's frame, in m/s.
        velocity: Vec3,
        /// In the world's frame, in rad/s.
        omega: Vec3,
        /// The vector stamp, or `None` for the one after the body's.
        stamp: Option<u16>,
    },
    /// The server's word on what a remote body plays, or where it goes.
    #[non_exhaustive]
    ServerMotion {
        /// The stance, or `None` to keep the body's.
        style: Option<MotionCommand>,
        /// A state or an order.
        movement: ServerMovement,
        /// The movement stamp, or `None` for the one after the body's.
        stamp: Option<u16>,
    },
}

impl Action {
    /// The `speed` of a `motion` that gives none.
    pub(super) const SPEED: f32 = 1.0;
    /// The `distance` of a `move_to` that gives none (M2.4).
    pub(super) const DISTANCE: f32 = 0.6;

    /// A `motion` at its usual speed.
    pub fn motion(command: Command) -> Self {
        Self::Motion { command, speed: Self::SPEED }
    }

    /// A `move_to` with the usual stop distance.
    pub fn move_to(destination: Destination) -> Self {
        Self::MoveTo { destination, distance: Self::DISTANCE }
    }

    /// A `turn_to`.
    pub fn turn_to(heading: f32) -> Self {
        Self::TurnTo { heading }
    }

    /// A `server_position` on the ground, with no teleport.
    pub fn server_position(cell: CellId, position: Vec3, heading: f32) -> Self {
        Self::ServerPosition { cell, position, heading, contact: true, teleport: false, stamp: None }
    }

    /// A `server_vector` with no spin.
    pub fn server_vector(velocity: Vec3) -> Self {
        Self::ServerVector { velocity, omega: Vec3::ZERO, stamp: None }
    }

    /// A `server_motion` that keeps the stance.
    pub fn server_motion(movement: ServerMovement) -> Self {
        Self::ServerMotion { style: None, movement, stamp: None }
    }

    /// Its `do` in a scenario file.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Drive { .. } => "drive",
            Self::SetVelocity { .. } => "set_velocity",
            Self::SetHeading { .. } => "set_heading",
            Self::SetState { .. } => "set_state",
            Self::Teleport { .. } => "teleport",
            Self::Motion { .. } => "motion",
            Self::Stop { .. } => "stop",
            Self::HoldRun { .. } => "hold_run",
            Self::Jump { .. } => "jump",
            Self::MoveTo { .. } => "move_to",
            Self::TurnTo { .. } => "turn_to",
            Self::StickTo { .. } => "stick_to",
            Self::ServerPosition { .. } => "server_position",
            Self::ServerVector { .. } => "server_vector",
            Self::ServerMotion { .. } => "server_motion",
        }
    }

    /// The id of the other body that it is aimed at.
    pub fn target(&self) -> Option<u32> {
        match *self {
            Self::StickTo { target } | Self::MoveTo { destination: Destination::Body { target }, .. } => Some(target),
            Self::ServerMotion { ref movement, .. } => movement.target(),
            _ => None,
        }
    }
}

/// Where a `move_to` goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Destination {
    /// A fixed place.
    Point {
        /// The cell.
        cell: CellId,
        /// Local to the cell's landblock.
        position: Vec3,
    },
    /// Another body, wherever it goes.
    Body {
        /// That body's id.
        target: u32,
    },
}
