//! From bytes to UTF-8.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Place};

/// The most bytes of text that are read whole.
pub(crate) const MOST_TEXT: usize = 256 << 20;

/// A file, and its name for messages.
pub(crate) fn open(path: &Path) -> Result<(File, String), Error> {
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Ok((file, name)),
        Err(cause) => Err(Error::Read { file: name, cause }),
    }
}

/// UTF-8 with no byte order mark, from UTF-8 or marked UTF-16.
pub(crate) fn decode(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The error for a read that failed at a place.
pub(super) fn read_error(place: Place, cause: io::Error) -> Error {
    match cause.kind() {
        ErrorKind::UnexpectedEof => Error::CutOff { place },
        ErrorKind::InvalidData | ErrorKind::InvalidInput => place.invalid(format!("the file is damaged: {cause}")),
        _ => Error::Read { file: place.file, cause },
    }
}

/// The whole of a source that has no more than `most` bytes.
pub(crate) fn read_bytes(source: impl Read, file: &str, most: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match source.take(most as u64 + 1).read_to_end(&mut bytes) {
        Ok(count) if count <= most => Ok(bytes),
        Ok(_) => Err(Place::file(file).invalid(format!("the file is larger than the limit of {} MiB", most >> 20))),
        Err(cause) => Err(Error::Read { file: file.to_owned(), cause }),
    }
}

/// The whole of a text.
#[cfg(feature = "mesh")]
pub(crate) fn to_utf8(source: impl Read, file: &str) -> Result<Vec<u8>, Error> {
    read_bytes(decode(source), file, MOST_TEXT)
}
