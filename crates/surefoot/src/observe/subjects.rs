//! What facts are about: obstacles, polygons, sweeps and bodies.

use serde::Serialize;

use super::EdgeResponse;
use crate::math::{BlockId, BodyId, CellId, Plane, Position, Vec3};

/// Something that a body can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// The ground of a land cell.
    Terrain(CellId),
    /// The walls of an interior cell.
    Room(CellId),
    /// The outside of the building in a land cell.
    Shell(CellId),
    /// The entry restriction of a cell.
    Barrier(CellId),
    /// A fixed object: its block, and its place in [`Block::objects`](crate::geometry::Block::objects).
    Fixed(BlockId, u32),
    /// Another body.
    Body(BodyId),
}

/// A polygon that one of the body's spheres met.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Touch {
    /// Its place in its mesh.
    pub polygon: u32,
    /// Whether it was only grazed: overlapped, but not facing the motion (H6.3).
    pub graze: bool,
    /// Its normal in the world.
    pub normal: Vec3,
    /// Its corners, in the space of the probe's landblock.
    pub corners: Vec<Vec3>,
}

/// What a step asked of the sweep, and what came back. It tells a fault of the integrator from one of the sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The origin that it began at, in the space of the landblock that it began in.
    pub start: Vec3,
    /// The origin that it was to reach, in the same space.
    pub target: Vec3,
    /// False if the sweep was discarded whole (S2.4). Being blocked is a success.
    pub succeeded: bool,
    /// The last collision normal recorded.
    pub collision_normal: Option<Vec3>,
    /// The response to an edge that this normal came of, if it came of no shape in the way (S9).
    pub edge: Option<EdgeResponse>,
}

/// A body between steps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BodyState {
    /// Where it is.
    pub position: Position,
    /// Its physics velocity.
    pub velocity: Vec3,
    /// Its stored acceleration.
    pub acceleration: Vec3,
    /// What it rests on.
    pub contact_plane: Option<Plane>,
    /// Whether that is level enough to stand on.
    pub on_walkable: bool,
    /// What it is pressed against.
    pub sliding_normal: Option<Vec3>,
    /// How many sweeps in a row made no progress (S10.4).
    pub stationary: u8,
    /// Its gravity bit.
    pub gravity: bool,
    /// Whether it is being stepped.
    pub active: bool,
    /// Whether it is in no loaded cell (B6.1).
    pub lost: bool,
}
