//! From bytes to UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use super::shape::NOT_TEXT;
use super::utf16::{ByteOrder, Utf16Reader};
use crate::{Error, Place};

/// The most bytes of text that are read whole.
pub(crate) const MOST_TEXT: usize = 256 << 20;
pub(super) const GZIP: &[u8] = &[0x1F, 0x8B];

/// A file, and its name for messages.
pub(super) fn open(path: &Path) -> Result<(File, String), Error> {
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Ok((file, name)),
        Err(cause) => Err(Error::Read { file: name, cause }),
    }
}

/// The first bytes of a source: enough to tell its kind or its byte order mark.
pub(super) fn head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(4).read_to_end(&mut head)?;
    Ok(head)
}

/// UTF-8 with no byte order mark, from UTF-8 or marked UTF-16, gzipped or not.
pub(super) fn decode<'a>(source: impl Read + Send + 'a) -> io::Result<Box<dyn BufRead + Send + 'a>> {
    let mut source: Box<dyn Read + Send + 'a> = Box::new(source);
    let mut start = head(&mut source)?;
    if start.starts_with(GZIP) {
        source = Box::new(MultiGzDecoder::new(Cursor::new(start).chain(source)));
        start = head(&mut source)?;
    }
    let (mark, unit): (usize, Option<ByteOrder>) = match start[..] {
        [0xEF, 0xBB, 0xBF, ..] => (3, None),
        [0xFF, 0xFE, ..] => (2, Some(u16::from_le_bytes)),
        [0xFE, 0xFF, ..] => (2, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let rest = BufReader::with_capacity(1 << 16, Cursor::new(start.split_off(mark)).chain(source));
    Ok(match unit {
        Some(unit) => Box::new(BufReader::new(Utf16Reader::new(rest, unit))),
        None => Box::new(rest),
    })
}

/// The error for a read that failed at a place.
pub(super) fn read_error(place: Place, cause: io::Error) -> Error {
    match cause.kind() {
        ErrorKind::UnexpectedEof => Error::CutOff { place },
        ErrorKind::InvalidData | ErrorKind::InvalidInput => place.invalid(format!("the file is damaged: {cause}")),
        _ => Error::Read { file: place.file, cause },
    }
}

pub(super) fn not_text(place: Place) -> Error {
    place.invalid(NOT_TEXT)
}

pub(super) fn too_large(file: &str) -> Error {
    Place::file(file).invalid(format!("the file is larger than the limit of {} MiB", MOST_TEXT >> 20))
}

/// The whole of a file that has no more than `most` bytes.
#[cfg(feature = "mesh")]
pub(crate) fn read_bytes(path: &Path, most: usize) -> Result<Vec<u8>, Error> {
    let (file, name) = open(path)?;
    if file.metadata().is_ok_and(|about| about.len() > most as u64) {
        return Err(too_large(&name));
    }
    let mut bytes = Vec::new();
    match file.take(most as u64 + 1).read_to_end(&mut bytes) {
        Ok(count) if count > most => Err(too_large(&name)),
        Ok(_) => Ok(bytes),
        Err(cause) => Err(Error::Read { file: name, cause }),
    }
}

/// Text that is in memory, as UTF-8 with no byte order mark.
#[cfg(feature = "mesh")]
pub(crate) fn to_utf8(bytes: &[u8], file: &str) -> Result<Vec<u8>, Error> {
    if bytes.starts_with(GZIP) {
        return Err(Place::file(file).invalid("this is gzip; unpack it first"));
    }
    let mut text = Vec::new();
    let read = decode(bytes).and_then(|mut source| source.read_to_end(&mut text));
    read.map_err(|cause| read_error(Place::after(file, &text), cause)).map(|_| text)
}
