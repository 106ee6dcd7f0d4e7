use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CellId, Frame, Quat, Vec3};

/// Where something is: a cell, and a frame in the space of that cell's landblock, indoors as well as out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The cell.
    pub cell: CellId,
    /// Metres from the south-west corner of the cell's landblock.
    pub origin: Vec3,
    /// Which way it faces.
    pub rotation: Quat,
}

impl Position {
    /// An upright position that faces north.
    pub fn new(cell: CellId, origin: impl Into<Vec3>) -> Self {
        Self { cell, origin: origin.into(), rotation: Quat::IDENTITY }
    }

    /// The same place, upright and facing a compass bearing in degrees.
    #[must_use]
    pub fn facing(self, heading: f32) -> Self {
        Self { rotation: Quat::from_heading(heading), ..self }
    }

    /// The compass bearing that it faces, in degrees.
    pub fn heading(&self) -> f32 {
        self.rotation.heading()
    }

    /// Its origin and rotation.
    #[inline]
    pub fn frame(&self) -> Frame {
        Frame { origin: self.origin, rotation: self.rotation }
    }

    /// The vector from here to `other`, across landblocks too (W1.5).
    #[inline]
    pub fn offset_to(&self, other: &Self) -> Vec3 {
        self.cell.offset_to(other.cell) + other.origin - self.origin
    }

    /// The distance to `other`, in three dimensions.
    #[inline]
    pub fn distance_to(&self, other: &Self) -> f32 {
        self.offset_to(other).length()
    }

    /// The same point, named by the land cell under it; `None` off the map (W2).
    #[inline]
    pub fn outdoors(&self) -> Option<Self> {
        self.cell.land_under(self.origin).map(|(cell, origin)| Self { cell, origin, ..*self })
    }

    #[inline]
    pub(crate) fn with_frame(&self, Frame { origin, rotation }: Frame) -> Self {
        Self { cell: self.cell, origin, rotation }
    }

    /// With an outdoor id corrected to the land cell under the origin, where there is one.
    pub(crate) fn normalized(&self) -> Self {
        self.outdoors().filter(|_| self.cell.is_outdoor()).unwrap_or(*self)
    }
}

/// As the game's `/loc` command prints it (W3.4).
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = <[f32; 3]>::from(self.origin).map(|c| c + 0.0);
        let [qw, qx, qy, qz] = <[f32; 4]>::from(self.rotation).map(|c| c + 0.0);
        write!(f, "{} [{x:.6} {y:.6} {z:.6}] {qw:.6} {qx:.6} {qy:.6} {qz:.6}", self.cell)
    }
}
