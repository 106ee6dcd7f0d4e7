//! Routes through a [`surefoot`] world that the real physics has proven, jumps included, and a follower that takes a
//! player or a monster along them.
//!
//! A [`Navigator`] holds what is known of the world for one shape of body, and finds [`Route`]s. A [`Follower`] asks it
//! for one, and steers a body along it. They do no I/O, and give the same answers on every platform. `docs/bots.md` has
//! a whole program, and `docs/routes.md` the method and the figures.

mod bake;
mod follow;
mod funnel;
mod gate;
mod jump;
mod math;
mod mesh;
mod navigator;
mod plan;
mod proof;
mod route;
mod search;
#[doc(hidden)]
pub mod survey;
mod tile;
mod walker;

pub use bake::Baker;
pub use follow::{Controls, Follower, Status, Step, Target};
pub use navigator::Navigator;
pub use route::{Failure, Jump, Leg, LegKind, Options, Reason, Route};
