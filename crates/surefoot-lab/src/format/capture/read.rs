//! Reading a capture, a tick at a time.

use serde::Deserialize;
use serde::de::IgnoredAny;
use surefoot::saved::{SavedInput, Snapshot};

use super::header::Hex;
use crate::format::body_line::{CaptureLine, ReadLine};
use crate::support::files::LineReader;
use crate::{Error, Place};

/// The most inputs and bodies' lines in one tick, all of which are held at once.
const MOST_LINES: usize = 1_000_000;
pub(crate) const UNKNOWN_LINE: &str = "this line has none of the keys `input`, `position`, `hash`, `end`";

/// Any line after the header. Which keys it has tells its kind.
#[derive(Deserialize)]
#[serde(expecting = "an object with the keys of a line of a capture")]
struct Line {
    snapshot: Option<Box<Snapshot>>,
    input: Option<SavedInput>,
    position: Option<IgnoredAny>,
    tick: Option<u32>,
    hash: Option<Hex>,
    #[serde(default)]
    end: bool,
}

/// The lines of one tick.
#[derive(Default)]
pub(crate) struct TickLines {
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
        let line = next_line(&mut lines)?;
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
    pub(crate) fn next_tick_lines(&mut self, tick: u32) -> Result<Option<TickLines>, Error> {
        let mut found = TickLines::default();
        while !self.has_ended && found.hash.is_none() {
            if let Err(error) = self.read_line(tick, &mut found) {
                self.has_ended = true;
                let Error::CutOff { place } = error else { return Err(error) };
                self.cut_off = Some(place);
            }
        }
        Ok((found.hash.is_some() || !found.lines.is_empty()).then_some(found))
    }

    fn read_line(&mut self, due: u32, found: &mut TickLines) -> Result<(), Error> {
        if found.inputs.len() + found.lines.len() > MOST_LINES {
            return Err(self.place().invalid(format!("tick {due} has more lines than the limit of {MOST_LINES}")));
        }
        match next_line(&mut self.lines)? {
            Line { tick: Some(tick), .. } if tick != due => {
                return Err(self.place().invalid(format!("this is tick {tick}, where tick {due} is due")));
            }
            Line { input: Some(input), .. } => found.inputs.push((self.lines.number(), input)),
            Line { position: Some(_), .. } => {
                let line = self.lines.json::<ReadLine>()?;
                line.follows(found.lines.last().map(|last| &last.trace))
                    .map_err(|cause| self.place().invalid(cause))?;
                found.lines.push(line.into());
            }
            Line { hash: Some(hash), .. } => found.hash = Some(hash.0),
            Line { end: true, .. } => {
                self.has_ended = true;
                if self.lines.advance()? {
                    return Err(self.place().invalid("there is more after the end of the capture"));
                }
            }
            _ => return Err(self.place().invalid(UNKNOWN_LINE)),
        }
        Ok(())
    }
}

fn next_line(lines: &mut LineReader) -> Result<Line, Error> {
    if lines.advance()? { lines.json() } else { Err(Error::CutOff { place: lines.place() }) }
}
