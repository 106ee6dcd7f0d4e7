//! The queries of H6 by a shorter way, for a mesh of few polygons.
//!
//! A query can only name a polygon that the sphere overlaps. So all are tried first, their planes four at a time,
//! and the tree is walked only towards those that are: it still decides which of them are seen, and in what order.

use std::ops::ControlFlow::{self, Break, Continue};

use super::mesh::{Kind, Mesh};
use super::query::{Rest, Sides, meets, sides};
use super::{Facing, Polygon};
use crate::math::{EPSILON, Planes, Sphere, Vec3};

/// A sphere, and a bit for each polygon of interest that it overlaps.
struct Seeker {
    sphere: Sphere,
    overlapped: u64,
}

impl Mesh {
    #[inline(always)]
    fn seek(&self, planes: &Planes, sphere: Sphere, is_wanted: impl Fn(&Polygon) -> bool) -> Seeker {
        let near = planes.near(sphere.centre, sphere.radius - EPSILON);
        let (mut overlapped, mut left) = (0, near);
        while left != 0 {
            let polygon = self.polygon(left.trailing_zeros());
            overlapped |= u64::from(is_wanted(&polygon) && polygon.overlaps(sphere)) << polygon.index;
            left &= left - 1;
        }
        Seeker { sphere, overlapped }
    }

    /// The walk of H6.2, visiting only what is overlapped.
    fn walk_towards<'a, B>(
        &'a self,
        mut at: u32,
        seeker: &mut Seeker,
        visit: &mut impl FnMut(Polygon<'a>, &mut Seeker) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let leads_on =
            |at: u32, seeker: &Seeker| self.nodes.get(at as usize).filter(|node| node.holds & seeker.overlapped != 0);
        while let Some(node) = leads_on(at, seeker).filter(|node| meets(node.bound, seeker.sphere)) {
            match node.kind {
                Kind::Leaf { first, end, .. } => {
                    for &index in self.listed(first, end) {
                        if seeker.overlapped >> index & 1 == 1 {
                            visit(self.polygon(index), seeker)?;
                        }
                    }
                    break;
                }
                Kind::Branch { ref plane, front, back } => {
                    at = match sides(plane, front, back, seeker.sphere.centre, seeker.sphere.radius) {
                        Sides::One(child) => child,
                        Sides::Straddled { .. } => {
                            if leads_on(front, seeker).is_some() {
                                self.walk_towards(front, seeker, visit)?;
                            }
                            back
                        }
                    };
                }
            }
        }
        Continue(())
    }

    /// [`Mesh::facing`].
    #[inline(always)]
    pub(crate) fn facing_sifted(&self, sphere: Sphere, motion: impl Fn() -> Vec3) -> Option<Facing<'_>> {
        let Some(planes) = &self.planes else { return self.facing(sphere, motion()) };
        let mut seeker = self.seek(planes, sphere, |_| true);
        if seeker.overlapped == 0 {
            return None;
        }
        let (motion, mut grazed) = (motion(), None);
        let walked = self.walk_towards(self.root, &mut seeker, &mut |polygon, _| {
            if polygon.plane.normal.dot(motion) < 0.0 {
                return Break(polygon.index);
            }
            grazed = Some(polygon.index);
            Continue(())
        });
        let hit = walked.break_value().map(|index| Facing::Hit(self.polygon(index)));
        hit.or_else(|| grazed.map(|index| Facing::Graze(self.polygon(index))))
    }

    /// [`Mesh::resting`].
    #[inline(always)]
    pub(crate) fn resting_sifted(
        &self,
        sphere: Sphere,
        motion: Vec3,
        up: Vec3,
        allowance: f32,
        mut reserve: f32,
    ) -> Option<Rest<'_>> {
        let Some(planes) = &self.planes else { return self.resting(sphere, motion, up, allowance, reserve) };
        let seek = |sphere| self.seek(planes, sphere, |polygon| polygon.plane.normal.dot(up) > allowance);
        let (mut seeker, mut rested_on) = (seek(sphere), None);
        if seeker.overlapped == 0 {
            return None;
        }
        let _: ControlFlow<()> = self.walk_towards(self.root, &mut seeker, &mut |polygon, seeker| {
            if let Some((centre, left)) = polygon.back_onto(seeker.sphere, motion, reserve) {
                (*seeker, reserve, rested_on) = (seek(Sphere { centre, ..sphere }), left, Some(polygon.index));
            }
            Continue(())
        });
        rested_on.map(|index| Rest { polygon: self.polygon(index), centre: seeker.sphere.centre, reserve })
    }

    /// Whether [`Mesh::in_solid`] would surely say no: nothing is overlapped, and the centre is in no solid leaf.
    #[inline(always)]
    pub(crate) fn is_surely_clear(&self, sphere: Sphere) -> bool {
        let Some(planes) = self.planes.as_ref().filter(|_| sphere.radius > EPSILON) else { return false };
        let mut at = self.root;
        while let Some(node) = self.nodes.get(at as usize) {
            match node.kind {
                Kind::Branch { ref plane, front, back } => {
                    at = if plane.height(sphere.centre) >= 0.0 { front } else { back }
                }
                Kind::Leaf { solid: true, .. } => return false,
                Kind::Leaf { .. } => break,
            }
        }
        self.seek(planes, sphere, |_| true).overlapped == 0
    }
}
