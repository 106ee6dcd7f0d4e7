//! What the server says about a body (R1 to R3).

use serde::{Deserialize, Serialize};

use super::{InterpretedMotion, MotionCommand, MoveParams};
use crate::math::{Position, Vec3};
use crate::state::StateFlags;

/// The counters by which a body tells new updates from stale ones (R1.1). They wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamps {
    /// Of its last position.
    pub position: u16,
    /// Of its last movement.
    pub movement: u16,
    /// Of its last state.
    pub state: u16,
    /// Of its last velocity.
    pub vector: u16,
    /// Advances when it is teleported.
    pub teleport: u16,
    /// Advances when the server starts a movement.
    pub server_control: u16,
    /// Advances when the server overrules the player's position.
    pub force_position: u16,
    /// Of its last appearance.
    pub appearance: u16,
    /// Tells one life of an object from the next.
    pub instance: u16,
}

/// Compares stamps that wrap round (R1.2).
pub(crate) fn is_newer(stamp: u16, than: u16) -> bool {
    if stamp.abs_diff(than) < 0x8000 { stamp > than } else { stamp < than }
}

/// One message from the server about one object, for [`World::receive`](crate::World::receive).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerUpdate {
    /// The game's id of the object.
    pub object: u32,
    /// Which life of the object it is about (R1.3).
    pub instance: u16,
    /// What it says.
    pub update: Update,
}

/// What a [`ServerUpdate`] says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Update {
    /// Where the body is (R2).
    Position(PositionUpdate),
    /// Its velocity and spin, in the world's axes. This is how another player's jump begins (R3.1).
    Vector {
        /// The vector stamp.
        stamp: u16,
        /// In m/s.
        velocity: Vec3,
        /// In radians a second.
        omega: Vec3,
    },
    /// Its state word (R3.2).
    State {
        /// The state stamp.
        stamp: u16,
        /// The whole word.
        flags: StateFlags,
    },
    /// What it is to play, or where it is to go (R3.3).
    Movement {
        /// The movement stamp.
        stamp: u16,
        /// The server-control stamp.
        server_control: u16,
        /// Whether it relays what the body's own client did.
        autonomous: bool,
        /// The stance, if it names one.
        style: Option<MotionCommand>,
        /// The rest.
        movement: Movement,
    },
    /// Its appearance has changed. The engine only keeps the gate: if this passes, the host should apply it.
    Appearance {
        /// The appearance stamp.
        stamp: u16,
    },
    /// It takes hold of another object (B10.1).
    Hold {
        /// The game's id of the object held.
        child: u32,
        /// That object's position stamp.
        stamp: u16,
        /// The holding place, in the holder's model.
        place: u32,
        /// The placement that the held object takes.
        placement: u32,
    },
    /// It is picked up, and leaves the world (B8.10).
    Pickup {
        /// The position stamp.
        stamp: u16,
    },
    /// It is no more. For an unknown object this is held like any update, and removes the body as soon as that
    /// instance is spawned, so do not pass on one for a body that you have already removed.
    Delete,
}

/// The server's word on where a body is. The velocity that comes with it on the wire is never used (R2.4).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PositionUpdate {
    /// Where.
    pub position: Position,
    /// Whether the sender was on the ground.
    pub contact: bool,
    /// The pose for a body with no animation, if one was sent.
    pub placement: Option<u32>,
    /// The position stamp.
    pub stamp: u16,
    /// The teleport stamp.
    pub teleport: u16,
    /// The force-position stamp.
    pub force_position: u16,
}

impl PositionUpdate {
    /// An ordinary position on the ground: the one that follows a body's present stamps.
    pub fn after(stamps: Stamps, position: Position) -> Self {
        let Stamps { teleport, force_position, .. } = stamps;
        Self {
            position,
            contact: true,
            placement: None,
            stamp: stamps.position.wrapping_add(1),
            teleport,
            force_position,
        }
    }
}

/// The body of a movement update (R3.4). Objects are named by the game's ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Movement {
    /// Play this.
    State {
        /// The whole state.
        motion: InterpretedMotion,
        /// An object to stick to (R5).
        stick_to: Option<u32>,
        /// Whether a standing long jump is being charged (M5.8).
        standing_long_jump: bool,
    },
    /// Go to an object, or to a position if there is none or it is unknown.
    MoveTo {
        /// The object.
        object: Option<u32>,
        /// The position.
        position: Position,
        /// How.
        params: MoveParams,
        /// The body's run rate.
        run_rate: f32,
    },
    /// Face an object, or turn to a heading if there is none or it is unknown.
    TurnTo {
        /// The object.
        object: Option<u32>,
        /// How, and the heading.
        params: MoveParams,
    },
}

/// What became of a [`ServerUpdate`]. All three are ordinary on a real network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Receipt {
    /// It passed its gate.
    Applied,
    /// It waits until its object is spawned (R1.3). Of those that wait, the latest 4,096 are kept.
    Held,
    /// It did not pass its gate.
    Dropped(DropReason),
}

/// Why an update did not pass its gate (R1.3, R1.4, R2.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum DropReason {
    #[error("it is about an earlier life of the object")]
    OldInstance,
    #[error("its stamp is not newer than the last")]
    Stale,
    #[error("it was sent before the last teleport")]
    BeforeTeleport,
    #[error("it was sent before the server last took control")]
    BeforeServerControl,
    #[error("it is the echo of the local player's own movement")]
    OwnEcho,
}
