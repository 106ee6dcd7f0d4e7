//! Where on a floor trials are worth making: where the baked walks end, and where they change cells by a step.

use std::collections::BTreeSet;

use surefoot::{CellId, Position, Probe, Vec3};
use surefoot_nav::survey::Rim;

use super::floors::Floors;
use super::groups::{cube, shifted};
use super::moves;
use crate::level::trial::Trial;

/// How far back from a rim a jump at it begins, in metres.
const RUN_UP: f32 = 1.0;
/// The spacing of the spots before tight openings, which are too few to thin out, in metres.
const FINE: f32 = 0.25;
/// A step up of more than this many metres can take the foot out of its cell at once.
const HIGH_STEP: f32 = 0.25;
/// No slope rises this much between two points of the lattice.
const SHEER_STEP: f32 = 0.57;
/// From how many starts a high step is tried, and a sheer one. The latter is one to the square centimetre.
const SCATTER: [u16; 2] = [32, 512];

/// Each sort has its own turn in a square of the grid, so that a wall does not hide the gap beside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spot {
    /// There is room beyond the rim.
    Brink,
    /// There is room beyond it, higher up but within a jump.
    Ledge,
    Wall,
    RunUp,
    Gap,
}

fn beyond(floors: &Floors, rim: &Rim) -> Spot {
    let (area, foot) = (floors.area, floors.baked.shape().foot);
    let sweep = |from: Position, by: Vec3| {
        let swept = area.world.sweep_sphere(Probe::new(0.8 * foot.radius), from, shifted(from, by)).ok()?;
        swept.obstacle.is_none().then_some(swept.position)
    };
    let heights = std::iter::successors(Some(shifted(rim.at, foot.centre)), |&at| sweep(at, Vec3::Z * 0.5));
    let mut heights = heights.take(3 + (area.jump_height() / 0.5) as usize);
    match heights.position(|at| sweep(at, rim.way * 1.2).is_some()) {
        Some(0) => Spot::Brink,
        Some(_) => Spot::Ledge,
        None => Spot::Wall,
    }
}

/// The spot before the middle of a tight opening that lies beyond a rim, and the way through it.
fn before_gap(floors: &Floors, rim: &Rim) -> Option<(Position, Vec3)> {
    let (faces, radius) = (&floors.area.faces, floors.baked.shape().foot.radius);
    let (point, way) = (floors.area.point(rim.at) + Vec3::Z * 0.7, rim.way * 1.5);
    let span = faces.hits(point, way).is_empty().then(|| faces.narrowest([point, point + way], 4.0 * radius))??;
    let across = (span.ends[1] - span.ends[0]).cross(Vec3::Z).normalized().filter(|_| span.width > 2.0 * radius)?;
    let through = across * across.dot(way).signum();
    let at = shifted(rim.at, (span.ends[0] + span.ends[1]) * 0.5 - through * radius - point);
    (floors.at(at) == floors.floor_of[rim.region]).then_some((at, through))
}

/// Inputs to try from one point of a place.
pub(super) struct Station {
    pub place: usize,
    pub at: Position,
    pub trials: Vec<Trial>,
}

pub(super) fn of_floor(floors: &Floors, place: usize) -> Vec<Station> {
    let (area, baked, floor) = (floors.area, &floors.baked, &floors.all[place]);
    let (mut taken, mut stations) = (BTreeSet::new(), Vec::new());
    let mut add = |at: Position, way: Vec3, spot: Spot| {
        let (spacing, trials): (_, fn(_) -> _) = match spot {
            Spot::Wall => (area.grid, moves::at_wall),
            Spot::Brink | Spot::Ledge => (area.grid, moves::at_opening),
            Spot::RunUp => (area.grid, moves::before_opening),
            Spot::Gap => (FINE, moves::at_opening),
        };
        if taken.insert((cube(area.point(at), spacing), way.heading().round() as i32, spot)) {
            stations.push(Station { place, at, trials: trials(way.heading()) });
        }
    };
    let (has_many_cells, mut steps) = (area.has_many_cells(), Vec::new());
    for rim in &floor.rims {
        let spot = beyond(floors, rim);
        add(rim.at, rim.way, spot);
        if spot == Spot::Ledge {
            let is_own = |&(region, _): &(usize, _)| floors.floor_of[region] == Some(place);
            let back = floors.beside(shifted(rim.at, rim.way * -RUN_UP), 0.3).find(is_own);
            back.inspect(|&(_, back)| add(back, rim.way, Spot::RunUp));
        }
        if rim.rise > HIGH_STEP && has_many_cells && !rim.at.cell.is_outdoor() {
            steps.push((rim.at, rim.way + Vec3::Z * rim.rise));
        }
        before_gap(floors, rim).inspect(|&(at, through)| add(at, through, Spot::Gap));
    }
    for (_, [near, far]) in floor.regions.iter().flat_map(|&region| baked.links(region)) {
        let (way, foot) = (near.offset_to(&far), shifted(far, baked.shape().foot.centre));
        let is_elsewhere = |cell: CellId| cell != near.cell && !(cell.is_outdoor() && near.cell.is_outdoor());
        if has_many_cells && way.z > HIGH_STEP && area.world.find_cell(foot).is_none_or(|at| is_elsewhere(at.cell)) {
            steps.push((near, way));
        }
    }
    stations.extend(steps.into_iter().flat_map(|(at, way)| before_step(floors, place, at, way)));
    stations
}

/// Whether a step misfiles a body turns on the centimetre at which it is met, so it is met from a scatter of starts.
fn before_step(floors: &Floors, place: usize, at: Position, step: Vec3) -> impl Iterator<Item = Station> {
    let (baked, shape) = (&floors.baked, floors.baked.shape());
    let state = baked.stand(shape, at);
    let (way, starts) = (step.level().normalized().unwrap_or(Vec3::Y), SCATTER[usize::from(step.z > SHEER_STEP)]);
    (0..starts).filter_map(move |count| {
        // The golden ratio spreads them over the length of a stride.
        let (aside, back) = (f32::from(count) / f32::from(starts) - 0.5, (f32::from(count) * 0.618_034).fract());
        let start = shifted(at, way.cross(Vec3::Z) * (0.5 * aside) - way * (0.11 * back));
        let at = baked.walk(shape, state?, start, 0.05)?.position;
        Some(Station { place, at, trials: moves::across_cells(way.heading()) })
    })
}
