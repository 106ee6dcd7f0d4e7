//! A glTF file's buffers, and the numbers in them.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use base64::Engine;

use super::gltf::{Root, Whole, item};
use crate::Error;
use crate::support::files::{MOST_TEXT, open, read_bytes};

pub(super) const POSITIONS: &str = "VEC3";
pub(super) const INDICES: &str = "SCALAR";

/// Where the files are that a mesh may name.
#[derive(Clone, Copy)]
pub(super) enum Beside<'a> {
    /// In or below this file's folder.
    Path(&'a Path),
    /// Their names and contents.
    Given(&'a [(&'a str, &'a [u8])]),
}

/// Reads each buffer when it is first needed, so that one which holds only images is never opened.
pub(super) struct Buffers<'a> {
    root: &'a Root,
    beside: Beside<'a>,
    /// The binary chunk of a `.glb` file.
    chunk: Option<&'a [u8]>,
    loaded: BTreeMap<usize, Vec<u8>>,
    bytes_left: usize,
    pub files: Vec<PathBuf>,
}

/// An accessor's elements, all of which are known to be there.
pub(super) struct Elements<'a> {
    bytes: &'a [u8],
    size: usize,
    stride: usize,
    pub count: usize,
}

impl<'a> Elements<'a> {
    pub fn get(&self, index: usize) -> Option<&'a [u8]> {
        (index < self.count).then(|| &self.bytes[index * self.stride..][..self.size])
    }
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, beside: Beside<'a>, chunk: Option<&'a [u8]>) -> Self {
        Self { root, beside, chunk, loaded: BTreeMap::new(), bytes_left: MOST_TEXT, files: Vec::new() }
    }

    /// The elements of an accessor of [`POSITIONS`] or of [`INDICES`].
    pub fn elements(&mut self, index: Whole, shape: &str) -> Result<Elements<'_>, String> {
        let accessor = item(&self.root.accessors, index, "accessors")?;
        let fault = |fault: &str| format!("accessors[{index}] {fault}");
        let size = match (shape, accessor.component_type.0) {
            _ if accessor.shape != shape => return Err(fault("has the wrong type")),
            (POSITIONS, 5126) => 12,
            (POSITIONS, _) => return Err(fault("has the wrong componentType; export without KHR_mesh_quantization")),
            (_, 5121) => 1,
            (_, 5123) => 2,
            (_, 5125) => 4,
            _ => return Err(fault("has the wrong componentType")),
        };
        let view = accessor.buffer_view.filter(|_| accessor.sparse.is_none());
        let view = view.ok_or_else(|| fault("is sparse or has no bufferView; export without sparse accessors"))?;
        let view = item(&self.root.buffer_views, view, "bufferViews")?;
        let (start, skipped) = (view.byte_offset.0, accessor.byte_offset.0);
        let (count, stride) = (accessor.count.0, view.byte_stride.map_or(size, |stride| stride.0));
        if stride < size {
            return Err(fault("has a byteStride that is less than an element"));
        }
        let needed = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let rest = self.buffer(view.buffer)?.get(start..);
        let bytes = rest.and_then(|rest| rest.get(..view.byte_length.0)?.get(skipped..)?.get(..needed));
        Ok(Elements { bytes: bytes.ok_or_else(|| fault("runs past the end of its buffer"))?, size, stride, count })
    }

    fn buffer(&mut self, index: Whole) -> Result<&[u8], String> {
        let Some(uri) = &item(&self.root.buffers, index, "buffers")?.uri else {
            return self.chunk.filter(|_| index.0 == 0).ok_or_else(|| format!("buffers[{index}] has no uri"));
        };
        if !self.loaded.contains_key(&index.0) {
            let bytes = self.fetch(uri).map_err(|cause| format!("buffers[{index}]: {cause}"))?;
            self.loaded.insert(index.0, bytes);
        }
        Ok(&self.loaded[&index.0])
    }

    fn fetch(&mut self, uri: &str) -> Result<Vec<u8>, String> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, text) = data.split_once(";base64,").ok_or("its data is not in base64")?;
            let bytes = base64::prelude::BASE64_STANDARD_NO_PAD.decode(text.trim_end_matches('='));
            return bytes.map_err(|cause| format!("its base64 is damaged: {cause}"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let stays = Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if name.contains(':') || !stays {
            return Err(format!(
                "`{uri:.80}` is not read; a buffer must be embedded, or in or below the file's folder"
            ));
        }
        let path = match self.beside {
            Beside::Path(mesh) => mesh.with_file_name(name),
            Beside::Given(files) => return self.given(&name, files),
        };
        if path.metadata().is_ok_and(|about| !about.is_file()) {
            return Err(format!("{} is not a file", path.display()));
        }
        let read = open(&path).and_then(|(file, name)| read_bytes(file, &name, self.bytes_left));
        let bytes = read.map_err(|error| match error {
            Error::Invalid { .. } => too_large(),
            _ => error.to_string(),
        })?;
        self.bytes_left -= bytes.len();
        self.files.push(path);
        Ok(bytes)
    }

    fn given(&mut self, name: &str, files: &[(&str, &[u8])]) -> Result<Vec<u8>, String> {
        let named = |wanted: &str| files.iter().find(|(own, _)| wanted.eq_ignore_ascii_case(own));
        let missing = || format!("`{name:.80}` is missing; give it with the mesh, or embed its buffers");
        let (_, bytes) = named(name).or_else(|| named(name.rsplit_once('/')?.1)).ok_or_else(missing)?;
        self.bytes_left = self.bytes_left.checked_sub(bytes.len()).ok_or_else(too_large)?;
        Ok(bytes.to_vec())
    }
}

fn too_large() -> String {
    format!("the buffers are larger than the limit of {} MiB", MOST_TEXT >> 20)
}
