//! Passing between a tree's own space and a landblock's (H7.1).

use super::probe::{Limb, Pose};
use crate::level::Placed;
use crate::math::{BlockId, CellId, Plane, Sphere, Transform, Vec3};
use crate::observe::{Obstacle, Touch};
use crate::shape::{Facing, Mesh, Polygon};

/// A tree where it stands: a room's walls, a shell, or one part of an object (H7.1).
#[derive(Clone, Copy)]
pub(super) struct PlacedMesh<'a> {
    pub name: Obstacle,
    pub part: u32,
    pub mesh: &'a Mesh,
    pub transform: &'a Transform,
    pub block: BlockId,
    pub scale: f32,
}

impl<'a> PlacedMesh<'a> {
    /// Walls or a shell, which are never scaled.
    #[inline]
    pub fn fixture(name: Obstacle, cell: CellId, mesh: &'a Mesh, transform: &'a Transform) -> Self {
        Self { name, part: 0, mesh, transform, block: cell.block(), scale: 1.0 }
    }

    /// The parts of an object that have meshes (H4.4).
    #[inline]
    pub fn parts(name: Obstacle, object: &Placed<'a>, block: BlockId) -> impl Iterator<Item = Self> {
        let parts = object.model.def().parts.iter().zip(object.parts).zip(0..);
        parts.filter_map(move |((def, placed), part)| {
            let (mesh, transform) = (def.mesh.as_deref()?, &placed.transform);
            Some(Self { name, part, mesh, transform, block, scale: def.scale * object.scale })
        })
    }

    /// One of the mover's spheres in local space, worked out from the pose and not from the stored centre.
    #[inline(always)]
    pub fn localize(&self, pose: &Pose, limb: Limb, radius: f32) -> Sphere {
        let centre = self.transform.localize(pose.centre(limb) + self.block.offset_to(pose.position.cell.block()));
        if self.scale == 1.0 {
            Sphere { centre, radius }
        } else {
            Sphere::new(centre / self.scale, radius / self.scale)
        }
    }

    #[inline]
    pub fn up(&self) -> Vec3 {
        let axes = &self.transform.axes;
        Vec3::new(axes.right.z, axes.forward.z, axes.up.z)
    }

    #[inline]
    pub fn normal_of(&self, polygon: &Polygon) -> Vec3 {
        self.transform.axes.rotate(polygon.plane.normal)
    }

    #[inline]
    pub fn displacement(&self, local: Vec3) -> Vec3 {
        self.transform.axes.rotate(local) * self.scale
    }

    /// H7.4: a polygon's plane in a block's space.
    #[inline(always)]
    pub fn plane_of(&self, polygon: &Polygon, viewpoint: BlockId) -> Plane {
        let (local, normal) = (polygon.plane, self.normal_of(polygon));
        let point = self.transform.place(local.normal * -local.d) + viewpoint.offset_to(self.block);
        // Quirk: the scale multiplies the mesh's position too, so a scaled object's plane is far from its surface.
        Plane { normal, d: -self.scale * normal.dot(point) }
    }

    pub fn describe(&self, facing: Facing, viewpoint: BlockId) -> Touch {
        let (polygon, offset) = (facing.polygon(), viewpoint.offset_to(self.block));
        Touch {
            polygon: polygon.index,
            graze: matches!(facing, Facing::Graze(_)),
            normal: self.normal_of(&polygon),
            corners: polygon.corners().map(|corner| self.transform.place(corner * self.scale) + offset).collect(),
        }
    }
}
