//! What is worked out in advance for the sifted queries.

use std::iter::successors;

use super::mesh::{EMPTY, Kind, Mesh};
use super::partition::{THICKNESS, clip, is_convex};
use crate::math::{Aabb, Boxes, Plane, Planes, Rim, Vec3};

/// A sphere that a polygon reaches this far into holds a point of it with room to spare: for the thickness of
/// planes, for a bound that is a little small, and for rounding.
pub(super) const DEEP: f32 = 0.015;
/// That holds for spheres up to this size, in meshes up to `LARGEST_COORDINATE`.
pub(super) const LARGEST_RADIUS: f32 = 10.0;
const LARGEST_COORDINATE: f32 = 1000.0;
const DEEPEST_PROOF: u32 = 64;

#[derive(Clone, Debug)]
pub(super) struct Face {
    pub plane: Plane,
    pub rim: Option<Rim>,
    /// Each of its points lies in a leaf that lists it, and in every bound on the way there. So a walk comes to it
    /// with any sphere that it reaches deep into.
    pub is_covered: bool,
}

/// A branch on the way to some solid leaf.
#[derive(Clone, Copy, Debug)]
struct Fork {
    plane: Plane,
    /// Behind and in front: another fork, `SOLID` or `EMPTY`.
    next: [u32; 2],
}

const SOLID: u32 = EMPTY - 1;

#[derive(Clone, Debug)]
pub(super) struct Sieve {
    pub boxes: Boxes,
    pub planes: Planes<2>,
    /// The forks' planes on the way that keeps to the front, if that ends in open space: the inside of most rooms.
    open: Option<Planes<2>>,
    pub faces: Box<[Face]>,
    forks: Box<[Fork]>,
    first_fork: u32,
}

impl Sieve {
    /// Whether a point lies in a solid leaf.
    #[inline(always)]
    pub fn is_buried(&self, point: Vec3) -> bool {
        self.open.as_ref().is_none_or(|open| open.within(point, 0.0) != 0) && self.ends_in_solid(point)
    }

    fn ends_in_solid(&self, point: Vec3) -> bool {
        let mut at = self.first_fork;
        while let Some(fork) = self.forks.get(at as usize) {
            at = if fork.plane.height(point) >= 0.0 { fork.next[1] } else { fork.next[0] };
        }
        at == SOLID
    }
}

impl Mesh {
    /// Gives a sieve to a mesh of up to 64 polygons.
    pub(super) fn prepare_sifting(&mut self) {
        if self.polygons().len() > u64::BITS as usize {
            return;
        }
        let (mut forks, mut leads_to) = (Vec::new(), vec![EMPTY; self.nodes.len()]);
        let lead = |leads_to: &[u32], node: u32| leads_to.get(node as usize).copied().unwrap_or(EMPTY);
        // Children come after their parents.
        for place in (0..self.nodes.len()).rev() {
            let holds = |child: u32| self.nodes.get(child as usize).map_or(0, |node| node.holds);
            (self.nodes[place].holds, leads_to[place]) = match self.nodes[place].kind {
                Kind::Leaf { solid, first, end } => {
                    let listed = self.listed(first, end).iter().fold(0, |bits, index| bits | 1 << index);
                    (listed, if solid { SOLID } else { EMPTY })
                }
                Kind::Branch { plane, front, back } => {
                    let next = [lead(&leads_to, back), lead(&leads_to, front)];
                    forks.extend((next[0] != next[1]).then_some(Fork { plane, next }));
                    (holds(front) | holds(back), if next[0] == next[1] { next[0] } else { forks.len() as u32 - 1 })
                }
            };
        }
        let (boxes, faces): (Vec<_>, Vec<_>) =
            self.polygons().zip(0..).map(|(corners, index)| self.face(index, &corners)).unzip();
        let first_fork = lead(&leads_to, self.root);
        let front: Vec<&Fork> =
            successors(forks.get(first_fork as usize), |fork| forks.get(fork.next[1] as usize)).collect();
        let is_open = front.last().map_or(first_fork, |fork| fork.next[1]) == EMPTY
            && front.iter().all(|fork| fork.plane.is_finite());
        let open = Planes::new(&front.iter().map(|fork| fork.plane).collect::<Vec<_>>()).filter(|_| is_open);
        let planes = Planes::new(&faces.iter().map(|face| face.plane).collect::<Vec<_>>());
        self.sieve = Boxes::new(&boxes).zip(planes).map(|(boxes, planes)| {
            Box::new(Sieve { boxes, planes, open, faces: faces.into(), forks: forks.into(), first_fork })
        });
    }

    /// A box that any sphere must reach to overlap the polygon, and the rest.
    fn face(&self, index: u32, corners: &[Vec3]) -> (Aabb, Face) {
        let polygon = self.polygon(index);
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
        let is_covered = is_tidy && !is_sliver && self.covers(self.root, index, corners, 0);
        (bounds, Face { plane, rim: Rim::new(&edges), is_covered })
    }

    fn covers(&self, at: u32, polygon: u32, piece: &[Vec3], depth: u32) -> bool {
        let Some(node) = self.nodes.get(at as usize).filter(|node| node.holds >> polygon & 1 == 1) else {
            return false;
        };
        let is_bounded = |&corner: &Vec3| (corner - node.bound.centre).length() <= node.bound.radius + THICKNESS;
        if depth == DEEPEST_PROOF || node.bound.radius > 4.0 * LARGEST_COORDINATE || !piece.iter().all(is_bounded) {
            return false;
        }
        let Kind::Branch { plane, front, back } = node.kind else { return true };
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
    let corner = |index: usize| corners[index % corners.len()];
    let towards = |from, to| (corner(to) - corner(from)).normalized_or_zero();
    (1..=corners.len()).all(|middle| towards(middle, middle - 1).dot(towards(middle, middle + 1)) < 0.9986)
}
