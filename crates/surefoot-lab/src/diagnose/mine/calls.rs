//! OpenAC's resolve capture, as the scans read it.

use surefoot::{BlockId, Position, StateFlags, Vec3};

use super::record::Record;
use crate::format::body_line::Sweep;
pub(super) use crate::format::resolve::Call;
use crate::format::resolve::{Vector, corner_of};

/// Where a landblock's corner lies in OpenAC's frame.
pub(super) type Corner = Option<(BlockId, Vec3)>;

impl Call {
    pub(super) fn body(&self) -> u32 {
        self.input.moving_entity_id
    }

    /// `None` for a call with no body. Only a land cell tells the corner, so `known` keeps it for the block's rooms.
    pub(super) fn record(&self, known: &mut Corner) -> Option<Record> {
        let (body, cell) = (self.body_before.as_ref()?, self.input.cell_id);
        let told = corner_of(cell, self.input.current_pos.into()).map(|corner| (cell.block(), corner));
        *known = told.or(*known).filter(|&(block, _)| block == cell.block());
        let local = |point: Vector| Vec3::from(point) - known.map_or(Vec3::ZERO, |(_, corner)| corner);
        let collision_normal = self.result.collision_normal();
        Some(Record {
            tick: self.tick,
            start: Position::new(cell, local(self.input.current_pos)),
            end: Position::new(cell, local(self.result.position)),
            sweep: Some(Sweep { target: local(self.input.target_pos), ok: false, collision_normal }),
            velocity: body.velocity.into(),
            contact: body.transient_state.contact(),
            on_walkable: body.transient_state.on_walkable(),
            sliding: body.sliding_normal(),
            falls: body.state & StateFlags::GRAVITY.bits() != 0 && self.input.sphere_radius > 0.0,
        })
    }
}
