//! What the engine tells its host. Events are queued, never called back.

use serde::Serialize;

use super::{MotionCommand, MotionRefusal, RawMotion};
use crate::level::Hook;
use crate::math::{BodyId, Position, Vec3};
use crate::state::Kind;

/// Something that happened to a body.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// The body that is told.
    pub body: BodyId,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] says. Collisions are told only to bodies with `REPORT_COLLISIONS`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// It came onto walkable ground. Striking a steep roof is not this (B6.5).
    HitGround,
    /// It left walkable ground, for the air or a steep face.
    LeftGround,
    /// It struck terrain, a wall or a static object, or it landed (B7.4). Walking into a wall is not this.
    #[non_exhaustive]
    HitEnvironment {
        /// Its velocity before the bounce.
        velocity: Vec3,
        /// Whether it was in contact before.
        was_in_contact: bool,
    },
    /// It began to touch another body (B7.6, B7.7).
    #[non_exhaustive]
    Collided {
        /// The other body.
        other: BodyId,
        /// What the other body is.
        other_kind: Kind,
        /// Whether the other body is a missile.
        other_is_missile: bool,
        /// The velocity of whichever was moving, less the other's.
        relative_velocity: Vec3,
        /// Whether this body was in contact with the ground.
        in_contact: bool,
        /// Whether the other was.
        other_in_contact: bool,
    },
    /// It is a missile, and struck a body.
    #[non_exhaustive]
    Struck {
        /// The body struck.
        other: BodyId,
        /// Where on that body.
        quadrant: Quadrant,
    },
    /// It no longer touches another body (B7.3).
    #[non_exhaustive]
    CollisionEnded {
        /// The other body, which may no longer exist.
        other: BodyId,
    },
    /// It is in no loaded cell, and waits for its landblock (B6.1).
    Lost,
    /// It was lost, and has been placed again.
    Returned,
    /// It stayed where it was, because its step needed more than 65,536 sub-steps.
    MoveTooLong,
    /// Its animation passed a hook that is the host's to act on (M9.2).
    Hook(Hook),
    /// An action has finished playing (M7.5).
    ActionDone(MotionCommand),
    /// Its order to move or turn was carried out.
    OrderDone,
    /// Its order was given up.
    OrderFailed(MotionRefusal),
    /// A correction moved it without a sweep (B8.7).
    #[non_exhaustive]
    Snapped {
        /// What produced the snap.
        cause: SnapCause,
        /// Where it was.
        from: Position,
        /// Where it now is.
        to: Position,
    },
    /// It is the local player, and owes the server this (R7).
    Report(ClientReport),
    /// The rule [`Rescue`](crate::Rule::Rescue) did what retail would not have.
    #[non_exhaustive]
    Rescued {
        /// What was wrong.
        cause: RescueCause,
        /// Where retail would have left it.
        from: Position,
        /// Where it now is.
        to: Position,
    },
}

/// What a body was rescued from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RescueCause {
    /// A move or a placement named a cell that did not hold it. It has the one that does.
    WrongCell,
    /// A move took it out of every cell. It was put back.
    NoCell,
    /// It stood on a floor that is not there, and now falls (S10.4).
    InventedFloor,
    /// Its block came, and it did not fit exactly where it was. It has the nearest place.
    NoReturn,
}

/// Where a missile struck (B7.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Quadrant(u32);

bitflags::bitflags! {
    impl Quadrant: u32 {
        /// The top third.
        const HIGH = 0x1;
        /// The middle third.
        const MIDDLE = 0x2;
        /// The bottom third.
        const LOW = 0x4;
        /// The victim's left.
        const LEFT = 0x8;
        /// The victim's right.
        const RIGHT = 0x10;
        /// In front.
        const FRONT = 0x20;
        /// Behind.
        const BACK = 0x40;
    }
}

/// What produced a snap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SnapCause {
    /// A newer teleport stamp, or a position for a body with no cell (R2.3, R2.5).
    Teleport,
    /// The server refused the local player's move (R2.1).
    ForcePosition,
    /// A position for a body far from the local player (R2.3).
    Far,
    /// The body could not walk to its correction (R4.8).
    Stall,
    /// The same, forced because the correction was beyond the blip distance (R4.2).
    Blip,
}

/// The stamps that every report repeats, by which the server discards those made before its last correction (R7.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Echo {
    /// The player's instance.
    pub instance: u16,
    /// Its server-control stamp.
    pub server_control: u16,
    /// Its teleport stamp.
    pub teleport: u16,
    /// Its force-position stamp.
    pub force_position: u16,
}

/// What the local player tells the server.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientReport {
    /// Where it is (R7.2).
    Position {
        /// Where.
        position: Position,
        /// Whether it is on the ground.
        contact: bool,
        /// Its stamps.
        echo: Echo,
    },
    /// What it is doing (R7.4).
    Movement {
        /// The keys, as commands.
        motion: RawMotion,
        /// Where it is.
        position: Position,
        /// Whether it is on the ground.
        contact: bool,
        /// Whether it is charging a standing long jump.
        standing_long_jump: bool,
        /// Its stamps.
        echo: Echo,
    },
    /// It has jumped (R7.5).
    Jump {
        /// How hard, from 0 to 1.
        extent: f32,
        /// Its velocity just after the launch, in its own axes.
        velocity: Vec3,
        /// Where from.
        position: Position,
        /// Its stamps.
        echo: Echo,
    },
}
