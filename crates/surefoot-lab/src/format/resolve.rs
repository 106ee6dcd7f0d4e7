//! OpenAC's resolve capture: one record for each call of its sweep.

use serde::Deserialize;
use surefoot::{CellId, Vec3};

pub(crate) const BLOCK_SIZE: f32 = 192.0;
const CELL_SIZE: f32 = 24.0;

/// The keys that only a new sweep needs are optional, since a record can be mined without them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with the keys of a resolve record")]
pub(crate) struct Call {
    pub tick: u64,
    pub input: Asked,
    pub body_before: Option<Body>,
    pub result: Answer,
    pub body_after: Option<BodyAfter>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Asked {
    pub current_pos: Vector,
    pub target_pos: Vector,
    pub cell_id: CellId,
    pub sphere_radius: f32,
    pub sphere_height: Option<f32>,
    pub step_up_height: Option<f32>,
    pub step_down_height: Option<f32>,
    pub is_on_ground: Option<bool>,
    pub mover_flags: Option<u32>,
    pub moving_entity_id: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Body {
    pub velocity: Vector,
    sliding_normal: Vector,
    pub contact_plane_valid: Option<bool>,
    pub contact_plane: Option<ContactPlane>,
    pub contact_plane_cell_id: Option<CellId>,
    pub contact_plane_is_water: Option<bool>,
    pub state: u32,
    pub transient_state: Transient,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BodyAfter {
    pub transient_state: Option<Transient>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Answer {
    pub position: Vector,
    pub cell_id: Option<CellId>,
    collision_normal_valid: bool,
    collision_normal: Vector,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct ContactPlane {
    pub normal: Vector,
    pub d: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Vector {
    x: f32,
    y: f32,
    z: f32,
}

impl From<Vector> for Vec3 {
    fn from(Vector { x, y, z }: Vector) -> Self {
        Self::new(x, y, z)
    }
}

/// The transient flags (B1.2).
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Transient(u32);

impl Transient {
    pub fn contact(self) -> bool {
        self.0 & 0x1 != 0
    }

    pub fn on_walkable(self) -> bool {
        self.0 & 0x2 != 0
    }

    pub fn sliding(self) -> bool {
        self.0 & 0x4 != 0
    }

    pub fn stationary(self) -> u8 {
        if self.0 & 0x60 != 0 { 2 } else { u8::from(self.0 & 0x10 != 0) }
    }
}

impl Body {
    pub fn sliding_normal(&self) -> Option<Vec3> {
        self.transient_state.sliding().then(|| self.sliding_normal.into())
    }
}

impl Answer {
    pub fn collision_normal(&self) -> Option<Vec3> {
        self.collision_normal_valid.then(|| self.collision_normal.into())
    }
}

/// An offset in x and y, to the nearest whole landblocks.
pub(crate) fn whole_blocks(offset: Vec3) -> Vec3 {
    Vec3::new((offset.x / BLOCK_SIZE).round(), (offset.y / BLOCK_SIZE).round(), 0.0) * BLOCK_SIZE
}

/// Where a land cell's block has its corner, in a frame that has this point in the cell.
///
/// OpenAC's frame has its origin at the corner of some landblock, which the records do not name.
pub(crate) fn corner_of(cell: CellId, point: Vec3) -> Option<Vec3> {
    let index = (cell.is_outdoor() && cell.is_valid()).then(|| cell.index() - 1)?;
    let middle = Vec3::new(f32::from(index / 8) + 0.5, f32::from(index % 8) + 0.5, 0.0) * CELL_SIZE;
    Some(whole_blocks(point - middle))
}
