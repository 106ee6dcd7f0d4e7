//! Finding what is near, and what belongs together.

use std::collections::BTreeMap;

use surefoot::Vec3;

use crate::support::sets::Sets;

/// Numbered points, filed by cubes.
pub(super) struct Nearby {
    reach: f32,
    cubes: BTreeMap<[i32; 3], Vec<(usize, Vec3)>>,
}

pub(super) fn cube(point: Vec3, side: f32) -> [i32; 3] {
    <[f32; 3]>::from(point).map(|coordinate| (coordinate / side).floor() as i32)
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
pub(super) fn chained(points: &[Vec3], reach: f32) -> Sets {
    let (mut sets, nearby) = (Sets::new(points.len()), Nearby::new(reach, points.iter().copied().enumerate()));
    for (index, &point) in points.iter().enumerate() {
        nearby.around(point).for_each(|(other, _)| sets.join(index, other));
    }
    sets
}

/// The point that is nearest to the mean of them all.
pub(super) fn most_central<T: Copy>(items: &[T], point: impl Fn(T) -> Vec3) -> Option<T> {
    let share = 1.0 / items.len() as f32;
    let mean = items.iter().fold(Vec3::ZERO, |sum, &item| sum + point(item) * share);
    items.iter().copied().min_by(|&a, &b| (point(a) - mean).length().total_cmp(&(point(b) - mean).length()))
}

pub(super) fn reversed(edges: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let mut back = vec![Vec::new(); edges.len()];
    for (ends, from) in edges.iter().zip(0..) {
        ends.iter().for_each(|&to| back[to as usize].push(from));
    }
    back
}

/// Marks all that the seeds lead to, passing nothing that is marked already, and lists what it marked.
pub(super) fn flood(edges: &[Vec<u32>], seeds: impl IntoIterator<Item = usize>, marked: &mut [bool]) -> Vec<usize> {
    let mut found: Vec<_> = seeds.into_iter().filter(|&seed| !std::mem::replace(&mut marked[seed], true)).collect();
    let mut next = 0;
    while let Some(&node) = found.get(next) {
        next += 1;
        let ends = edges[node].iter().map(|&end| end as usize);
        found.extend(ends.filter(|&end| !std::mem::replace(&mut marked[end], true)));
    }
    found
}

/// The strongly connected components of the nodes that are not left out, by Kosaraju's two passes.
pub(super) fn components(edges: &[Vec<u32>], left_out: &[bool]) -> Vec<Vec<usize>> {
    let (mut seen, mut finished) = (left_out.to_vec(), Vec::new());
    for root in 0..edges.len() {
        let mut stack = Vec::from_iter((!std::mem::replace(&mut seen[root], true)).then(|| (root, edges[root].iter())));
        while let Some((node, ends)) = stack.last_mut() {
            match ends.map(|&end| end as usize).find(|&end| !std::mem::replace(&mut seen[end], true)) {
                Some(end) => stack.push((end, edges[end].iter())),
                None => {
                    finished.push(*node);
                    stack.pop();
                }
            }
        }
    }
    let (back, mut taken) = (reversed(edges), left_out.to_vec());
    finished.iter().rev().map(|&node| flood(&back, [node], &mut taken)).filter(|found| !found.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn two_loops_joined_one_way_are_two_components() {
        let edges = [vec![1], vec![0, 2], vec![3], vec![4], vec![2, 5], vec![0]];
        let mut found = super::components(&edges, &[false, false, false, false, false, true]);
        found.iter_mut().for_each(|component| component.sort_unstable());
        assert_eq!(found, [vec![0, 1], vec![2, 3, 4]]);
    }
}
