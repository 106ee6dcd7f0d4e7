//! Reading text a line at a time.

use std::io::{BufRead, Cursor, Read};
use std::path::Path;

use serde::Deserialize;

use super::input::{GZIP, MOST_TEXT, decode, head, not_text, open, read_error, too_large};
use super::shape::{LONGEST_RUN, Misshapen, Shape};
use crate::support::error::json_cause;
use crate::{Error, Place};

/// How many bytes are read between checks. A shorter line is cheap whatever it holds, and gets none.
const CHUNK: u64 = 1 << 20;
/// How pcapng begins, and pcap with either unit of time.
const PACKET_MAGIC: [u32; 3] = [0x0A0D_0D0A, 0xA1B2_C3D4, 0xA1B2_3C4D];

type Source<'a> = Box<dyn BufRead + Send + 'a>;

/// Reads the lines of a text that are not blank, one at a time. After an error it yields nothing more.
pub(crate) struct LineReader<'a> {
    source: Option<Source<'a>>,
    file: String,
    /// The file's size, if it is known.
    size: u64,
    number: usize,
    line: Vec<u8>,
    is_put_back: bool,
}

impl<'a> LineReader<'a> {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let (file, name) = open(path)?;
        let size = file.metadata().map_or(0, |about| about.len());
        Ok(Self { size, ..Self::new(file, &name)? })
    }

    pub(crate) fn new(mut source: impl Read + Send + 'a, file: &str) -> Result<Self, Error> {
        let failed = |cause| read_error(Place::line(file, 1), cause);
        let start = head(&mut source).map_err(failed)?;
        if PACKET_MAGIC.iter().any(|magic| start == magic.to_le_bytes() || start == magic.to_be_bytes()) {
            let cause = "this is a packet capture, not a capture of movement; `surefoot import` makes one";
            return Err(Place::file(file).invalid(cause));
        }
        let source = Some(decode(Cursor::new(start).chain(source)).map_err(failed)?);
        Ok(Self { source, file: file.to_owned(), size: 0, number: 0, line: Vec::new(), is_put_back: false })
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
            if blank_bytes > LONGEST_RUN {
                let cause = format!("blank lines run past the limit of {} MiB", LONGEST_RUN >> 20);
                return Err(Place::line(&self.file, first).invalid(cause));
            }
        }
        Ok(false)
    }

    fn read_line(&mut self, source: &mut Source) -> Result<bool, Error> {
        self.line.clear();
        self.number += 1;
        let mut shape = Shape::default();
        loop {
            let read = source.by_ref().take(CHUNK).read_until(b'\n', &mut self.line);
            if read.map_err(|cause| read_error(self.place(), cause))? < CHUNK as usize || self.line.ends_with(b"\n") {
                return Ok(!self.line.is_empty());
            }
            shape.check(&self.line).map_err(|fault| self.place_of(fault.at).invalid(fault.cause))?;
            if self.line.len() >= MOST_TEXT {
                let cause = format!("the line is longer than the limit of {} MiB", MOST_TEXT >> 20);
                return Err(self.place().invalid(cause));
            }
        }
    }

    pub(crate) fn text(&self) -> Result<&str, Error> {
        match str::from_utf8(&self.line) {
            Ok(text) => Ok(text.trim_end_matches(['\r', '\n'])),
            Err(error) if error.error_len().is_none() => Err(Error::CutOff { place: self.place() }),
            Err(error) => Err(not_text(self.place_of(error.valid_up_to()))),
        }
    }

    /// The whole text, of which no line has been more than peeked at. `check` sees it each time that it has grown.
    pub(crate) fn into_text(self, mut check: impl FnMut(&[u8]) -> Result<(), Misshapen>) -> Result<String, Error> {
        let Self { mut source, file, size, number, line: mut bytes, .. } = self;
        bytes.splice(..0, std::iter::repeat_n(b'\n', number.saturating_sub(1)));
        loop {
            if size.max(bytes.len() as u64) > MOST_TEXT as u64 {
                return Err(too_large(&file));
            }
            check(&bytes).map_err(|fault| Place::after(&file, &bytes[..fault.at]).invalid(fault.cause))?;
            let read = source.as_mut().map_or(Ok(0), |source| source.take(CHUNK).read_to_end(&mut bytes));
            if read.map_err(|cause| read_error(Place::after(&file, &bytes), cause))? == 0 {
                break;
            }
        }
        String::from_utf8(bytes)
            .map_err(|error| not_text(Place::after(&file, &error.as_bytes()[..error.utf8_error().valid_up_to()])))
    }

    /// The line last read, as JSON. It may be tried as several types. One that stops short is [`Error::CutOff`].
    pub(crate) fn json<'s, T: Deserialize<'s>>(&'s self) -> Result<T, Error> {
        let text = self.text()?;
        serde_json::from_str(text).map_err(|error| {
            let at = error.column().saturating_sub(1).min(text.len());
            // In a value that is skipped, half a number is an error of syntax.
            let is_half_a_number = at + 1 >= text.len() && text.ends_with(['.', '-', '+', 'e', 'E']);
            if !self.line.ends_with(b"\n") && (error.is_eof() || (error.is_syntax() && is_half_a_number)) {
                return Error::CutOff { place: self.place() };
            }
            let cause = match self.line.split_at(at) {
                ([.., b'\r'], [b'{', ..]) => "lines end in CR alone; save the file with LF or CRLF".into(),
                (_, [b'N', b'a', b'N', ..] | [b'I', b'n', b'f', ..]) => "a number must be finite".into(),
                _ => json_cause(&error),
            };
            self.place_of(at).invalid(cause)
        })
    }
}
