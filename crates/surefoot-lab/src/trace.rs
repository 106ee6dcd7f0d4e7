//! Traces: where every body is after every tick, as JSON Lines. `conformance/FORMAT.md` gives the format.

use std::io::{self, Read, Write};
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use surefoot::{BodyRef, CellId, Plane, Vec3};

use crate::Error;
use crate::capture::Header;
use crate::files::{self, LineReader};

const LONGEST_LINE: usize = 1 << 20;

/// One body at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "an object with the keys of a trace line")]
#[non_exhaustive]
pub struct TraceLine {
    /// 0 is just after placement.
    pub tick: u32,
    /// The body's id in the scenario.
    pub body: u32,
    /// The cell it is in.
    pub cell: CellId,
    /// Local to the cell's landblock.
    pub position: Vec3,
    /// A compass bearing, in degrees.
    pub heading: f32,
    /// The physics velocity, which leaves out root motion.
    pub velocity: Vec3,
    /// Whether it rests on something.
    pub contact: bool,
    /// Whether that is flat enough to walk on.
    pub on_walkable: bool,
    /// Whether it leans on a wall.
    pub sliding: bool,
    /// What it rests on, while `contact`.
    pub contact_plane: Option<Plane>,
    /// The wall's normal, while `sliding`. It can be zero (S10.3).
    pub sliding_normal: Option<Vec3>,
}

impl TraceLine {
    /// A body as it is now, under its object id.
    pub fn of(tick: u32, body: BodyRef) -> Self {
        let (position, contact_plane, sliding_normal) = (body.position(), body.contact_plane(), body.sliding_normal());
        Self {
            heading: position.heading(),
            velocity: body.velocity(),
            contact: contact_plane.is_some(),
            on_walkable: body.is_on_walkable(),
            sliding: sliding_normal.is_some(),
            contact_plane,
            sliding_normal,
            ..Self::new(tick, body.object(), position.cell, position.origin)
        }
    }

    /// A body that faces north, is still and touches nothing.
    pub fn new(tick: u32, body: u32, cell: CellId, position: Vec3) -> Self {
        Self {
            tick,
            body,
            cell,
            position,
            heading: 0.0,
            velocity: Vec3::ZERO,
            contact: false,
            on_walkable: false,
            sliding: false,
            contact_plane: None,
            sliding_normal: None,
        }
    }
}

/// Writes a trace, with each number in the shortest form that reads back to the same bits.
///
/// Each line is one write, so give it something buffered, such as an [`OutputFile`](crate::OutputFile).
#[derive(Debug)]
pub struct TraceWriter<W: Write> {
    out: W,
    text: Vec<u8>,
}

impl<W: Write> TraceWriter<W> {
    /// A writer that has written nothing.
    pub fn new(out: W) -> Self {
        Self { out, text: Vec::new() }
    }

    /// Writes one line.
    pub fn write(&mut self, line: &TraceLine) -> io::Result<()> {
        self.text.clear();
        serde_json::to_writer(&mut self.text, line)?;
        self.text.push(b'\n');
        self.out.write_all(&self.text)
    }

    /// Flushes, and hands back what it wrote to.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush().map(|()| self.out)
    }
}

/// Reads a trace a line at a time, gzipped or not, and ignores keys that it does not know.
///
/// A capture reads as the trace of its bodies. A line of a trace may be up to 1 MiB long. The first error is the last
/// item.
pub struct TraceReader<'a> {
    lines: LineReader<'a>,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Start,
    Trace,
    Capture,
    Done,
}

impl<'a> TraceReader<'a> {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (file, name) = files::open(path.as_ref())?;
        Self::new(file, &name)
    }

    /// Reads from any source. Errors call it `file_name`.
    pub fn new(source: impl Read + Send + 'a, file_name: &str) -> Result<Self, Error> {
        LineReader::new(source, file_name, LONGEST_LINE).map(|lines| Self { lines, stage: Stage::Start })
    }

    fn read(&mut self) -> Result<Option<TraceLine>, Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object with the keys of a line of a capture")]
        struct Keys {
            position: Option<IgnoredAny>,
            #[serde(default)]
            end: bool,
        }
        loop {
            match self.stage {
                Stage::Start => self.stage = Header::read(&mut self.lines)?.map_or(Stage::Trace, |_| Stage::Capture),
                Stage::Trace => return self.lines.next_json(),
                Stage::Capture => match self.lines.next_json()? {
                    Some(Keys { position: Some(_), .. }) => return self.lines.json().map(Some),
                    Some(Keys { end: true, .. }) => self.stage = Stage::Done,
                    Some(_) => {}
                    None => return Err(Error::CutOff { place: self.lines.place() }),
                },
                Stage::Done => return Ok(None),
            }
        }
    }
}

impl Iterator for TraceReader<'_> {
    type Item = Result<TraceLine, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.stage = Stage::Done).transpose()
    }
}
