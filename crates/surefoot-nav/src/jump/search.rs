//! Seeking one jump out of the floor that the start reaches, or into the floor that reaches the goal.

use surefoot::{BlockId, Position, Probe, Rule, Skills, Vec3};

use super::Trials;
use crate::math::{direction, greatest, seen_from, shifted};
use crate::mesh::{Place, RegionId};
use crate::route::{Jump, LegKind};
use crate::search::{Hop, Query};

const HEADINGS: u8 = 16;
/// How far from a point the other end of a jump is sought, in metres.
const LENGTHS: [f32; 10] = [1.5, 2.25, 3.0, 4.0, 5.5, 7.0, 9.0, 12.0, 16.0, 21.0];
/// A launch's level speed at a walk, and at a run of rate 1 (M5.4).
const SPEEDS: [f32; 2] = [3.12, 4.0];

/// The regions at one end of a route that does not yet join up.
pub(crate) struct Side<'a> {
    pub is_start: bool,
    pub regions: &'a [RegionId],
    /// For every region, whether it is of this side, and whether of the other.
    pub is_own: &'a dyn Fn(RegionId) -> bool,
    pub is_other: &'a dyn Fn(RegionId) -> bool,
}

pub(crate) enum Found {
    Jump(Hop),
    /// A jump could reach this block, which must be baked first.
    Unbaked(BlockId),
    BudgetSpent,
    Nothing,
}

pub(crate) struct Candidate {
    rank: (bool, u32),
    pub from: Place,
    pub aim: Position,
    pub jump: Jump,
}

/// The jump whose arc comes down at an offset, or the least if that goes beyond it.
fn solve(offset: Vec3, skills: Skills, gravity: f32, run: bool) -> Option<f32> {
    let seconds = offset.level().length() / if run { SPEEDS[1] * skills.run_rate() } else { SPEEDS[0] };
    let (rise, most) = (offset.z / seconds + 0.5 * gravity * seconds, skills.jump_speed(1.0));
    let share = greatest(rise, 0.0) / most;
    let is_needless = run && rise < skills.jump_speed(0.001) * 0.5;
    (rise < gravity * seconds && share <= 1.0 && !is_needless)
        .then(|| greatest((share * share * 20.0).ceil(), 1.0) / 20.0)
}

/// Whether a small ball can go up, across and down. It costs a twentieth of a flight, and most candidates fail it.
pub(crate) fn is_in_sight(query: &Query, from: Position, to: Position) -> bool {
    let (foot, way) = (query.mesh.shape.foot, from.offset_to(&to));
    let legs = [Vec3::Z * (greatest(way.z, 0.0) + foot.radius), way.level(), Vec3::Z * (way.z - greatest(way.z, 0.0))];
    let pass = |at: Position, leg: Vec3| {
        let swept = query.mesh.bare.sweep_sphere(Probe::new(0.5 * foot.radius), at, shifted(at, leg)).ok()?;
        (swept.obstacle.is_none() && !swept.left_world).then_some(swept.position)
    };
    legs.into_iter().try_fold(shifted(from, foot.centre), pass).is_some()
}

/// Those that would join the two sides come first, and then the nearest to the other end of the route.
pub(crate) fn candidates(query: &Query, side: &Side, skills: Skills, deepest: f32) -> Result<Vec<Candidate>, BlockId> {
    let (mesh, gravity, mut all) = (query.mesh, -query.world.rules().get(Rule::Gravity) as f32, Vec::new());
    let (launch, far_end) = (skills.jump_speed(1.0), if side.is_start { query.goal.1 } else { query.start.at });
    let longest =
        SPEEDS[1] * skills.run_rate() * (launch + (launch * launch + 2.0 * gravity * deepest).sqrt()) / gravity;
    let headings = (0..HEADINGS).map(|turn| 360.0 * f32::from(turn) / f32::from(HEADINGS));
    let offsets = headings.flat_map(|heading| {
        let way = direction(heading) * if side.is_start { 1.0 } else { -1.0 };
        LENGTHS.into_iter().filter(move |&length| length <= longest).map(move |length| (heading, way * length))
    });
    let offsets: Vec<_> = offsets.collect();
    for &id in side.regions {
        let tile = mesh.tile(id);
        for (point, &(heading, offset)) in tile.samples(id.region).flat_map(|it| offsets.iter().map(move |by| (it, by)))
        {
            let (own, over) = (Place { id, at: point.into() }, shifted(point.into(), offset));
            let block = over.outdoors().map(|at| at.cell.block()).filter(|_| !tile.block.is_dungeon());
            if let Some(block) = block.filter(|&it| mesh.find(it).is_none() && query.world.block(it).is_some()) {
                return Err(block);
            }
            for (id, point) in mesh.near(over, 0.36).filter(|&(id, _)| !(side.is_own)(id)) {
                let other = Place { id, at: point.into() };
                let (from, to) = if side.is_start { (own, other) } else { (other, own) };
                let way = from.at.offset_to(&to.at);
                let cost = 4.0 * way.level().length() + other.at.distance_to(&far_end);
                for run in [false, true].into_iter().filter(|_| -way.z <= deepest) {
                    let jump = solve(way, skills, gravity, run).map(|extent| Jump { heading, extent, run });
                    let rank = (!(side.is_other)(id), (cost + if run { 8.0 } else { 0.0 }).to_bits());
                    all.extend(jump.map(|jump| Candidate { rank, from, aim: to.at, jump }));
                }
            }
        }
    }
    all.sort_by_key(|candidate| candidate.rank);
    Ok(all)
}

pub(crate) fn find_jump(query: &Query, side: &Side, trials: &mut Trials, skills: Skills, deepest: f32) -> Found {
    let all = match candidates(query, side, skills, deepest) {
        Ok(all) => all,
        Err(block) => return Found::Unbaked(block),
    };
    for Candidate { from, aim, jump, .. } in all {
        if *trials.budget == 0 {
            return Found::BudgetSpent;
        }
        let Some(landing) = trials.landing(from.at, jump, || is_in_sight(query, from.at, aim)) else { continue };
        let Some(to) = query.mesh.step_on(landing) else { continue };
        let [near, far] = [from.at, landing].map(|at| seen_from(query.space(), at));
        if (side.is_own)(to.id) != side.is_start
            && near.z - far.z <= deepest
            && !query.is_barred(near, far)
            && trials.is_safe(from.at, jump, landing)
        {
            return Found::Jump(Hop { kind: LegKind::Jump(jump), from, to: Place { at: landing, ..to } });
        }
    }
    Found::Nothing
}
