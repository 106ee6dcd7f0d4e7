//! The commonest sweep, in a straight line: one sub-step of an upright walker that stays on walkable ground in its
//! cell, perhaps sliding along a wall or a creature.
//!
//! It does the arithmetic of the full sweep in the same order, over what is within reach, gathered once. At anything
//! else (an edge, a step up, a graze, a change of cell) it gives `None`, and the full sweep starts afresh.

mod nearby;
mod obstacles;
mod terrain;
mod upright;

use crate::math::{EPSILON, Footprint, Frame, Position, Vec3};
use crate::rules::Rule;
use crate::rules::is_walkable;
use crate::sweep::bend::{lift_out_of, project};
use crate::sweep::settle::FittedDrop;
use crate::sweep::validate::is_same_place;
use crate::sweep::{Contact, Mover, Occupants, Scene, Scratch, Seed, Traits};
use nearby::{LoadedCell, Nearby};
use terrain::TerrainUnder;
use upright::{UprightProbe, UprightShape};

const UNUSUAL: Traits = Traits::MISSILE.union(Traits::VIEWER).union(Traits::PATH_CLIPPED);

/// `Some` if a condition holds, for `?` to give up on.
#[inline(always)]
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// The sub-step, bent and ready to be tried.
struct BentSubStep {
    shape: UprightShape,
    accepted: UprightProbe,
    probe: UprightProbe,
    /// What the body stood on.
    stood_on: Contact,
    drop: f32,
    floor_limit: f32,
}

/// What came of it.
struct SubStepResult {
    /// `None` if it was refused.
    origin: Option<Vec3>,
    contact: Contact,
    collision_normal: Option<Vec3>,
}

/// Where the walker ends up: in the same cell, on walkable ground, and having hit nothing that counts as environment.
pub(crate) struct Walked {
    pub frame: Frame,
    pub contact: Contact,
    pub collision_normal: Option<Vec3>,
    /// It has not moved, and the sweep asks for a stop.
    pub is_refused: bool,
    /// Where it looked for other bodies.
    #[cfg_attr(not(feature = "rayon"), expect(dead_code))]
    pub area: Footprint,
}

#[inline(always)]
pub(crate) fn walk<O: Occupants>(
    scene: &Scene<O>,
    mover: &Mover,
    scratch: &mut Scratch,
    seed: &Seed,
    start: &Position,
    target: &Position,
) -> Option<Walked> {
    let sub_step = bend(scene, mover, seed, start, target)?;
    let home = LoadedCell::of(scene.level, start.cell)?;
    scratch.touched.clear();
    let area = home.area(&sub_step);
    let result = if home.is_bare(scene, mover, &sub_step, area) {
        scratch.cells.set_one(start.cell);
        TerrainUnder::of(&home, &sub_step.probe, &sub_step)?.cross(&sub_step)?
    } else {
        walk_among_obstacles(scene, mover, scratch, home, &sub_step)?
    };

    // It turns only if the sub-step is kept, unless it turns freely (S3.2, S3.6).
    let rotation = match result.origin {
        _ if mover.is(Traits::ROTATES_FREELY) => target.rotation,
        Some(_) => start.rotation.blend(target.rotation, 1.0),
        None => start.rotation,
    };
    let frame = Frame { origin: result.origin.unwrap_or(start.origin), rotation };
    let SubStepResult { contact, collision_normal, origin } = result;
    // S10.1 to S10.5. Refused or not, the sub-step must count as progress.
    let has_moved = !is_same_place(&start.with_frame(frame), &Position { rotation, ..*start });
    require(
        (has_moved | origin.is_none())
            & (is_walkable(contact.plane.normal, sub_step.floor_limit))
            & (seed.stationary == 0),
    )?;
    Some(Walked { frame, contact, collision_normal, is_refused: origin.is_none(), area })
}

/// Makes the one sub-step, bends it and lifts it out of the ground (S3.1 to S4.3).
#[inline(always)]
fn bend<O>(scene: &Scene<O>, mover: &Mover, seed: &Seed, start: &Position, target: &Position) -> Option<BentSubStep> {
    require(seed.on_walkable & !seed.taking_off & !mover.traits.intersects(UNUSUAL) & (start.cell == target.cell))?;
    let (stood_on, shape) = (seed.contact?, UprightShape::of(mover, start, target)?);
    let (request, radius) = ((Vec3::ZERO + target.origin) - start.origin, mover.foot.radius);
    let wall = seed.sliding_normal.map(Vec3::normalized_or_zero).filter(|&wall| request.dot(wall) < 0.0);
    let (bent, _) = project(request, Some(stood_on.plane.normal), wall);
    let drop = FittedDrop::fitted(mover.step_down, mover).height;
    // Safely one sub-step, with no need of a root.
    require(
        (request.length_squared() < 0.999 * radius * radius)
            & (bent.length_squared() >= EPSILON * EPSILON)
            & (drop > 0.0),
    )?;

    let accepted = UprightProbe::at(start.origin, &shape);
    let mut probe = accepted;
    if let Some(lift) = lift_out_of(&stood_on, probe.foot() - start.cell.offset_to(stood_on.cell), radius) {
        probe.raise(lift);
    }
    probe.shift(bent);
    Some(BentSubStep { shape, accepted, probe, stood_on, drop, floor_limit: scene.rules.get(Rule::FloorLimit) })
}

#[inline(never)]
fn walk_among_obstacles<O: Occupants>(
    scene: &Scene<O>,
    mover: &Mover,
    scratch: &mut Scratch,
    home: LoadedCell,
    sub_step: &BentSubStep,
) -> Option<SubStepResult> {
    let mut nearby = Nearby::new(scene.level, home, sub_step);
    nearby.gather(scene.occupants, mover, &mut scratch.cells)?;
    obstacles::Walker::new(&mut nearby, mover, scratch, sub_step).walk()
}
