//! A body as a scenario starts it.

use surefoot::{CellId, Kind, PkStatus, StateFlags, Vec3};

/// Each field is the key of its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Body {
    pub id: u32,
    pub kind: Kind,
    pub setup: u32,
    pub cell: CellId,
    pub position: Vec3,
    pub heading: f32,
    pub scale: f32,
    pub state: StateFlags,
    pub velocity: Vec3,
    pub omega: Vec3,
    pub friction: f32,
    pub elasticity: f32,
    pub pk: PkStatus,
    pub motion_table: Option<u32>,
    pub run_skill: u32,
    pub jump_skill: u32,
    pub burden: f32,
}

impl Body {
    /// A body with every default of the format.
    pub fn new(id: u32, setup: u32, cell: CellId, position: Vec3) -> Self {
        Self {
            id,
            kind: Kind::Object,
            setup,
            cell,
            position,
            heading: 0.0,
            scale: 1.0,
            state: StateFlags::GRAVITY | StateFlags::EDGE_SLIDE | StateFlags::REPORT_COLLISIONS,
            velocity: Vec3::ZERO,
            omega: Vec3::ZERO,
            friction: 0.95,
            elasticity: 0.05,
            pk: PkStatus::None,
            motion_table: None,
            run_skill: 100,
            jump_skill: 100,
            burden: 0.0,
        }
    }
}
