//! Scenarios: bodies, and what happens to them. `conformance/FORMAT.md` gives the format.

mod body;
mod event;
mod read;
mod read_event;
mod read_server;
mod roster;
mod script;
pub(crate) mod values;
mod words;
mod write;

use std::path::Path;

pub(crate) use body::Body;
pub(crate) use event::{Action, Destination, Event, Facing, ServerMovement};
pub(crate) use script::Script;

use crate::format::document::Document;
use crate::format::file_kind::FileKind;
use crate::support::files::LineReader;
use crate::{Error, Place};

/// Bodies to put into a world, and what happens to them. A [`Run`](crate::Run) plays one.
///
/// Its text is the only way to make one, so every scenario has been checked. Two are equal if they say the same.
///
/// ```
/// use surefoot_lab::scenario::Scenario;
///
/// let text = r#"
///     dt = 0.04
///     ticks = 50
///     bodies = [{ id = 1, setup = "0x02000001", cell = "0xA9B40019", position = [84, 7, 94] }]
///     events = [{ tick = 5, body = 1, do = "set_velocity", velocity = [0, 4, 5] }]"#;
/// let scenario = Scenario::parse(text, "leap.toml")?;
/// assert_eq!(Scenario::parse(&scenario.to_json(), "leap.json")?, scenario);
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) script: Script,
    /// What errors and warnings call it.
    pub(crate) file: String,
}

impl Scenario {
    /// Reads and checks a file, as [`parse`](Self::parse) does. It may be UTF-8, or UTF-16 with a byte order mark,
    /// and it may be gzipped.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_any_file(LineReader::open(path.as_ref())?)
    }

    /// Reads and checks JSON or TOML: whichever the extension of `file_name` says, or else the text itself.
    ///
    /// Keys and names may be in any letter case. An unknown key or a wrong value is refused with its place and the
    /// nearest valid name. `docs/limits.md` gives the largest sizes.
    ///
    /// ```
    /// # use surefoot_lab::scenario::Scenario;
    /// let error = Scenario::parse("dt = 0.04\ntick = 60", "walk.toml").unwrap_err();
    /// assert_eq!(error.to_string(), "walk.toml:2:1: tick: unknown key `tick`; did you mean `ticks`?");
    /// ```
    pub fn parse(text: &str, file_name: &str) -> Result<Self, Error> {
        Self::from_any_file(LineReader::new(text.as_bytes(), file_name)?)
    }

    /// For a file whose kind is not known yet. If it is some other kind, the error says which.
    fn from_any_file(lines: LineReader) -> Result<Self, Error> {
        let document = Document::read(lines)?;
        Self::of(&document).map_err(|error| {
            let file = document.file();
            let content = LineReader::new(document.text().as_bytes(), file).and_then(|mut it| FileKind::of(&mut it));
            match content {
                Ok(FileKind::Capture(_)) => {
                    Place::file(file).invalid("this is a capture, not a scenario; `surefoot replay` runs one")
                }
                Ok(FileKind::Trace | FileKind::Resolve) => {
                    Place::file(file).invalid("this is a trace, not a scenario; `surefoot mine` reads one")
                }
                Ok(FileKind::Other) | Err(_) => error,
            }
        })
    }

    pub(crate) fn of(document: &Document) -> Result<Self, Error> {
        Ok(Self { script: document.parse(read::script)?, file: document.file().to_owned() })
    }

    /// JSON with one line for each body and each event. It reads back equal.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.script).expect("a scenario's keys are all text") + "\n"
    }

    /// Its short name; empty if it has none.
    pub fn name(&self) -> &str {
        &self.script.name
    }

    /// What it shows; empty if it does not say.
    pub fn about(&self) -> &str {
        &self.script.about
    }

    /// The length of a tick, in seconds.
    pub fn dt(&self) -> f64 {
        self.script.dt
    }

    /// How many ticks follow tick 0.
    pub fn ticks(&self) -> u32 {
        self.script.ticks
    }
}

impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        self.script == other.script
    }
}
