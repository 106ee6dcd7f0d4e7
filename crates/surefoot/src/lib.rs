//! Movement and collision that behaves as the retail Asheron's Call client does.
#![forbid(unsafe_code)]
#![allow(dead_code, unused_imports)]

mod correction;
mod level;
mod math;
mod message;
mod motion;
pub mod observe;
mod rules;
mod shape;
mod state;
mod sweep;
mod world;

pub use math::{BlockId, BodyId, CellId, Frame, Location, LocationError, MapCoordinates, Plane, Position, Quat, Vec3};
pub use world::{AssetError, Assets};

/// The shared, immutable data of a world, and the means to build your own.
pub mod geometry {
    pub use crate::level::{
        Animation, AnimationFrame, Block, BlockDef, Building, Direction, Entrance, HoldingPlace, Hook, Model, ModelDef,
        Part, Portal, RoomDef, RoomShape, SceneEntry, ScenerySource, Source, Terrain,
    };
    pub use crate::math::{Aabb, Cylinder, Sphere};
    pub use crate::motion::{Clip, MotionRecord, MotionTable, MotionTableDef};
    pub use crate::shape::{GeometryError, Mesh, TreeNode};
}
