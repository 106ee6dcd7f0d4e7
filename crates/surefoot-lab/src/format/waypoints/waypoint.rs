//! One step of a route.

use serde::Serialize;
use surefoot::{Keys, Position};

use super::coordinates::Coordinates;
use super::jump::Jump;
use super::text;
use crate::Error;

/// The types' words, in the order of their numbers.
pub(super) const TYPES: [&str; 10] = ["pnt", "prt", "rcl", "pau", "cht", "vnd", "ptl", "tlk", "chk", "jmp"];

/// One step of a route. Two are equal if their values are, wherever and however they were written.
#[derive(Clone, Debug, Serialize)]
pub struct Waypoint {
    pub(super) line: Option<usize>,
    #[serde(flatten)]
    pub(super) action: Action,
    #[serde(flatten)]
    pub(super) coordinates: Coordinates,
    /// Its line of an `.af` file, with any comment and without the ending.
    #[serde(skip)]
    pub(super) af_line: Option<Vec<u8>>,
}

impl Waypoint {
    /// A place to go to, indoors or out.
    pub fn point(position: &Position) -> Self {
        Self { line: None, action: Action::Point, coordinates: Coordinates::of(position), af_line: None }
    }

    /// A jump, with its heading rounded to a degree and its charge to a millisecond. Keys other than those of
    /// [`Jump::keys`] are refused. It does not bring the body to `position`: put a point before it.
    pub fn jump(position: &Position, heading: f32, keys: Keys, milliseconds: f32) -> Result<Self, Error> {
        Ok(Self { action: Action::Jump(Jump::new(heading, keys, milliseconds)?), ..Self::point(position) })
    }

    /// What it does.
    pub fn action(&self) -> &Action {
        &self.action
    }

    /// Where a point or a checkpoint is. Any other waypoint acts wherever the body is, and these mean nothing.
    pub fn coordinates(&self) -> Coordinates {
        self.coordinates
    }

    /// The line on which it began, from 1, if it was read from a file.
    pub fn line_number(&self) -> Option<usize> {
        self.line
    }
}

impl PartialEq for Waypoint {
    fn eq(&self, other: &Self) -> bool {
        self.action == other.action && self.coordinates == other.coordinates
    }
}

/// What a waypoint does. Names and texts are the file's own bytes, which need not be UTF-8.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type")]
#[non_exhaustive]
pub enum Action {
    /// Go here.
    #[serde(rename = "pnt")]
    Point,
    /// Use a portal, in the way of older files.
    #[serde(rename = "prt")]
    PortalById {
        /// The game's id of the portal.
        #[serde(serialize_with = "text::serialize_id")]
        object: u32,
    },
    /// Cast a recall.
    #[serde(rename = "rcl")]
    Recall(Spell),
    /// Wait.
    #[serde(rename = "pau")]
    Pause {
        /// How long.
        milliseconds: f64,
    },
    /// Type a line of chat, or a command, which may move the body.
    #[serde(rename = "cht")]
    Chat {
        /// The line.
        #[serde(serialize_with = "text::serialize")]
        text: Vec<u8>,
    },
    /// Open a vendor.
    #[serde(rename = "vnd")]
    Vendor {
        /// The game's id of the vendor.
        #[serde(serialize_with = "text::serialize_id")]
        object: u32,
        /// Its name.
        #[serde(serialize_with = "text::serialize")]
        name: Vec<u8>,
    },
    /// Use a portal or an NPC, and wait to be teleported.
    #[serde(rename = "ptl")]
    Portal(Target),
    /// Talk to an NPC.
    #[serde(rename = "tlk")]
    Talk(Target),
    /// Go here.
    #[serde(rename = "chk")]
    Checkpoint,
    /// Jump.
    #[serde(rename = "jmp")]
    Jump(Jump),
}

impl Action {
    /// Its place in [`TYPES`].
    pub(super) fn number(&self) -> usize {
        match self {
            Self::Point => 0,
            Self::PortalById { .. } => 1,
            Self::Recall(_) => 2,
            Self::Pause { .. } => 3,
            Self::Chat { .. } => 4,
            Self::Vendor { .. } => 5,
            Self::Portal(_) => 6,
            Self::Talk(_) => 7,
            Self::Checkpoint => 8,
            Self::Jump(_) => 9,
        }
    }
}

/// A recall's spell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Spell {
    /// As a `.nav` file gives it.
    #[serde(rename = "spell")]
    Id(u32),
    /// As an `.af` file gives it.
    #[serde(rename = "name", serialize_with = "text::serialize")]
    Name(Vec<u8>),
}

/// An object that is found by its name and place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Target {
    /// Its name.
    #[serde(serialize_with = "text::serialize")]
    pub name: Vec<u8>,
    /// 14 for a portal, 37 for an NPC and 10 for a container.
    pub class: i32,
    /// A flag of unknown meaning. An `.af` file has none, and reads as true.
    pub flag: bool,
    /// Where it stands.
    #[serde(rename = "target")]
    pub coordinates: Coordinates,
}
