//! OpenAC's resolve capture: one record for each call of its sweep.

use serde::Deserialize;
use surefoot::{BlockId, CellId, Position, Vec3};

use super::record::Record;
use crate::line::Sweep;

const CONTACT: u32 = 0x1;
const ON_WALKABLE: u32 = 0x2;
const SLIDING: u32 = 0x4;
const GRAVITY: u32 = 0x400;
const BLOCK_SIZE: f32 = 192.0;
const CELL_SIZE: f32 = 24.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with the keys of a resolve record")]
pub(super) struct Call {
    pub tick: u64,
    input: Asked,
    body_before: Option<Body>,
    result: Answer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    current_pos: Vector,
    target_pos: Vector,
    cell_id: CellId,
    sphere_radius: f32,
    moving_entity_id: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Body {
    velocity: Vector,
    sliding_normal: Vector,
    state: u32,
    transient_state: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    position: Vector,
    collision_normal_valid: bool,
    collision_normal: Vector,
}

#[derive(Clone, Copy, Deserialize)]
struct Vector {
    x: f32,
    y: f32,
    z: f32,
}

impl From<Vector> for Vec3 {
    fn from(Vector { x, y, z }: Vector) -> Self {
        Self::new(x, y, z)
    }
}

/// Where a landblock's corner lies in OpenAC's frame, whose origin the records do not name.
pub(super) type Corner = Option<(BlockId, Vec3)>;

impl Call {
    pub fn body(&self) -> u32 {
        self.input.moving_entity_id
    }

    /// `None` for a call with no body. Only a land cell tells the corner, so `known` keeps it for the block's rooms.
    pub fn record(&self, known: &mut Corner) -> Option<Record> {
        let (body, cell) = (self.body_before.as_ref()?, self.input.cell_id);
        if cell.is_outdoor() && cell.is_valid() {
            let (index, start) = (cell.index() - 1, self.input.current_pos);
            let blocks = |at: f32, row: u16| ((at - (f32::from(row) + 0.5) * CELL_SIZE) / BLOCK_SIZE).round();
            let corner = Vec3::new(blocks(start.x, index / 8), blocks(start.y, index % 8), 0.0) * BLOCK_SIZE;
            *known = Some((cell.block(), corner));
        }
        *known = known.filter(|&(block, _)| block == cell.block());
        let local = |point: Vector| Vec3::from(point) - known.map_or(Vec3::ZERO, |(_, corner)| corner);
        let collision_normal = self.result.collision_normal_valid.then(|| self.result.collision_normal.into());
        Some(Record {
            tick: self.tick,
            start: Position::new(cell, local(self.input.current_pos)),
            end: Position::new(cell, local(self.result.position)),
            sweep: Some(Sweep { target: local(self.input.target_pos), ok: false, collision_normal }),
            velocity: body.velocity.into(),
            contact: body.transient_state & CONTACT != 0,
            on_walkable: body.transient_state & ON_WALKABLE != 0,
            sliding: (body.transient_state & SLIDING != 0).then(|| body.sliding_normal.into()),
            falls: body.state & GRAVITY != 0 && self.input.sphere_radius > 0.0,
        })
    }
}
