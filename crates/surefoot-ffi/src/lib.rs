//! The C ABI of the surefoot engine. `include/surefoot.h` is its reference, and `docs/bindings.md` its manual.
//!
//! It converts and checks, and holds no rule of movement. It never lets a panic out.
//!
//! Every `unsafe` function has the one contract that the header states: a pointer that is not null is valid for its
//! count.
#![expect(unsafe_code, reason = "C passes pointers")]

mod body;
mod command;
mod event;
mod handle;
mod level;
mod memory;
mod query;
mod record;
mod server;
mod status;
mod value;
mod world;
