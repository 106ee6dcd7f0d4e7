//! Routes through a [`surefoot`] world that the real physics has proven, jumps included, and a follower that takes a
//! player or a monster along them.
//!
//! It does no I/O, and gives the same answers on every platform. `docs/routes.md` has the method and the figures.
//!
//! ```
//! use surefoot::{BodyDef, Kind, Location, Skills, World};
//! use surefoot_nav::{Controls, Follower, Navigator, Options, Status, Target};
//!
//! let (dats, mut world) = (surefoot_dat::embedded(), World::new());
//! let [from, to] = ["0x8A02013F [70 -54 -12]", "0x8A020143 [76 -46 -11]"].map(|text| text.parse::<Location>().unwrap());
//! world.load_around(&dats, from.block(), 0)?;
//! let human = BodyDef::load(&dats, Kind::Player, 0x0200_0001)?.with_skills(Skills::new(100.0, 100.0));
//! let me = world.spawn(human.at(world.locate(from)?))?;
//!
//! let mut navigator = Navigator::new(world.sweep_start(me)?.0);
//! let mut follower = Follower::new(me, Target::Place(world.locate(to)?), Controls::Keys, Options::default());
//! loop {
//!     let step = follower.update(&mut navigator, &world);
//!     match step.status {
//!         Status::Arrived => break,
//!         Status::GaveUp(reason) => return Err(reason.into()),
//!         _ => _ = step.command.map(|command| world.command(me, command)),
//!     }
//!     world.advance(1.0 / 60.0)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
