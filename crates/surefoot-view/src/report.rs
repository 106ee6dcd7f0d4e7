//! What a survey, a route or a check of a file came to, as plain data to list and to draw.

use serde::{Deserialize, Serialize};
use surefoot::geometry::Sphere;
use surefoot::{BlockId, Position, Vec3};

use crate::file::File;
use crate::options::Options;
use crate::palette::Colour;

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub title: String,
    pub summary: String,
    /// Small print.
    pub notes: Vec<String>,
    /// They are drawn whichever finding is chosen.
    pub marks: Vec<Mark>,
    pub findings: Vec<Finding>,
    /// Where to look, if there is no finding.
    pub at: Option<Position>,
    /// What the user can save.
    pub export: Option<File>,
    /// What it was made under, if that matters.
    pub options: Option<Options>,
    /// The file that was checked.
    pub file: Option<File>,
    /// A route's scenario.
    pub run: Option<File>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Finding {
    pub title: String,
    /// What is wrong, and what to change.
    pub text: String,
    /// The engine's own account, line by line.
    pub account: String,
    pub at: Position,
    /// How many metres from it the camera should be.
    pub distance: f32,
    pub marks: Vec<Mark>,
    /// The scenario that shows it, by its last body.
    pub run: Option<File>,
}

#[derive(Serialize, Deserialize)]
pub enum Mark {
    /// A polygon at fault, in the space of a landblock.
    Face(BlockId, Vec<Vec3>),
    Path(Vec<Position>, Colour),
    Arrow(Position, Position, Colour),
    Body(Position, Vec<Sphere>, Colour),
    Label(Position, String, Colour),
}
