//! The small values, which never grow.

use surefoot::{CellId, Plane, Position, Quat, Vec3};

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation of unit length. Note that `w` is last.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// The points where `dot(normal, point) + d` is 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfPlane {
    pub normal: SfVec3,
    pub d: f32,
}

/// A cell, and a frame in the axes of that cell's landblock.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfPosition {
    pub cell: u32,
    pub origin: SfVec3,
    pub rotation: SfQuat,
}

/// A position that faces a compass bearing.
#[unsafe(no_mangle)]
pub extern "C" fn sf_position(cell: u32, x: f32, y: f32, z: f32, heading: f32) -> SfPosition {
    Position::new(CellId(cell), [x, y, z]).facing(heading).into()
}

impl From<Vec3> for SfVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<SfVec3> for Vec3 {
    fn from(SfVec3 { x, y, z }: SfVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Plane> for SfPlane {
    fn from(Plane { normal, d }: Plane) -> Self {
        Self { normal: normal.into(), d }
    }
}

impl From<SfPlane> for Plane {
    fn from(SfPlane { normal, d }: SfPlane) -> Self {
        Self { normal: normal.into(), d }
    }
}

impl From<Position> for SfPosition {
    fn from(Position { cell, origin, rotation: Quat { w, x, y, z } }: Position) -> Self {
        Self { cell: cell.0, origin: origin.into(), rotation: SfQuat { x, y, z, w } }
    }
}

impl From<SfPosition> for Position {
    fn from(SfPosition { cell, origin, rotation: SfQuat { x, y, z, w } }: SfPosition) -> Self {
        Self { cell: CellId(cell), origin: origin.into(), rotation: Quat { w, x, y, z } }
    }
}

/// The bits whose conditions hold.
pub(crate) fn bits<const N: usize>(conditions: [(bool, u32); N]) -> u32 {
    conditions.into_iter().filter(|&(holds, _)| holds).map(|(_, bit)| bit).sum()
}
