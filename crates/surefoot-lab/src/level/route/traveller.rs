//! Who travels, and among what.

use surefoot::Rules;

use crate::format::scenario::Scenario;

/// The human, as in a survey. It opens no door.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Traveller {
    /// At first 100.
    pub run_skill: u32,
    /// At first 100.
    pub jump_skill: u32,
    /// Doors and other bodies. The scenario is played to its end before the traveller moves.
    pub bodies: Option<Scenario>,
    /// The constants of the physics. A trip's scenario does not hold them.
    pub rules: Rules,
}

impl Default for Traveller {
    fn default() -> Self {
        Self { run_skill: 100, jump_skill: 100, bodies: None, rules: Rules::default() }
    }
}
