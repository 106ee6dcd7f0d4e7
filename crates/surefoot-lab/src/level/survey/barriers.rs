//! Faults that end a floor where it was meant to go on: a face that is turned over, and a ramp that is too steep.

use std::collections::BTreeMap;

use surefoot::geometry::Aabb;
use surefoot::observe::Obstacle;
use surefoot::{Position, Rule, Vec3};
use surefoot_nav::survey::{Rim, Scratch};

use super::faces::Hit;
use super::finding::Kind;
use super::floors::{Floors, Purpose};
use super::groups::{chained, cube, most_central, shifted};
use super::site::Area;
use crate::level::polygons::{Class, Polygon};
use crate::support::sets::split;

/// How far beyond a rim a face is sought, in metres. A body stops up to a step of the lattice short of it.
const BEYOND: f32 = 0.75;
/// The upward part of the normal at 70°. What is steeper was meant as a wall.
const STEEPEST_RAMP: f32 = 0.34;
/// A ramp is followed in steps of so many level metres, and for so many steps.
const RAMP_STEPS: (f32, usize) = (0.05, 1000);

/// Where a barrier is met.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub floor: usize,
    pub at: Position,
    pub towards: Position,
}

#[derive(Clone)]
pub(super) struct Barrier {
    pub kind: Kind,
    /// The best first.
    pub sides: Vec<Side>,
    pub description: String,
    pub faces: Vec<Polygon>,
    pub hits: usize,
}

/// The face about as high as a position that would be its floor, but that it looks down and has nothing on top of it.
pub(super) fn flipped_at(area: &Area, at: Position) -> Option<&Polygon> {
    let hits = area.faces.hits(area.point(at) + Vec3::Z * 0.7, Vec3::Z * -1.4);
    // A room's ceiling, seen from the stair beside it, has another cell or none over it.
    let is_in_room = |top: &&Hit| {
        let over = area.world.find_cell(shifted(at, top.point + Vec3::Z * 0.3 - area.point(at)));
        top.face.obstacle == Obstacle::Room(at.cell) && over.is_some_and(|over| over.cell == at.cell)
    };
    let top = hits.first().filter(is_in_room)?;
    let is_bare = hits.iter().all(|hit| !hit.is_front || hit.point.z < top.point.z - 0.02);
    let would_be_floor = Class::of(-top.face.normal, area.world.rules()) == Class::Walkable;
    // The underside of a solid has the solid's top over it.
    let is_underside = || {
        area.faces
            .hits(top.point + Vec3::Z * 0.01, Vec3::Z * 100.0)
            .first()
            .is_some_and(|it| !it.is_front && area.faces.is_in_solid(top.point - Vec3::Z * 0.45))
    };
    (is_bare && would_be_floor && !is_underside()).then_some(top.face)
}

/// The rims of the floors that are not in solids, each with its floor.
fn rims<'a>(floors: &'a Floors) -> impl Iterator<Item = (usize, &'a Rim)> {
    let real = floors.all.iter().enumerate().filter(|(_, floor)| floor.purpose != Purpose::Buried);
    real.flat_map(|(index, floor)| floor.rims.iter().map(move |rim| (index, rim)))
}

pub(super) fn flipped(floors: &Floors) -> Vec<Barrier> {
    let area = floors.area;
    let met = rims(floors).filter_map(|(floor, &Rim { at, way, .. })| {
        // The nearer point is for a strip of floor, and the further for a rim that a wall holds back.
        [0.5, 1.0].into_iter().find_map(|share| {
            let (point, way) = (area.point(at), way * (BEYOND * share));
            let face = flipped_at(area, shifted(at, way))?;
            let is_open = [0.3, 1.0].iter().all(|&z| area.faces.hits(point + Vec3::Z * z, way).is_empty());
            is_open.then(|| (Side { floor, at, towards: shifted(at, way) }, face))
        })
    });
    let met: Vec<_> = met.collect();
    let mut sets = chained(&Vec::from_iter(met.iter().map(|(side, _)| area.point(side.towards))), 1.5);
    // The two ends of a corridor's floor are far apart, and share its corners.
    let mut owners = BTreeMap::new();
    for (index, (_, face)) in met.iter().enumerate() {
        for &corner in &face.corners {
            sets.union(index, *owners.entry(cube(corner, 0.01)).or_insert(index));
        }
    }
    let barrier = |group: Vec<&(Side, &Polygon)>| {
        let corners: Vec<_> = group.iter().flat_map(|(_, face)| face.corners.iter().copied()).collect();
        let bounds = Aabb::around(corners);
        let mut sides: Vec<_> = group.iter().map(|(side, _)| *side).collect();
        sides.sort_by_key(|side| (area.point(side.towards) - (bounds.min + bounds.max) * 0.5).length().to_bits());
        let description =
            "a floor's face is flipped: it looks down, so a body cannot walk on it. Turn its normal up".into();
        let faces = group.iter().map(|&&(_, face)| face.clone()).collect();
        Barrier { kind: Kind::Flipped, hits: sides.len(), sides, description, faces }
    };
    split(sets, &met).into_iter().map(barrier).collect()
}

/// The even slope that begins at a rim, and its two ends.
fn ramp_at<'a>(area: &'a Area, rim: &Rim) -> Option<(&'a Polygon, [Vec3; 2])> {
    let Hit { point, face, is_front } = *area.faces.hits(area.point(rim.at) + Vec3::Z * 0.3, rim.way * 1.5).first()?;
    let (normal, uphill) = (face.normal, -face.normal.level().normalized()?);
    let is_built = !face.is_facet && !matches!(face.obstacle, Obstacle::Terrain(_) | Obstacle::Body(_));
    (is_front && is_built && face.class == Class::TooSteep && normal.z > STEEPEST_RAMP && uphill.dot(rim.way) > 0.5)
        .then_some(())?;
    let step = (uphill + Vec3::Z * (normal.level().length() / normal.z)) * RAMP_STEPS.0;
    let is_on_it = |point: &Vec3| {
        let hits = area.faces.hits(*point + Vec3::Z * 0.1, Vec3::Z * -0.2);
        hits.iter().any(|hit| hit.face.class == Class::TooSteep && hit.face.normal.dot(normal) > 0.98)
    };
    let top = (0..RAMP_STEPS.1).map(|count| point + step * count as f32).take_while(is_on_it).last()?;
    Some((face, [point, top]))
}

pub(super) fn steep(floors: &Floors) -> Vec<Barrier> {
    let (area, mut scratch) = (floors.area, Scratch::default());
    let met = rims(floors).filter_map(|(floor, rim)| {
        let (face, [foot, top]) = ramp_at(area, rim)?;
        let place = |point: Vec3| shifted(rim.at, point - area.point(rim.at));
        let (region, end) = floors.beside(place(top + (top - foot).level().normalized()? * 0.5), 0.6).next()?;
        let upper = floors.floor_of[region].filter(|&it| floors.all[it].purpose != Purpose::Buried)?;
        let is_needed = floor != upper || !floors.is_short_walk(&mut scratch, rim.at, end);
        let sides =
            [Side { floor, at: rim.at, towards: place(foot) }, Side { floor: upper, at: end, towards: place(top) }];
        (is_needed && rim.at.offset_to(&end).z > floors.baked.shape().step_up).then_some((sides, face))
    });
    let met: Vec<_> = met.collect();
    let sets = chained(&Vec::from_iter(met.iter().map(|(sides, _)| area.point(sides[0].towards))), 1.5);
    let limit = area.world.rules().get(Rule::FloorLimit) as f32;
    let barrier = |group: Vec<&([Side; 2], &Polygon)>| {
        let &(sides, face) = most_central(&group, |(sides, _)| area.point(sides[0].towards))?;
        let [slope, most] = [face.normal.z, limit].map(|z| libm::acosf(z).to_degrees());
        let rise = sides[0].at.offset_to(&sides[1].at).z;
        let run = (rise / libm::tanf(most.to_radians()) * 100.0).ceil() / 100.0;
        let description = format!(
            "a ramp of {slope:.0}°; the body walks up {most:.1}° at most, so its rise of {rise:.2} m \
             needs a run of {run:.2} m"
        );
        let faces = group.iter().map(|&&(_, face)| face.clone()).collect();
        Some(Barrier { kind: Kind::Steep, sides: sides.to_vec(), description, faces, hits: group.len() })
    };
    split(sets, &met).into_iter().filter_map(barrier).collect()
}
