//! What differs between a desktop and a page: asking for files, and giving one, which is gzipped if its name
//! says so.

pub use self::platform::*;

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::io::Write;
    use std::path::{Path, PathBuf};

    use anyhow::{Context, Result};
    use surefoot_lab::OutputFile;

    use crate::file::File;

    pub fn pick_files() -> impl Future<Output = Vec<File>> {
        let picked = rfd::AsyncFileDialog::new().pick_files();
        async { picked.await.iter().flatten().map(|file| File::at(file.path())).collect() }
    }

    /// Writes it in the current folder, and says where that is.
    pub fn save(file: &File) -> Result<String> {
        Ok(save_in(&std::env::current_dir()?, file)?.display().to_string())
    }

    /// Under the first number that is free.
    fn save_in(folder: &Path, file: &File) -> Result<PathBuf> {
        let (stem, ending) = file.name.split_once('.').unwrap_or((&file.name, "txt"));
        let mut names = (1..u32::MAX).map(|number| folder.join(format!("{stem}-{number}.{ending}")));
        let path = names.find(|path| !path.exists()).context("no name is free")?;
        let mut output = OutputFile::create(&path)?;
        output
            .write_all(file.bytes().unwrap_or_default())
            .with_context(|| format!("cannot write {}", path.display()))?;
        output.commit()?;
        Ok(path)
    }

    #[test]
    fn saving_replaces_nothing() {
        let folder = std::env::temp_dir().join(format!("surefoot-view-{}", std::process::id()));
        std::fs::create_dir(&folder).unwrap();
        let paths = ["one", "two"].map(|text| save_in(&folder, &File::new("route.nav", text)).unwrap());
        assert_eq!(paths, ["route-1.nav", "route-2.nav"].map(|name| folder.join(name)));
        assert_eq!(paths.map(|path| std::fs::read_to_string(path).unwrap()), ["one", "two"]);
        std::fs::remove_dir_all(folder).unwrap();
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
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
}
