//! Levels from files that the tests write.
#![cfg(feature = "mesh")]
#![allow(clippy::unwrap_used)]

mod gltf_files;
mod levels;

use surefoot::geometry::Aabb;
use surefoot::{Assets, Vec3};
use surefoot_lab::Error;
use surefoot_lab::mesh::{MeshWorld, UpAxis};

/// Writes the files, and opens the first.
fn open(files: &[(&str, &[u8])], up: UpAxis) -> Result<MeshWorld, Error> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    MeshWorld::open(folder.path().join(files[0].0), up)
}

fn faces(level: &MeshWorld) -> Vec<Vec<Vec3>> {
    level.block(level.start().cell.block()).unwrap().unwrap().faces().map(|face| face.corners).collect()
}

fn corners(level: &MeshWorld) -> [[f32; 3]; 2] {
    let Aabb { min, max } = Aabb::around(faces(level).concat());
    [min, max].map(|corner| <[f32; 3]>::from(corner).map(|v| (v * 1e3).round() / 1e3))
}

#[track_caller]
fn assert_refused(opened: Result<MeshWorld, Error>, part: &str) {
    let message = opened.unwrap_err().to_string();
    assert!(message.contains(part), "no {part:?} in: {message}");
}
