//! Finding where a run went wrong, and why.

pub(crate) mod bisect;
pub mod crosscheck;
pub(crate) mod diff;
pub mod explain;
pub(crate) mod extract;
pub mod mine;
pub(crate) mod replay;
pub(crate) mod report;
