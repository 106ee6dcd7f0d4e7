use std::io::{BufRead, Read};

use serde::de::DeserializeOwned;

use super::input::{MOST_TEXT, decode, not_text, read_error, too_large};
use crate::error::json_cause;
use crate::{Error, Place};

/// The most blank lines in a row. A small gzip file can hold billions.
const MOST_BLANKS: usize = 1 << 16;

/// Reads the lines of a text that are not blank, one at a time. After an error it yields nothing more.
pub(crate) struct LineReader<'a> {
    source: Option<Box<dyn BufRead + Send + 'a>>,
    file: String,
    longest: usize,
    number: usize,
    line: Vec<u8>,
    is_put_back: bool,
}

impl<'a> LineReader<'a> {
    /// A line of more than `longest` bytes is refused.
    pub(crate) fn new(source: impl Read + Send + 'a, file: &str, longest: usize) -> Result<Self, Error> {
        let source = decode(source).map_err(|cause| read_error(Place::line(file, 1), cause))?;
        Ok(Self {
            source: Some(source),
            file: file.to_owned(),
            longest,
            number: 0,
            line: Vec::new(),
            is_put_back: false,
        })
    }

    /// The place of the line last read.
    pub(crate) fn place(&self) -> Place {
        Place::line(&self.file, self.number)
    }

    /// The number of the line last read.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// Changes the limit on a line's length.
    pub(crate) fn set_longest(&mut self, longest: usize) {
        self.longest = longest;
    }

    /// Makes the line last read the next.
    pub(crate) fn put_back(&mut self) {
        self.is_put_back = true;
    }

    /// The whole text, of which only the line that was put back has been read.
    pub(crate) fn into_text(self) -> Result<String, Error> {
        let mut bytes = vec![b'\n'; self.number.saturating_sub(1).min(MOST_TEXT)];
        bytes.extend(self.line);
        if let Some(source) = self.source {
            let read = source.take(MOST_TEXT as u64 + 1).read_to_end(&mut bytes);
            read.map_err(|cause| read_error(Place::after(&self.file, &bytes), cause))?;
        }
        if bytes.len() > MOST_TEXT {
            return Err(too_large(&self.file));
        }
        String::from_utf8(bytes)
            .map_err(|error| not_text(Place::after(&self.file, &error.as_bytes()[..error.utf8_error().valid_up_to()])))
    }

    /// The next line, without its ending.
    pub(crate) fn next_line(&mut self) -> Result<Option<&str>, Error> {
        let Some(mut source) = self.source.take() else { return Ok(None) };
        let (mut blanks, mut blank_bytes) = (0, 0);
        while !std::mem::take(&mut self.is_put_back) {
            self.line.clear();
            self.number += 1;
            let read = source.by_ref().take(self.longest as u64 + 1).read_until(b'\n', &mut self.line);
            match read.map_err(|cause| read_error(self.place(), cause))? {
                0 => return Ok(None),
                length if length > self.longest => {
                    let cause = format!("the line is longer than the limit of {} bytes", self.longest);
                    return Err(self.place().invalid(cause));
                }
                length if self.line.trim_ascii().is_empty() => {
                    (blanks, blank_bytes) = (blanks + 1, blank_bytes + length)
                }
                _ => break,
            }
            if blanks > MOST_BLANKS || blank_bytes > MOST_TEXT {
                let most = MOST_TEXT >> 20;
                return Err(self
                    .place()
                    .invalid(format!("blank lines run past the limit of {MOST_BLANKS} or {most} MiB")));
            }
        }
        match str::from_utf8(&self.line) {
            Ok(text) => {
                self.source = Some(source);
                Ok(Some(text.trim_end_matches(['\r', '\n'])))
            }
            Err(error) if error.error_len().is_none() => Err(Error::CutOff { place: self.place() }),
            Err(_) => Err(not_text(self.place())),
        }
    }

    /// The next line of JSON Lines. A last line that stops short, or gzip that does, is [`Error::CutOff`].
    pub(crate) fn next_json<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        if self.next_line()?.is_none() {
            return Ok(None);
        }
        self.json().map(Some).inspect_err(|_| self.source = None)
    }

    /// The line last read, as JSON. It may be tried as several types.
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let text = str::from_utf8(&self.line).map_err(|_| not_text(self.place()))?;
        serde_json::from_str(text.trim_end_matches(['\r', '\n'])).map_err(|error| {
            // In a value that is skipped, half a number is an error of syntax. Reading every value tells.
            let stops_short = || serde_json::from_str::<serde_json::Value>(text).is_err_and(|error| error.is_eof());
            if !self.line.ends_with(b"\n") && (error.is_eof() || (error.is_syntax() && stops_short())) {
                return Error::CutOff { place: self.place() };
            }
            let before = &self.line[..error.column().saturating_sub(1).min(self.line.len())];
            let cause = match &self.line[before.len()..] {
                [b'{', ..] if before.ends_with(b"\r") => "lines end in CR alone; save the file with LF or CRLF".into(),
                [b'N', b'a', b'N', ..] | [b'I', b'n', b'f', ..] => "a number must be finite".into(),
                _ => json_cause(&error),
            };
            Place { line: Some(self.number), ..Place::after(&self.file, before) }.invalid(cause)
        })
    }
}
