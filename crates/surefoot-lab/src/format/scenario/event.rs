//! What happens to a scenario's bodies.

use surefoot::{CellId, MotionCommand, Slot, StateFlags, Vec3};

/// The `speed` of a motion that gives none.
pub(super) const SPEED: f32 = 1.0;
/// The `distance` of a `move_to` that gives none (M2.4).
pub(super) const DISTANCE: f32 = 0.6;
/// The `run_rate` of an order that gives none.
pub(super) const RUN_RATE: f32 = 1.0;

/// Something that happens to a body at the start of a tick. One past the last tick never happens.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Event {
    pub tick: u32,
    pub body: u32,
    pub action: Action,
}

/// An event's `do` and the keys that go with it. A `stamp` of `None` is the one after the body's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Drive { velocity: Vec3 },
    SetVelocity { velocity: Vec3 },
    SetHeading { heading: f32 },
    SetState { state: StateFlags },
    Teleport { cell: CellId, position: Vec3, heading: f32 },
    Motion { command: MotionCommand, speed: f32 },
    Stop { command: Option<MotionCommand> },
    HoldRun { on: bool },
    Jump { extent: f32 },
    MoveTo { destination: Destination, distance: f32 },
    TurnTo { heading: f32 },
    StickTo { target: u32 },
    ServerPosition { cell: CellId, position: Vec3, heading: f32, contact: bool, teleport: bool, stamp: Option<u16> },
    ServerVector { velocity: Vec3, omega: Vec3, stamp: Option<u16> },
    ServerMotion { style: Option<MotionCommand>, movement: ServerMovement, stamp: Option<u16> },
}

/// The `type` of a `server_motion` and the keys that go with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ServerMovement {
    State { forward: Slot, sidestep: Option<Slot>, turn: Option<Slot>, target: Option<u32> },
    MoveTo { destination: Destination, distance: f32, speed: f32, run_rate: f32 },
    TurnTo { facing: Facing, speed: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Destination {
    Point { cell: CellId, position: Vec3 },
    Body { target: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Facing {
    Heading(f32),
    Body(u32),
}
