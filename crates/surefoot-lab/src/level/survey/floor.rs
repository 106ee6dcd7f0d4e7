//! The walkable floor, as points where the body fits.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;
use surefoot::geometry::Aabb;
use surefoot::observe::Obstacle;
use surefoot::{BodyId, Position, Vec3, World};

use super::graph::Graph;
use super::groups::{Nearby, cube, most_central};
use super::limits::{MAX_PLACES, too_large};
use super::site::{Area, can_step_to, clearance};
use super::workers::Workers;
use crate::Error;
use crate::level::polygons::{Class, Polygon};
use crate::level::trial::{Ending, Trial};
use crate::support::sets::split;

/// How much higher or lower a place may be, and still show that a patch was stood on. More would be a ledge.
const SAME_LEVEL: f32 = 0.5;

/// About a square of the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub position: Position,
    pub point: Vec3,
    pub is_reached: bool,
}

pub(super) struct Floor<'a> {
    area: &'a Area,
    /// Where the body is put down, and where it then stands.
    spots: Vec<(Position, Position)>,
}

impl<'a> Floor<'a> {
    pub fn sample(area: &'a Area, workers: &Workers) -> Result<Self, Error> {
        let (mut points, mut taken) = (Vec::new(), BTreeSet::new());
        // The facets that stand for a sphere or a cylinder are treetops and posts, not floors.
        let is_floor =
            |polygon: &&Polygon| matches!(polygon.class, Class::Walkable | Class::Water) && !polygon.is_facet;
        for polygon in area.polygons.iter().filter(is_floor) {
            let cell = if let Obstacle::Room(cell) = polygon.obstacle { cell } else { area.block.cell(1) };
            let lift = Vec3::Z * clearance(polygon.normal);
            for point in points_on(polygon, area.grid) {
                let [x, y, _] = cube(point, area.grid);
                if taken.insert((cell, x, y, (point.z / SAME_LEVEL).round() as i32)) {
                    points.push(Position::new(cell, point + lift));
                }
                if points.len() > MAX_PLACES {
                    return Err(too_large());
                }
            }
        }
        let spots = workers.map(&points, |&point| {
            let above = area.world.find_cell(point).filter(|at| area.holds(at.cell))?;
            let (world, body) = stand(area, above)?;
            let stood = world.body(body).ok()?.position();
            let slip = above.offset_to(&stood);
            let is_there = slip.level().length() < 0.5 && slip.z.abs() < 1.0 && area.holds(stood.cell);
            (is_there && !(area.is_dungeon && stood.cell.is_outdoor())).then_some((above, stood))
        });
        Ok(Self { area, spots: spots.into_iter().flatten().collect() })
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    fn point(&self, spot: usize) -> Vec3 {
        self.area.point(self.spots[spot].1)
    }

    /// Two spots are connected if the body can walk from each to the other.
    pub fn middle_of_largest(&self, workers: &Workers) -> Option<Position> {
        let all: Vec<_> = (0..self.len()).collect();
        let nearby = Nearby::new(1.45 * self.area.grid, all.iter().map(|&spot| (spot, self.point(spot))));
        let links: Vec<Vec<_>> = workers.map(&all, |&spot| {
            let Some((world, body)) = stand(self.area, self.spots[spot].0) else { return Vec::new() };
            let others = nearby.around(self.point(spot)).map(|(other, _)| other);
            others.filter(|&other| other != spot && can_step_to(&world, body, self.spots[other].1)).collect()
        });
        let mut sets = UnionFind::new(self.len());
        for (spot, others) in links.iter().enumerate() {
            others.iter().filter(|&&other| links[other].contains(&spot)).for_each(|&other| _ = sets.union(spot, other));
        }
        let mut largest = split(sets, all).into_iter().rev().max_by_key(Vec::len)?;
        // In the open, not in a corner or on a rim.
        let most = largest.iter().map(|&spot| links[spot].len().min(8)).max()?;
        largest.retain(|&spot| links[spot].len() >= most);
        most_central(&largest, |spot| self.point(spot)).map(|spot| self.spots[spot].0)
    }

    /// A spot was reached if the body stood on its level or its slope nearby, with nothing in between.
    pub fn patches(&self, graph: &Graph, workers: &Workers) -> Vec<Patch> {
        let standing = graph.places.iter().enumerate().filter(|(_, place)| place.is_standing);
        let nearby = Nearby::new(1.0 + self.area.grid, standing.map(|(index, place)| (index, place.point)));
        workers.map(&self.spots, |&(above, position)| {
            let point = self.area.point(position);
            let is_reached = stand(self.area, above).is_some_and(|(world, body)| {
                let ground = world.body(body).ok().and_then(|body| body.contact_plane());
                let ups = [Vec3::Z, ground.map_or(Vec3::Z, |plane| plane.normal)];
                let is_level = |other: Vec3| ups.iter().any(|up| up.dot(other - point).abs() <= SAME_LEVEL);
                let mut level = nearby.around(point).filter(|&(_, other)| is_level(other));
                level.any(|(index, other)| {
                    (other - point).length() < 0.1 || can_step_to(&world, body, graph.places[index].position)
                })
            });
            Patch { position, point, is_reached }
        })
    }
}

/// A world with the body put down there, if it fits and comes to stand.
fn stand(area: &Area, at: Position) -> Option<(World, BodyId)> {
    let mut world = area.world.clone();
    let body = world.spawn(area.human.clone().at(at)).ok()?;
    let is_near = |body: surefoot::BodyRef| body.position().distance_to(&at) < 2.0;
    let played = Trial::walk(0.0, 0.0).play(&mut world, body, is_near).ok()?;
    (played.ending == Ending::Standing).then_some((world, body))
}

/// The middles of the grid's squares that lie on a polygon, and last its own middle, in case it is small.
fn points_on(polygon: &Polygon, grid: f32) -> impl Iterator<Item = Vec3> {
    let (corners, normal) = (&polygon.corners, polygon.normal);
    let Aabb { min, max } = Aabb::around(corners.iter().copied());
    let ([west, south, _], [east, north, _]) = (cube(min, grid), cube(max, grid));
    let lattice =
        (west..=east).flat_map(move |x| (south..=north).map(move |y| [x, y].map(|n| (n as f32 + 0.5) * grid)));
    let on_plane = lattice.map(move |[x, y]| {
        let point = Vec3::new(x, y, corners[0].z);
        point - Vec3::Z * (normal.dot(point - corners[0]) / normal.z)
    });
    let is_inside = move |&point: &Vec3| {
        corners.iter().zip(corners.iter().cycle().skip(1)).all(|(&a, &b)| (b - a).cross(point - a).z >= 0.0)
    };
    let middle = corners.iter().fold(Vec3::ZERO, |sum, &corner| sum + corner) * (1.0 / corners.len() as f32);
    on_plane.filter(is_inside).chain([middle])
}
