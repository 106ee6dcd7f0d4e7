//! A capture's first line.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::value::RawValue;

use crate::Error;
use crate::support::files::LineReader;
use crate::support::suggestions::excerpt;

pub(crate) const FORMAT: &str = "surefoot-capture";
const VERSION: u64 = 1;

/// What a capture's header says. The default names no world data and starts at tick 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub(crate) world_data: Option<u64>,
    pub(crate) first_tick: u32,
}

impl Label {
    /// A label that names the world data by its identity, as `surefoot_dat::Dats::identity` gives it.
    pub fn new(world_data: u64) -> Self {
        Self { world_data: Some(world_data), first_tick: 0 }
    }

    /// The same, with the ticks numbered from another start.
    #[must_use]
    pub fn from_tick(self, first_tick: u32) -> Self {
        Self { first_tick, ..self }
    }

    /// Reads the line last read, which has the key `format`.
    pub(crate) fn read(lines: &LineReader) -> Result<Self, Error> {
        /// All that another version is sure to have.
        #[derive(Deserialize)]
        struct Kind {
            format: String,
            version: Option<Box<RawValue>>,
        }
        let Kind { format, version } = lines.json()?;
        let cause = match version.and_then(|version| version.get().parse().ok()) {
            _ if format != FORMAT => format!("this is not a trace or a capture: its format is `{}`", excerpt(&format)),
            Some(VERSION) => {
                let Header { world_data, first_tick, .. } = lines.json()?;
                return Ok(Self { world_data: world_data.map(|hex| hex.0), first_tick });
            }
            Some(other) => format!("the capture's version is {other}, and this program reads version {VERSION}"),
            None => "`version` must be a whole number, as in 1".to_owned(),
        };
        Err(lines.place().invalid(cause))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    format: String,
    version: u64,
    world_data: Option<Hex>,
    #[serde(default)]
    first_tick: u32,
}

impl From<Label> for Header {
    fn from(Label { world_data, first_tick }: Label) -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, world_data: world_data.map(Hex), first_tick }
    }
}

/// A hash. It is text, because many readers of JSON round a number of 64 bits.
pub(super) struct Hex(pub u64);

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(&text);
        let number = u64::from_str_radix(digits, 16);
        number.map(Self).map_err(|_| de::Error::custom(format!("`{}` is not 16 hex digits", excerpt(&text))))
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:016x}", self.0))
    }
}
