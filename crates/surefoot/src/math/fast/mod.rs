//! Tests that run four at a time. Each lane rounds exactly as the scalar code does.

mod ray;

pub(crate) use ray::{Ray, Span};
use wide::f32x4;

use super::{Aabb, Plane, Transform, Vec3};

/// One coordinate of four things in each.
type Four = [f32x4; 3];

#[inline(always)]
fn spread(point: Vec3) -> Four {
    [f32x4::splat(point.x), f32x4::splat(point.y), f32x4::splat(point.z)]
}

fn gather(vectors: [Vec3; 4]) -> Four {
    [vectors.map(|v| v.x), vectors.map(|v| v.y), vectors.map(|v| v.z)].map(f32x4::from_array)
}

#[inline(always)]
fn dot(a: &Four, b: &Four) -> f32x4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The items of one group, filled out with a neutral one.
fn group<T: Copy>(items: &[T], number: usize, filler: T) -> [T; 4] {
    std::array::from_fn(|lane| items.get(4 * number + lane).copied().unwrap_or(filler))
}

/// Up to 64 things in groups of four. The first `N` groups are always tested, which costs less than a branch.
#[derive(Clone, Debug)]
struct Groups<G, const N: usize> {
    first: [G; N],
    rest: Box<[G]>,
}

impl<G, const N: usize> Groups<G, N> {
    fn new(count: usize, make: impl Fn(usize) -> G) -> Option<Self> {
        let rest = N..count.div_ceil(4);
        (count <= 64).then(|| Self { first: std::array::from_fn(&make), rest: rest.map(&make).collect() })
    }

    /// A bit for each thing that is wanted and passes.
    #[inline(always)]
    fn test(&self, wanted: u64, test: impl Fn(&G) -> f32x4) -> u64 {
        let mut bits = 0;
        for number in 0..N {
            bits |= u64::from(test(&self.first[number]).to_bitmask()) << (4 * number);
        }
        let mut left = wanted >> (4 * N);
        while let Some(group) = self.rest.get(left.trailing_zeros() as usize / 4) {
            let shift = left.trailing_zeros() & !3;
            bits |= u64::from(test(group).to_bitmask()) << (shift + 4 * N as u32);
            left &= !(0xF << shift);
        }
        bits & wanted
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Planes<const N: usize>(Groups<(Four, f32x4), N>);

impl<const N: usize> Planes<N> {
    pub fn new(planes: &[Plane]) -> Option<Self> {
        let make = |number| {
            let four = group(planes, number, Plane { normal: Vec3::ZERO, d: f32::MAX });
            (gather(four.map(|plane| plane.normal)), f32x4::from_array(four.map(|plane| plane.d)))
        };
        Groups::new(planes.len(), make).map(Self)
    }

    /// A bit for each plane over which the point is no higher than `height`.
    #[inline(always)]
    pub fn within(&self, point: Vec3, height: f32) -> u64 {
        let (point, height) = (spread(point), f32x4::splat(height));
        self.0.test(u64::MAX, |(normals, d)| (dot(normals, &point) + *d).simd_le(height))
    }

    /// A bit for each wanted plane that the point is within `reach` of, on either side.
    #[inline(always)]
    pub fn near(&self, wanted: u64, point: Vec3, reach: f32) -> u64 {
        let (point, reach) = (spread(point), f32x4::splat(reach));
        self.0.test(wanted, |(normals, d)| (dot(normals, &point) + *d).abs().simd_le(reach))
    }
}

/// A vertical line in a frame's space. Its points are those that [`Transform::localize`] gives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VerticalLine {
    level: f32x4,
    up: f32x4,
    frame_height: f32,
}

impl VerticalLine {
    #[inline(always)]
    pub fn through(point: Vec3, Transform { origin, axes }: &Transform) -> Self {
        let row = |of: fn(Vec3) -> f32| f32x4::from_array([of(axes.right), of(axes.forward), of(axes.up), 0.0]);
        let level = row(|v| v.x) * f32x4::splat(point.x - origin.x) + row(|v| v.y) * f32x4::splat(point.y - origin.y);
        Self { level, up: row(|v| v.z), frame_height: origin.z }
    }

    #[inline(always)]
    fn lanes_at(&self, z: f32) -> f32x4 {
        self.level + self.up * f32x4::splat(z - self.frame_height)
    }

    #[inline(always)]
    pub fn at(&self, z: f32) -> Vec3 {
        narrow(self.lanes_at(z))
    }

    /// Holds all within `radius` of the line between two heights.
    #[inline(always)]
    pub fn bounds(&self, low: f32, high: f32, radius: f32) -> Aabb {
        let (low, high, radius) = (self.lanes_at(low), self.lanes_at(high), f32x4::splat(radius));
        Aabb { min: narrow(low.fast_min(high) - radius), max: narrow(low.fast_max(high) + radius) }
    }
}

#[inline(always)]
fn narrow(lanes: f32x4) -> Vec3 {
    let [x, y, z, _] = lanes.to_array();
    Vec3::new(x, y, z)
}

#[derive(Clone, Debug)]
pub(crate) struct Boxes(Groups<(Four, Four), 2>);

impl Boxes {
    pub fn new(boxes: &[Aabb]) -> Option<Self> {
        let make = |number| {
            let four = group(boxes, number, Aabb::EMPTY);
            (gather(four.map(|one| one.min)), gather(four.map(|one| one.max)))
        };
        Groups::new(boxes.len(), make).map(Self)
    }

    /// A bit for each box that meets another.
    #[inline(always)]
    pub fn meeting(&self, other: &Aabb) -> u64 {
        let (low, high) = (spread(other.min), spread(other.max));
        self.0.test(u64::MAX, |(min, max)| {
            let along = |axis: usize| min[axis].simd_le(high[axis]) & low[axis].simd_le(max[axis]);
            along(0) & along(1) & along(2)
        })
    }
}

/// The edges of a polygon of three or four corners, each a start and an inward vector.
#[derive(Clone, Debug)]
pub(crate) struct EdgeLanes {
    starts: Four,
    inward: Four,
}

impl EdgeLanes {
    pub fn new(edges: &[(Vec3, Vec3)]) -> Option<Self> {
        let four = group(edges, 0, (Vec3::ZERO, Vec3::ZERO));
        (edges.len() <= 4)
            .then(|| Self { starts: gather(four.map(|edge| edge.0)), inward: gather(four.map(|edge| edge.1)) })
    }

    /// Whether the point is outside no edge.
    #[inline(always)]
    pub fn encloses(&self, point: Vec3) -> bool {
        let [x, y, z] = spread(point);
        dot(&[x - self.starts[0], y - self.starts[1], z - self.starts[2]], &self.inward).simd_lt(f32x4::ZERO).none()
    }
}
