//! What a builder calls a level and its parts.

use std::collections::BTreeMap;
use std::sync::Arc;

use surefoot::Vec3;

/// The names of a mesh's file and objects, from `MeshWorld::names`. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub(super) level: Option<String>,
    objects: Arc<BTreeMap<[[i32; 3]; 3], Arc<str>>>,
}

fn key(corners: &[Vec3; 3]) -> [[i32; 3]; 3] {
    corners.map(|corner| <[f32; 3]>::from(corner).map(|along| (along * 1e4).round() as i32))
}

impl Names {
    #[cfg(feature = "mesh")]
    pub(crate) fn new<'a>(level: &str, triangles: impl Iterator<Item = (&'a [Vec3; 3], Arc<str>)>) -> Self {
        let objects = triangles.map(|(corners, name)| (key(corners), name)).collect();
        Self { level: Some(level.to_owned()), objects: Arc::new(objects) }
    }

    pub(super) fn of(&self, corners: &[Vec3]) -> Option<&str> {
        self.objects.get(&key(corners.try_into().ok()?)).map(|name| &**name)
    }
}
