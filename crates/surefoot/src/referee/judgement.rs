//! What the referee says of a report.

use std::fmt;

use serde::Serialize;

use crate::math::{Position, Vec3};

/// Whether a report can be believed. Each says what [`Judgement::measured`] and [`Judgement::allowed`] then are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The client's physics could have done it. Level metres from the last good position.
    Honest,
    /// It went too far in the time. Level metres; or, for a jump's report, its level speed in m/s.
    Speed,
    /// It went too high, stood on nothing or stayed up too long. Metres above the last good position.
    Flight,
    /// It jumped too hard for its skill and the extent. Upward speed in m/s.
    Jump,
    /// No way leads there. The distance in metres, and the longest way that was sought.
    Wall,
    /// It is not upright. Degrees.
    Tilt,
    /// A block is not loaded, or the report is from before a teleport or a forced position. The body has not moved.
    Unknown,
}

impl Verdict {
    /// Whether it is neither honest nor unknown.
    pub fn is_cheat(self) -> bool {
        !matches!(self, Self::Honest | Self::Unknown)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A verdict with its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// What to make of the report.
    pub verdict: Verdict,
    /// What the player did.
    pub measured: f32,
    /// What it could have done.
    pub allowed: f32,
    /// The last good position: this report's, if it is honest.
    pub position: Position,
    /// The hardest landing since the report before, if this one is honest.
    pub landing: Option<Landing>,
}

impl fmt::Display for Judgement {
    /// The numbers, in words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { measured, allowed, .. } = self;
        match self.verdict {
            Verdict::Honest | Verdict::Speed => write!(f, "went {measured:.2} where {allowed:.2} was possible"),
            Verdict::Flight => write!(f, "is {measured:.2} m up, where no fall or jump explains it"),
            Verdict::Jump => write!(f, "rose at {measured:.2} m/s where {allowed:.2} was possible"),
            Verdict::Wall => write!(f, "went {measured:.2} m where no way under {allowed:.2} m leads"),
            Verdict::Tilt => write!(f, "leans by {measured:.1} degrees"),
            Verdict::Unknown => f.write_str("cannot be judged"),
        }
    }
}

/// The end of a jump or a fall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landing {
    /// Where.
    pub position: Position,
    /// The velocity before the bounce, as [`HitEnvironment`](crate::EventKind::HitEnvironment) gives it.
    pub velocity: Vec3,
}
