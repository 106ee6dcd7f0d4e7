//! Polygons under a tree, flattened for walking (H6.1).

use serde::{Deserialize, Serialize};

use super::fast::PolygonIndex;
use super::polygon::{Edge, Polygon};
use super::{GeometryError, check_point};
use crate::math::{Plane, Sphere, Vec3};

/// The deepest tree accepted (D21.2).
pub(super) const MAX_DEPTH: usize = 4096;

/// The plane given to a polygon with no area (D5.5). Nothing comes near it.
const NO_PLANE: Plane = Plane { normal: Vec3::ZERO, d: f32::MAX };

/// A node of a ready-made tree, for [`Mesh::with_tree`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TreeNode {
    /// A plane that divides space between two children.
    Branch {
        /// The dividing plane.
        plane: Plane,
        /// Holds every polygon beneath.
        bound: Sphere,
        /// The index of the child in front of the plane, if there is one.
        front: Option<u32>,
        /// The index of the child behind it, if there is one.
        back: Option<u32>,
    },
    /// A piece of space and the polygons that are tested in it.
    Leaf {
        /// Holds those polygons.
        bound: Sphere,
        /// Whether the space is inside solid matter.
        solid: bool,
        /// Indexes into the mesh's polygons, in the order they are tested.
        polygons: Vec<u32>,
    },
}

/// Stands for an empty leaf, in which no query finds anything.
pub(super) const EMPTY: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub bound: Sphere,
    pub kind: NodeKind,
    /// A bit for each polygon listed beneath, in a mesh that has few.
    pub holds: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum NodeKind {
    Branch { plane: Plane, front: u32, back: u32 },
    Leaf { solid: bool, first: u32, end: u32 },
}

#[derive(Clone, Copy, Debug)]
struct StoredPolygon {
    plane: Plane,
    first_edge: u32,
    end_edge: u32,
}

/// Convex polygons that bodies collide with, and the tree that says in which order.
///
/// A polygon's front is the side from which its corners run anticlockwise. Only a front can be stood on.
#[doc(alias("BSPTREE", "CGfxObj", "BSPTree", "GfxObj"))]
#[derive(Clone, Debug)]
pub struct Mesh {
    pub(super) root: u32,
    pub(super) nodes: Vec<Node>,
    listed: Vec<u32>,
    faces: Vec<StoredPolygon>,
    edges: Vec<Edge>,
    bound: Sphere,
    /// It was made by [`Mesh::surface`], whose branches cut through its floors.
    pub(crate) is_surface: bool,
    /// For a mesh of few enough polygons that all can be tried before the tree is walked.
    pub(super) index: Option<Box<PolygonIndex>>,
}

impl Mesh {
    /// A mesh with a tree that is used exactly as given, as the game's files need (D6.5).
    ///
    /// The root is the first node. Every other node has one parent, which comes before it. The tree is at most
    /// 4,096 deep. A polygon with no area is kept and never met.
    pub fn with_tree(polygons: &[impl AsRef<[Vec3]>], tree: &[TreeNode]) -> Result<Self, GeometryError> {
        check_tree(tree, polygons.len())?;
        let (TreeNode::Branch { bound, .. } | TreeNode::Leaf { bound, .. }) = tree[0];
        let mut mesh = Self {
            root: EMPTY,
            nodes: vec![],
            listed: vec![],
            faces: vec![],
            edges: vec![],
            bound,
            is_surface: false,
            index: None,
        };
        for corners in polygons {
            mesh.push_polygon(corners.as_ref())?;
        }
        mesh.flatten(tree);
        mesh.build_index();
        Ok(mesh)
    }

    fn push_polygon(&mut self, corners: &[Vec3]) -> Result<(), GeometryError> {
        corners.iter().try_for_each(|&corner| check_point("a polygon's corner", corner))?;
        let plane = Plane::of_polygon(corners).unwrap_or(NO_PLANE);
        let first_edge = self.edges.len() as u32;
        self.edges.extend(Edge::ring(corners, plane.normal));
        self.faces.push(StoredPolygon { plane, first_edge, end_edge: self.edges.len() as u32 });
        Ok(())
    }

    /// Copies the tree without its empty leaves, which are more than half of them.
    fn flatten(&mut self, tree: &[TreeNode]) {
        let mut kept = 0..;
        let is_empty = |node: &TreeNode| matches!(node, TreeNode::Leaf { polygons, .. } if polygons.is_empty());
        let places: Vec<u32> =
            tree.iter().map(|node| if is_empty(node) { EMPTY } else { kept.next().unwrap_or(EMPTY) }).collect();
        let place = |child: Option<u32>| child.map_or(EMPTY, |child| places[child as usize]);
        self.root = places[0];
        for node in tree.iter().filter(|node| !is_empty(node)) {
            self.nodes.push(match *node {
                TreeNode::Branch { plane, bound, front, back } => {
                    Node { bound, holds: 0, kind: NodeKind::Branch { plane, front: place(front), back: place(back) } }
                }
                TreeNode::Leaf { bound, solid, ref polygons } => {
                    let first = self.listed.len() as u32;
                    self.listed.extend(polygons);
                    Node { bound, holds: 0, kind: NodeKind::Leaf { solid, first, end: self.listed.len() as u32 } }
                }
            });
        }
    }

    /// A tree from which [`with_tree`](Self::with_tree) makes this mesh again.
    pub(crate) fn tree(&self) -> Vec<TreeNode> {
        if self.root == EMPTY {
            return vec![TreeNode::Leaf { bound: self.bound, solid: false, polygons: Vec::new() }];
        }
        let child = |place| Some(place).filter(|&place| place != EMPTY);
        let unflatten = |&Node { bound, kind, .. }| match kind {
            NodeKind::Branch { plane, front, back } => {
                TreeNode::Branch { plane, bound, front: child(front), back: child(back) }
            }
            NodeKind::Leaf { solid, first, end } => {
                TreeNode::Leaf { bound, solid, polygons: self.listed(first, end).to_vec() }
            }
        };
        self.nodes.iter().map(unflatten).collect()
    }

    #[inline]
    pub(super) fn listed(&self, first: u32, end: u32) -> &[u32] {
        &self.listed[first as usize..end as usize]
    }

    /// Each polygon's corners, in the order given.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = Vec<Vec3>> {
        (0..self.faces.len() as u32).map(|index| self.polygon(index).corners().collect())
    }

    /// The sphere at the root of the tree.
    pub fn bound(&self) -> Sphere {
        self.bound
    }

    #[inline]
    pub(crate) fn polygon(&self, index: u32) -> Polygon<'_> {
        let StoredPolygon { plane, first_edge, end_edge } = self.faces[index as usize];
        Polygon { index, plane, edges: &self.edges[first_edge as usize..end_edge as usize] }
    }

    #[inline]
    pub(super) fn leaf_polygons(&self, first: u32, end: u32) -> impl Iterator<Item = Polygon<'_>> {
        self.listed(first, end).iter().map(|&index| self.polygon(index))
    }
}

fn check_tree(tree: &[TreeNode], polygon_count: usize) -> Result<(), GeometryError> {
    let malformed = |index: usize, fault: String| Err(GeometryError::Malformed(format!("tree node {index} {fault}")));
    let mut depths = vec![0; tree.len()];
    let Some(root_depth) = depths.first_mut() else { return malformed(0, "is missing".into()) };
    *root_depth = 1;
    for (index, node) in tree.iter().enumerate() {
        let depth = depths[index];
        match node {
            _ if depth == 0 => return malformed(index, "has no parent before it".into()),
            _ if depth > MAX_DEPTH => return malformed(index, format!("is more than {MAX_DEPTH} deep")),
            TreeNode::Branch { front, back, .. } => {
                for &child in front.iter().chain(back) {
                    match depths.get_mut(child as usize) {
                        Some(unclaimed @ 0) => *unclaimed = depth + 1,
                        _ => return malformed(index, format!("has child {child}, which is missing or taken")),
                    }
                }
            }
            TreeNode::Leaf { polygons, .. } => {
                if let Some(stray) = polygons.iter().find(|&&polygon| polygon as usize >= polygon_count) {
                    return malformed(index, format!("lists polygon {stray} of {polygon_count}"));
                }
            }
        }
    }
    Ok(())
}
