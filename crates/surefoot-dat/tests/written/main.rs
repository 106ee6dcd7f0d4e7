//! The reader, on files that the tests write.

mod container;
mod fixture;
mod records;
mod refusals;
#[path = "../support/mod.rs"]
mod support;
mod verify;
