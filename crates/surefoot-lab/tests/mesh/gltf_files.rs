use base64::Engine;
use serde_json::{Value, json};
use surefoot_lab::Error;
use surefoot_lab::mesh::{MeshWorld, UpAxis};

use crate::{assert_refused, corners, faces, open};

const PLAIN: [[f32; 3]; 2] = [[0.0, -8.0, 0.0], [4.0, 0.0, 0.0]];

/// A floor 4 m by 8, with y up.
fn buffer() -> Vec<u8> {
    let points = [0f32, 0., 0., 0., 0., 8., 4., 0., 0., 4., 0., 8.].map(f32::to_le_bytes);
    [points.as_flattened(), [0u16, 1, 2, 2, 1, 3].map(u16::to_le_bytes).as_flattened()].concat()
}

fn document() -> Value {
    json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"byteLength": 60, "uri": "my%20floor.bin"}],
        "images": [{"uri": "gone.png"}], "extensionsRequired": ["KHR_texture_transform"],
    })
}

fn with(pointer: &str, value: Value) -> Result<MeshWorld, Error> {
    let mut document = document();
    *document.pointer_mut(pointer).unwrap() = value;
    open(&[("level.gltf", format!("\u{FEFF}{document}").as_bytes()), ("my floor.bin", &buffer())], UpAxis::Y)
}

fn glb() -> Vec<u8> {
    let mut document = document();
    document["buffers"] = json!([{"byteLength": 60}]);
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    [&b"glTF"[..], &word(2), &word(88 + text.len()), &word(text.len()), b"JSON", &text, &word(60), b"BIN\0", &buffer()]
        .concat()
}

#[test]
fn a_buffer_may_be_beside_the_file_or_embedded_either_way() {
    let data = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(buffer()));
    let levels =
        [with("/scenes", json!([])), with("/buffers/0/uri", json!(data)), open(&[("level.glb", &glb())], UpAxis::Y)];
    for (level, files) in levels.map(Result::unwrap).iter().zip([2, 1, 1]) {
        assert_eq!((faces(level).len(), corners(level), level.files().len()), (2, PLAIN, files));
    }
}

#[test]
fn nodes_move_their_children_and_a_mirrored_floor_still_faces_up() {
    let half = 0.5f32.sqrt();
    let turned = json!({"children": [1], "translation": [10, 3, 0], "rotation": [0, half, 0, half]});
    let scaled = json!({"mesh": 0, "scale": [-2, 1, 1]});
    let matrix = json!({"mesh": 0, "matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]});
    for mirrored in [scaled, matrix] {
        let level = with("/nodes", json!([turned, mirrored])).unwrap();
        assert_eq!(corners(&level), [[10.0, -8.0, 3.0], [18.0, 0.0, 3.0]]);
    }
}

#[test]
fn every_triangle_of_a_strip_faces_the_same_way() {
    let level = with("/meshes/0/primitives/0", json!({"attributes": {"POSITION": 0}, "mode": 5})).unwrap();
    let polygons = faces(&level).into_iter();
    let ups: Vec<f32> = polygons.map(|corners| surefoot::Plane::of_polygon(&corners).unwrap().normal.z).collect();
    assert_eq!(ups, [1.0, 1.0]);
}

#[test]
fn no_file_is_refused_for_a_part_that_is_not_read() {
    let mut document = document();
    document["scenes"] = json!([{"nodes": [0.0]}, {"name": "spare"}, {"nodes": [1]}]);
    document["nodes"] = json!([{"mesh": 0}, {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {}}}]);
    document["extensionsUsed"] = json!(["EXT_mesh_gpu_instancing", "KHR_animation_pointer", "EXT_texture_webp"]);
    document["extensionsRequired"] = json!(["KHR_mesh_quantization", "EXT_texture_webp"]);
    document["textures"] = json!([{"extensions": {"EXT_texture_webp": {"source": 0}}}]);
    document["animations"] = json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}], "samplers": []}]);
    let level = open(&[("level.gltf", document.to_string().as_bytes()), ("my floor.bin", &buffer())], UpAxis::Y);
    assert_eq!(corners(&level.unwrap()), PLAIN);

    let mut longer = [&glb()[..], b"\x04\0\0\0XTRAmore"].concat();
    let length = longer.len() as u32;
    longer[8..12].copy_from_slice(&length.to_le_bytes());
    assert_eq!(corners(&open(&[("level.glb", &longer)], UpAxis::Y).unwrap()), PLAIN);
}

#[test]
fn a_scene_far_from_the_origin_is_moved_there() {
    let level = with("/nodes/0", json!({"mesh": 0, "translation": [500_000.125, 3000, 5000]})).unwrap();
    assert_eq!(level.offset(), [-500_002.0, 5004.0, -3000.0]);
    assert_eq!(corners(&level), [[-1.875, -4.0, 0.0], [2.125, 4.0, 0.0]]);
}

#[test]
fn a_bad_gltf_is_refused_with_the_place() {
    for (pointer, value, part) in [
        ("/buffers/0/uri", json!("file:floor.bin"), "must be embedded, or in or below"),
        ("/buffers/0/uri", json!("%2E%2E/floor.bin"), "must be embedded, or in or below"),
        ("/buffers/0/uri", json!("gone.bin"), "buffers[0]: cannot read"),
        ("/buffers/0/uri", json!("data:;base64,@@"), "base64 is damaged"),
        ("/accessors/0/count", json!(u64::MAX), "accessors[0] runs past the end"),
        ("/accessors/0/count", json!(3), "nodes[0], meshes[0].primitives[0]: it names vertex 3 of 3"),
        ("/accessors/1/count", json!(5), "5 corners do not make whole triangles"),
        ("/accessors/0/componentType", json!(5123), "wrong componentType"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "there is no accessors[7]"),
        ("/nodes/0", json!({"children": [0]}), "its own ancestor"),
        ("/nodes/0", json!({"mesh": 0, "scale": [1001, 1, 1]}), "beyond the limit"),
        ("/nodes/0", json!({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {}}}), "export without it"),
        ("/nodes", json!(3), "level.gltf:1:"),
        ("/extensionsRequired/0", json!("KHR_draco_mesh_compression"), "export without it"),
    ] {
        assert_refused(with(pointer, value), part);
    }
}

#[test]
fn a_cut_glb_is_refused_and_a_damaged_one_causes_no_panic() {
    let whole = glb();
    for place in 0..whole.len() {
        assert_refused(open(&[("level.glb", &whole[..place])], UpAxis::Y), "level.glb");
        for byte in [0, b'9'] {
            let mut damaged = whole.clone();
            damaged[place] = byte;
            assert!(open(&[("level.glb", &damaged)], UpAxis::Y).map_or(true, |level| faces(&level).len() <= 3));
        }
    }
}

#[test]
fn a_mesh_from_a_reader_finds_its_buffer_among_the_parts_that_are_given() {
    let (text, buffer) = (document().to_string(), buffer());
    let read = |name| MeshWorld::from_parts(text.as_bytes(), "level.gltf", &[(name, &buffer)], UpAxis::Y);
    assert_eq!(corners(&read("My Floor.BIN").unwrap()), PLAIN);
    assert!(read("other.bin").unwrap_err().to_string().contains("`my floor.bin` is missing"));

    let text = text.replace("my%20floor", "b/floor");
    let read = |parts: &[(&str, &[u8])]| MeshWorld::from_parts(text.as_bytes(), "level.gltf", parts, UpAxis::Y);
    assert!(read(&[("floor.bin", &buffer)]).is_ok() && read(&[("floor.bin", &[]), ("b/floor.bin", &buffer)]).is_ok());
    assert!(read(&[("floor.bin", &vec![0; 257 << 20])]).unwrap_err().to_string().contains("limit of 256 MiB"));
}
