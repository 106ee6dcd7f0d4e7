//! The structures of the wire, field for field. Each optional field is `Some` exactly when it was sent.

#[macro_use]
pub(crate) mod codec;
mod bodies;
mod object;
mod parts;

pub(crate) use bodies::*;
pub(crate) use object::*;
pub(crate) use parts::*;
