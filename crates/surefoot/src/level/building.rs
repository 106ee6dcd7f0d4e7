//! Buildings: a shell, and the ways in (W7).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Model, PlacedPart};
use crate::math::{Frame, Transform};
use crate::shape::Mesh;

/// A way into a building from outdoors (W7.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrance {
    /// The index of the interior cell.
    pub room: u16,
    /// Which of that cell's portals looks back out.
    pub portal: u16,
}

/// The outside of a house, and the ways in.
///
/// Its shell is solid only to a body that reaches the land cell under its origin (W7.4).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Building {
    /// The mesh of its first part is the shell.
    pub model: Arc<Model>,
    /// Where it stands in the landblock.
    pub frame: Frame,
    /// Its doors and windows.
    pub entrances: Vec<Entrance>,
}

impl Building {
    /// A building with no entrances yet.
    pub fn new(model: Arc<Model>, frame: Frame) -> Self {
        Self { model, frame, entrances: Vec::new() }
    }
}

#[derive(Debug)]
pub(crate) struct PlacedBuilding {
    pub(super) def: Building,
    /// The first part's mesh, where it stands (W7.3).
    pub shell: Option<(Arc<Mesh>, Transform)>,
}

impl PlacedBuilding {
    pub(super) fn new(def: Building) -> Self {
        let mesh = def.model.def().parts.first().and_then(|part| part.mesh.clone());
        let parts = PlacedPart::all(&def.model, &def.frame.as_stored(), 1.0);
        Self { shell: mesh.zip(parts.first().map(|part| part.transform)), def }
    }
}
