//! A jump, and the key that hides in the last digit of its charge.

use serde::ser::{Serialize, SerializeMap, Serializer};
use surefoot::Keys;

use super::text::number;
use crate::Error;

const DIRECTIONS: [(char, Keys, &str); 3] =
    [('3', Keys::FORWARD, "forward"), ('4', Keys::SIDESTEP_LEFT, "left"), ('5', Keys::SIDESTEP_RIGHT, "right")];

/// A standing long jump (M5.8): the body turns, charges where it stands, and leaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    /// The compass bearing that it turns to, in degrees.
    pub heading: f64,
    /// What gives the leap its direction: `FORWARD` or one sidestep, with `RUN` unless the file's shift flag is set.
    pub keys: Keys,
    /// How long the jump key is held. The extent is this over 1,000, and at most 1.
    pub milliseconds: f64,
    /// Forward may be written with its digit or without.
    has_digit: bool,
}

impl Jump {
    pub(super) fn new(heading: f32, keys: Keys, milliseconds: f32) -> Result<Self, Error> {
        // UtilityBelt takes only a whole heading.
        let heading = f64::from(heading).round().rem_euclid(360.0).abs();
        let jump = Self { heading, keys, milliseconds: f64::from(milliseconds).round(), has_digit: true };
        if jump.direction().is_none() {
            return Err(Error::in_run("a jump waypoint", "its keys must be forward or one sidestep, with run or not"));
        }
        if !(heading.is_finite() && (0.0..f32::INFINITY).contains(&milliseconds)) {
            return Err(Error::in_run("a jump waypoint", "its numbers must be finite, and its charge not negative"));
        }
        Ok(jump)
    }

    pub(super) fn read(heading: f64, shift: bool, charge: &str) -> Option<Self> {
        let decimals = charge.split_once(['.', ',']).map_or("", |(_, decimals)| decimals);
        let has_five = decimals.len() == 5 && decimals.bytes().all(|byte| byte.is_ascii_digit());
        let marked = DIRECTIONS.iter().find(|(digit, ..)| has_five && charge.ends_with(*digit));
        let (charge, key) = marked.map_or((charge, Keys::FORWARD), |&(_, key, _)| (&charge[..charge.len() - 1], key));
        let keys = if shift { key } else { key | Keys::RUN };
        Some(Self { heading, keys, milliseconds: number(charge)?, has_digit: marked.is_some() })
    }

    fn direction(&self) -> Option<(char, Keys, &'static str)> {
        DIRECTIONS.into_iter().find(|&(_, key, _)| key == self.keys - Keys::RUN)
    }

    pub(super) fn shift(&self) -> bool {
        !self.keys.contains(Keys::RUN)
    }

    pub(super) fn spell_charge(&self) -> String {
        let plain = self.milliseconds.to_string();
        match self.direction() {
            Some((digit, ..)) if self.has_digit => format!("{:.4}{digit}", self.milliseconds),
            // A true fifth decimal must not pass for a key.
            _ if Self::read(0.0, false, &plain).is_some_and(|jump| jump.has_digit) => plain + "0",
            _ => plain,
        }
    }
}

impl Serialize for Jump {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(Some(4))?;
        map.serialize_entry("heading", &self.heading)?;
        map.serialize_entry("shift", &self.shift())?;
        map.serialize_entry("direction", &self.direction().map(|(.., name)| name))?;
        map.serialize_entry("milliseconds", &self.milliseconds)?;
        map.end()
    }
}
