//! The queries of H6 by a shorter way, for a mesh of few polygons.
//!
//! A query can only name a polygon that the sphere overlaps. So those whose boxes are near are tried first, and the
//! tree is walked only towards the overlapped: it still decides which of them are seen, and in what order.

use std::ops::ControlFlow::{self, Break, Continue};

use super::mesh::{Kind, Mesh};
use super::query::{Descent, Rest, Sides, meets, sides};
use super::sieve::{DEEP, LARGEST_RADIUS, Sieve};
use super::{Facing, Polygon};
use crate::math::{Aabb, EPSILON, Sphere, Vec3};

/// A sphere, and a bit for each polygon of interest that it overlaps.
#[derive(Clone, Copy)]
struct Seeker {
    sphere: Sphere,
    overlapped: u64,
    /// Those of them that the walk is sure to visit.
    certain: u64,
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
fn bits(mut left: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (left != 0).then(|| left.trailing_zeros())?;
        left &= left - 1;
        Some(lowest)
    })
}

impl Seeker {
    /// The polygon overlapped, if there is one only and the walk would come to it.
    #[inline(always)]
    fn lone_polygon(&self) -> Option<u32> {
        (self.certain == self.overlapped && self.overlapped.is_power_of_two()).then(|| self.overlapped.trailing_zeros())
    }
}

/// A mesh, and a bit for each of its polygons that may be overlapped.
#[derive(Clone, Copy)]
pub(crate) struct Near<'a> {
    mesh: &'a Mesh,
    polygons: u64,
}

impl Mesh {
    /// For spheres that lie within a box.
    #[inline(always)]
    pub(crate) fn near(&self, bounds: &Aabb) -> Near<'_> {
        Near { mesh: self, polygons: self.sieve.as_ref().map_or(u64::MAX, |sieve| sieve.boxes.meeting(bounds)) }
    }

    #[inline(always)]
    pub(crate) fn near_sphere(&self, sphere: Sphere) -> Near<'_> {
        self.near(&sphere.bounds())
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
}

impl<'a> Near<'a> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.polygons == 0
    }

    /// Those whose planes a sphere cuts (H5.2).
    #[inline(always)]
    pub fn cut_by(&self, sphere: Sphere) -> Self {
        let Some(sieve) = &self.mesh.sieve else { return *self };
        Self { polygons: sieve.planes.near(self.polygons, sphere.centre, sphere.radius - EPSILON), ..*self }
    }

    /// [`Polygon::touches_footprint`].
    #[inline(always)]
    pub fn is_under(&self, polygon: &Polygon, sphere: Sphere, up: Vec3) -> bool {
        let rim = self.mesh.sieve.as_ref().and_then(|sieve| sieve.faces[polygon.index as usize].rim.as_ref());
        let Some(point) = polygon.beneath(sphere.centre, up) else { return false };
        rim.is_some_and(|rim| rim.encloses(point)) || polygon.is_within_reach(point, sphere.radius * sphere.radius)
    }

    /// [`Mesh::ground`].
    #[inline(always)]
    pub fn ground(&self, sphere: Sphere, up: Vec3, allowance: f32) -> Option<Polygon<'a>> {
        let Some(sieve) = &self.mesh.sieve else { return self.mesh.ground(sphere, up, allowance) };
        let (mut seeker, half) = (self.seek(sieve, sphere, |normal| normal.dot(up) > allowance), sphere.radius / 2.0);
        let holds = |index| self.is_under(&self.mesh.polygon(index), Sphere::new(sphere.centre, half), up);
        seeker.overlapped =
            bits(seeker.overlapped).filter(|&index| holds(index)).fold(0, |all, index| all | 1 << index);
        seeker.certain &= seeker.overlapped;
        let walk =
            || self.mesh.walk_towards(self.mesh.root, &mut { seeker }, &mut |polygon, _| Break(polygon)).break_value();
        seeker.lone_polygon().map(|index| self.mesh.polygon(index)).or_else(walk)
    }

    /// H5.2, for each polygon whose normal is wanted.
    #[inline(always)]
    fn seek(&self, sieve: &Sieve, sphere: Sphere, is_wanted: impl Fn(Vec3) -> bool) -> Seeker {
        let mut seeker = Seeker { sphere, overlapped: 0, certain: 0 };
        let reach = sphere.radius - EPSILON;
        for index in bits(self.polygons) {
            let (face, bit) = (&sieve.faces[index as usize], 1 << index);
            let height = face.plane.height(sphere.centre);
            if height.abs() <= reach && is_wanted(face.plane.normal) {
                let point = sphere.centre - face.plane.normal * height;
                if face.rim.as_ref().is_some_and(|rim| rim.encloses(point)) {
                    seeker.overlapped |= bit;
                    let is_deep = height.abs() < sphere.radius - DEEP && sphere.radius < LARGEST_RADIUS;
                    seeker.certain |= if is_deep && face.is_covered { bit } else { 0 };
                } else if self.mesh.polygon(index).is_within_reach(point, reach * reach - height * height) {
                    seeker.overlapped |= bit;
                }
            }
        }
        seeker
    }

    /// [`Mesh::facing`].
    #[inline(always)]
    pub fn facing(&self, sphere: Sphere, motion: impl Fn() -> Vec3) -> Option<Facing<'a>> {
        let mesh = self.mesh;
        let Some(sieve) = &mesh.sieve else { return mesh.facing(sphere, motion()) };
        let mut seeker = self.seek(sieve, sphere, |_| true);
        if seeker.overlapped == 0 {
            return None;
        }
        let (motion, mut grazed) = (motion(), None);
        let mut visit = |polygon: Polygon, _: &mut Seeker| {
            if polygon.plane.normal.dot(motion) < 0.0 {
                return Break(polygon.index);
            }
            grazed = Some(polygon.index);
            Continue(())
        };
        let walked = match seeker.lone_polygon() {
            Some(index) => visit(mesh.polygon(index), &mut seeker),
            None => mesh.walk_towards(mesh.root, &mut seeker, &mut visit),
        };
        let hit = walked.break_value().map(|index| Facing::Hit(mesh.polygon(index)));
        hit.or_else(|| grazed.map(|index| Facing::Graze(mesh.polygon(index))))
    }

    /// [`Mesh::resting`]. `after` says what is near the sphere once it has been moved.
    #[inline(always)]
    pub fn resting(&self, sphere: Sphere, descent: Descent, after: impl Fn(Sphere) -> Self) -> Option<Rest<'a>> {
        let (mesh, Descent { motion, up, allowance, reserve }) = (self.mesh, descent);
        let Some(sieve) = &mesh.sieve else { return mesh.resting(sphere, descent) };
        let is_floor = |normal: Vec3| normal.dot(up) > allowance;
        let mut seeker = self.seek(sieve, sphere, is_floor);
        if seeker.overlapped == 0 {
            return None;
        }
        let seek_again = |centre| {
            let moved = Sphere { centre, ..sphere };
            after(moved).seek(sieve, moved, is_floor)
        };
        if let Some(polygon) = seeker.lone_polygon().map(|index| mesh.polygon(index)) {
            let (centre, reserve) = polygon.back_onto(sphere, motion, reserve)?;
            if seek_again(centre).overlapped == 0 {
                return Some(Rest { polygon, centre, reserve });
            }
        }
        let mut rest: Option<Rest> = None;
        let _: ControlFlow<()> = mesh.walk_towards(mesh.root, &mut seeker, &mut |polygon, seeker| {
            if let Some((centre, reserve)) =
                polygon.back_onto(seeker.sphere, motion, rest.map_or(reserve, |r| r.reserve))
            {
                (*seeker, rest) = (seek_again(centre), Some(Rest { polygon, centre, reserve }));
            }
            Continue(())
        });
        rest
    }

    /// Whether a sphere surely overlaps no polygon that it could rest on.
    #[inline(always)]
    pub fn offers_no_rest(&self, sphere: Sphere, up: Vec3, allowance: f32) -> bool {
        match &self.mesh.sieve {
            Some(sieve) => self.seek(sieve, sphere, |normal| normal.dot(up) > allowance).overlapped == 0,
            None => !self.mesh.has_floor_in(sphere, up, allowance),
        }
    }

    /// [`Mesh::in_solid`]. If nothing is overlapped, only the leaf that holds the centre can say yes.
    #[inline(always)]
    pub fn in_solid(&self, sphere: Sphere, trust_centre: bool) -> ControlFlow<Option<Polygon<'a>>> {
        match &self.mesh.sieve {
            Some(sieve)
                if sphere.radius > EPSILON
                    && self.seek(sieve, sphere, |_| true).overlapped == 0
                    && !(trust_centre && sieve.is_buried(sphere.centre)) =>
            {
                Continue(())
            }
            _ => self.mesh.in_solid(sphere, trust_centre),
        }
    }
}
