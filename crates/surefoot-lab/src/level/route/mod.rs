//! Finding a route for the human, and walking a bot's route file to see where it sticks.
//!
//! ```
//! use surefoot_lab::route::{Traveller, Verdict};
//!
//! let (dats, traveller) = (surefoot_dat::embedded(), Traveller::default());
//! let trip = traveller.route(&dats, "0x8A02013F [70 -54 -12]".parse()?, "0x8A020143 [76 -46 -11]".parse()?)?;
//! assert!(trip.route().is_ok_and(|route| route.length() > 10.0));
//!
//! let walked = traveller.walk(&dats, &trip.waypoints()?, "ledge.nav", None)?;
//! assert!(walked.legs.iter().all(|leg| leg.verdict == Verdict::Passed));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod keys;
mod leg;
mod moves;
mod page;
mod repair;
mod stage;
mod traveller;
mod trip;
mod walk;

pub use leg::{Leg, Verdict};
pub use traveller::Traveller;
pub use trip::Trip;
pub use walk::Walked;
