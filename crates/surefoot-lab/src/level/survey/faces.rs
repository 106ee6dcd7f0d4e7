//! Measuring the level's polygons, from either side. The sweep says that a body is stopped; these say by what.

use std::collections::BTreeMap;

use surefoot::geometry::Aabb;
use surefoot::observe::Obstacle;
use surefoot::{Plane, Vec3};

use crate::level::polygons::Polygon;

/// The index has no more than about this many squares along a side.
const SQUARES: f32 = 64.0;
/// Further than any level is high.
pub(super) const FAR: f32 = 5000.0;

pub(super) struct Faces {
    pub all: Vec<Polygon>,
    bounds: Vec<Aabb>,
    side: f32,
    squares: BTreeMap<[i32; 2], Vec<usize>>,
}

/// Where a line passes through a polygon.
#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    pub point: Vec3,
    pub face: &'a Polygon,
    pub is_front: bool,
}

/// The shortest level line between two polygons.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub width: f32,
    pub ends: [Vec3; 2],
    pub sides: [&'a Polygon; 2],
}

/// Where a plane cuts a convex polygon.
pub(super) fn cut(polygon: &Polygon, plane: Plane) -> Option<[Vec3; 2]> {
    let edges = polygon.corners.iter().zip(polygon.corners.iter().cycle().skip(1));
    let mut crossings = edges.filter_map(|(&a, &b)| {
        let (from, to) = (plane.height(a), plane.height(b));
        ((from < 0.0) != (to < 0.0)).then(|| a + (b - a) * (from / (from - to)))
    });
    Some([crossings.next()?, crossings.next()?])
}

fn nearest([a, b]: [Vec3; 2], to: Vec3) -> Vec3 {
    a + (b - a) * ((to - a).dot(b - a) / ((b - a).length_squared() + 1e-12)).clamp(0.0, 1.0)
}

/// Whether two segments cross, seen from above.
fn crosses(first: [Vec3; 2], second: [Vec3; 2]) -> bool {
    let parts = |[a, b]: [Vec3; 2], [c, d]: [Vec3; 2]| (b - a).cross(c - a).z * (b - a).cross(d - a).z <= 0.0;
    parts(first, second) && parts(second, first) && (first[1] - first[0]).cross(second[1] - second[0]).z != 0.0
}

fn squares(Aabb { min, max }: Aabb, side: f32) -> impl Iterator<Item = [i32; 2]> {
    let [west, east, south, north] = [min.x, max.x, min.y, max.y].map(|along| (along / side).floor() as i32);
    (west..=east).flat_map(move |x| (south..=north).map(move |y| [x, y]))
}

impl Faces {
    pub fn new(all: Vec<Polygon>) -> Self {
        let bounds: Vec<_> = all.iter().map(|polygon| Aabb::around(polygon.corners.iter().copied())).collect();
        let whole = Aabb::around(bounds.iter().flat_map(|it| [it.min, it.max]).chain([Vec3::ZERO]));
        let (side, mut filed) =
            (1.0 + (whole.max - whole.min).level().length() / SQUARES, BTreeMap::<_, Vec<_>>::new());
        for (index, &bounds) in bounds.iter().enumerate() {
            squares(bounds, side).for_each(|square| filed.entry(square).or_default().push(index));
        }
        Self { all, bounds, side, squares: filed }
    }

    /// Those whose boxes come within a level margin of the box round two points.
    fn near(&self, ends: [Vec3; 2], margin: f32) -> impl Iterator<Item = &Polygon> {
        let (Aabb { min, max }, margin) = (Aabb::around(ends), Vec3::new(margin, margin, 0.0));
        let (min, max) = (min - margin, max + margin);
        let is_ordered = |a: Vec3, b: Vec3| a.x <= b.x && a.y <= b.y && a.z <= b.z;
        let filed = squares(Aabb { min, max }, self.side).filter_map(|square| self.squares.get(&square)).flatten();
        let mut found: Vec<_> =
            filed.filter(|&&it| is_ordered(min, self.bounds[it].max) && is_ordered(self.bounds[it].min, max)).collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|&index| &self.all[index])
    }

    /// All that a line passes through, nearest first.
    pub fn hits(&self, from: Vec3, by: Vec3) -> Vec<Hit<'_>> {
        let hits = self.near([from, from + by], 0.001).filter_map(|face| {
            let (corners, closing) = (&face.corners, face.normal.dot(by));
            let share = face.normal.dot(corners[0] - from) / closing;
            let (point, mut edges) = (from + by * share, corners.iter().zip(corners.iter().cycle().skip(1)));
            let is_within = |(&a, &b): (&Vec3, &Vec3)| (b - a).cross(point - a).dot(face.normal) >= -1e-4;
            ((0.0..=1.0).contains(&share) && edges.all(is_within)).then_some(Hit {
                point,
                face,
                is_front: closing < 0.0,
            })
        });
        let mut hits: Vec<_> = hits.collect();
        hits.sort_by_key(|hit| (hit.point - from).length().to_bits());
        hits
    }

    /// The floor that a body at a point stands on, or is over.
    pub fn floor_under(&self, point: Vec3) -> Option<Hit<'_>> {
        self.hits(point + Vec3::Z * 0.5, Vec3::Z * -FAR).into_iter().find(|hit| hit.is_front)
    }

    /// Whether a floor has the backs of faces over it and round it, as it has under a box.
    pub fn is_in_solid(&self, point: Vec3) -> bool {
        let meets_back = |by: Vec3| {
            let hits = self.hits(point + Vec3::Z * 0.5, by);
            // Where two solids touch, the back of one lies in the front of the other.
            hits.iter().any(|hit| !hit.is_front && (hit.point - hits[0].point).length() < 0.01)
        };
        let ways = [Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y];
        meets_back(Vec3::Z * FAR) && ways.into_iter().filter(|&way| meets_back(way * 50.0)).count() >= 2
    }

    pub fn is_sheltered(&self, point: Vec3) -> bool {
        !self.hits(point + Vec3::Z, Vec3::Z * FAR).is_empty()
    }

    /// Whether a floor is the top of something that stands on or over another.
    pub fn is_raised(&self, point: Vec3) -> bool {
        let is_underfoot = |hit: Hit| matches!(hit.face.obstacle, Obstacle::Terrain(_)) && point.z - hit.point.z < 0.7;
        let is_ground = self.floor_under(point).is_some_and(is_underfoot);
        !is_ground && self.floor_under(point - Vec3::Z * 1.2).is_some()
    }

    /// The narrowest opening, of at most some width, that a level line passes through.
    pub fn narrowest(&self, line: [Vec3; 2], widest: f32) -> Option<Span<'_>> {
        /// Pairs are compared, so a fine mesh is cut down to the nearest.
        const MOST: usize = 48;
        let (plane, middle) = (Plane::through(line[0], Vec3::Z), (line[0] + line[1]) * 0.5);
        let mut cuts: Vec<_> = self.near(line, widest).filter_map(|face| Some((cut(face, plane)?, face))).collect();
        cuts.sort_by_cached_key(|&(ends, _)| (nearest(ends, middle) - middle).length().to_bits());
        cuts.truncate(MOST);
        let spans = cuts.iter().flat_map(|&(ends, first)| {
            cuts.iter().flat_map(move |&(other, second)| ends.map(|end| ([end, nearest(other, end)], [first, second])))
        });
        let spans = spans.filter(|&(ends, _)| crosses(ends, line));
        let spans = spans.map(|([a, b], sides)| Span { width: (b - a).length(), ends: [a, b], sides });
        spans.filter(|span| span.width <= widest).min_by(|a, b| a.width.total_cmp(&b.width))
    }

    /// The least height over a step along a floor, of at most some metres. What is under `ankle` is the floor itself.
    pub fn lowest(&self, [from, to]: [Vec3; 2], ankle: f32, highest: f32) -> Option<(f32, &Polygon)> {
        let (way, length) = ((to - from).level().normalized()?, (to - from).level().length());
        let plane = Plane::through(from, way.cross(Vec3::Z));
        let heights = self.near([from + Vec3::Z * ankle, to + Vec3::Z * highest], 0.001).filter_map(|face| {
            let [(start, low), (end, high)] =
                cut(face, plane)?.map(|it| ((it - from).dot(way) / length, it.z - from.z));
            let over = |share: f32, z: f32| {
                let within = share.clamp(0.0, 1.0);
                let z = if within == share { z } else { low + (high - low) * (within - start) / (end - start) };
                z - (to.z - from.z) * within
            };
            let is_beyond = (start < 0.0 && end < 0.0) || (start > 1.0 && end > 1.0);
            let least = [over(start, low), over(end, high)].into_iter().min_by(f32::total_cmp)?;
            (!is_beyond && (ankle..highest).contains(&least)).then_some((least, face))
        });
        heights.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
