//! Whether a level has a floor, and where on it to start.

use std::collections::BTreeMap;
use std::sync::Arc;

use petgraph::unionfind::UnionFind;
use surefoot::geometry::Block;
use surefoot::{Assets, BodyDef, CellId, Kind, Position, Presence, Rule, Rules, Vec3, World};

use super::axis::UpAxis;
use super::triangles::{Triangle, area_vector};
use crate::support::human;
use crate::support::sets::split;

/// How many floors are searched for a start, and how many places on each.
const TRIES: usize = 32;

/// Tells the triangles that could be walked on if `up` were up (S1.1).
fn walkable(up: Vec3) -> impl Fn(&&Triangle) -> bool {
    let limit = Rules::default().get(Rule::FloorLimit) as f32;
    move |triangle| {
        let normal = area_vector(triangle);
        normal.dot(up) >= limit * normal.length()
    }
}

/// Refuses a level with nothing to stand on, and says what would give it a floor.
pub(super) fn check(triangles: &[Triangle], degenerate: usize, up: UpAxis) -> Result<(), String> {
    let has_floor = |up| triangles.iter().find(walkable(up)).is_some();
    let (other, other_up) = match up {
        UpAxis::Y => (UpAxis::Z, -Vec3::Y),
        UpAxis::Z => (UpAxis::Y, Vec3::Y),
    };
    let flip = "flip the normals, since a face's corners must wind anticlockwise seen from above";
    let hint = match (has_floor(other_up), has_floor(-Vec3::Z)) {
        _ if has_floor(Vec3::Z) => return Ok(()),
        _ if triangles.is_empty() && degenerate == 0 => return Err("there are no triangles in it".into()),
        _ if triangles.is_empty() => return Err(format!("every triangle is degenerate ({degenerate} in all)")),
        (true, false) => format!("there is one with {other} up (--up {other})"),
        (true, true) => format!("there is one with {other} up (--up {other}); or else {flip}"),
        (false, true) => format!("its level faces look down, so {flip}"),
        (false, false) if has_floor(-other_up) => format!("it needs {other} up (--up {other}), and then {flip}"),
        (false, false) => format!("nor is there one with {other} up, so export it with y or z up"),
    };
    Err(format!("there is no walkable floor with {up} up; {hint}"))
}

/// A triangle's centre and area.
type CentreAndArea = (Vec3, f32);

/// The walkable triangles, in groups that share corners, the largest first.
fn floors(triangles: &[Triangle]) -> Vec<Vec<CentreAndArea>> {
    let walkable: Vec<&Triangle> = triangles.iter().filter(walkable(Vec3::Z)).collect();
    let (mut sets, mut owners) = (UnionFind::new(walkable.len()), BTreeMap::new());
    for (place, triangle) in walkable.iter().enumerate() {
        for &corner in *triangle {
            let millimetres = <[f32; 3]>::from(corner).map(|along| (along * 1000.0).round() as i32);
            sets.union(place, *owners.entry(millimetres).or_insert(place));
        }
    }
    let patch =
        |triangle @ &[a, b, c]: &Triangle| (a + (b - a + (c - a)) * (1.0 / 3.0), area_vector(triangle).length());
    let mut floors = split(sets, walkable.into_iter().map(patch));
    // Of two that are as large, the upper is likely to be the roof.
    floors.sort_by_cached_key(|floor| (-(area(floor) * 100.0).round() as i64, (middle(floor).z * 100.0) as i64));
    floors
}

fn area(floor: &[CentreAndArea]) -> f64 {
    floor.iter().map(|&(_, area)| f64::from(area)).sum()
}

fn middle(floor: &[CentreAndArea]) -> Vec3 {
    let whole = area(floor) as f32;
    floor.iter().fold(Vec3::ZERO, |sum, &(centre, area)| sum + centre * (area / whole))
}

/// Places a real body, since the middle of a floor may be under a table.
pub(super) fn start(
    triangles: &[Triangle],
    block: &Arc<Block>,
    cell: CellId,
    models: &dyn Assets,
) -> Result<Position, String> {
    let human = models.model(human::SETUP).map_err(|cause| cause.to_string())?.ok_or("there is no human model")?;
    let mut empty = World::new();
    empty.load_block(block.clone());
    let stand = |&(centre, _): &CentreAndArea| {
        let mut world = empty.clone();
        let id = world.spawn(BodyDef::new(Kind::Player, human.clone()).at(Position::new(cell, centre))).ok()?;
        world.body(id).ok().filter(|body| body.presence() == Presence::InWorld).map(|body| body.position())
    };
    let search = |mut floor: Vec<CentreAndArea>| {
        let middle = middle(&floor);
        floor.sort_by_cached_key(|&(centre, _)| (centre - middle).length_squared().to_bits());
        floor.iter().step_by(floor.len().div_ceil(TRIES)).find_map(stand)
    };
    let found = floors(triangles).into_iter().take(TRIES).find_map(search);
    found.ok_or_else(|| "no room for a human was found on its floors; check the up axis, and export in metres".into())
}
