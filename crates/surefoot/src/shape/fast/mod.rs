//! Shortcut: the polygons of a small mesh are sifted by boxes and planes before its tree is walked.

mod build;
mod index;
mod query;
mod ray;

pub(super) use index::PolygonIndex;
pub(crate) use query::Candidates;
