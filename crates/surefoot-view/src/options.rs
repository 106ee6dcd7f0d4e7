//! The skills and rules that the user has chosen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use surefoot::{Rule, Rules, Skills};
use surefoot_lab::Setting;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub run_skill: u16,
    pub jump_skill: u16,
    /// Each overrides a capture's own, even if it is retail's value.
    pub changes: BTreeMap<Rule, f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { run_skill: 100, jump_skill: 100, changes: BTreeMap::new() }
    }
}

impl Options {
    pub fn skills(&self) -> Skills {
        Skills::new(self.run_skill.into(), self.jump_skill.into())
    }

    pub fn settings(&self) -> Vec<Setting> {
        self.changes.iter().filter_map(|(&rule, &value)| Setting::new(rule, value).ok()).collect()
    }

    pub fn rules(&self) -> Rules {
        Setting::rules(&self.settings())
    }
}
