//! A file that a browser has been given.

use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use surefoot_dat::ByteSource;

use crate::paged::Paged;

/// A slice takes about 2 ms, whatever its size.
const PAGE: u64 = 256 << 10;
const MOST_PAGES: usize = 128;

#[derive(Clone, Serialize, Deserialize)]
pub struct Blob(#[serde(with = "serde_wasm_bindgen::preserve")] pub web_sys::File);

impl Blob {
    pub fn cached(&self) -> io::Result<Paged> {
        Paged::over(Arc::new(self.clone()), PAGE, MOST_PAGES)
    }
}

impl ByteSource for Blob {
    fn size(&self) -> io::Result<u64> {
        Ok(self.0.size() as u64)
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let slice = self.0.slice_with_f64_and_f64(offset as f64, offset as f64 + buffer.len() as f64);
        let read = slice.and_then(|slice| web_sys::FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes = read.ok().map(|bytes| js_sys::Uint8Array::new(&bytes));
        let bytes = bytes.filter(|bytes| bytes.length() as usize == buffer.len());
        let gone = || io::Error::other("it is a folder, or has been changed or moved since it was opened");
        bytes.map(|bytes| bytes.copy_to(buffer)).ok_or_else(gone)
    }
}
