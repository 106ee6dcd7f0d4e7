//! What came of one leg of a route file.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};
use surefoot::Position;

/// What came of a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The body got to the point, or came to rest on its feet after the jump.
    Passed,
    /// It did not.
    Stuck,
    /// The world lacks the place, or where the body would be is not known.
    NotJudged,
}

/// Why a leg sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cause {
    Obstacle,
    Brink,
    OtherFloor,
    NoFooting,
}

/// A walk to a point of a route file, or a jump. It prints and serializes as `surefoot nav` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leg {
    /// What came of it.
    pub verdict: Verdict,
    /// Where the body began, unless it was not judged.
    pub start: Option<Position>,
    /// Where the body ended or stuck, unless it was not judged.
    pub end: Option<Position>,
    /// Where the body stands at the point that it walks to, if it can.
    pub goal: Option<Position>,
    /// The line of the point or the jump, if it was read from a file.
    pub line: Option<usize>,
    pub(super) from_line: Option<usize>,
    pub(super) route: Option<String>,
    pub(super) is_jump: bool,
    /// It is of the way back, or closes the circle.
    pub(super) is_return: bool,
    pub(super) cause: Option<Cause>,
    pub(super) description: String,
    /// The indices of the waypoints that it lies between.
    pub(super) between: [usize; 2],
}

impl fmt::Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(if self.is_jump { "the jump" } else { "the walk" })?;
        if self.is_return {
            f.write_str(" back")?;
        }
        if let Some(line) = self.from_line {
            write!(f, " from line {line}")?;
        }
        let verdict = match self.verdict {
            Verdict::Passed => "passes",
            Verdict::Stuck => "sticks",
            Verdict::NotJudged => "is not judged",
        };
        write!(f, " {verdict}: {}", self.description)
    }
}

impl Serialize for Leg {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("route", &self.route)?;
        map.serialize_entry("leg", if self.is_jump { "jump" } else { "walk" })?;
        map.serialize_entry("from_line", &self.from_line)?;
        map.serialize_entry("line", &self.line)?;
        map.serialize_entry("back", &self.is_return)?;
        map.serialize_entry("verdict", &self.verdict)?;
        map.serialize_entry("cause", &self.cause)?;
        map.serialize_entry("cell", &self.end.map(|end| end.cell))?;
        map.serialize_entry("position", &self.end.map(|end| end.origin))?;
        map.serialize_entry("description", &self.description)?;
        map.end()
    }
}
