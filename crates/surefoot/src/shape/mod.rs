//! Pure tests on polygons and trees (H5, H6), and the making of trees.

mod clip;
pub(crate) mod fast;
mod mesh;
mod partition;
mod polygon;
mod query;

pub use mesh::{Mesh, TreeNode};
pub(crate) use polygon::Polygon;
pub(crate) use query::{Descent, Facing, PushOut, Rest};

use crate::math::{CellId, Vec3};

/// No geometry or body lies further than this from its landblock's corner, in metres. The map is 49 km across.
pub(crate) const MAX_COORDINATE: f32 = 100_000.0;

/// Why geometry was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// A number is not finite, or is outside its range.
    #[error("{what} is {}, which is out of range", crate::text::brief(f64::from(*.value)))]
    #[non_exhaustive]
    OutOfRange {
        /// Which number.
        what: &'static str,
        /// Its value.
        value: f32,
    },
    /// A polygon cannot be collided with.
    #[error("polygon {index} {fault}")]
    #[non_exhaustive]
    Polygon {
        /// Its place in the list given.
        index: usize,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// The pieces given do not fit together.
    #[error("{0}")]
    Malformed(String),
    /// An outdoor thing's origin lies in another landblock.
    #[error("{0} is outside the landblock, whose x and y run from 0 to 192; add it to the block that it lies in")]
    OutsideBlock(Vec3),
    /// The cell named is not one of the block's.
    #[error("the block has no cell {0}")]
    NoSuchCell(CellId),
    /// A land cell holds one building at most (W7.2).
    #[error("land cell {0} already holds a building")]
    CellHasBuilding(CellId),
    /// The model has no mesh, cylinder or sphere.
    #[error("the model has no mesh, cylinder or sphere, so nothing could hit it")]
    NotSolid,
}

/// Refuses a length or coordinate that is not finite or is absurdly large.
pub(crate) fn check_number(what: &'static str, value: f32) -> Result<(), GeometryError> {
    if value.abs() <= MAX_COORDINATE { Ok(()) } else { Err(GeometryError::OutOfRange { what, value }) }
}

pub(crate) fn check_point(what: &'static str, point: Vec3) -> Result<(), GeometryError> {
    <[f32; 3]>::from(point).into_iter().try_for_each(|value| check_number(what, value))
}

/// The reserve left after giving back the fraction `share` of it, if that is allowed down to `limit` (H1.3).
#[inline]
pub(crate) fn spend(reserve: f32, share: f32, limit: f32) -> Option<f32> {
    Some((1.0 - share) * reserve).filter(|&left| left < reserve && left >= limit)
}
