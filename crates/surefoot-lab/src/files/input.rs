use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use super::utf16::{ByteOrder, Utf16Reader};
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

/// The first bytes of a source: enough to tell gzip or a byte order mark.
fn head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(3).read_to_end(&mut head)?;
    Ok(head)
}

/// UTF-8 with no byte order mark, from UTF-8 or marked UTF-16, gzipped or not.
pub(crate) fn decode<'a>(source: impl Read + Send + 'a) -> io::Result<Box<dyn BufRead + Send + 'a>> {
    let mut source: Box<dyn Read + Send + 'a> = Box::new(source);
    let mut start = head(&mut source)?;
    if start.starts_with(&[0x1F, 0x8B]) {
        source = Box::new(MultiGzDecoder::new(Cursor::new(start).chain(source)));
        start = head(&mut source)?;
    }
    let (mark, unit): (usize, Option<ByteOrder>) = match start[..] {
        [0xEF, 0xBB, 0xBF] => (3, None),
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
    place.invalid("this is not UTF-8 text; save the file as UTF-8")
}

pub(crate) fn too_large(file: &str) -> Error {
    Place::file(file).invalid(format!("the file is larger than the limit of {} MiB", MOST_TEXT >> 20))
}

/// The whole text of a file.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let (file, name) = open(path)?;
    if file.metadata().is_ok_and(|about| about.len() > MOST_TEXT as u64) {
        return Err(too_large(&name));
    }
    let mut bytes = Vec::new();
    decode(file)
        .and_then(|text| text.take(MOST_TEXT as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| read_error(Place::after(&name, &bytes), cause))?;
    if bytes.len() > MOST_TEXT {
        return Err(too_large(&name));
    }
    String::from_utf8(bytes)
        .map_err(|error| not_text(Place::after(&name, &error.as_bytes()[..error.utf8_error().valid_up_to()])))
}
