//! When a moving ball may first overlap a mesh.

use super::query::bits;
use crate::math::Aabb;
use crate::math::fast::{Ray, Span};
use crate::shape::mesh::{Mesh, NodeKind};

/// How far outside a node's bound a sphere can be without missing it (H6.2).
const BOUND_SLACK: f32 = 0.015;

impl Mesh {
    /// Makes `first` the earliest part of a span in which a polygon may be overlapped, if that is earlier.
    pub(crate) fn find_first(&self, ray: &Ray, span: Span, first: &mut Span) {
        let Some(index) = &self.index else { return self.find_first_from(self.root, ray, span, first) };
        for number in bits(self.near(&ray.bounds(span)).polygons) {
            let face = &index.faces[number as usize];
            first.keep_first(ray.across(ray.within(span, face.bounds), face.plane));
        }
    }

    fn find_first_from(&self, at: u32, ray: &Ray, span: Span, first: &mut Span) {
        let Some(node) = self.nodes.get(at as usize).filter(|_| !span.is_empty() && span.enter < first.enter) else {
            return;
        };
        let span = ray.within(span, Aabb::point(node.bound.centre).grown(node.bound.radius.abs() + BOUND_SLACK));
        match node.kind {
            NodeKind::Branch { plane, front, back } => {
                self.find_first_from(front, ray, ray.behind(span, plane.flipped()), first);
                self.find_first_from(back, ray, ray.behind(span, plane), first);
            }
            NodeKind::Leaf { first: start, end, .. } => {
                self.leaf_polygons(start, end).for_each(|polygon| first.keep_first(ray.across(span, polygon.plane)));
            }
        }
    }
}
