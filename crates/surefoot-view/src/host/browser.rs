//! The browser's file dialog, downloads and address bar, through `host.js`.

use std::io::Read;

use anyhow::Result;
use flate2::{Compression, bufread::GzEncoder};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::file::File;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = pickFiles)]
    fn ask_for_files() -> js_sys::Promise;
    fn download(name: &str, bytes: &[u8]);
    /// Puts this after the `#` in the address bar, and returns the whole address.
    #[wasm_bindgen(js_name = linkTo)]
    pub fn link_to(fragment: &str) -> String;
}

/// A browser opens its dialog only during a click, so this does not wait to be polled.
pub fn pick_files() -> impl Future<Output = Vec<File>> {
    let picked = JsFuture::from(ask_for_files());
    async {
        let files = picked.await.map(|files| js_sys::Array::from(&files)).unwrap_or_default();
        files.iter().map(|file| File::picked(file.unchecked_into())).collect()
    }
}

pub fn save(file: &File) -> Result<String> {
    let (bytes, mut packed) = (file.bytes().unwrap_or_default(), Vec::new());
    if file.extension() == "gz" {
        GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)?;
    }
    download(&file.name, if packed.is_empty() { bytes } else { &packed });
    Ok(format!("{} among your downloads.", file.name))
}
