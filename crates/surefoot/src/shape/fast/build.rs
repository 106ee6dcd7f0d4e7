//! Making a mesh's polygon index.

use std::iter::successors;

use super::index::{DEEP, IndexedPolygon, PolygonIndex, SOLID, SolidBranch};
use crate::math::fast::{Boxes, EdgeLanes, Planes};
use crate::math::{Aabb, Vec3};
use crate::shape::clip::{THICKNESS, clip, is_convex};
use crate::shape::mesh::{EMPTY, Mesh, NodeKind};

const LARGEST_COORDINATE: f32 = 1000.0;
const DEEPEST_PROOF: u32 = 64;

impl Mesh {
    /// Gives an index to a mesh of up to 64 polygons.
    pub(in crate::shape) fn build_index(&mut self) {
        if self.polygons().len() > u64::BITS as usize {
            return;
        }
        let (mut branches, mut leads_to) = (Vec::new(), vec![EMPTY; self.nodes.len()]);
        let lead = |leads_to: &[u32], node: u32| leads_to.get(node as usize).copied().unwrap_or(EMPTY);
        // Children come after their parents.
        for place in (0..self.nodes.len()).rev() {
            let holds = |child: u32| self.nodes.get(child as usize).map_or(0, |node| node.holds);
            (self.nodes[place].holds, leads_to[place]) = match self.nodes[place].kind {
                NodeKind::Leaf { solid, first, end } => {
                    let listed = self.listed(first, end).iter().fold(0, |bits, number| bits | 1 << number);
                    (listed, if solid { SOLID } else { EMPTY })
                }
                NodeKind::Branch { plane, front, back } => {
                    let next = [lead(&leads_to, back), lead(&leads_to, front)];
                    branches.extend((next[0] != next[1]).then_some(SolidBranch { plane, next }));
                    (holds(front) | holds(back), if next[0] == next[1] { next[0] } else { branches.len() as u32 - 1 })
                }
            };
        }
        let faces: Vec<_> = self.polygons().zip(0..).map(|(corners, number)| self.face(number, &corners)).collect();
        let boxes: Vec<_> = faces.iter().map(|face| face.bounds).collect();
        let first_branch = lead(&leads_to, self.root);
        let front: Vec<&SolidBranch> =
            successors(branches.get(first_branch as usize), |branch| branches.get(branch.next[1] as usize)).collect();
        let is_open = front.last().map_or(first_branch, |branch| branch.next[1]) == EMPTY
            && front.iter().all(|branch| branch.plane.is_finite());
        let open = Planes::new(&front.iter().map(|branch| branch.plane).collect::<Vec<_>>()).filter(|_| is_open);
        let planes = Planes::new(&faces.iter().map(|face| face.plane).collect::<Vec<_>>());
        self.index = Boxes::new(&boxes).zip(planes).map(|(boxes, planes)| {
            Box::new(PolygonIndex { boxes, planes, open, faces: faces.into(), branches: branches.into(), first_branch })
        });
    }

    fn face(&self, number: u32, corners: &[Vec3]) -> IndexedPolygon {
        let polygon = self.polygon(number);
        let plane = polygon.plane;
        let most =
            |of: &dyn Fn(Vec3) -> f32| corners.iter().map(|&corner| of(corner).abs()).fold(0.0, crate::math::greatest);
        let (warp, size) = (most(&|corner| plane.height(corner)), most(&Vec3::length));
        let is_tidy = warp <= THICKNESS && size <= LARGEST_COORDINATE && is_convex(corners, plane.normal);
        // A sliver's edge tests are at the mercy of rounding, and a warped polygon's reach past its corners.
        let is_sliver =
            polygon.edges.iter().any(|edge| edge.inward.length() < THICKNESS) || !has_blunt_corners(corners);
        let bounds = match plane.normal {
            Vec3::ZERO => Aabb::EMPTY,
            _ if is_tidy && !is_sliver => Aabb::around(corners.iter().copied()).grown(DEEP),
            _ => Aabb::point(Vec3::ZERO).grown(f32::MAX),
        };
        let edges: Vec<_> = polygon.edges.iter().map(|edge| (edge.start, edge.inward)).collect();
        let is_covered = is_tidy && !is_sliver && self.covers(self.root, number, corners, 0);
        IndexedPolygon { plane, bounds, rim: EdgeLanes::new(&edges), is_covered }
    }

    fn covers(&self, at: u32, polygon: u32, piece: &[Vec3], depth: u32) -> bool {
        let Some(node) = self.nodes.get(at as usize).filter(|node| node.holds >> polygon & 1 == 1) else {
            return false;
        };
        let is_bounded = |&corner: &Vec3| (corner - node.bound.centre).length() <= node.bound.radius + THICKNESS;
        if depth == DEEPEST_PROOF || node.bound.radius > 4.0 * LARGEST_COORDINATE || !piece.iter().all(is_bounded) {
            return false;
        }
        let NodeKind::Branch { plane, front, back } = node.kind else { return true };
        let covers = |child, piece: &[Vec3]| self.covers(child, polygon, piece, depth + 1);
        plane.normal.length() < 1.0001
            && plane.d.is_finite()
            && match (clip(piece, plane), clip(piece, plane.flipped())) {
                (None, None) => covers(front, piece) || covers(back, piece),
                (Some(_), None) => covers(front, piece),
                (None, Some(_)) => covers(back, piece),
                (Some(ahead), Some(behind)) => covers(front, &ahead) && covers(back, &behind),
            }
    }
}

/// Whether no corner is sharper than about 3°.
fn has_blunt_corners(corners: &[Vec3]) -> bool {
    let corner = |number: usize| corners[number % corners.len()];
    let towards = |from, to| (corner(to) - corner(from)).normalized_or_zero();
    (1..=corners.len()).all(|middle| towards(middle, middle - 1).dot(towards(middle, middle + 1)) < 0.9986)
}
