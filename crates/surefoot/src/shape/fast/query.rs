//! The queries of H6 by a shorter way, for a mesh of few polygons.
//!
//! A query can only name a polygon that the sphere overlaps. So those whose boxes are near are tried first, and the
//! tree is walked only towards the overlapped: it still decides which of them are seen, and in what order.

use std::ops::ControlFlow::{self, Break, Continue};

use super::index::{DEEP, LARGEST_RADIUS, PolygonIndex};
use crate::fast::Shortcut;
use crate::math::fast::EdgeLanes;
use crate::math::{Aabb, EPSILON, Sphere, Vec3, greatest, least};
use crate::shape::mesh::{Mesh, NodeKind};
use crate::shape::query::{Descent, Rest, Sides, meets, sides};
use crate::shape::{Facing, Polygon};

/// A sphere, and a bit for each polygon of interest that it overlaps.
#[derive(Clone, Copy)]
struct Overlaps {
    sphere: Sphere,
    overlapped: u64,
    /// Those of them that the walk is sure to visit.
    certain: u64,
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn bits(mut left: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (left != 0).then(|| left.trailing_zeros())?;
        left &= left - 1;
        Some(lowest)
    })
}

impl Overlaps {
    /// The polygon overlapped, if there is one only and the walk would come to it.
    #[inline(always)]
    fn lone_polygon(&self) -> Option<u32> {
        (self.certain == self.overlapped && self.overlapped.is_power_of_two()).then(|| self.overlapped.trailing_zeros())
    }
}

/// A mesh, and a bit for each of its polygons that may be overlapped.
#[derive(Clone, Copy)]
pub(crate) struct Candidates<'a> {
    mesh: &'a Mesh,
    pub(super) polygons: u64,
}

impl Mesh {
    /// For spheres that lie within a box.
    #[inline(always)]
    pub(crate) fn near(&self, bounds: &Aabb) -> Candidates<'_> {
        Candidates { mesh: self, polygons: self.index.as_ref().map_or(u64::MAX, |index| index.boxes.meeting(bounds)) }
    }

    #[inline(always)]
    pub(crate) fn near_sphere(&self, sphere: Sphere) -> Candidates<'_> {
        self.near(&sphere.bounds())
    }

    /// Each polygon that can be met as a lone candidate, with a box that a sphere must reach to overlap it.
    pub(crate) fn bounded_polygons(&self) -> Option<impl Iterator<Item = (Aabb, Candidates<'_>)>> {
        let faces = self.index.as_ref()?.faces.iter().zip(0..).filter(|(face, _)| face.bounds != Aabb::EMPTY);
        Some(faces.map(|(face, number)| (face.bounds, Candidates { mesh: self, polygons: 1 << number })))
    }

    /// Half the side of a square round a point, over and under which there is no polygon and no solid space. It is
    /// negative if there is none.
    pub(crate) fn clear_half_side(&self, point: Vec3) -> f32 {
        let gap = |bounds: Aabb| {
            let gaps = (bounds.min - point).greatest(point - bounds.max);
            least(greatest(gaps.x, gaps.y), 100.0)
        };
        let by_polygons = self.index.as_ref().and_then(|index| {
            let half = index.faces.iter().map(|face| gap(face.bounds)).fold(100.0, least);
            (!index.may_be_buried(index.first_branch, point, Vec3::new(half, half, 1e9))).then_some(half)
        });
        // Nothing of a shell counts outside its root's bound (H11.1).
        let Sphere { centre, radius } = self.bound();
        by_polygons.unwrap_or_else(|| gap(Aabb::point(centre).grown(radius.abs() + DEEP)))
    }

    /// Whether the resting query would find any polygon to try.
    fn has_floor_in(&self, mut sphere: Sphere, up: Vec3, allowance: f32) -> bool {
        let walked = self.walk(self.root, &mut sphere, &mut |polygon, sphere| {
            if polygon.plane.normal.dot(up) > allowance && polygon.overlaps(*sphere) { Break(()) } else { Continue(()) }
        });
        walked.is_break()
    }

    /// The walk of H6.2, visiting only what is overlapped.
    fn walk_towards<'a, B>(
        &'a self,
        mut at: u32,
        overlaps: &mut Overlaps,
        visit: &mut impl FnMut(Polygon<'a>, &mut Overlaps) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let leads_on = |at: u32, overlaps: &Overlaps| {
            self.nodes.get(at as usize).filter(|node| node.holds & overlaps.overlapped != 0)
        };
        while let Some(node) = leads_on(at, overlaps).filter(|node| meets(node.bound, overlaps.sphere)) {
            match node.kind {
                NodeKind::Leaf { first, end, .. } => {
                    for &number in self.listed(first, end) {
                        if overlaps.overlapped >> number & 1 == 1 {
                            visit(self.polygon(number), overlaps)?;
                        }
                    }
                    break;
                }
                NodeKind::Branch { ref plane, front, back } => {
                    at = match sides(plane, front, back, overlaps.sphere.centre, overlaps.sphere.radius) {
                        Sides::One(child) => child,
                        Sides::Straddled { .. } => {
                            if leads_on(front, overlaps).is_some() {
                                self.walk_towards(front, overlaps, visit)?;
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

impl<'a> Candidates<'a> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.polygons == 0
    }

    /// Whether spheres within the box that these were found for meet nothing, and are not buried.
    #[inline(always)]
    pub fn are_out_of_reach(&self, bounds: &Aabb, trust_centre: bool) -> bool {
        let (middle, half) = (bounds.centre(), (bounds.max - bounds.min) * 0.5);
        let is_open = |index: &PolygonIndex| !trust_centre || !index.may_be_buried(index.first_branch, middle, half);
        self.is_empty() && self.mesh.index.as_deref().is_some_and(is_open)
    }

    /// The only one, if it is a floor that the walk of the tree is sure to find.
    #[inline(always)]
    pub fn lone_floor(&self) -> Option<LoneFloor<'a>> {
        let index = self.mesh.index.as_deref().filter(|_| self.polygons.is_power_of_two())?;
        let number = self.polygons.trailing_zeros();
        let face = Some(&index.faces[number as usize]).filter(|face| face.is_covered)?;
        Some(LoneFloor { polygon: self.mesh.polygon(number), rim: face.rim.as_ref()?, index })
    }

    /// Those whose planes a sphere cuts (H5.2).
    #[inline(always)]
    pub fn cut_by(&self, sphere: Sphere) -> Self {
        let Some(index) = &self.mesh.index else { return *self };
        Self { polygons: index.planes.near(self.polygons, sphere.centre, sphere.radius - EPSILON), ..*self }
    }

    /// [`Polygon::touches_footprint`].
    #[inline(always)]
    pub fn is_under(&self, polygon: &Polygon, sphere: Sphere, up: Vec3) -> bool {
        let rim = self.mesh.index.as_ref().and_then(|index| index.faces[polygon.index as usize].rim.as_ref());
        let Some(point) = polygon.beneath(sphere.centre, up) else { return false };
        rim.is_some_and(|rim| rim.encloses(point)) || polygon.is_within_reach(point, sphere.radius * sphere.radius)
    }

    /// [`Mesh::ground`].
    #[inline(always)]
    pub fn ground(&self, sphere: Sphere, up: Vec3, allowance: f32) -> Option<Polygon<'a>> {
        let Some(index) = &self.mesh.index else { return self.mesh.ground(sphere, up, allowance) };
        let (mut overlaps, half) =
            (self.overlaps(index, sphere, |normal| normal.dot(up) > allowance), sphere.radius / 2.0);
        let holds = |number| self.is_under(&self.mesh.polygon(number), Sphere::new(sphere.centre, half), up);
        overlaps.overlapped =
            bits(overlaps.overlapped).filter(|&number| holds(number)).fold(0, |all, number| all | 1 << number);
        overlaps.certain &= overlaps.overlapped;
        let walk = || {
            self.mesh.walk_towards(self.mesh.root, &mut { overlaps }, &mut |polygon, _| Break(polygon)).break_value()
        };
        overlaps.lone_polygon().map(|number| self.mesh.polygon(number)).or_else(walk)
    }

    /// H5.2, for each polygon whose normal is wanted.
    #[inline(always)]
    fn overlaps(&self, index: &PolygonIndex, sphere: Sphere, is_wanted: impl Fn(Vec3) -> bool) -> Overlaps {
        let mut overlaps = Overlaps { sphere, overlapped: 0, certain: 0 };
        Shortcut::PolygonIndex.count_use();
        let reach = sphere.radius - if Shortcut::PolygonIndex.has_planted_fault() { 0.01 } else { EPSILON };
        for number in bits(self.polygons) {
            let (face, bit) = (&index.faces[number as usize], 1 << number);
            let height = face.plane.height(sphere.centre);
            if height.abs() <= reach && is_wanted(face.plane.normal) {
                let point = sphere.centre - face.plane.normal * height;
                if face.rim.as_ref().is_some_and(|rim| rim.encloses(point)) {
                    overlaps.overlapped |= bit;
                    let is_deep = height.abs() < sphere.radius - DEEP && sphere.radius < LARGEST_RADIUS;
                    overlaps.certain |= if is_deep && face.is_covered { bit } else { 0 };
                } else if self.mesh.polygon(number).is_within_reach(point, reach * reach - height * height) {
                    overlaps.overlapped |= bit;
                }
            }
        }
        overlaps
    }

    /// [`Mesh::facing`].
    #[inline(always)]
    pub fn facing(&self, sphere: Sphere, motion: impl Fn() -> Vec3) -> Option<Facing<'a>> {
        let mesh = self.mesh;
        let Some(index) = &mesh.index else { return mesh.facing(sphere, motion()) };
        let mut overlaps = self.overlaps(index, sphere, |_| true);
        if overlaps.overlapped == 0 {
            return None;
        }
        let (motion, mut grazed) = (motion(), None);
        let mut visit = |polygon: Polygon, _: &mut Overlaps| {
            if polygon.plane.normal.dot(motion) < 0.0 {
                return Break(polygon.index);
            }
            grazed = Some(polygon.index);
            Continue(())
        };
        let walked = match overlaps.lone_polygon() {
            Some(number) => visit(mesh.polygon(number), &mut overlaps),
            None => mesh.walk_towards(mesh.root, &mut overlaps, &mut visit),
        };
        let hit = walked.break_value().map(|number| Facing::Hit(mesh.polygon(number)));
        hit.or_else(|| grazed.map(|number| Facing::Graze(mesh.polygon(number))))
    }

    /// [`Mesh::resting`]. `after` says what is near the sphere once it has been moved.
    #[inline(always)]
    pub fn resting(&self, sphere: Sphere, descent: Descent, after: impl Fn(Sphere) -> Self) -> Option<Rest<'a>> {
        let (mesh, Descent { motion, up, allowance, reserve }) = (self.mesh, descent);
        let Some(index) = &mesh.index else { return mesh.resting(sphere, descent) };
        let is_floor = |normal: Vec3| normal.dot(up) > allowance;
        let mut overlaps = self.overlaps(index, sphere, is_floor);
        if overlaps.overlapped == 0 {
            return None;
        }
        let overlaps_at = |centre| {
            let moved = Sphere { centre, ..sphere };
            after(moved).overlaps(index, moved, is_floor)
        };
        if let Some(polygon) = overlaps.lone_polygon().map(|number| mesh.polygon(number)) {
            let (centre, reserve) = polygon.back_onto(sphere, motion, reserve)?;
            if overlaps_at(centre).overlapped == 0 {
                return Some(Rest { polygon, centre, reserve });
            }
        }
        let mut rest: Option<Rest> = None;
        let _: ControlFlow<()> = mesh.walk_towards(mesh.root, &mut overlaps, &mut |polygon, overlaps| {
            if let Some((centre, reserve)) =
                polygon.back_onto(overlaps.sphere, motion, rest.map_or(reserve, |r| r.reserve))
            {
                (*overlaps, rest) = (overlaps_at(centre), Some(Rest { polygon, centre, reserve }));
            }
            Continue(())
        });
        rest
    }

    /// Whether a sphere surely overlaps no polygon that it could rest on.
    #[inline(always)]
    pub fn offers_no_rest(&self, sphere: Sphere, up: Vec3, allowance: f32) -> bool {
        match &self.mesh.index {
            Some(index) => self.overlaps(index, sphere, |normal| normal.dot(up) > allowance).overlapped == 0,
            None => !self.mesh.has_floor_in(sphere, up, allowance),
        }
    }

    /// [`Mesh::in_solid`]. If nothing is overlapped, only the leaf that holds the centre can say yes.
    #[inline(always)]
    pub fn in_solid(&self, sphere: Sphere, trust_centre: bool) -> ControlFlow<Option<Polygon<'a>>> {
        match &self.mesh.index {
            Some(index)
                if sphere.radius > EPSILON
                    && self.overlaps(index, sphere, |_| true).overlapped == 0
                    && !(trust_centre && index.is_buried(sphere.centre)) =>
            {
                Continue(())
            }
            _ => self.mesh.in_solid(sphere, trust_centre),
        }
    }
}

/// The one polygon of a mesh that is within reach.
pub(crate) struct LoneFloor<'a> {
    pub polygon: Polygon<'a>,
    rim: &'a EdgeLanes,
    index: &'a PolygonIndex,
}

impl LoneFloor<'_> {
    #[inline(always)]
    pub fn is_missed_by(&self, sphere: Sphere) -> bool {
        self.polygon.plane.height(sphere.centre).abs() > sphere.radius - EPSILON
    }

    /// Whether a sphere surely overlaps it.
    #[inline(always)]
    pub fn is_deep_in(&self, sphere: Sphere) -> bool {
        let (normal, height) = (self.polygon.plane.normal, self.polygon.plane.height(sphere.centre));
        (height.abs() < sphere.radius - DEEP)
            & (sphere.radius < LARGEST_RADIUS)
            & self.rim.encloses(sphere.centre - normal * height)
    }

    #[inline(always)]
    pub fn is_under(&self, centre: Vec3, up: Vec3) -> bool {
        self.polygon.beneath(centre, up).is_some_and(|point| self.rim.encloses(point))
    }

    pub fn may_be_buried(&self, centres: &Aabb) -> bool {
        self.index.may_be_buried(self.index.first_branch, centres.centre(), (centres.max - centres.min) * 0.5)
    }

    #[inline(always)]
    pub fn is_buried(&self, centre: Vec3) -> bool {
        self.index.is_buried(centre)
    }
}
