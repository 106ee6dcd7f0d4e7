//! What holds whatever a host does, over seeded random histories of the synthetic world.

mod determinism;
mod invariants;
mod paths;
pub mod script;
mod solid;
mod wedged;

use std::cell::RefCell;
use std::collections::BTreeMap;

/// How often a property met each of the situations that it is about, so that it cannot hold for want of them.
#[derive(Default)]
struct Tally(RefCell<BTreeMap<&'static str, u32>>);

impl Tally {
    fn count(&self, situation: &'static str, happened: bool) {
        *self.0.borrow_mut().entry(situation).or_default() += u32::from(happened);
    }

    #[track_caller]
    fn assert_each_at_least(self, least: u32) {
        let counts = self.0.into_inner();
        assert!(!counts.is_empty() && counts.values().all(|&count| count >= least), "too rarely met: {counts:?}");
    }
}
