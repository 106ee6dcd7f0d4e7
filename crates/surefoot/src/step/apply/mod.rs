//! What commands and server updates do to a body, between its steps.

mod controls;
mod flags;
mod follow;
mod holding;
mod reported;
mod updates;
