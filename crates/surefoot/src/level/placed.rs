//! A model standing somewhere: where its parts are, what it may touch, and which cells it belongs in (W11).

use serde::{Deserialize, Serialize};

use super::model::RESTING_PLACEMENT;
use super::{BlockLookup, CellList, Exact, Model};
use crate::math::{Aabb, Cylinder, Footprint, Frame, Position, Quat, Sphere, Transform, Vec3};

/// Covers the rounding of coordinates in the space of the whole map: 4 mm at its far corner, and 16 mm at most.
const MAP_ROUNDING: f32 = 0.05;
/// How far outside a node's bound a sphere can be without missing it (H6.2): √ε.
const BOUND_SLACK: f32 = 0.015;

/// A part's frame in block space.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "Frame", into = "Frame")]
pub(crate) struct PlacedPart {
    pub transform: Transform,
    rotation: Quat,
}

impl From<Frame> for PlacedPart {
    fn from(frame: Frame) -> Self {
        Self { transform: frame.transform(), rotation: frame.rotation }
    }
}

impl From<PlacedPart> for Frame {
    fn from(part: PlacedPart) -> Self {
        Self { origin: part.transform.origin, rotation: part.rotation }
    }
}

impl PlacedPart {
    /// A part, given its object's frame and its own in the pose (W11.2).
    pub fn new(object: &Frame, scale: f32, in_pose: &Frame) -> Self {
        let rotation = object.rotation.replaced_by(object.rotation * in_pose.rotation);
        Frame { origin: object.place(in_pose.origin * scale), rotation }.into()
    }

    /// All the parts of a new object.
    pub fn all(model: &Model, object: &Frame, scale: f32) -> Vec<Self> {
        let mut parts = vec![Self::new(object, scale, &Frame::IDENTITY); model.def().parts.len()];
        pose_parts(&mut parts, object, scale, model.placement(RESTING_PLACEMENT));
        pose_parts(&mut parts, object, scale, model.first_pose());
        parts
    }
}

/// Parts beyond those in the pose stay where they are (M8.10).
pub(crate) fn pose_parts(parts: &mut [PlacedPart], object: &Frame, scale: f32, pose: &[Frame]) {
    for (part, in_pose) in parts.iter_mut().zip(pose) {
        *part = PlacedPart::new(object, scale, in_pose);
    }
}

/// A fixed object or a body, as geometry.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub model: &'a Model,
    pub position: &'a Position,
    pub scale: f32,
    /// May be empty for a model with no mesh.
    pub parts: &'a [PlacedPart],
}

impl Placed<'_> {
    pub fn spheres(&self) -> impl Iterator<Item = Sphere> {
        let (transform, scale) = (self.position.frame().transform(), self.scale);
        let place = move |sphere: Sphere| Sphere { centre: transform.place(sphere.centre), ..sphere };
        self.model.def().spheres.iter().map(move |sphere| place(sphere.scaled(scale)))
    }

    pub fn cylinders(&self) -> impl Iterator<Item = Cylinder> {
        let (transform, scale) = (self.position.frame().transform(), self.scale);
        self.model.def().cylinders.iter().map(move |cylinder| Cylinder {
            base: transform.place(cylinder.base * scale),
            radius: cylinder.radius * scale,
            height: cylinder.height * scale,
        })
    }

    /// What a sphere must reach, in the space of the whole map, for the object to notice it (H11.1).
    #[inline(always)]
    pub fn footprint(&self) -> Footprint {
        let Position { cell, origin, rotation } = self.position;
        match self.model.upright_reach() {
            Some(reach) if rotation.is_upright() => {
                Footprint::around(*origin + cell.block().corner(), reach * self.scale + MAP_ROUNDING)
            }
            _ => Footprint::around(*origin + cell.block().corner(), MAP_ROUNDING).union(self.bounds().into()),
        }
    }

    /// In the space of the whole map.
    pub fn bounds(&self) -> Aabb {
        let bounds = if self.model.has_mesh() {
            let parts = self.model.def().parts.iter().zip(self.parts);
            let balls = parts.filter_map(|(part, placed)| {
                let (bound, scale) = (part.mesh.as_ref()?.bound(), part.scale * self.scale);
                // A stored rotation may be a little off unit length (D3.6), which stretches what it turns.
                let radius = (bound.radius.abs() + BOUND_SLACK + 0.004 * bound.centre.length()) * scale * 1.004;
                Some(Aabb::point(placed.transform.place(bound.centre * scale)).grown(radius))
            });
            balls.fold(Aabb::EMPTY, Aabb::union)
        } else if self.model.def().cylinders.is_empty() {
            self.spheres().map(|sphere| Aabb::point(sphere.centre).grown(sphere.radius)).fold(Aabb::EMPTY, Aabb::union)
        } else {
            let upright = |Cylinder { base, radius, height }| {
                let rim = Vec3::new(radius, radius, 0.0);
                Aabb::around([base - rim, base + rim + Vec3::up(height)])
            };
            self.cylinders().map(upright).fold(Aabb::EMPTY, Aabb::union)
        };
        bounds.moved(self.position.cell.block().corner()).grown(MAP_ROUNDING)
    }

    /// The cells of a fixed object (W11.4).
    pub fn fixed_cells(&self, blocks: &impl BlockLookup, list: &mut CellList) {
        if self.model.has_mesh() || self.model.def().cylinders.is_empty() {
            list.fill_from_boxes(blocks, self);
        } else {
            self.resting_cells(blocks, list);
            list.trim(blocks, self.position.cell);
        }
    }

    /// The cells of a body that was put somewhere with no sweep (W11.4). Its spheres are not scaled for this.
    pub fn resting_cells(&self, blocks: &impl BlockLookup, list: &mut CellList) {
        let def = self.model.def();
        if self.model.has_mesh() {
            return list.fill_from_boxes(blocks, self);
        }
        let mut spheres = [def.sorting_sphere; 10];
        for (sphere, cylinder) in spheres.iter_mut().zip(&def.cylinders) {
            *sphere = Sphere::new(cylinder.base, cylinder.radius);
        }
        let spheres = spheres.map(|sphere| Sphere { centre: self.position.frame().place(sphere.centre), ..sphere });
        list.fill::<Exact>(blocks, self.position.cell, &spheres[..def.cylinders.len().clamp(1, 10)]);
    }
}
