//! What a survey finds.

use std::fmt;

use serde::Serialize;
use serde::ser::{Error, SerializeMap, Serializer};
use serde_json::value::RawValue;
use surefoot::{CellId, Position, Vec3};

use crate::format::scenario::Scenario;
use crate::level::polygons::Polygon;

/// What is wrong with a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// The body got there, and found no way back to the start or to an exit.
    Trap,
    /// A drop that it did not climb again, though it could still reach the start or an exit.
    OneWay,
    /// No input moved it. Such a place is also part of a trap.
    Wedge,
    /// It left the world.
    Leak,
    /// Walkable floor that it never stood on.
    Unreachable,
    /// An opening between two floors that is too narrow for it.
    Narrow,
    /// An opening between two floors that is too low for it.
    Low,
    /// A ramp between two floors that is too steep to walk up.
    Steep,
    /// A floor's face that looks down.
    Flipped,
}

/// As in JSON: `one_way`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Hits of one kind that lie together. It prints as two lines, and serializes as the JSON of `surefoot survey`.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What is wrong.
    pub kind: Kind,
    /// Where the scenario ends. For a leak it is where the body went out, and for unreachable floor its middle.
    pub position: Position,
    /// The top of a one-way drop, or the last footing before a leak.
    pub from: Option<Position>,
    /// How many resting places, inputs or squares of floor were merged into it.
    pub(super) hits: usize,
    /// What was seen, and what to change, in words.
    pub description: String,
    /// The names of the mesh's objects at fault, in order.
    pub objects: Vec<String>,
    /// The polygons at fault, in the space of the surveyed landblock.
    pub faces: Vec<Polygon>,
    /// One unbroken run, by its last body, unless no body got there.
    pub scenario: Option<Scenario>,
    /// The last points of that run.
    pub(super) trail: Vec<Vec3>,
}

impl Finding {
    pub(super) fn new(kind: Kind, position: Position, hits: usize) -> Self {
        let (description, objects, faces, trail) = Default::default();
        Self { kind, position, from: None, hits, description, objects, faces, scenario: None, trail }
    }

    pub(super) fn told(mut self, description: &str) -> Self {
        if let Some(scenario) = &mut self.scenario {
            scenario.script.name = format!("{}-{}", self.kind, self.position.cell);
            scenario.script.about = format!("A survey's {} at {}: {description}.", self.kind, self.position);
        }
        Self { description: description.to_owned(), ..self }
    }

    /// The command that takes a player there, on a server that allows it.
    pub(super) fn teleloc(&self) -> String {
        format!("/teleloc {}", self.position)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.kind, self.position.cell)?;
        if !self.objects.is_empty() {
            write!(f, ", at {}", self.objects.join(", "))?;
        }
        write!(f, ": {}\n  {}", self.description, self.teleloc())
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Point {
            cell: CellId,
            position: Vec3,
        }
        let on_one_line =
            |scenario: &Scenario| RawValue::from_string(scenario.to_json().lines().map(str::trim).collect());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", &self.kind)?;
        map.serialize_entry("cell", &self.position.cell)?;
        map.serialize_entry("position", &self.position.origin)?;
        map.serialize_entry("from", &self.from.map(|from| Point { cell: from.cell, position: from.origin }))?;
        map.serialize_entry("hits", &self.hits)?;
        map.serialize_entry("description", &self.description)?;
        map.serialize_entry("objects", &self.objects)?;
        map.serialize_entry("teleloc", &self.teleloc())?;
        map.serialize_entry("scenario", &self.scenario.as_ref().map(on_one_line).transpose().map_err(Error::custom)?)?;
        map.end()
    }
}
