//! Vectors, frames, planes, ids and positions (B2, W1 to W3).

mod bounds;
pub(crate) mod fast;
mod footprint;
mod frame;
mod ids;
#[cfg(feature = "mint")]
mod interop;
mod location;
mod plane;
mod position;
mod quat;
mod spelling;
mod vec3;

pub use bounds::{Aabb, Cylinder, Sphere};
pub(crate) use footprint::Footprint;
pub use frame::Frame;
pub(crate) use frame::Transform;
pub(crate) use ids::{BLOCK_SIZE, CELL_SIZE};
pub use ids::{BlockId, BodyId, CellId};
pub use location::{Location, LocationError, MapCoordinates};
pub use plane::Plane;
pub use position::Position;
pub(crate) use quat::Mat3;
pub use quat::Quat;
pub use vec3::Vec3;

/// The one tolerance of the spec, ε.
pub(crate) const EPSILON: f32 = 0.0002;

/// `f32::min` leaves the sign of a zero to the platform; this does not.
#[inline]
pub(crate) fn least<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

/// `f32::max` leaves the sign of a zero to the platform; this does not.
#[inline]
pub(crate) fn greatest<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

/// The floor of `x` as an integer. Baseline x86-64 has no instruction for `f64::floor`.
#[inline]
pub(crate) fn floor(x: f64) -> i32 {
    let truncated = x as i32;
    truncated.saturating_sub(i32::from(x < f64::from(truncated)))
}

/// The compass bearing of an angle that runs anticlockwise from east, and is no more than a half turn.
#[inline]
pub(crate) fn bearing_of(radians: f64) -> f32 {
    let degrees = 450.0 - radians.to_degrees();
    (if degrees >= 360.0 { degrees - 360.0 } else { degrees }) as f32
}
