//! The constants of retail's physics, changeable for each world.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::math::Vec3;

macro_rules! rules {
    ($($rule:ident $name:literal = $retail:literal in $range:expr, $about:literal;)*) => {
        /// One constant of [`Rules`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $about] #[serde(rename = $name)] $rule,)*
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            /// Its name in files and on the command line.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$rule => $name,)* }
            }

            /// What it means, in one sentence.
            pub const fn about(self) -> &'static str {
                match self { $(Self::$rule => $about,)* }
            }

            /// The values that it may take.
            pub const fn range(self) -> RangeInclusive<f64> {
                match self { $(Self::$rule => $range,)* }
            }
        }

        const RETAIL: Rules = Rules([$($retail),*]);
    };
}

rules! {
    Gravity "gravity" = -9.8 in -1000.0..=1000.0, "Vertical acceleration in m/s²; negative is down (B4.9).";
    FloorLimit "floor_limit" = 0.664_174_146_186_627_5 in 0.01..=1.0, "The least normal z of walkable ground (S1.1).";
    LandingLimit "landing_limit" = 0.087_155_7 in 0.01..=1.0, "The least normal z that can be rested on at all (S1.1).";
    ShortStep "short_step" = 0.04 in 0.0..=100.0, "Step height in m, up and down, on ground too steep to walk (S1.1).";
    FrictionThreshold "friction_threshold" = 0.25 in -1000.0..=1000.0,
        "Speed in m/s away from the ground from which there is no friction (B4.7).";
    SledFriction "sled_friction" = 0.2 in 0.0..=1.0, "The friction of a fast sled on a slope (B4.7).";
    SmallSpeed "small_speed" = 0.25 in 0.0..=1000.0, "Speed in m/s at or below which a body stops (B4.6).";
    SpeedCap "speed_cap" = 50.0 in 0.0..=1000.0, "The greatest speed in m/s (B4.5).";
    MinQuantum "min_quantum" = 0.033_333_333_333_333_33 in 0.0..=10.0, "The least time in s between two ticks (B3.1).";
    MaxQuantum "max_quantum" = 0.2 in 0.001..=10.0, "The longest single step in s (B3.6).";
    HugeQuantum "huge_quantum" = 2.0 in 0.001..=60.0, "A stall longer than this, in s, is dropped (B3.5).";
    ActivityRange "activity_range" = 96.0 in 0.0..=1e6, "Bodies further than this from the local player, in m, sleep (B3.3).";
    InterpolationRange "interpolation_range" = 96.0 in 0.0..=1e6,
        "A body this far from the local player, in m, snaps to its corrections (R2.3).";
    CatchUpFactor "catch_up_factor" = 2.0 in 0.0..=100.0, "How many times its top speed a corrected body moves (R4.4).";
    Rescue "rescue" = 0.0 in 0.0..=1.0,
        "Above 0, no body is lost inside the loaded blocks or left on an invented floor. Retail has no such thing.";
}

impl Rule {
    /// The rule with this name, in any letter case and with `-` or `_`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.trim().replace('-', "_");
        Self::ALL.iter().copied().find(|rule| rule.name().eq_ignore_ascii_case(&name))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value for each [`Rule`]. The default is retail's.
///
/// ```
/// use surefoot::{Rule, Rules, World};
///
/// // A body must gain more than the small speed in one step, or it never begins to fall (B4.6).
/// let mut moon = World::new();
/// moon.set_rules(Rules::default().with(Rule::Gravity, -1.6)?.with(Rule::SmallSpeed, 0.04)?);
/// # Ok::<(), surefoot::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Rule, f64>", into = "BTreeMap<Rule, f64>")]
pub struct Rules([f64; Rule::ALL.len()]);

/// A value outside its rule's range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{rule} must be from {} to {}, not {value}", rule.range().start(), rule.range().end())]
pub struct RuleError {
    rule: Rule,
    value: f64,
}

impl Rules {
    /// The value of one rule.
    pub fn get(&self, rule: Rule) -> f64 {
        self.0[rule as usize]
    }

    /// These rules with one changed.
    pub fn with(mut self, rule: Rule, value: f64) -> Result<Self, RuleError> {
        self.0[rule as usize] = value;
        if rule.range().contains(&value) { Ok(self) } else { Err(RuleError { rule, value }) }
    }

    /// The rules that differ from retail's.
    pub fn changes(&self) -> impl Iterator<Item = (Rule, f64)> {
        Rule::ALL.iter().map(|&rule| (rule, self.get(rule))).filter(|&(rule, value)| value != RETAIL.get(rule))
    }
}

impl Default for Rules {
    fn default() -> Self {
        RETAIL
    }
}

impl TryFrom<BTreeMap<Rule, f64>> for Rules {
    type Error = RuleError;
    fn try_from(changes: BTreeMap<Rule, f64>) -> Result<Self, RuleError> {
        changes.into_iter().try_fold(RETAIL, |rules, (rule, value)| rules.with(rule, value))
    }
}

impl From<Rules> for BTreeMap<Rule, f64> {
    fn from(rules: Rules) -> Self {
        rules.changes().collect()
    }
}

/// Whether ground with this normal is level enough to stand on (S1.1).
#[inline(always)]
pub(crate) fn is_walkable(normal: Vec3, floor_limit: f32) -> bool {
    normal.z >= floor_limit
}

/// Reads rules and remembers which, so that a run can say that it never reached one.
pub(crate) struct RuleBook<'a> {
    rules: &'a Rules,
    consulted: Cell<u32>,
}

impl<'a> RuleBook<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, consulted: Cell::new(0) }
    }

    #[inline]
    pub fn wide(&self, rule: Rule) -> f64 {
        self.consulted.set(self.consulted.get() | 1 << rule as u32);
        self.rules.get(rule)
    }

    #[inline]
    pub fn get(&self, rule: Rule) -> f32 {
        self.wide(rule) as f32
    }

    #[inline]
    pub fn is_walkable(&self, normal: Vec3) -> bool {
        is_walkable(normal, self.get(Rule::FloorLimit))
    }

    pub fn consulted(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(|&rule| self.consulted.get() >> rule as u32 & 1 == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_retail_values_have_the_bits_of_b0_4() {
        assert_eq!(RuleBook::new(&RETAIL).get(Rule::FloorLimit).to_bits(), 0x3F2A_0751);
        assert_eq!(RETAIL.get(Rule::MinQuantum), 1.0 / 30.0);
    }

    #[test]
    fn a_value_out_of_range_is_refused() {
        let error = RETAIL.with(Rule::FloorLimit, f64::NAN).unwrap_err();
        assert_eq!(error.to_string(), "floor_limit must be from 0.01 to 1, not NaN");
    }
}
