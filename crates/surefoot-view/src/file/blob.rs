//! A file that a browser has been given.

use std::io;

use serde::{Deserialize, Serialize};
use surefoot_dat::ByteSource;

#[derive(Clone, Serialize, Deserialize)]
pub struct Blob(#[serde(with = "serde_wasm_bindgen::preserve")] pub web_sys::File);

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
