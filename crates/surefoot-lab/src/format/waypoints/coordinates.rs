//! Between a route file's coordinates and the engine's positions.

use serde::Serialize;
use surefoot::{BlockId, MapCoordinates, Position, Vec3};

const METRES_PER_UNIT: f64 = 240.0;

/// A point in units of 240 m, the height too. It names no cell, and so does not say whether it is indoors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Coordinates {
    /// Negative to the west.
    pub east: f64,
    /// Negative to the south.
    pub north: f64,
    /// Of a body's origin.
    pub height: f64,
}

impl Coordinates {
    /// Rounded to the 15 digits that VTank writes.
    pub(super) fn of(position: &Position) -> Self {
        let MapCoordinates { east, north } = MapCoordinates::of(position);
        let height = f64::from(position.origin.z) / METRES_PER_UNIT;
        let [east, north, height] = [east, north, height].map(|it| format!("{it:.14e}").parse().unwrap_or(it));
        Self { east, north, height }
    }

    /// The point, named by the land cell under it; `None` off the map.
    ///
    /// A dungeon's rooms mostly lie outside their block's square, so for a point in one this names a neighbouring
    /// block. Look for its room with [`origin_in`](Self::origin_in).
    pub fn outdoors(self) -> Option<Position> {
        let mut position = MapCoordinates { east: self.east, north: self.north }.position()?;
        position.origin.z = (self.height * METRES_PER_UNIT) as f32;
        Some(position)
    }

    /// The point in metres from a block's south-west corner: its origin in any cell of that block.
    pub fn origin_in(self, block: BlockId) -> Vec3 {
        let corner = MapCoordinates::of(&Position::new(block.cell(1), Vec3::ZERO));
        let units = [self.east - corner.east, self.north - corner.north, self.height];
        units.map(|it| (it * METRES_PER_UNIT) as f32).into()
    }
}
