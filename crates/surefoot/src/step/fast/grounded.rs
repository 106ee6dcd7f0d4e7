//! The commonest step, with nothing in it that would do nothing: a body with no velocity stands, or walks on over
//! walkable ground. It gives the bits of the full step.

use crate::bodies::Body;
use crate::fast::Shortcut;
use crate::math::{Frame, Position, Vec3};
use crate::observe::Attempt;
use crate::state::StateFlags;
use crate::step::Stepper;
use crate::step::commit::Before;
use crate::sweep::fast::grounded::{Walked, walk};
use crate::sweep::{Occupants, Scene, Scratch, Seed};

const UNUSUAL: StateFlags = StateFlags::HIDDEN
    .union(StateFlags::ALIGN_PATH)
    .union(StateFlags::SLEDDING)
    .union(StateFlags::PARTICLE_EMITTER)
    .union(StateFlags::HAS_PHYSICS_BSP);

#[inline(always)]
pub(super) fn is_plain_walker(body: &Body) -> bool {
    let state = &body.state;
    let bits = |vector: Vec3| vector.x.to_bits() | vector.y.to_bits() | vector.z.to_bits();
    ((bits(state.velocity) | bits(state.acceleration) | bits(state.omega)) << 1 == 0)
        & state.on_walkable
        & !state.flags.intersects(UNUSUAL)
        & body.ramp.is_none()
        & body.children.is_empty()
        && !body.model.def().spheres.is_empty()
}

/// Where an offset leads a body with no velocity, and whether that is far enough to need a sweep (B4.10).
#[inline(always)]
pub(super) fn aim(body: &Body, offset: &Frame) -> (Position, bool) {
    let start = &body.state.position;
    let target = start.with_frame(start.frame().compose(offset));
    (target, !(target.origin - start.origin).is_negligible())
}

/// What B4.4 and B4.10 do to a body that at most turns.
#[inline(always)]
pub(super) fn stand(body: &mut Body, target: Position) {
    body.state.active &= body.has_interpreter();
    (body.state.position, body.state.achieved_velocity) = (target, Vec3::ZERO);
}

/// The sweep, if it proves simple.
#[inline(always)]
pub(super) fn try_walk<O: Occupants>(
    body: &Body,
    target: &Position,
    scene: &Scene<O>,
    scratch: &mut Scratch,
) -> Option<Walked> {
    let seed = Seed { taking_off: false, ..body.state.seed() };
    walk(scene, &body.mover(), scratch, &seed, &body.state.position, target)
}

/// When a step is taken, and how long it is.
#[derive(Clone, Copy)]
pub(super) struct StepTime {
    pub tick: u32,
    pub now: f64,
    pub dt: f32,
}

/// What B4.4 and B6 do to a body that has walked.
#[inline(always)]
pub(super) fn take_walk(body: &mut Body, walked: &Walked, target: &Position, StepTime { tick, now, dt }: StepTime) {
    let (start, collision_normal) = (body.state.position.origin, walked.collision_normal);
    body.attempt =
        Some((tick, Attempt { start, target: target.origin, succeeded: true, collision_normal, edge: None }));
    body.state.active &= body.has_interpreter();
    let state = &mut body.state;
    if walked.is_refused {
        state.make_active(now);
    }
    state.achieved_velocity = ((Vec3::ZERO + walked.frame.origin) - start) / dt;
    (state.position.origin, state.position.rotation) = (walked.frame.origin, walked.frame.rotation);
    (state.contact, state.acceleration, state.omega) = (Some(walked.contact), Vec3::ZERO, Vec3::ZERO);
    state.sliding_normal = collision_normal.map(|normal| normal.level().normalized_or_zero());
}

impl Stepper<'_> {
    /// Steps 3 to 6 of B4.1. Returns false, having changed nothing, if the step is not so simple.
    #[inline(always)]
    pub(in crate::step) fn step_grounded(&mut self, slot: u32, offset: &Frame, dt: f32) -> bool {
        let body = &self.bodies[slot];
        if !self.is_tuned() || !is_plain_walker(body) || !self.workspace.cues.is_empty() {
            return false;
        }
        let (target, is_moving) = aim(body, offset);
        if !is_moving {
            stand(&mut self.bodies[slot], target);
            self.follow_frame(slot);
            return true;
        }
        if self.workspace.blocked.has_one_for(body) {
            return false;
        }
        let scene = Scene { level: self.level, occupants: &*self.bodies, rules: self.rules };
        let Some(walked) = try_walk(body, &target, &scene, &mut self.workspace.sweep) else { return false };
        Shortcut::Grounded.count_use();
        self.commit_grounded(
            slot,
            &walked,
            &target,
            if Shortcut::Grounded.has_planted_fault() { dt.next_up() } else { dt },
        );
        true
    }

    /// B6, for a body that was on walkable ground and still is.
    #[inline(always)]
    fn commit_grounded(&mut self, slot: u32, walked: &Walked, target: &Position, dt: f32) {
        let body = &mut self.bodies[slot];
        take_walk(body, walked, target, StepTime { tick: self.tick, now: self.now, dt });
        let has_dealings =
            body.state.environment_latch | !body.records.is_empty() | !self.workspace.sweep.touched.is_empty();
        self.bodies.refresh_footprint(slot);
        if has_dealings {
            self.report_grounded(slot);
        }
        self.bodies.register(slot, &self.workspace.sweep.cells);
    }

    #[inline(never)]
    fn report_grounded(&mut self, slot: u32) {
        self.report_collisions(slot, false, Before { in_contact: true, on_walkable: true });
    }
}
