//! What can go wrong, and where in a file.

use std::{fmt, io};

/// What can go wrong in this crate. Each message is whole: it names the file, the place and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read.
    #[error("cannot read {file}: {cause}")]
    #[non_exhaustive]
    Read {
        /// The file's name.
        file: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A file could not be written.
    #[error("cannot write {file}: {cause}")]
    #[non_exhaustive]
    Write {
        /// The file's name.
        file: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A file holds something that its format does not allow.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Invalid {
        /// Where.
        place: Place,
        /// What is wrong, and what may have been meant.
        cause: String,
    },
    /// A file stops part of the way through, as when its writer crashed. The lines before are whole.
    #[error("{place}: the file is cut off here")]
    #[non_exhaustive]
    CutOff {
        /// The first line that is not whole.
        place: Place,
    },
    /// What was asked for cannot be done: a body or a tick that is not there, or a value that the engine refuses.
    #[error("{cause}")]
    #[non_exhaustive]
    Refused {
        /// What is wrong.
        cause: String,
    },
    /// The world's data could not be read.
    #[error("{0}")]
    Assets(surefoot::AssetError),
}

impl Error {
    pub(crate) fn in_run(what: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::Refused { cause: format!("{what}: {cause}") }
    }

    /// An [`OutputFile`](crate::OutputFile) has named itself already.
    pub(crate) fn writing(file: &str, cause: io::Error) -> Self {
        cause.downcast().unwrap_or_else(|cause| Self::Write { file: file.to_owned(), cause })
    }
}

/// A place in a file. It prints as `walk.json:9:31: events[3].do`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    /// The character within the line, from 1.
    pub(crate) column: Option<usize>,
    /// The keys and indices that lead to the value; empty for none.
    pub(crate) path: String,
}

impl Place {
    /// The line, from 1, unless the fault is the whole file's.
    pub fn line_number(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn file(file: &str) -> Self {
        Self { file: file.to_owned(), line: None, column: None, path: String::new() }
    }

    pub(crate) fn line(file: &str, line: usize) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }

    /// The place just after `before`, which is the start of the file.
    pub(crate) fn after(file: &str, before: &[u8]) -> Self {
        let last = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        let characters = last.utf8_chunks().map(|chunk| chunk.valid().chars().count() + chunk.invalid().len().min(1));
        Self { column: Some(characters.sum::<usize>() + 1), ..Self::line(file, line) }
    }

    pub(crate) fn invalid(self, cause: impl Into<String>) -> Error {
        Error::Invalid { place: self, cause: cause.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        for number in [self.line, self.column].into_iter().flatten() {
            write!(f, ":{number}")?;
        }
        if self.path.is_empty() { Ok(()) } else { write!(f, ": {}", self.path) }
    }
}

/// The cause of a JSON error at a byte of its text, with the slips that people make by hand named.
pub(crate) fn json_cause_at(error: &serde_json::Error, text: &[u8], at: usize) -> String {
    let (before, after) = text.split_at(at.min(text.len()));
    match (before, before.trim_ascii_end(), after) {
        ([.., b'\r'], _, [b'{', ..]) => "lines end in CR alone; save the file with LF or CRLF".into(),
        (_, [.., b','], [b']' | b'}', ..]) => "no comma may follow the last item".into(),
        (_, _, [b'/' | b'#', ..]) => "comments are not allowed; TOML has them".into(),
        (_, _, [b'N', b'a', b'N', ..] | [b'I', b'n', b'f', ..]) => "a number must be finite".into(),
        _ => json_cause(error),
    }
}

/// A JSON error's message without its place, which [`Place`] gives.
pub(crate) fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned()
}
