//! The commonest sweep, in a straight line: one sub-step of a walker that stays on walkable ground in its cell,
//! perhaps sliding along a wall or a creature.
//!
//! It does the arithmetic of the full sweep in the same order, over what is within reach, gathered once. At anything
//! else (an edge, a step up, a graze, a change of cell) it gives `None`, and the full sweep starts afresh.

mod passes;
mod reach;

use super::bend::{lift_out_of, project};
use super::probe::{Pose, Stance};
use super::settle::Drop;
use super::validate::is_same_place;
use super::{Contact, Failure, Findings, Mover, Occupants, Outcome, Scene, Scratch, Seed, Traits};
use crate::math::{EPSILON, Position, Vec3};
use crate::observe::Verdict;
use crate::rules::Rule;
use reach::Reach;

const UNUSUAL: Traits = Traits::MISSILE.union(Traits::VIEWER).union(Traits::PATH_CLIPPED);

/// `Some` if a condition holds, for `?` to give up on.
#[inline(always)]
fn given(condition: bool) -> Option<()> {
    condition.then_some(())
}

struct Walk<'a, 'w, O> {
    scene: &'w Scene<'a, O>,
    mover: &'w Mover,
    scratch: &'w mut Scratch,
    reach: &'w mut Reach<'a>,
    accepted: &'w Stance,
    probe: Stance,
    /// What the body stood on.
    ground: Contact,
    floor_limit: f32,
    contact: Option<Contact>,
    collision_normal: Option<Vec3>,
}

#[inline(always)]
pub(crate) fn walk<O: Occupants>(
    scene: &Scene<O>,
    mover: &Mover,
    scratch: &mut Scratch,
    seed: &Seed,
    start: &Position,
    target: &Position,
) -> Option<Result<Outcome, Failure>> {
    let ground = seed.contact.filter(|_| seed.on_walkable && !seed.taking_off && !mover.traits.intersects(UNUSUAL))?;
    let (request, radius) = (start.offset_to(target), mover.foot.radius);
    // Safely one sub-step (S3.1), with no need of a root.
    given(request != Vec3::ZERO && request.length_squared() < 0.999 * radius * radius)?;
    let wall = seed.sliding_normal.map(Vec3::normalized_or_zero).filter(|&wall| request.dot(wall) < 0.0);
    let (bent, _) = project(request, Some(ground.plane.normal), wall);
    if bent.length_squared() < EPSILON * EPSILON {
        return Some(Err(Failure::BentToNothing));
    }

    let mut accepted = Stance::at(Pose::new(mover, *start, true));
    let (mut probe, reach_before) = (accepted, accepted.pose.reach(mover));
    let turns = !target.rotation.has_bits_of(start.rotation);
    if turns && mover.is(Traits::ROTATES_FREELY) {
        accepted.pose = Pose::new(mover, Position { rotation: target.rotation, ..*start }, true);
        probe = Stance::at(accepted.pose);
    }
    let lift = lift_out_of(&ground, probe.foot() - start.cell.offset_to(ground.cell), radius);
    if let Some(lift) = lift {
        probe.shift(Vec3::up(lift));
    }
    if turns && !mover.is(Traits::ROTATES_FREELY) {
        let rotation = start.rotation.blend(target.rotation, 1.0);
        probe.pose = Pose::new(mover, Position { rotation, ..probe.pose.position }, true);
    }
    probe.shift(bent);

    let drop = Drop::fitted(mover.step_down, mover).height;
    // No slide takes the probe further from here than the start is.
    let travel = probe.foot() - accepted.foot();
    let mut reach = Reach::new(scene, &probe, travel.x.abs() + travel.y.abs() + travel.z.abs(), drop)?;
    reach.gather(scene, mover, scratch, &probe, reach_before)?;
    let floor_limit = scene.rules.get(Rule::FloorLimit);
    let (reach, accepted) = (&mut reach, &accepted);
    let mut walk = Walk {
        scene,
        mover,
        scratch,
        reach,
        accepted,
        probe,
        ground,
        floor_limit,
        contact: None,
        collision_normal: None,
    };
    match walk.move_in()? {
        Verdict::Collided => walk.refuse(seed),
        _ => walk.keep(seed, drop),
    }
    .map(Ok)
}

impl<O: Occupants> Walk<'_, '_, O> {
    /// S7.3 and S10.1.
    #[inline(always)]
    fn keep(&mut self, seed: &Seed, drop: f32) -> Option<Outcome> {
        if self.contact.is_none() {
            self.settle(drop)?;
        }
        given(!is_same_place(&self.probe.pose.position, &self.accepted.pose.position))?;
        Some(self.outcome(self.probe.pose.position, seed, false))
    }

    /// S10.2.
    #[inline(always)]
    fn refuse(&mut self, seed: &Seed) -> Option<Outcome> {
        given(self.ground.plane.height(self.accepted.foot()).abs() < self.mover.foot.radius + EPSILON)?;
        self.contact = Some(self.ground);
        self.reach.list(self.scene, self.mover, &mut self.scratch.cells, self.accepted);
        Some(self.outcome(self.accepted.pose.position, seed, true))
    }

    /// S10.3 and S10.4, for a sub-step that counts as progress.
    #[inline(always)]
    fn outcome(&self, position: Position, seed: &Seed, wants_stop: bool) -> Outcome {
        let found = Findings {
            contact: self.contact,
            collision_normal: self.collision_normal,
            sliding_normal: self.collision_normal.map(|normal| normal.level().normalized_or_zero()),
            stationary: if self.mover.is(Traits::HAS_GRAVITY) { 0 } else { seed.stationary },
            wants_stop,
            ..Findings::default()
        };
        Outcome { position, has_cell: true, found }
    }
}
