//! Orders to move or turn (M2.4, M11).

use serde::{Deserialize, Serialize};

use crate::math::{BodyId, Position};

/// Where an order sends a body (M11.1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// Turn to a place and walk or run there.
    Position(Position),
    /// The same to another body, following it as it moves.
    Body(BodyId),
    /// Turn to [`MoveParams::heading`].
    Heading,
    /// Turn to face another body.
    Face(BodyId),
}

/// The options of an order, as the server sends them (M2.4). Bits with no name have no effect on an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MoveFlags(u32);

bitflags::bitflags! {
    impl MoveFlags: u32 {
        /// It may walk.
        const CAN_WALK = 0x1;
        /// It may run.
        const CAN_RUN = 0x2;
        /// It runs however near the goal is.
        const CAN_CHARGE = 0x10;
        /// On arriving it turns to the heading given.
        const USE_FINAL_HEADING = 0x40;
        /// On arriving at a body it sticks to it (R5).
        const STICKY = 0x80;
        /// It moves away while nearer than the minimum distance.
        const MOVE_AWAY = 0x100;
        /// It moves nearer while further than the stop distance.
        const MOVE_TOWARDS = 0x200;
        /// Distances are between the bodies' edges, not their centres.
        const USE_SPHERES = 0x400;
        /// A turn stops all motion first.
        const STOP_COMPLETELY = 0x1_0000;

        const _ = !0;
    }
}

/// How an order is carried out. The default is retail's (M2.4).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveParams {
    /// Its options.
    pub flags: MoveFlags,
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
    /// The heading to turn to, in degrees. After a move to a body it is added to that body's bearing.
    pub heading: f32,
    /// It gives up after this many seconds with no progress. At 0 it never does, as in retail.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub patience: f32,
}

fn is_zero(number: &f32) -> bool {
    *number == 0.0
}

impl Default for MoveParams {
    fn default() -> Self {
        Self {
            flags: MoveFlags(0x1_EE0F),
            speed: 1.0,
            stop_distance: 0.6,
            min_distance: 0.0,
            fail_distance: f32::MAX,
            run_threshold: 15.0,
            heading: 0.0,
            patience: 0.0,
        }
    }
}
