//! What is worked out in advance for a mesh of up to 64 polygons.

use crate::math::fast::{Boxes, EdgeLanes, Planes};
use crate::math::{Aabb, Plane, Vec3};

/// A sphere that a polygon reaches this far into holds a point of it with room to spare: for the thickness of
/// planes, for a bound that is a little small, and for rounding.
pub(super) const DEEP: f32 = 0.015;
/// That holds for spheres up to this size, in meshes up to a kilometre.
pub(super) const LARGEST_RADIUS: f32 = 10.0;

#[derive(Clone, Debug)]
pub(super) struct IndexedPolygon {
    pub plane: Plane,
    /// A sphere that overlaps it reaches this.
    pub bounds: Aabb,
    pub rim: Option<EdgeLanes>,
    /// Each of its points lies in a leaf that lists it, and in every bound on the way there. So a walk comes to it
    /// with any sphere that it reaches deep into.
    pub is_covered: bool,
}

/// A branch on the way to some solid leaf.
#[derive(Clone, Copy, Debug)]
pub(super) struct SolidBranch {
    pub plane: Plane,
    /// Behind and in front: another branch, `SOLID`, or any other number for open space.
    pub next: [u32; 2],
}

pub(super) const SOLID: u32 = u32::MAX - 1;

#[derive(Clone, Debug)]
pub(in crate::shape) struct PolygonIndex {
    pub(super) boxes: Boxes,
    pub(super) planes: Planes<2>,
    /// The branches' planes on the way that keeps to the front, if that ends in open space: the inside of most rooms.
    pub(super) open: Option<Planes<2>>,
    pub(super) faces: Box<[IndexedPolygon]>,
    pub(super) branches: Box<[SolidBranch]>,
    pub(super) first_branch: u32,
}

impl PolygonIndex {
    /// Whether a point lies in a solid leaf.
    #[inline(always)]
    pub fn is_buried(&self, point: Vec3) -> bool {
        self.open.as_ref().is_none_or(|open| open.within(point, 0.0) != 0) && self.ends_in_solid(point)
    }

    /// Whether any point of a box may lie in a solid leaf beneath a branch.
    pub fn may_be_buried(&self, mut at: u32, middle: Vec3, half: Vec3) -> bool {
        while let Some(SolidBranch { plane, next }) = self.branches.get(at as usize) {
            let (height, reach) = (plane.height(middle), plane.normal.abs().dot(half));
            let is_one_sided = height.abs() > reach;
            if !is_one_sided && self.may_be_buried(next[0], middle, half) {
                return true;
            }
            at = next[usize::from(!is_one_sided || height > 0.0)];
        }
        at == SOLID
    }

    fn ends_in_solid(&self, point: Vec3) -> bool {
        let mut at = self.first_branch;
        while let Some(branch) = self.branches.get(at as usize) {
            at = if branch.plane.height(point) >= 0.0 { branch.next[1] } else { branch.next[0] };
        }
        at == SOLID
    }
}
