//! Reading text a line at a time.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use serde::Deserialize;

use super::input::{MOST_TEXT, decode, open, read_error};
use super::json_limits::check_json_limits;
use crate::support::error::json_cause_at;
use crate::{Error, Place};

/// The most bytes of blank lines in a row.
const MOST_BLANK: usize = 1 << 20;
const NOT_TEXT: &str = "this is not UTF-8 text; save the file as UTF-8";
const GZIP: &[u8] = &[0x1F, 0x8B];
/// How pcapng begins, and pcap with either unit of time.
const PACKET_MAGIC: [u32; 3] = [0x0A0D_0D0A, 0xA1B2_C3D4, 0xA1B2_3C4D];

type Source<'a> = Box<dyn BufRead + Send + 'a>;

/// Reads the lines of a text that are not blank, one at a time. After an error it yields nothing more.
pub(crate) struct LineReader<'a> {
    source: Option<Source<'a>>,
    file: String,
    number: usize,
    line: Vec<u8>,
    is_put_back: bool,
}

impl<'a> LineReader<'a> {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let (file, name) = open(path)?;
        Self::new(file, &name)
    }

    pub(crate) fn new(mut source: impl Read + Send + 'a, file: &str) -> Result<Self, Error> {
        let start = head(&mut source).map_err(|cause| read_error(Place::line(file, 1), cause))?;
        if PACKET_MAGIC.iter().any(|magic| start == magic.to_le_bytes() || start == magic.to_be_bytes()) {
            let cause = "this is a packet capture, not a capture of movement; `surefoot import` makes one";
            return Err(Place::file(file).invalid(cause));
        }
        let (is_gzip, whole) = (start.starts_with(GZIP), Cursor::new(start).chain(source));
        let bytes: Box<dyn Read + Send> = if is_gzip { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) };
        let source: Source = Box::new(BufReader::with_capacity(1 << 16, decode(bytes)));
        Ok(Self { source: Some(source), file: file.to_owned(), number: 0, line: Vec::new(), is_put_back: false })
    }

    /// Reads a gzipped file through. Its checksum is at its end, so until then damage can pass for sound lines.
    pub(crate) fn check_if_gzipped(path: &Path) -> Result<(), Error> {
        // A pipe can be read only once.
        if !path.is_file() || !head(&mut open(path)?.0).is_ok_and(|start| start.starts_with(GZIP)) {
            return Ok(());
        }
        let mut lines = Self::open(path)?;
        loop {
            match lines.advance() {
                Ok(true) => {}
                Ok(false) | Err(Error::CutOff { .. }) => return Ok(()),
                Err(error) => return Err(error),
            }
        }
    }

    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    /// The place of the line last read.
    pub(crate) fn place(&self) -> Place {
        Place::line(&self.file, self.number)
    }

    /// The place of a byte of that line.
    pub(crate) fn place_of(&self, byte: usize) -> Place {
        Place { line: Some(self.number), ..Place::after(&self.file, &self.line[..byte]) }
    }

    /// The number of the line last read.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// The next line, without its ending. It is left to be read again.
    pub(crate) fn peek(&mut self) -> Result<Option<&str>, Error> {
        self.is_put_back = self.advance()?;
        self.is_put_back.then(|| self.text()).transpose()
    }

    /// Goes on to the next line. Returns false at the end.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        if std::mem::take(&mut self.is_put_back) {
            return Ok(true);
        }
        let Some(mut source) = self.source.take() else { return Ok(false) };
        let (first, mut blank_bytes) = (self.number + 1, 0);
        while self.read_line(&mut source)? {
            if !self.line.trim_ascii().is_empty() {
                self.source = Some(source);
                return Ok(true);
            }
            blank_bytes += self.line.len();
            if blank_bytes > MOST_BLANK {
                let cause = format!("blank lines run past the limit of {} MiB", MOST_BLANK >> 20);
                return Err(Place::line(&self.file, first).invalid(cause));
            }
        }
        Ok(false)
    }

    fn read_line(&mut self, source: &mut Source) -> Result<bool, Error> {
        self.line.clear();
        self.number += 1;
        let read = source.take(MOST_TEXT as u64).read_until(b'\n', &mut self.line);
        if read.map_err(|cause| read_error(self.place(), cause))? == MOST_TEXT && !self.line.ends_with(b"\n") {
            return Err(self.place().invalid(format!("the line is longer than the limit of {} MiB", MOST_TEXT >> 20)));
        }
        // The buffer grows by doubling, and parsing needs that room.
        self.line.shrink_to(1 << 20);
        check_json_limits(&self.line).map_err(|error| self.json_error(&error))?;
        Ok(!self.line.is_empty())
    }

    pub(crate) fn text(&self) -> Result<&str, Error> {
        match str::from_utf8(&self.line) {
            Ok(text) => Ok(text.trim_end_matches(['\r', '\n'])),
            Err(error) if error.error_len().is_none() => Err(Error::CutOff { place: self.place() }),
            Err(error) => Err(self.place_of(error.valid_up_to()).invalid(NOT_TEXT)),
        }
    }

    /// The whole text, of which no line has been more than peeked at. None if it has more than `most` bytes.
    pub(crate) fn into_text(self, most: usize) -> Result<Option<String>, Error> {
        let Self { source, file, number, line: mut bytes, .. } = self;
        bytes.splice(..0, std::iter::repeat_n(b'\n', number.saturating_sub(1)));
        let room = (most + 1).saturating_sub(bytes.len()) as u64;
        let read = source.map_or(Ok(0), |source| source.take(room).read_to_end(&mut bytes));
        read.map_err(|cause| read_error(Place::after(&file, &bytes), cause))?;
        bytes.shrink_to_fit();
        let text = (bytes.len() <= most).then(|| String::from_utf8(bytes)).transpose();
        text.map_err(|error| {
            Place::after(&file, &error.as_bytes()[..error.utf8_error().valid_up_to()]).invalid(NOT_TEXT)
        })
    }

    /// The line last read, as JSON. It may be tried as several types. One that stops short is [`Error::CutOff`].
    pub(crate) fn json<'s, T: Deserialize<'s>>(&'s self) -> Result<T, Error> {
        let text = self.text()?;
        serde_json::from_str(text).map_err(|error| {
            // In a value that is skipped, half a number is an error of syntax.
            let is_half_a_number = error.column() >= text.len() && text.ends_with(['.', '-', '+', 'e', 'E']);
            if !self.line.ends_with(b"\n") && (error.is_eof() || (error.is_syntax() && is_half_a_number)) {
                return Error::CutOff { place: self.place() };
            }
            self.json_error(&error)
        })
    }

    fn json_error(&self, error: &serde_json::Error) -> Error {
        let at = error.column().saturating_sub(1).min(self.line.len());
        self.place_of(at).invalid(json_cause_at(error, &self.line, at))
    }
}

/// The first bytes of a source: enough to tell its kind.
fn head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(4).read_to_end(&mut head).map(|_| head)
}
