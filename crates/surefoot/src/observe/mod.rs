//! What the engine can tell about why a body did what it did.
//!
//! Pass an [`Observer`] to [`World::observe`](crate::World::observe). Observing changes no result, but it is slow: a
//! watched body takes no shortcut, and the others lose the threads and the short step of a plain walker. Rule numbers
//! such as S4.2 are those of the specification.
//!
//! ```
//! use surefoot::observe::Fact;
//! use surefoot::{BodyDef, Input, Kind, World};
//!
//! # let (dats, spot) = (surefoot_dat::embedded(), "42.1N 33.6E".parse::<surefoot::Location>()?);
//! # let mut world = World::new();
//! # world.load_around(&dats, spot.block(), 0)?;
//! # let mut over_the_ground = world.locate(spot)?;
//! # over_the_ground.origin.z += 3.0;
//! world.spawn(BodyDef::load(&dats, Kind::Player, 0x0200_0001)?.at(over_the_ground))?;
//! let mut facts = Vec::new();
//! for _ in 0..30 {
//!     world.observe(&Input::Step(1.0 / 30.0), &mut facts)?;
//! }
//! let rule = facts.iter().find_map(|(_, fact)| match fact {
//!     Fact::ContactPlane { rule, .. } => Some(*rule),
//!     _ => None,
//! });
//! assert_eq!(rule, Some("H3.3")); // The rule by which it landed.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fact;
mod names;
mod subjects;

pub use fact::Fact;
pub use names::{Bend, Correction, EdgeResponse, Refusal, Stage};
pub use subjects::{Attempt, BodyState, Obstacle, Touch};

use crate::math::BodyId;
use crate::rules::Rule;
pub use crate::verdict::{Mode, Purpose, Verdict};

/// Hears the facts of each step, in the order that they happen.
pub trait Observer {
    /// Whether to report on this body at all.
    fn watches(&self, _body: BodyId) -> bool {
        true
    }

    /// One fact about a watched body.
    fn note(&mut self, body: BodyId, fact: Fact);

    /// A rule that was read while the input was applied.
    fn consulted(&mut self, _rule: Rule) {}
}

/// Keeps every fact about every body.
impl Observer for Vec<(BodyId, Fact)> {
    fn note(&mut self, body: BodyId, fact: Fact) {
        self.push((body, fact));
    }
}
