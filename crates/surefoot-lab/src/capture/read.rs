//! Reading a capture, a tick at a time.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;
use surefoot::saved::{SavedInput, Snapshot};

use super::{CaptureLine, FORMAT, Label, Snap, Sweep, VERSION};
use crate::files::LineReader;
use crate::names::excerpt;
use crate::trace::TraceLine;
use crate::{Error, Place};

/// A snapshot is one line, and holds whatever geometry the host built.
pub(crate) const LONGEST_LINE: usize = 256 << 20;

/// What a file's first line says that it is.
#[derive(Deserialize)]
pub(crate) struct Kind {
    pub format: String,
    #[serde(default)]
    version: Value,
}

/// A capture's first line.
#[derive(Deserialize)]
pub(crate) struct Header {
    world_data: Option<Hex>,
    #[serde(default)]
    first_tick: u32,
}

impl Header {
    /// Reads the first line of a file. If that is no capture's, it is left to be read again.
    pub(crate) fn read(lines: &mut LineReader) -> Result<Option<Label>, Error> {
        let Some(text) = lines.next_line()? else { return Ok(None) };
        // A header that is cut off or damaged is still a capture's.
        let is_capture = serde_json::from_str::<Kind>(text)
            .map_or_else(|_| text.starts_with(&format!("{{\"format\":\"{FORMAT}\"")), |kind| kind.format == FORMAT);
        if !is_capture {
            lines.put_back();
            return Ok(None);
        }
        let Kind { version, .. } = lines.json()?;
        let version =
            version.as_u64().ok_or_else(|| lines.place().invalid("`version` must be a whole number, as in 1"))?;
        if version != VERSION {
            let cause = format!("the capture's version is {version}, and this program reads version {VERSION}");
            return Err(lines.place().invalid(cause));
        }
        lines.set_longest(LONGEST_LINE);
        let Self { world_data, first_tick } = lines.json()?;
        Ok(Some(Label { world_data: world_data.map(|hex| hex.0), first_tick }))
    }
}

struct Hex(u64);

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(&text);
        let number = u64::from_str_radix(digits, 16);
        number.map(Self).map_err(|_| de::Error::custom(format!("`{}` is not 16 hex digits", excerpt(&text))))
    }
}

/// Any line after the header. Which keys it has tells its kind.
#[derive(Deserialize)]
#[serde(expecting = "an object with the keys of a line of a capture")]
struct Line {
    snapshot: Option<Box<Snapshot>>,
    input: Option<SavedInput>,
    position: Option<IgnoredAny>,
    sweep: Option<Sweep>,
    #[serde(default)]
    falls: bool,
    #[serde(default)]
    snaps: Vec<Snap>,
    tick: Option<u32>,
    hash: Option<Hex>,
    #[serde(default)]
    end: bool,
}

/// The lines of one tick.
#[derive(Default)]
pub(crate) struct Frame {
    /// Each with the number of its line.
    pub inputs: Vec<(usize, SavedInput)>,
    pub lines: Vec<CaptureLine>,
    /// None if the file is cut off before the tick's last line.
    pub hash: Option<u64>,
}

pub(crate) struct CaptureReader {
    lines: LineReader<'static>,
    has_ended: bool,
    cut_off: Option<Place>,
}

impl CaptureReader {
    /// Reads the snapshot, from lines whose header has been read.
    pub(crate) fn start(mut lines: LineReader<'static>) -> Result<(Self, Box<Snapshot>), Error> {
        let line: Line = lines.next_json()?.ok_or_else(|| Error::CutOff { place: lines.place() })?;
        let snapshot = line.snapshot.ok_or_else(|| lines.place().invalid("the snapshot must follow the header"))?;
        Ok((Self { lines, has_ended: false, cut_off: None }, snapshot))
    }

    pub(crate) fn place(&self) -> Place {
        self.lines.place()
    }

    /// Where the file was found to be cut off; given once.
    pub(crate) fn take_cut_off(&mut self) -> Option<Place> {
        self.cut_off.take()
    }

    /// The next tick, which must have this number. Inputs that lead to no result are passed over.
    pub(crate) fn next_frame(&mut self, tick: u32) -> Result<Option<Frame>, Error> {
        let mut frame = Frame::default();
        while !self.has_ended && frame.hash.is_none() {
            if let Err(error) = self.read_line(tick, &mut frame) {
                self.has_ended = true;
                let Error::CutOff { place } = error else { return Err(error) };
                self.cut_off = Some(place);
            }
        }
        Ok((frame.hash.is_some() || !frame.lines.is_empty()).then_some(frame))
    }

    fn read_line(&mut self, due: u32, frame: &mut Frame) -> Result<(), Error> {
        let line: Line = self.lines.next_json()?.ok_or_else(|| Error::CutOff { place: self.place() })?;
        match line {
            Line { tick: Some(tick), .. } if tick != due => {
                return Err(self.place().invalid(format!("this is tick {tick}, where tick {due} is due")));
            }
            Line { input: Some(input), .. } => frame.inputs.push((self.lines.number(), input)),
            Line { position: Some(_), sweep, falls, snaps, .. } => {
                frame.lines.push(CaptureLine { trace: self.lines.json::<TraceLine>()?, sweep, falls, snaps });
            }
            Line { hash: Some(hash), .. } => frame.hash = Some(hash.0),
            Line { end: true, .. } => {
                self.has_ended = true;
                if self.lines.next_line()?.is_some() {
                    return Err(self.place().invalid("there is more after the end of the capture"));
                }
            }
            _ => return Err(self.place().invalid("this line has none of the keys `input`, `position`, `hash`, `end`")),
        }
        Ok(())
    }
}
