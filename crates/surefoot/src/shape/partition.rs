//! Makes a tree for a host's own polygons.

use std::collections::VecDeque;

use super::clip::{THICKNESS, clip, is_convex};
use super::mesh::{Mesh, TreeNode};
use super::{GeometryError, check_point};
use crate::math::{Aabb, Plane, Sphere, Vec3, greatest};

/// A surface is divided until a leaf holds no more polygons than this, or dividing stops paying.
const LEAF_POLYGONS: usize = 6;
/// How many polygons' planes are tried at each branch of a solid.
const CANDIDATES: usize = 8;

impl Mesh {
    /// A mesh of any convex polygons, such as a level or a single ramp. It has no inside.
    pub fn surface(polygons: &[impl AsRef<[Vec3]>]) -> Result<Self, GeometryError> {
        let mut mesh = Self::with_tree(polygons, &grow(fragments(polygons)?, divide_surface))?;
        mesh.is_surface = true;
        Ok(mesh)
    }

    /// A mesh of convex polygons that face outwards and enclose a volume. No body can be placed inside it.
    pub fn solid(polygons: &[impl AsRef<[Vec3]>]) -> Result<Self, GeometryError> {
        Self::with_tree(polygons, &grow(fragments(polygons)?, divide_solid))
    }

    /// A solid box.
    pub fn cuboid(bounds: Aabb) -> Result<Self, GeometryError> {
        let size: [f32; 3] = (bounds.max - bounds.min).into();
        if let Some(value) = size.into_iter().find(|&side| side <= 0.0) {
            return Err(GeometryError::OutOfRange { what: "a box's side", value });
        }
        Self::solid(&bounds.faces())
    }

    /// Ground through a grid of heights, indexed `[east][north]`, whose first lies over the origin.
    pub fn height_field(heights: &[impl AsRef<[f32]>], spacing: f32) -> Result<Self, GeometryError> {
        if !(spacing > 0.0 && spacing.is_finite()) {
            return Err(GeometryError::OutOfRange { what: "a height field's spacing", value: spacing });
        }
        let rows = heights.first().map_or(0, |column| column.as_ref().len());
        if heights.iter().any(|column| column.as_ref().len() != rows) {
            return Err(GeometryError::Malformed("a height field's columns differ in length".into()));
        }
        let vertex = |i: usize, j: usize| Vec3::new(i as f32 * spacing, j as f32 * spacing, heights[i].as_ref()[j]);
        let squares = (1..heights.len()).flat_map(|i| (1..rows).map(move |j| (i, j)));
        let triangles = squares.flat_map(|(i, j)| {
            let [sw, se, ne, nw] = [vertex(i - 1, j - 1), vertex(i, j - 1), vertex(i, j), vertex(i - 1, j)];
            [[sw, se, ne], [sw, ne, nw]]
        });
        Self::surface(&triangles.collect::<Vec<_>>())
    }
}

impl Aabb {
    /// The six sides, facing outwards: west, east, south, north, bottom and top.
    pub fn faces(&self) -> [[Vec3; 4]; 6] {
        let corners = self.corners();
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
            .map(|face| face.map(|corner| corners[corner]))
    }
}

/// The part of a polygon that lies in one node's piece of space.
#[derive(Clone)]
struct Fragment {
    polygon: u32,
    plane: Plane,
    corners: Vec<Vec3>,
    /// Its plane has divided a branch above.
    used: bool,
}

fn fragments(polygons: &[impl AsRef<[Vec3]>]) -> Result<Vec<Fragment>, GeometryError> {
    if polygons.is_empty() {
        return Err(GeometryError::Malformed("a mesh needs at least one polygon".into()));
    }
    let whole = |(index, corners): (usize, &[Vec3])| {
        let fault = |fault| GeometryError::Polygon { index, fault };
        corners.iter().try_for_each(|&corner| check_point("a polygon's corner", corner))?;
        let plane = Plane::of_polygon(corners).ok_or(fault("has no area"))?;
        if corners.iter().any(|&corner| plane.height(corner).abs() > 0.05) {
            return Err(fault("is not flat; cut it into triangles"));
        }
        if !is_convex(corners, plane.normal) {
            return Err(fault("is not convex; cut it into triangles"));
        }
        Ok(Fragment { polygon: index as u32, plane, corners: corners.to_vec(), used: false })
    };
    polygons.iter().map(AsRef::as_ref).enumerate().map(whole).collect()
}

enum Division {
    Branch { plane: Plane, front: Vec<Fragment>, back: Vec<Fragment> },
    Leaf { solid: bool },
}

/// Divides breadth first, so that a deep tree needs no deep stack. `divide` is told if it is behind its parent.
fn grow(all: Vec<Fragment>, divide: fn(&[Fragment], bool) -> Division) -> Vec<TreeNode> {
    let mut tree = Vec::new();
    let mut waiting = VecDeque::from([(all, false)]);
    while let Some((fragments, is_behind)) = waiting.pop_front() {
        let bound = enclose(&fragments);
        tree.push(match divide(&fragments, is_behind) {
            Division::Leaf { solid } => {
                TreeNode::Leaf { bound, solid, polygons: fragments.iter().map(|piece| piece.polygon).collect() }
            }
            Division::Branch { plane, front, back } => {
                let first_child = (tree.len() + 1 + waiting.len()) as u32;
                waiting.extend([(front, false), (back, true)]);
                TreeNode::Branch { plane, bound, front: Some(first_child), back: Some(first_child + 1) }
            }
        });
    }
    tree
}

fn all_corners(fragments: &[Fragment]) -> impl Iterator<Item = Vec3> {
    fragments.iter().flat_map(|piece| piece.corners.iter().copied())
}

fn enclose(fragments: &[Fragment]) -> Sphere {
    let centre = Aabb::around(all_corners(fragments)).centre();
    let radius = all_corners(fragments).map(|corner| (corner - centre).length()).fold(0.0, greatest);
    Sphere { centre, radius: radius + THICKNESS }
}

/// Halves the fragments along whichever axis cuts the fewest.
fn divide_surface(fragments: &[Fragment], _is_behind: bool) -> Division {
    let halve = |axis: Vec3| {
        let middle = |piece: &Fragment| Aabb::around(piece.corners.iter().copied()).centre().dot(axis);
        let mut middles: Vec<f32> = fragments.iter().map(middle).collect();
        let (_, median, _) = middles.select_nth_unstable_by(fragments.len() / 2, f32::total_cmp);
        let plane = Plane { normal: axis, d: -*median };
        let (front, back) = split(fragments, plane, |_| (true, true));
        (plane, front, back)
    };
    if fragments.len() > LEAF_POLYGONS
        && let Some((plane, front, back)) = [Vec3::X, Vec3::Y, Vec3::Z]
            .map(halve)
            .into_iter()
            .min_by_key(|(_, front, back)| front.len().max(back.len()))
        && 4 * front.len().max(back.len()) <= 3 * fragments.len()
    {
        return Division::Branch { plane, front, back };
    }
    Division::Leaf { solid: false }
}

/// Divides by the polygons' own planes. Space behind the last of them is solid, and lists the polygons that bound it.
fn divide_solid(fragments: &[Fragment], is_behind: bool) -> Division {
    let unused: Vec<&Fragment> = fragments.iter().filter(|piece| !piece.used).collect();
    let by_plane_of = |chosen: &&Fragment| {
        let mut marked = fragments.to_vec();
        for piece in &mut marked {
            if piece.polygon == chosen.polygon {
                // A polygon that is not quite flat must still count as lying in its own plane.
                piece.corners.iter_mut().for_each(|c| *c -= chosen.plane.normal * chosen.plane.height(*c));
            }
            piece.used |= piece.polygon == chosen.polygon || piece.lies_in(chosen.plane);
        }
        let (front, back) = split(&marked, chosen.plane, |piece| {
            let faces_front = piece.plane.normal.dot(chosen.plane.normal) > 0.0;
            (!faces_front, faces_front)
        });
        (chosen.plane, front, back)
    };
    let tried = unused.iter().step_by(unused.len().div_ceil(CANDIDATES).max(1)).map(by_plane_of);
    match tried.min_by_key(|(_, front, back)| 3 * (front.len() + back.len()) + front.len().abs_diff(back.len())) {
        Some((plane, front, back)) => Division::Branch { plane, front, back },
        None => Division::Leaf { solid: is_behind },
    }
}

/// The fragments in front of and behind a plane. `in_plane` says which sides get one that lies in it.
fn split(
    fragments: &[Fragment],
    plane: Plane,
    in_plane: impl Fn(&Fragment) -> (bool, bool),
) -> (Vec<Fragment>, Vec<Fragment>) {
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for piece in fragments {
        if piece.lies_in(plane) {
            let (to_front, to_back) = in_plane(piece);
            front.extend(to_front.then(|| piece.clone()));
            back.extend(to_back.then(|| piece.clone()));
        } else {
            front.extend(piece.in_front_of(plane));
            back.extend(piece.in_front_of(plane.flipped()));
        }
    }
    (front, back)
}

impl Fragment {
    fn lies_in(&self, plane: Plane) -> bool {
        self.corners.iter().all(|&corner| plane.height(corner).abs() <= THICKNESS)
    }

    fn in_front_of(&self, plane: Plane) -> Option<Self> {
        clip(&self.corners, plane).map(|corners| Self { corners, ..*self })
    }
}
