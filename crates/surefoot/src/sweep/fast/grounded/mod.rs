//! The commonest sweep, in a straight line: an upright walker that stays on walkable ground in its block, perhaps
//! sliding along walls and creatures.
//!
//! It does the arithmetic of the full sweep in the same order, over what is within reach, gathered once for each
//! sub-step. At anything else (an edge, a step up, a doorway) it gives `None`, and the full sweep starts afresh.

mod floor;
mod nearby;
mod obstacles;
mod patch;
mod upright;

use nearby::{LoadedCell, Nearby};
use obstacles::Walker;
pub(crate) use patch::Patch;
use upright::{UprightProbe, UprightShape, stays_upright};

use crate::fast::Shortcuts;
use crate::math::{CellId, EPSILON, Position, Vec3};
use crate::rules::{Rule, is_walkable};
use crate::sweep::bend::{lift_out_of, project};
use crate::sweep::settle::FittedDrop;
use crate::sweep::travel::Plan;
use crate::sweep::{Contact, Failure, Findings, Mover, Occupants, Outcome, Scene, Scratch, Seed, Traits};

const UNUSUAL: Traits = Traits::MISSILE.union(Traits::VIEWER).union(Traits::PATH_CLIPPED);
/// A longer move is too likely to be given up on.
const MOST_SUB_STEPS: u32 = 4;

/// `Some` if a condition holds, for `?` to give up on.
#[inline(always)]
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// A sub-step, bent and ready to be tried.
struct BentSubStep {
    shape: UprightShape,
    accepted: UprightProbe,
    probe: UprightProbe,
    /// What the body stood on.
    stood_on: Contact,
    drop: f32,
    floor_limit: f32,
    shortcuts: Shortcuts,
}

/// The probe of a sub-step that has been bent, once it is lifted out of the ground and moved (S4.3, S3.4).
#[inline(always)]
fn set_out(mut probe: UprightProbe, cell: CellId, stood_on: &Contact, radius: f32, bent: Vec3) -> UprightProbe {
    if let Some(lift) = lift_out_of(stood_on, probe.foot() - cell.offset_to(stood_on.cell), radius) {
        probe.raise(lift);
    }
    probe.shift(bent);
    probe
}

/// Whether a sub-step that is kept counts as progress, however it turns (S10.1).
#[inline(always)]
fn has_moved(from: Vec3, to: Vec3) -> bool {
    let Vec3 { x, y, z } = (to - from).abs();
    (x > EPSILON) | (y > EPSILON) | (z > EPSILON)
}

/// Safely one sub-step, with no need of a root (S3.1).
#[inline(always)]
fn is_short(whole: Vec3, radius: f32) -> bool {
    whole.length_squared() < 0.999 * radius * radius
}

/// What came of it.
struct SubStepResult {
    /// `None` if it was refused.
    place: Option<(CellId, Vec3)>,
    contact: Contact,
    collision_normal: Option<Vec3>,
}

impl Outcome {
    #[inline(always)]
    pub fn standing(position: Position, contact: Contact) -> Self {
        Self { position, has_cell: true, found: Findings { contact: Some(contact), ..Findings::default() } }
    }
}

/// [`Sweep::run`](crate::sweep::Sweep::run). The walker ends on walkable ground, having hit no environment.
#[inline(always)]
pub(crate) fn walk<O: Occupants>(
    scene: &Scene<O>,
    mover: &Mover,
    shortcuts: Shortcuts,
    scratch: &mut Scratch,
    seed: &Seed,
    start: &Position,
    target: &Position,
) -> Option<Result<Outcome, Failure>> {
    require(seed.on_walkable & !seed.taking_off & (seed.stationary == 0) & !mover.traits.intersects(UNUSUAL))?;
    let (shape, radius) = (UprightShape::of(mover)?, mover.foot.radius);
    let (drop, floor_limit) = (FittedDrop::fitted(mover.step_down, mover).height, scene.rules.get(Rule::FloorLimit));
    let whole = (Vec3::ZERO + target.origin) - start.origin;
    let Plan { count, each, .. } = if is_short(whole, radius) {
        Plan { count: 1, each: whole, last: whole }
    } else {
        Plan::for_body(whole, radius)
    };
    require((drop > 0.0) & (1..=MOST_SUB_STEPS).contains(&count) & stays_upright(start, target))?;

    let (mut at, mut contact, mut wall) = (*start, seed.contact?, seed.sliding_normal.map(Vec3::normalized_or_zero));
    let (mut collision_normal, mut last_kept, mut wants_stop) = (None, 0, false);
    scratch.touched.clear();
    for number in 1..count + 1 {
        // S4.1 to S4.3.
        wall = wall.filter(|&wall| each.dot(wall) < 0.0);
        let (bent, _) = project(each, Some(contact.plane.normal), wall);
        if bent.length_squared() < EPSILON * EPSILON {
            if number == 1 {
                return Some(Err(Failure::BentToNothing));
            }
            break;
        }
        let accepted = UprightProbe::at(at.origin, &shape);
        let probe = set_out(accepted, at.cell, &contact, radius, bent);
        let sub_step = BentSubStep { shape, accepted, probe, stood_on: contact, drop, floor_limit, shortcuts };
        let result = walk_among_obstacles(scene, mover, scratch, LoadedCell::of(scene.level, at.cell)?, &sub_step)?;

        // S10.1 to S10.5. Refused or not, the sub-step must count as progress.
        require(is_walkable(result.contact.plane.normal, floor_limit))?;
        if let Some((cell, origin)) = result.place {
            require(has_moved(at.origin, origin))?;
            (at.cell, at.origin, last_kept) = (cell, origin, number);
        }
        (contact, wants_stop) = (result.contact, wants_stop | result.place.is_none());
        collision_normal = result.collision_normal.or(collision_normal);
        wall = collision_normal.map(|normal: Vec3| normal.level().normalized_or_zero());
    }
    // It turns as far as the last sub-step that was kept, unless it turns freely (S3.2, S3.6).
    if mover.is(Traits::ROTATES_FREELY) {
        at.rotation = target.rotation;
    } else if last_kept > 0 {
        at.rotation = start
            .rotation
            .blend(target.rotation, if last_kept == count { 1.0 } else { last_kept as f32 / count as f32 });
    }
    let mut outcome = Outcome::standing(at, contact);
    (outcome.found.collision_normal, outcome.found.sliding_normal, outcome.found.wants_stop) =
        (collision_normal, wall, wants_stop);
    Some(Ok(outcome))
}

#[inline(always)]
fn walk_among_obstacles<O: Occupants>(
    scene: &Scene<O>,
    mover: &Mover,
    scratch: &mut Scratch,
    home: LoadedCell,
    sub_step: &BentSubStep,
) -> Option<SubStepResult> {
    let mut nearby = Nearby::new(scene.level, home, sub_step);
    let containing = nearby.gather(scene.occupants, mover, &mut scratch.cells)?;
    if containing != home.cell {
        return change_cell(scene, mover, scratch, &mut nearby, containing);
    }
    nearby.cross_lone_floor(mover, &scratch.cells).or_else(|| Walker::new(&mut nearby, mover, scratch).walk())
}

/// If nothing is met from either cell, the order of asking makes no difference, and the move may begin in the new one.
#[inline(never)]
fn change_cell<O: Occupants>(
    scene: &Scene<O>,
    mover: &Mover,
    scratch: &mut Scratch,
    before: &mut Nearby,
    cell: CellId,
) -> Option<SubStepResult> {
    let (old, sub_step) = (before.home.cell, before.sub_step);
    require((cell.block() == old.block()) & (cell.is_outdoor() == old.is_outdoor()) & scratch.cells.contains(&old))?;
    require(before.obstacles.is_empty() || Walker::new(before, mover, scratch).meets_nothing())?;
    let mut nearby = Nearby::new(scene.level, LoadedCell::of(scene.level, cell)?, sub_step);
    require(nearby.gather(scene.occupants, mover, &mut scratch.cells)? == cell)?;
    nearby.cross_lone_floor(mover, &scratch.cells).or_else(|| {
        let mut walker = Walker::new(&mut nearby, mover, scratch);
        walker.walk().filter(|result| result.collision_normal.is_none() && walker.attempts == 0)
    })
}
