//! The C ABI of the surefoot engine. `include/surefoot.h` is its reference, and `docs/bindings.md` its manual.
//!
//! It converts and checks, and holds no rule of movement. It never lets a panic out.
//!
//! The header and the C# declarations are made from this source by `generate/`, in its order and with its comments.
//! A module is a section there, titled by its first line.
//!
//! Every `unsafe` function has the one contract that the header states: a pointer that is not null is valid for its
//! size and count.
#![expect(unsafe_code, reason = "C passes pointers")]

// A module is public if it has constants that only C uses.
mod assets;
mod block;
#[doc(hidden)]
pub mod body;
mod bytes;
#[doc(hidden)]
pub mod command;
#[doc(hidden)]
pub mod event;
mod follower;
mod handle;
mod hosted;
mod measure;
mod memory;
mod model;
#[doc(hidden)]
pub mod motion;
mod navigator;
mod numbering;
mod query;
mod record;
mod referee;
mod report;
#[doc(hidden)]
pub mod route;
mod spawn;
mod status;
#[cfg(test)]
mod tests;
mod update;
mod value;
mod world;
