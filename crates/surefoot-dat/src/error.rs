//! What can go wrong, and where.

use std::{fmt, io};

use surefoot::geometry::GeometryError;

/// Hears of a fault that the work could go on past. `&Err` stops at the first; a check notes it and goes on.
pub(crate) type OnFault<'a> = &'a dyn Fn(Error) -> Result<(), Error>;

/// A fault, with the file and the record that it lies in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Error {
    /// The file's path, or its usual name if it came from another source.
    pub file: String,
    /// The record's id, unless the fault is in the file as a whole or in its directory.
    pub record: Option<u32>,
    /// What is wrong.
    pub fault: Fault,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.record {
            Some(id) => write!(f, "{}: record {id:#010X}: {}", self.file, self.fault),
            None => write!(f, "{}: {}", self.file, self.fault),
        }
    }
}

impl std::error::Error for Error {}

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file or folder is not there, or a record that everything depends on is not.
    #[error("not found")]
    Missing,
    /// The byte source failed.
    #[error("cannot be read: {message}")]
    #[non_exhaustive]
    Io {
        /// The kind of failure.
        kind: io::ErrorKind,
        /// The source's own words.
        message: String,
    },
    /// It is some other kind of file (D2.1).
    #[error("not an Asheron's Call data file")]
    Foreign,
    /// It has the format that was dropped in June 2005 (D2.2).
    #[error("from before Throne of Destiny (June 2005); only client_portal.dat and client_cell_1.dat can be read")]
    BeforeThroneOfDestiny,
    /// It is another of the game's data files.
    #[error("by its header this is the {found} file, not the {wanted} file")]
    #[non_exhaustive]
    WrongFile {
        /// What it is.
        found: &'static str,
        /// What it should be.
        wanted: &'static str,
    },
    /// It is shorter than its header says.
    #[error("truncated: it has {actual} bytes, and its header says {expected}")]
    #[non_exhaustive]
    Truncated {
        /// Its size.
        actual: u64,
        /// The size in its header.
        expected: u64,
    },
    /// The bytes do not follow the format.
    #[error("{0}")]
    Damaged(String),
    /// Something is far larger or deeper than any real data.
    #[error("over the limit of {limit} {unit}")]
    #[non_exhaustive]
    OverLimit {
        /// The most that is accepted.
        limit: usize,
        /// Of what.
        unit: &'static str,
    },
    /// The files have the sizes and record counts of the end of retail, but not one of its known values (D22).
    #[error("differs from the end-of-retail files: {0}")]
    NotAsRetail(String),
}

impl Fault {
    pub(crate) fn in_file(self, file: impl fmt::Display) -> Error {
        Error { file: file.to_string(), record: None, fault: self }
    }
}

pub(crate) fn io_fault(error: io::Error) -> Fault {
    match error.kind() {
        io::ErrorKind::NotFound => Fault::Missing,
        kind => Fault::Io { kind, message: error.to_string() },
    }
}

pub(crate) fn geometry_fault(error: GeometryError) -> Fault {
    Fault::Damaged(error.to_string())
}

/// The most of something that is accepted.
#[derive(Clone, Copy)]
pub(crate) struct Limit(pub usize, pub &'static str);

impl Limit {
    pub fn check(self, amount: usize) -> Result<usize, Fault> {
        if amount <= self.0 { Ok(amount) } else { Err(Fault::OverLimit { limit: self.0, unit: self.1 }) }
    }
}

macro_rules! damaged {
    ($($message:tt)*) => { $crate::Fault::Damaged(format!($($message)*)) };
}
pub(crate) use damaged;
