//! Finding what is near, and what belongs together.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use surefoot::{Position, Vec3};

/// Numbered points, filed by cubes.
pub(super) struct Nearby {
    reach: f32,
    cubes: BTreeMap<[i32; 3], Vec<(usize, Vec3)>>,
}

pub(super) fn cube(point: Vec3, side: f32) -> [i32; 3] {
    <[f32; 3]>::from(point).map(|coordinate| (coordinate / side).floor() as i32)
}

pub(super) fn shifted(at: Position, by: Vec3) -> Position {
    Position { origin: at.origin + by, ..at }
}

impl Nearby {
    pub fn new(reach: f32, points: impl IntoIterator<Item = (usize, Vec3)>) -> Self {
        let mut cubes = BTreeMap::<_, Vec<_>>::new();
        for (index, point) in points {
            cubes.entry(cube(point, reach)).or_default().push((index, point));
        }
        Self { reach, cubes }
    }

    /// Those within reach of a point.
    pub fn around(&self, point: Vec3) -> impl Iterator<Item = (usize, Vec3)> {
        let [x, y, z] = cube(point, self.reach);
        let columns = [0, -1, 1].into_iter().flat_map(move |i| [0, -1, 1].map(|j| (x + i, y + j)));
        let cubes = columns.flat_map(move |(x, y)| self.cubes.range([x, y, z - 1]..=[x, y, z + 1]));
        cubes.flat_map(|(_, points)| points).copied().filter(move |&(_, other)| (other - point).length() <= self.reach)
    }
}

/// The points, joined where a chain of them runs in hops of no more than `reach`.
pub(super) fn chained(points: &[Vec3], reach: f32) -> UnionFind<usize> {
    let (mut sets, nearby) = (UnionFind::new(points.len()), Nearby::new(reach, points.iter().copied().enumerate()));
    for (index, &point) in points.iter().enumerate() {
        nearby.around(point).for_each(|(other, _)| _ = sets.union(index, other));
    }
    sets
}

/// The point that is nearest to the mean of them all.
pub(super) fn most_central<T: Copy>(items: &[T], point: impl Fn(T) -> Vec3) -> Option<T> {
    let share = 1.0 / items.len() as f32;
    let mean = items.iter().fold(Vec3::ZERO, |sum, &item| sum + point(item) * share);
    items.iter().copied().min_by(|&a, &b| (point(a) - mean).length().total_cmp(&(point(b) - mean).length()))
}
