//! glTF 2.0: the triangles of a file's scene, where its nodes put them.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::affine::Affine;
use super::buffers::{Beside, Buffers, INDICES, POSITIONS};
use super::gltf::{Primitive, Root, Whole, item};
use super::triangles::{MOST_TRIANGLES, Point, Triangles, too_many};
use crate::support::error::json_cause;
use crate::support::files::{MOST_TEXT, read_bytes, to_utf8};
use crate::{Error, Place};

/// A file that requires one of these has no plain copy of its geometry.
const COMPRESSION: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// The modes of a primitive. Those before them are points and lines.
const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

/// Returns the files that the buffers were read from.
pub(super) fn read(
    source: impl Read,
    name: &str,
    beside: Beside,
    triangles: &mut Triangles,
) -> Result<Vec<PathBuf>, Error> {
    let at = |(path, cause): (String, String)| Place { path, ..Place::file(name) }.invalid(cause);
    let bytes = read_bytes(source, name, MOST_TEXT)?;
    let is_binary = bytes.starts_with(b"glTF");
    if !is_binary && Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glb")) {
        return Err(Place::file(name).invalid("this is not binary glTF, which starts with `glTF`"));
    }
    let glb = is_binary.then(|| split(&bytes)).transpose().map_err(|cause| Place::file(name).invalid(cause))?;
    let root: Root = match &glb {
        Some((json, _)) => serde_json::from_slice(json),
        None => serde_json::from_slice(&to_utf8(&bytes[..], name)?),
    }
    .map_err(|error| {
        let place = Place { column: Some(error.column().max(1)), ..Place::line(name, error.line()) };
        place.invalid(format!("this is not glTF 2.0: {}", json_cause(&error)))
    })?;
    if root.asset.is_none() {
        return Err(Place::file(name).invalid("this is not glTF 2.0: it has no `asset`"));
    }
    if let Some(unread) = root.extensions_required.iter().find(|name| COMPRESSION.contains(&name.as_str())) {
        return Err(Place::file(name).invalid(format!("{unread} is not supported; export without it")));
    }
    let chunk = glb.and_then(|(_, binary)| binary);
    let mut buffers = Buffers::new(&root, beside, chunk);
    walk(&root, &mut buffers, triangles).map_err(at)?;
    Ok(buffers.files)
}

/// The JSON chunk of a `.glb` file, and its binary one. Chunks of other types are skipped.
fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), &'static str> {
    let chunks = bytes.get(8..12).and_then(|length| bytes.get(12..little_endian(length)));
    let mut rest = chunks.ok_or("the file is cut off, or its header is damaged")?;
    if little_endian(&bytes[4..8]) != 2 {
        return Err("this is not glTF 2.0: its header gives another version");
    }
    let (mut json, mut binary) = (None, None);
    while let Some((head, after)) = rest.split_first_chunk::<8>() {
        let chunk;
        (chunk, rest) = after.split_at_checked(little_endian(&head[..4])).ok_or("a chunk runs past the file's end")?;
        match &head[4..] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
    }
    Ok((json.ok_or("the file is damaged: it has no JSON chunk")?, binary))
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
}

/// The nodes at the top of the default scene, or of the first. With no scene, those that have no parent.
fn tops(root: &Root) -> Result<Vec<Whole>, String> {
    if !root.scenes.is_empty() {
        return Ok(item(&root.scenes, root.scene, "scenes")?.nodes.clone());
    }
    let mut children: Vec<_> = root.nodes.iter().flat_map(|node| &node.children).collect();
    children.sort();
    Ok((0..root.nodes.len()).map(Whole).filter(|node| children.binary_search(&node).is_err()).collect())
}

/// An error is a place in the document and a cause.
fn walk(root: &Root, buffers: &mut Buffers, triangles: &mut Triangles) -> Result<(), (String, String)> {
    let tops = tops(root).map_err(|cause| ("scene".to_owned(), cause))?;
    let mut waiting: Vec<_> = tops.into_iter().rev().map(|node| (node, Affine::IDENTITY)).collect();
    let (mut seen, mut primitives) = (vec![false; root.nodes.len()], 0);
    while let Some((index, parent)) = waiting.pop() {
        let here = |cause| (format!("nodes[{index}]"), cause);
        let node = item(&root.nodes, index, "nodes").map_err(|cause| (String::new(), cause))?;
        if std::mem::replace(&mut seen[index.0], true) {
            return Err(here("it has two parents, or is its own ancestor".into()));
        }
        let transform = parent.times(&Affine::of(node));
        waiting.extend(node.children.iter().rev().map(|&child| (child, transform)));
        let Some(mesh) = node.mesh else { continue };
        if node.extensions.as_ref().is_some_and(|extensions| extensions.instancing.is_some()) {
            return Err(here("EXT_mesh_gpu_instancing is not supported; export without it".into()));
        }
        let shape = item(&root.meshes, mesh, "meshes").map_err(here)?;
        triangles.begin(node.name.as_deref().or(shape.name.as_deref()).unwrap_or_default());
        for (place, primitive) in shape.primitives.iter().enumerate() {
            // Those with no triangles count too, or many copies of them could take hours.
            primitives += 1;
            let added = if primitives > MOST_TRIANGLES {
                Err(too_many())
            } else {
                add(primitive, &transform, buffers, triangles)
            };
            added.map_err(|cause| (format!("nodes[{index}], meshes[{mesh}].primitives[{place}]"), cause))?;
        }
    }
    Ok(())
}

fn add(primitive: &Primitive, transform: &Affine, buffers: &mut Buffers, all: &mut Triangles) -> Result<(), String> {
    let mode = match primitive.mode.map_or(TRIANGLES, |mode| mode.0) {
        ..TRIANGLES => return Ok(()),
        mode @ TRIANGLES..=FAN => mode,
        _ => return Err("its mode is unknown".into()),
    };
    let Some(positions) = primitive.attributes.position else { return Ok(()) };
    let listed = match primitive.indices {
        Some(indices) => buffers.elements(indices, INDICES),
        None => buffers.elements(positions, POSITIONS),
    }?;
    if listed.count > 3 * MOST_TRIANGLES {
        return Err(too_many());
    }
    let index = |place| primitive.indices.and_then(|_| listed.get(place)).map_or(place, little_endian);
    let indices: Vec<usize> = (0..listed.count).map(index).collect();
    let count = match mode {
        TRIANGLES if indices.len().is_multiple_of(3) => indices.len() / 3,
        TRIANGLES => return Err(format!("its {} corners do not make whole triangles", indices.len())),
        _ => indices.len().saturating_sub(2),
    };
    let points = buffers.elements(positions, POSITIONS)?;
    let corner = |place: usize| -> Result<Point, String> {
        let index = indices[place];
        let bytes = points.get(index).ok_or_else(|| format!("it names vertex {index} of {}", points.count))?;
        let parts = bytes.as_chunks::<4>().0;
        Ok(transform.place([0, 1, 2].map(|axis| f64::from(f32::from_le_bytes(parts[axis])))))
    };
    let mirrors = transform.mirrors();
    for i in 0..count {
        let [a, b, c] = match mode {
            STRIP => [i, i + 1 + i % 2, i + 2 - i % 2],
            FAN => [0, i + 1, i + 2],
            _ => [3 * i, 3 * i + 1, 3 * i + 2],
        };
        let (b, c) = if mirrors { (c, b) } else { (b, c) };
        all.add([corner(a)?, corner(b)?, corner(c)?])?;
    }
    Ok(())
}
