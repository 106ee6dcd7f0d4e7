//! Text as Windows PowerShell saves it.

use std::io::{self, BufRead, ErrorKind, Read};

/// Makes a code unit of two bytes.
pub(super) type ByteOrder = fn([u8; 2]) -> u16;

/// Reads UTF-16 as UTF-8.
pub(super) struct Utf16Reader<R> {
    source: R,
    unit: ByteOrder,
    /// One character's bytes, and those of them that are still to be handed on.
    bytes: [u8; 4],
    pending: std::ops::Range<usize>,
    /// Held back until the text before it has been handed on.
    error: Option<io::Error>,
}

impl<R: BufRead> Utf16Reader<R> {
    pub(super) fn new(source: R, unit: ByteOrder) -> Self {
        Self { source, unit, bytes: [0; 4], pending: 0..0, error: None }
    }

    fn next_unit(&mut self) -> io::Result<u16> {
        let mut pair = [0; 2];
        self.source.read_exact(&mut pair).map(|()| (self.unit)(pair))
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        if self.pending.is_empty() && !self.source.fill_buf()?.is_empty() {
            let first = self.next_unit()?;
            let second = if (0xD800..0xDC00).contains(&first) { self.next_unit()? } else { 0 };
            let Some(Ok(character)) = char::decode_utf16([first, second]).next() else {
                return Err(io::Error::new(ErrorKind::InvalidData, "half of a UTF-16 pair stands alone"));
            };
            self.pending = 0..character.encode_utf8(&mut self.bytes).len();
        }
        Ok(self.pending.next().map(|index| self.bytes[index]))
    }
}

impl<R: BufRead> Read for Utf16Reader<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut count = 0;
        while count < out.len() && self.error.is_none() {
            match self.next_byte() {
                Ok(Some(byte)) => {
                    out[count] = byte;
                    count += 1;
                }
                Ok(None) => break,
                Err(error) => self.error = Some(error),
            }
        }
        self.error.take_if(|_| count == 0).map_or(Ok(count), Err)
    }
}
