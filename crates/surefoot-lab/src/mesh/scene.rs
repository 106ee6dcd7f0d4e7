//! glTF 2.0: the triangles of a file's scene, where its nodes put them.

use std::path::{Path, PathBuf};

use gltf::json::accessor::Type;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::{Invalid, Valid};
use gltf::json::{Index, Node, Root};
use surefoot::Vec3;

use super::affine::Affine;
use super::buffers::{Buffers, item};
use super::triangles::{MOST_TRIANGLES, Triangles, too_many};
use crate::error::json_cause;
use crate::files::{MOST_TEXT, read_bytes, to_utf8};
use crate::{Error, Place};

/// Extensions that change the geometry. Any other concerns only the picture.
const UNREAD: [&str; 4] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization"];
/// A file need not require it, but has too few copies of a mesh without it.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Returns the files that the buffers were read from.
pub(super) fn read(path: &Path, triangles: &mut Triangles) -> Result<Vec<PathBuf>, Error> {
    let name = path.display().to_string();
    let at = |(path, cause): (String, String)| Place { path, ..Place::file(&name) }.invalid(cause);
    let bytes = read_bytes(path, MOST_TEXT)?;
    let is_binary = bytes.starts_with(b"glTF");
    if !is_binary && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glb")) {
        return Err(Place::file(&name).invalid("this is not binary glTF, which starts with `glTF`"));
    }
    let glb = is_binary.then(|| split(&bytes)).transpose().map_err(|cause| Place::file(&name).invalid(cause))?;
    let root: Root = match &glb {
        Some(glb) => serde_json::from_slice(&glb.json),
        None => serde_json::from_slice(&to_utf8(&bytes, &name)?),
    }
    .map_err(|error| {
        let place = Place { column: Some(error.column().max(1)), ..Place::line(&name, error.line()) };
        place.invalid(format!("this is not glTF 2.0: {}", json_cause(&error)))
    })?;
    let required = root.extensions_required.iter().filter(|name| UNREAD.contains(&name.as_str()));
    if let Some(unread) = required.chain(root.extensions_used.iter().filter(|name| *name == INSTANCING)).next() {
        return Err(Place::file(&name).invalid(format!("{unread} is not supported; export without it")));
    }
    let chunk = glb.as_ref().and_then(|glb| glb.bin.as_deref());
    let mut buffers = Buffers::new(&root, path.parent().unwrap_or(Path::new("")), chunk);
    walk(&root, &mut buffers, triangles).map_err(at)?;
    Ok(buffers.files)
}

fn split(bytes: &[u8]) -> Result<gltf::Glb<'_>, String> {
    // The crate takes the header's 12 bytes from the stated length unchecked.
    let length = bytes.get(8..12).map(little_endian).filter(|length| (12..=bytes.len()).contains(length));
    let whole = &bytes[..length.ok_or("the file is cut off, or its header is damaged")?];
    gltf::Glb::from_slice(whole).map_err(|cause| format!("the file is damaged: {cause}"))
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
}

/// The nodes at the top of the default scene, or of the first. With no scene, those that have no parent.
fn tops(root: &Root) -> Result<Vec<Index<Node>>, String> {
    if !root.scenes.is_empty() {
        return Ok(item(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scenes")?.nodes.clone());
    }
    let mut children: Vec<_> = root.nodes.iter().flat_map(|node| node.children.iter().flatten()).collect();
    children.sort();
    Ok((0..root.nodes.len() as u32).map(Index::new).filter(|node| children.binary_search(&node).is_err()).collect())
}

/// An error is a place in the document and a cause.
fn walk(root: &Root, buffers: &mut Buffers, triangles: &mut Triangles) -> Result<(), (String, String)> {
    let tops = tops(root).map_err(|cause| ("scene".to_owned(), cause))?;
    let mut waiting: Vec<_> = tops.into_iter().rev().map(|node| (node, Affine::IDENTITY)).collect();
    let (mut seen, mut primitives) = (vec![false; root.nodes.len()], 0);
    while let Some((index, parent)) = waiting.pop() {
        let here = |cause| (format!("nodes[{index}]"), cause);
        let node = item(&root.nodes, index, "nodes").map_err(|cause| (String::new(), cause))?;
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(here("it has two parents, or is its own ancestor".into()));
        }
        let transform = parent.times(&Affine::of(node));
        waiting.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
        let Some(mesh) = node.mesh else { continue };
        for (place, primitive) in item(&root.meshes, mesh, "meshes").map_err(here)?.primitives.iter().enumerate() {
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
    let mode = match primitive.mode {
        Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => mode,
        Valid(_) => return Ok(()),
        Invalid => return Err("its mode is unknown".into()),
    };
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(()) };
    let listed = buffers.elements(
        primitive.indices.unwrap_or(positions),
        match primitive.indices {
            Some(_) => Type::Scalar,
            None => Type::Vec3,
        },
    )?;
    if listed.count > 3 * MOST_TRIANGLES {
        return Err(too_many());
    }
    let index = |place| primitive.indices.and_then(|_| listed.get(place)).map_or(place, little_endian);
    let indices: Vec<usize> = (0..listed.count).map(index).collect();
    let count = match mode {
        Mode::Triangles if indices.len().is_multiple_of(3) => indices.len() / 3,
        Mode::Triangles => return Err(format!("its {} corners do not make whole triangles", indices.len())),
        _ => indices.len().saturating_sub(2),
    };
    let points = buffers.elements(positions, Type::Vec3)?;
    let corner = |place: usize| -> Result<Vec3, String> {
        let index = indices[place];
        let bytes = points.get(index).ok_or_else(|| format!("it names vertex {index} of {}", points.count))?;
        let parts = bytes.as_chunks::<4>().0;
        Ok(transform.place([0, 1, 2].map(|axis| f64::from(f32::from_le_bytes(parts[axis])))))
    };
    let mirrors = transform.mirrors();
    for i in 0..count {
        let [a, b, c] = match mode {
            Mode::TriangleStrip => [i, i + 1 + i % 2, i + 2 - i % 2],
            Mode::TriangleFan => [0, i + 1, i + 2],
            _ => [3 * i, 3 * i + 1, 3 * i + 2],
        };
        let (b, c) = if mirrors { (c, b) } else { (b, c) };
        all.add([corner(a)?, corner(b)?, corner(c)?])?;
    }
    Ok(())
}
