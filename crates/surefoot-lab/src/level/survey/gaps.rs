//! Openings that are too narrow or too low: a small ball rolls out from every rim, and finds where it gets through.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use surefoot::geometry::Sphere;
use surefoot::observe::Obstacle;
use surefoot::{Position, SweepState, Vec3};
use surefoot_nav::survey::Scratch;

use super::barriers::{Barrier, Side};
use super::finding::Kind;
use super::floors::{Floors, Purpose};
use super::groups::{chained, cube, most_central, shifted};
use crate::support::sets::split;

/// The ball's radius, and its step. It may slide half a step aside, to find its way into an opening.
const RADIUS: f32 = 0.2;
const STEP: f32 = 0.25;
/// How many steps it takes from a rim. Two that meet span twice this.
const MOST_STEPS: u32 = 40;
/// A point this near a region is on it, since regions lie half a metre apart.
const ON_FLOOR: f32 = 0.36;
/// What is lower than this was never meant as a way.
const LOWEST: f32 = 0.75;
/// An opening with no more than this to spare stops a body all the same.
const TIGHT: f32 = 0.01;

#[derive(Clone, Copy)]
struct Roll {
    state: SweepState,
    /// Of the rim that it set out from.
    region: usize,
    before: Option<usize>,
    steps: u32,
}

/// The ways from one floor to another that the ball has and the body lacks.
fn passages(floors: &Floors) -> Vec<Vec<Position>> {
    let (area, baked, mut ball) = (floors.area, &floors.baked, floors.baked.shape());
    (ball.foot, ball.head, ball.step_down) = (Sphere::new(Vec3::Z * RADIUS, RADIUS), None, ball.step_up);
    let is_real = |region: usize| floors.floor_of[region].is_some_and(|it| floors.all[it].purpose != Purpose::Buried);
    let (mut rolls, mut open, mut known) = (Vec::<Roll>::new(), VecDeque::new(), BTreeMap::new());
    for rim in floors.all.iter().flat_map(|floor| &floor.rims).filter(|rim| is_real(rim.region)) {
        let Some(state) = baked.stand(ball, rim.at) else {
            continue;
        };
        open.extend([0.0, 1.0].map(|aside| (rolls.len(), rim.way * 2.0 + rim.way.cross(Vec3::Z) * aside)));
        rolls.push(Roll { state, region: rim.region, before: None, steps: 0 });
    }
    let trail = |rolls: &[Roll], last: usize| -> Vec<_> {
        std::iter::successors(Some(last), |&it| rolls[it].before).map(|it| rolls[it].state.position).collect()
    };
    let (mut found, mut seen, mut scratch) = (Vec::new(), BTreeSet::new(), Scratch::default());
    while let Some((index, way)) = open.pop_front() {
        let Roll { state, region, steps, .. } = rolls[index];
        let [x, y, _] = cube(state.position.origin + (way + Vec3::new(0.5, 0.5, 0.0)) * STEP, STEP);
        let key = |at: Position| (x, y, (at.origin.z * 2.0).round() as i32);
        let aim =
            Position { origin: Vec3::new(x as f32 * STEP, y as f32 * STEP, state.position.origin.z), ..state.position };
        let is_own = |&other: &usize| rolls[other].region == region;
        if known.get(&key(aim)).is_some_and(is_own) || floors.beside(aim, ON_FLOOR).any(|(it, _)| it == region) {
            continue;
        }
        let Some(next) = baked.walk(ball, state, aim, 0.5 * STEP).filter(|it| area.holds(it.position.cell)) else {
            continue;
        };
        let (other, rest) = match (floors.beside(next.position, ON_FLOOR).next(), known.get(&key(next.position))) {
            (Some((other, end)), _) => (other, vec![next.position, end]),
            (_, Some(&met)) => (rolls[met].region, trail(&rolls, met)),
            _ => {
                known.insert(key(next.position), rolls.len());
                let ways = [Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y].into_iter().filter(|_| steps < MOST_STEPS);
                open.extend(ways.map(|way| (rolls.len(), way)));
                rolls.push(Roll { state: next, region, before: Some(index), steps: steps + 1 });
                continue;
            }
        };
        if other != region && is_real(other) && seen.insert((region, other, cube(aim.origin, 0.5))) {
            let path: Vec<_> = trail(&rolls, index).into_iter().rev().chain(rest).collect();
            let (first, last) = (path[0], path[path.len() - 1]);
            if floors.floor_of[region] != floors.floor_of[other] || !floors.is_short_walk(&mut scratch, first, last) {
                found.push(path);
            }
        }
    }
    found
}

/// What is in the way along a passage, with the passage's middle, unless it has room for the body.
fn measure(floors: &Floors, path: &[Position]) -> Option<(Vec3, Barrier)> {
    let (area, shape) = (floors.area, floors.baked.shape());
    let top = shape.head.unwrap_or(shape.foot);
    let (width, height) = (2.0 * shape.foot.radius, top.centre.z + top.radius);
    let steps = || path.windows(2).map(|pair| [pair[0], pair[1]].map(|at| area.point(at)));
    let low = steps().filter_map(|step| Some((area.faces.lowest(step, 2.0 * RADIUS, height + TIGHT)?, step[1])));
    let (low, under) = low.min_by(|a, b| a.0.0.total_cmp(&b.0.0)).unzip();
    // A lintel is no jamb, and what is under a step is walked over.
    let levels = [shape.step_up + 0.05, top.centre.z].into_iter().filter(|&z| low.is_none_or(|(low, _)| z < low));
    let lines = levels.flat_map(|z| steps().map(move |[a, b]| [a, b].map(|it| it.level() + Vec3::Z * (a.z + z))));
    let narrow = lines.filter_map(|line| area.faces.narrowest(line, width + TIGHT));
    let narrow = narrow.min_by(|a, b| a.width.total_cmp(&b.width));
    let faces: Vec<_> = narrow.iter().flat_map(|span| span.sides).chain(low.map(|(_, face)| face)).collect();
    let is_crack = low.is_some_and(|(low, _)| low < LOWEST);
    // A door that is shut is meant to be.
    if faces.is_empty() || is_crack || faces.iter().any(|face| matches!(face.obstacle, Obstacle::Body(_))) {
        return None;
    }
    let sizes = [
        narrow.map(|span| format!("{:.2} m wide; the body needs {width:.2}, so widen it", span.width)),
        low.map(|(low, _)| format!("{low:.2} m high; the body needs {height:.2}, so raise it")),
    ];
    let description = format!("an opening {}", sizes.into_iter().flatten().collect::<Vec<_>>().join(". It is also "));
    let (last, middle) = (path.len() - 1, path[path.len() / 2]);
    let tightest = narrow.map(|span| (span.ends[0] + span.ends[1]) * 0.5).or(under)?;
    let towards = shifted(middle, (tightest - area.point(middle)).level());
    let side = |at: Position| Some(Side { floor: floors.at(at)?, at, towards });
    let sides = vec![side(path[0])?, side(path[last])?];
    let kind = if narrow.is_some() { Kind::Narrow } else { Kind::Low };
    Some((
        area.point(middle),
        Barrier { kind, sides, description, faces: faces.into_iter().cloned().collect(), hits: 1 },
    ))
}

pub(super) fn find(floors: &Floors) -> Vec<Barrier> {
    let (points, all): (Vec<_>, Vec<_>) = passages(floors).iter().filter_map(|path| measure(floors, path)).unzip();
    let merge = |group: Vec<Barrier>| {
        // An arch is lower at its sides than where a body would pass.
        let best = most_central(&Vec::from_iter(&group), |it| floors.area.point(it.sides[0].towards))?;
        Some(Barrier { hits: group.len(), ..best.clone() })
    };
    // The ways through one door meet at its tightest point, and those along one corridor share their middles.
    let tightest: Vec<_> = all.iter().map(|barrier| floors.area.point(barrier.sides[0].towards)).collect();
    let (mut sets, doors) = (chained(&points, 1.0), chained(&tightest, 1.0));
    (0..all.len()).for_each(|index| _ = sets.union(index, doors.find(index)));
    split(sets, all).into_iter().filter_map(merge).collect()
}
