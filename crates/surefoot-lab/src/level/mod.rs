//! Levels: loading, drawing and testing them.

#[cfg(feature = "mesh")]
pub mod mesh;
pub(crate) mod obstacle;
pub(crate) mod plan;
pub mod polygons;
mod prelude;
pub mod route;
pub(crate) mod spot;
pub mod survey;
pub mod trial;
