//! The commonest step, with nothing in it that would do nothing: a body with no velocity walks on, over walkable
//! ground. It gives the bits of the full step.

use super::Stepper;
use super::commit::Before;
use crate::crowd::Body;
use crate::math::{Frame, Position, Vec3};
use crate::observe::Attempt;
use crate::state::StateFlags;
use crate::sweep::{Scene, Seed, Walked, walk};

const UNUSUAL: StateFlags = StateFlags::HIDDEN
    .union(StateFlags::ALIGN_PATH)
    .union(StateFlags::SLEDDING)
    .union(StateFlags::PARTICLE_EMITTER)
    .union(StateFlags::HAS_PHYSICS_BSP);

#[inline(always)]
pub(super) fn is_strolling(body: &Body) -> bool {
    let state = &body.state;
    let bits = |vector: Vec3| vector.x.to_bits() | vector.y.to_bits() | vector.z.to_bits();
    ((bits(state.velocity) | bits(state.acceleration) | bits(state.omega)) << 1 == 0)
        & state.on_walkable
        & !state.flags.intersects(UNUSUAL)
        & body.ramp.is_none()
        & body.children.is_empty()
        && !body.model.def().spheres.is_empty()
}

/// What B4.4 and B6 do to the body itself.
#[inline(always)]
pub(super) fn take_walk(body: &mut Body, walked: &Walked, target: &Position, dt: f32, (tick, now): (u32, f64)) {
    let (start, collision_normal) = (body.state.position.origin, walked.collision_normal);
    body.attempt = Some((tick, Attempt { start, target: target.origin, succeeded: true, collision_normal }));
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
    pub(super) fn stroll(&mut self, slot: u32, offset: &Frame, dt: f32) -> bool {
        let body = &self.crowd[slot];
        if !is_strolling(body) || !self.workspace.cues.is_empty() {
            return false;
        }
        let (state, start) = (&body.state, &body.state.position);
        let target = start.with_frame(start.frame().compose(offset));
        let seed = Seed { taking_off: false, ..state.seed() };
        if (target.origin - start.origin).is_negligible() || self.workspace.impasses.has_one_for(body) {
            return false;
        }
        let scene = Scene { level: self.level, occupants: &*self.crowd, rules: self.rules };
        let Some(walked) = walk(&scene, &body.mover(), &mut self.workspace.sweep, &seed, start, &target) else {
            return false;
        };
        self.commit_stroll(slot, &walked, &target, dt);
        true
    }

    /// B6, for a body that was on walkable ground and still is.
    #[inline(always)]
    fn commit_stroll(&mut self, slot: u32, walked: &Walked, target: &Position, dt: f32) {
        let body = &mut self.crowd[slot];
        take_walk(body, walked, target, dt, (self.tick, self.now));
        let has_dealings =
            body.state.environment_latch | !body.records.is_empty() | !self.workspace.sweep.touched.is_empty();
        self.crowd.refresh_footprint(slot);
        if has_dealings {
            self.report_stroll(slot);
        }
        self.crowd.register(slot, &self.workspace.sweep.cells);
    }

    #[inline(never)]
    fn report_stroll(&mut self, slot: u32) {
        self.report_collisions(slot, false, Before { in_contact: true, on_walkable: true });
    }
}
