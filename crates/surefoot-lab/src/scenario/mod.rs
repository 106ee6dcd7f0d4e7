//! Scenarios: bodies, and what happens to them. `conformance/FORMAT.md` gives the format.

mod event;
mod read;
mod read_event;
mod read_server;
mod server;
mod values;
mod words;
mod write;

use std::path::Path;

use surefoot::{CellId, Vec3};

use crate::{Error, document, files};

pub use event::{Action, Destination, ScenarioEvent};
pub use server::{Facing, ServerMovement};
pub use words::{Command, Kind, Pk, StateFlag};

/// Bodies to put into a world, and what happens to them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// A short name; empty if it has none.
    pub name: String,
    /// What it shows; empty if it does not say.
    pub about: String,
    /// The length of a tick, in seconds.
    pub dt: f64,
    /// How many ticks follow tick 0.
    pub ticks: u32,
    /// The id of the body that stands for the local player.
    pub observer: Option<u32>,
    /// The bodies, in file order, which need not be id order.
    pub bodies: Vec<ScenarioBody>,
    /// The events, in file order, which need not be tick order.
    pub events: Vec<ScenarioEvent>,
}

impl Scenario {
    /// A scenario with no bodies and no events.
    pub fn new(dt: f64, ticks: u32) -> Self {
        Self { name: String::new(), about: String::new(), dt, ticks, observer: None, bodies: vec![], events: vec![] }
    }

    /// Reads and checks a file, as [`parse`](Self::parse) does. It may be UTF-8, or UTF-16 with a byte order mark,
    /// and it may be gzipped.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&files::read_text(path)?, &path.display().to_string())
    }

    /// Reads and checks JSON or TOML: whichever the extension of `file_name` says, or else the text itself.
    ///
    /// Keys and names may be in any letter case. JSON may be up to 256 MiB long, and TOML 1 MiB. An unknown key or a
    /// wrong value is refused with its place and the nearest valid name.
    ///
    /// ```
    /// # use surefoot_lab::scenario::Scenario;
    /// let error = Scenario::parse("dt = 0.04\ntick = 60", "walk.toml").unwrap_err();
    /// assert_eq!(error.to_string(), "walk.toml:2:1: tick: unknown key `tick`; did you mean `ticks`?");
    /// ```
    pub fn parse(text: &str, file_name: &str) -> Result<Self, Error> {
        document::parse(text, file_name, read::scenario)
    }

    /// JSON with one line for each body and each event. A valid scenario reads back equal.
    pub fn to_json(&self) -> String {
        write::scenario(self)
    }
}

/// A body as a scenario starts it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioBody {
    /// Positive, and unique in the scenario.
    pub id: u32,
    /// Player, creature or object.
    pub kind: Kind,
    /// The data id of the Setup that gives its shape.
    pub setup: u32,
    /// The cell it is placed in, which need not exist.
    pub cell: CellId,
    /// Where it is placed, local to the cell's landblock.
    pub position: Vec3,
    /// A compass bearing, in degrees.
    pub heading: f32,
    /// Its size, as a multiple of its Setup's.
    pub scale: f32,
    /// The whole list of its state flags.
    pub state: Vec<StateFlag>,
    /// In the world's frame, in m/s.
    pub velocity: Vec3,
    /// In the world's frame, in rad/s.
    pub omega: Vec3,
    /// From 0 to 1.
    pub friction: f32,
    /// As written; the engine clamps it (B1.4).
    pub elasticity: f32,
    /// Which other players it collides with.
    pub pk: Pk,
    /// The data id of its motion table. Only a body with one takes motion events.
    pub motion_table: Option<u32>,
    /// Its run skill.
    pub run_skill: u32,
    /// Its jump skill.
    pub jump_skill: u32,
    /// What it carries, as a fraction of its capacity.
    pub burden: f32,
}

impl ScenarioBody {
    /// A body with every default of the format.
    pub fn new(id: u32, setup: u32, cell: CellId, position: Vec3) -> Self {
        Self {
            id,
            kind: Kind::Object,
            setup,
            cell,
            position,
            heading: 0.0,
            scale: 1.0,
            state: vec![StateFlag::Gravity, StateFlag::EdgeSlide, StateFlag::ReportCollisions],
            velocity: Vec3::ZERO,
            omega: Vec3::ZERO,
            friction: 0.95,
            elasticity: 0.05,
            pk: Pk::None,
            motion_table: None,
            run_skill: 100,
            jump_skill: 100,
            burden: 0.0,
        }
    }
}
