//! Geometry as it is saved: what its constructors were given, and nothing derived.

use serde::{Deserialize, Serialize};

use crate::level::{AnimationFrame, Entrance, HoldingPlace, Portal, Source, Terrain};
use crate::math::{Aabb, BlockId, CellId, Cylinder, Frame, Plane, Position, Sphere, Vec3};
use crate::motion::MotionRecord;
use crate::shape::TreeNode;

/// The place of an earlier [`Item`], counting from the snapshot's first and on through the inputs.
pub(super) type Number = u32;

/// How a block, model or motion table is found again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Link {
    Source(#[serde(with = "SavedSource")] Source),
    Item(Number),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Source")]
struct SavedSource {
    id: u32,
    #[serde(with = "crate::text::hex")]
    hash: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Item {
    Mesh(SavedMesh),
    RoomShape { planes: Vec<Plane>, walls: SavedMesh },
    Animation(Vec<AnimationFrame>),
    Model(Box<SavedModel>),
    MotionTable(SavedTable),
    Block(SavedBlock),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedMesh {
    pub polygons: Vec<Vec<Vec3>>,
    pub tree: Vec<TreeNode>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_surface: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedPart {
    pub mesh: Option<Number>,
    pub bounds: Aabb,
    pub ball: Option<Sphere>,
    pub scale: f32,
    pub billboard: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedModel {
    pub parts: Vec<SavedPart>,
    pub placements: Vec<(u32, Vec<Frame>)>,
    pub holding_places: Vec<(u32, HoldingPlace)>,
    pub spheres: Vec<Sphere>,
    pub cylinders: Vec<Cylinder>,
    pub height: f32,
    pub radius: f32,
    pub step_up: f32,
    pub step_down: f32,
    pub sorting_sphere: Sphere,
    pub free_heading: bool,
    pub default_animation: Option<Number>,
    pub default_motion_table: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedTable {
    pub default_style: u32,
    pub default_substates: Vec<(u32, u32)>,
    pub cycles: Vec<(u32, MotionRecord)>,
    pub modifiers: Vec<(u32, MotionRecord)>,
    pub links: Vec<((u32, u32), MotionRecord)>,
    pub animations: Vec<(u32, Number)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedRoom {
    pub index: u16,
    pub shape: Number,
    pub frame: Frame,
    pub portals: Vec<Portal>,
    pub visible: Vec<u16>,
    pub seen_from_outside: bool,
    pub habitable: bool,
    pub keeper: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedBuilding {
    pub model: Link,
    pub frame: Frame,
    pub entrances: Vec<Entrance>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedObject {
    pub model: Link,
    pub position: Position,
    pub scale: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedBlock {
    pub id: BlockId,
    pub terrain: Option<Box<Terrain>>,
    pub rooms: Vec<SavedRoom>,
    pub keepers: Vec<(CellId, u32)>,
    pub buildings: Vec<SavedBuilding>,
    pub objects: Vec<SavedObject>,
}
