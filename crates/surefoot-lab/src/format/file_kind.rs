//! Telling the kinds of text file apart by their first lines.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::Error;
use crate::format::capture::Label;
use crate::support::files::LineReader;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Capture(Label),
    Trace,
    /// OpenAC's resolve capture.
    Resolve,
    /// A scenario, if it is anything.
    Other,
}

/// The keys that tell one kind of record from another.
#[derive(Deserialize)]
pub(crate) struct Keys {
    format: Option<IgnoredAny>,
    pub snapshot: Option<IgnoredAny>,
    pub input: Option<IgnoredAny>,
    pub hash: Option<IgnoredAny>,
    result: Option<IgnoredAny>,
    pub position: Option<IgnoredAny>,
    pub end: Option<IgnoredAny>,
}

impl FileKind {
    /// Reads a capture's header. Any other first line is left to be read again.
    pub(crate) fn of(lines: &mut LineReader) -> Result<Self, Error> {
        let Some(rest) = lines.peek()?.and_then(|first| first.trim().strip_prefix('{')) else { return Ok(Self::Other) };
        // A record that is damaged or cut off is still a record.
        let is_record = ["\"tick\"", "\"format\""].iter().any(|key| rest.trim_start().starts_with(key));
        match lines.json() {
            Ok(Keys { position: Some(_), .. }) => Ok(Self::Trace),
            Ok(Keys { input: Some(_), result: Some(_), .. }) => Ok(Self::Resolve),
            Ok(Keys { format: Some(_), .. }) => lines.advance().and_then(|_| Label::read(lines)).map(Self::Capture),
            Ok(Keys { snapshot: Some(_), .. }) => Err(lines.place().invalid("this is a capture without its header")),
            Err(error) if is_record => Err(error),
            _ => Ok(Self::Other),
        }
    }
}
