//! The results in a trace or a capture, whichever a file turns out to be.

use serde::de::DeserializeOwned;

use crate::format::capture::UNKNOWN_LINE;
use crate::format::file_kind::{FileKind, Keys};
use crate::support::files::LineReader;
use crate::{Error, Place, Warning};

/// A file of records, read up to its last whole line.
pub(crate) struct RecordReader<'a> {
    lines: LineReader<'a>,
    pub content: FileKind,
    /// Whether the file may end here. A capture has a closing line.
    is_closed: bool,
    /// The first line that is not whole, once it has been met.
    pub cut_off: Option<Place>,
}

impl<'a> RecordReader<'a> {
    pub(crate) fn new(mut lines: LineReader<'a>, content: FileKind) -> Result<Self, Error> {
        if content == FileKind::Other {
            if lines.peek()?.is_none() {
                return Err(Place::file(lines.file()).invalid("the file is empty"));
            }
            let cause = "this is not a trace or a capture, which have one JSON record a line";
            let cut_off = lines.json::<Keys>().err().filter(|error| matches!(error, Error::CutOff { .. }));
            return Err(cut_off.unwrap_or_else(|| lines.place().invalid(cause)));
        }
        Ok(Self { lines, content, is_closed: !matches!(content, FileKind::Capture(_)), cut_off: None })
    }

    /// Refuses a resolve capture, whose records are not the lines of a trace.
    pub(crate) fn of_ticks(mut lines: LineReader<'a>) -> Result<Self, Error> {
        let content = FileKind::of(&mut lines)?;
        if content == FileKind::Resolve {
            let cause = "this is a resolve capture of OpenAC's, which counts sweeps and not ticks; it can be mined or crosschecked";
            return Err(Place::file(lines.file()).invalid(cause));
        }
        Self::new(lines, content)
    }

    /// The place of the record last read.
    pub(crate) fn place(&self) -> Place {
        self.lines.place()
    }

    pub(crate) fn warning(&self) -> Option<Warning> {
        self.cut_off.as_ref().map(Warning::cut_off)
    }

    /// The next record. Those lines of a capture that are not a body's result are passed over.
    pub(crate) fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        if self.cut_off.is_some() {
            return Ok(None);
        }
        match self.next_whole() {
            Err(Error::CutOff { place }) => {
                self.cut_off = Some(place);
                Ok(None)
            }
            other => other,
        }
    }

    fn next_whole<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        while self.lines.advance()? {
            match self.lines.json() {
                Err(error) if matches!(self.content, FileKind::Capture(_)) => match self.lines.json()? {
                    Keys { position: Some(_), .. } => return Err(error),
                    Keys { snapshot: None, input: None, hash: None, end: None, .. } => {
                        return Err(self.place().invalid(UNKNOWN_LINE));
                    }
                    Keys { end, .. } => self.is_closed = end.is_some(),
                },
                record => return record.map(Some),
            }
        }
        if self.is_closed { Ok(None) } else { Err(Error::CutOff { place: self.place() }) }
    }
}
