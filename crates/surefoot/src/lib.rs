//! Movement and collision that behaves as the retail Asheron's Call client does.
//!
//! Start at [`World`]. Its geometry comes from the game's files by way of the `surefoot-dat` crate, or from your own
//! polygons by way of [`geometry`]. To learn why a body did something, see [`observe`].
//!
//! Units are metres, seconds and degrees. +X is east, +Y north and +Z up, and a heading is a compass bearing. Rule
//! numbers such as B4.7 are those of the specification, in the repository's `spec` folder.
//!
//! The engine does no I/O, never prints, reads no clock and keeps no global state.
#![forbid(unsafe_code)]

mod bodies;
mod correction;
mod error;
mod fast;
mod level;
mod math;
mod message;
mod motion;
pub mod observe;
pub mod referee;
mod rules;
pub mod saved;
mod shape;
mod state;
mod step;
mod sweep;
mod text;
mod verdict;
mod world;

pub use error::Error;
#[cfg(feature = "test-shortcuts")]
#[doc(hidden)]
pub use fast::audit;
pub use math::{BlockId, BodyId, CellId, Frame, Location, LocationError, MapCoordinates, Plane, Position, Quat, Vec3};
pub use message::{
    Action, Barrier, ClientReport, DropReason, Echo, Event, EventKind, EventMask, Goal, HoldKey, InterpretedMotion,
    Keys, MotionCommand, MotionRefusal, MoveFlags, MoveParams, Movement, Placing, PositionUpdate, Quadrant, RawMotion,
    Receipt, RescueCause, ServerUpdate, Slot, SnapCause, Stamps, Update,
};
pub use motion::MotionTiming;
pub use rules::{Rule, RuleError, Rules};
pub use state::{Kind, PkStatus, Presence, Skills, StateFlags};
pub use world::{
    AssetError, Assets, BodyDef, BodyRef, Command, Fit, Floor, Ground, Input, Journal, Launch, Probe, Reply, Speeds,
    SweepEnd, SweepShape, SweepState, Swept, Trajectory, World,
};

/// The shared, immutable data of a world, and the means to build your own.
pub mod geometry {
    pub use crate::level::{
        Animation, AnimationFrame, Block, BlockDef, Building, Entrance, Face, FixedObject, HoldingPlace, Hook,
        HookDirection, Model, ModelDef, Part, Portal, RoomDef, RoomShape, SceneEntry, ScenerySource, Source, Terrain,
    };
    pub use crate::math::{Aabb, Cylinder, Sphere};
    pub use crate::motion::{Clip, MotionRecord, MotionTable, MotionTableDef};
    pub use crate::shape::{GeometryError, Mesh, TreeNode};
}
