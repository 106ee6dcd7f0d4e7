//! A file that the user has opened, or is to be given.

#[cfg(target_arch = "wasm32")]
mod blob;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use surefoot_dat::ByteSource;

/// The most that is held in memory of one file.
const MOST_BYTES: u64 = 256 << 20;
/// A browser takes about 2 ms over any read, however small.
const SLICE: usize = 256 << 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    content: Content,
}

#[derive(Clone, Serialize, Deserialize)]
enum Content {
    Held(Bytes),
    Path(PathBuf),
    /// Only a worker can read it.
    #[cfg(target_arch = "wasm32")]
    Blob(blob::Blob),
}

#[derive(Clone, Serialize, Deserialize)]
struct Bytes(Arc<ByteBuf>);

impl ByteSource for Bytes {
    fn size(&self) -> io::Result<u64> {
        self.0.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.0.read_at(offset, buffer)
    }
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), content: Content::Held(Bytes(Arc::new(ByteBuf::from(bytes.into())))) }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn at(path: &Path) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { name, content: Content::Path(path.to_owned()) }
    }

    #[cfg(target_arch = "wasm32")]
    pub fn picked(file: web_sys::File) -> Self {
        Self { name: file.name(), content: Content::Blob(blob::Blob(file)) }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Content::Path(path) = &self.content { Some(path) } else { None }
    }

    /// The contents, if they are in memory.
    pub fn bytes(&self) -> Option<&[u8]> {
        if let Content::Held(bytes) = &self.content { Some(&bytes.0) } else { None }
    }

    /// In lower case.
    pub fn extension(&self) -> String {
        self.name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
    }

    pub fn source(&self) -> Result<Arc<dyn ByteSource>> {
        Ok(match &self.content {
            Content::Held(bytes) => Arc::new(bytes.clone()),
            Content::Path(path) => {
                Arc::new(std::fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
            }
            #[cfg(target_arch = "wasm32")]
            Content::Blob(blob) => Arc::new(blob.clone()),
        })
    }

    pub fn reader(&self) -> Result<impl Read + Send + 'static> {
        Ok(io::BufReader::with_capacity(SLICE, Reader { source: self.source()?, offset: 0 }))
    }

    /// The same file, in a form that can be read outside a worker.
    pub fn hold(&self) -> Result<Self> {
        if self.path().is_some() || self.bytes().is_some() {
            return Ok(self.clone());
        }
        let (source, name) = (self.source()?, &self.name);
        let size = source.size()?;
        ensure!(size <= MOST_BYTES, "{name}: the file is larger than the limit of {} MiB", MOST_BYTES >> 20);
        let mut bytes = vec![0; size as usize];
        source.read_at(0, &mut bytes).with_context(|| format!("cannot read {name}"))?;
        Ok(Self::new(name, bytes))
    }
}

struct Reader {
    source: Arc<dyn ByteSource>,
    offset: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.size()?.saturating_sub(self.offset).min(buffer.len() as u64);
        self.source.read_at(self.offset, &mut buffer[..count as usize])?;
        self.offset += count;
        Ok(count as usize)
    }
}
