//! The results in a trace or a capture, whichever a file turns out to be.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use surefoot::{CellId, Plane, Vec3};

use crate::capture::{Header, Kind, Snap, Sweep};
use crate::files::{LineReader, MOST_TEXT};
use crate::trace::TraceLine;
use crate::{Error, Place};

/// How pcapng begins, and pcap with either unit of time.
const PACKET_MAGIC: [u32; 3] = [0x0A0D_0D0A, 0xA1B2_C3D4, 0xA1B2_3C4D];

type Keys = BTreeMap<String, IgnoredAny>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Trace,
    Capture,
    /// OpenAC's resolve capture.
    Resolve,
}

/// A trace line with the keys that captures and reference traces add. Flattening would treble the time to read it.
#[derive(Deserialize)]
#[serde(expecting = "an object with the keys of a trace line")]
pub(crate) struct Line {
    tick: u32,
    body: u32,
    cell: CellId,
    position: Vec3,
    heading: f32,
    velocity: Vec3,
    contact: bool,
    on_walkable: bool,
    sliding: bool,
    contact_plane: Option<Plane>,
    sliding_normal: Option<Vec3>,
    /// `None` without the key, and `Some(None)` where no sweep ran.
    #[serde(default, deserialize_with = "present")]
    pub sweep: Option<Option<Sweep>>,
    pub falls: Option<bool>,
    pub snaps: Option<Vec<Snap>>,
}

fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<Sweep>>, D::Error> {
    Option::deserialize(value).map(Some)
}

impl Line {
    pub(crate) fn state(&self) -> TraceLine {
        let Self { tick, body, cell, position, heading, velocity, .. } = *self;
        let Self { contact, on_walkable, sliding, contact_plane, sliding_normal, .. } = *self;
        let placed = TraceLine::new(tick, body, cell, position);
        TraceLine { heading, velocity, contact, on_walkable, sliding, contact_plane, sliding_normal, ..placed }
    }
}

/// A file of records, read up to its last whole line.
pub(crate) struct Recording<'a> {
    lines: LineReader<'a>,
    pub format: Format,
    /// Whether the line that told the format has yet to be handed out.
    holds_first: bool,
    /// Whether the file may end here. A capture has a closing line.
    is_closed: bool,
    /// The first line that is not whole, once it has been met.
    pub cut_off: Option<Place>,
}

impl<'a> Recording<'a> {
    pub(crate) fn new(source: impl Read + Send + 'a, file: &str) -> Result<Self, Error> {
        let mut lines = LineReader::new(unless_packets(source, file)?, file, MOST_TEXT)?;
        let Some(first) = lines.next_line()? else { return Err(Place::file(file).invalid("the file is empty")) };
        let has_keys = first.trim_start().starts_with('{') && !begins_scenario(first);
        let keys: Keys = if has_keys { lines.json()? } else { Keys::new() };
        let format = if keys.contains_key("position") {
            Format::Trace
        } else if keys.contains_key("input") && keys.contains_key("result") {
            Format::Resolve
        } else if keys.contains_key("format") {
            let format = crate::names::excerpt(lines.json::<Kind>()?.format.as_str());
            let other = lines.place().invalid(format!("this is not a trace or a capture: its format is `{format}`"));
            lines.put_back();
            Header::read(&mut lines)?.ok_or(other)?;
            Format::Capture
        } else {
            return Err(lines.place().invalid("this is not a trace or a capture, which have one JSON record a line"));
        };
        let is_bare = format != Format::Capture;
        Ok(Self { lines, format, holds_first: is_bare, is_closed: is_bare, cut_off: None })
    }

    /// The place of the record last read.
    pub(crate) fn place(&self) -> Place {
        self.lines.place()
    }

    /// The next record. Those lines of a capture that are not a body's result are passed over.
    pub(crate) fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        match self.next_whole() {
            Err(Error::CutOff { place }) => {
                self.cut_off = Some(place);
                Ok(None)
            }
            other => other,
        }
    }

    fn next_whole<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        while std::mem::take(&mut self.holds_first) || self.lines.next_line()?.is_some() {
            match self.lines.json() {
                Err(error) if self.format == Format::Capture => {
                    let keys: Keys = self.lines.json()?;
                    if keys.contains_key("position") {
                        return Err(error);
                    }
                    self.is_closed = keys.contains_key("end");
                }
                record => return record.map(Some),
            }
        }
        if self.is_closed { Ok(None) } else { Err(Error::CutOff { place: self.place() }) }
    }
}

/// Refuses a pcap or pcapng by name, and gives any other source back whole.
pub(crate) fn unless_packets<R: Read>(mut source: R, file: &str) -> Result<impl Read + use<R>, Error> {
    let mut head = Vec::new();
    source.by_ref().take(4).read_to_end(&mut head).map_err(|cause| Error::Read { file: file.into(), cause })?;
    if PACKET_MAGIC.iter().any(|magic| head == magic.to_le_bytes() || head == magic.to_be_bytes()) {
        return Err(Place::file(file)
            .invalid("this is a packet capture, not a capture of movement; `surefoot import` makes one"));
    }
    Ok(Cursor::new(head).chain(source))
}

/// Whether a text whose first line is this one is meant as a scenario.
pub(crate) fn begins_scenario(line: &str) -> bool {
    match serde_json::from_str::<Keys>(line) {
        Ok(keys) => !keys.contains_key("format") && keys.keys().any(|key| key.eq_ignore_ascii_case("bodies")),
        // Records in a list, in a Markdown fence or under a comment, none of which a scenario may have.
        Err(_) if line.trim() == "[" || ["[{", "```", "//"].iter().any(|start| line.starts_with(start)) => false,
        // A record that is damaged or cut off is still a record.
        Err(_) => {
            let rest = line.trim_start().strip_prefix('{').unwrap_or_default().trim_start();
            !["\"tick\"", "\"format\""].iter().any(|key| rest.starts_with(key))
        }
    }
}
