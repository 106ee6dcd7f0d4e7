//! The step's shortcuts. Each gives way to the reference step at anything unusual.

mod grounded;
mod idle;
mod prefetch;

use super::Stepper;
use crate::bodies::Body;
use crate::fast::Shortcut;
use crate::math::Vec3;
use crate::state::StateFlags;

const UNUSUAL: StateFlags = StateFlags::HIDDEN
    .union(StateFlags::ALIGN_PATH)
    .union(StateFlags::SLEDDING)
    .union(StateFlags::PARTICLE_EMITTER)
    .union(StateFlags::HAS_PHYSICS_BSP);

/// Whether a body is on walkable ground, moves by root motion alone, and takes nothing else along.
#[inline(always)]
fn is_plain_walker(body: &Body) -> bool {
    let state = &body.state;
    let bits = |vector: Vec3| vector.x.to_bits() | vector.y.to_bits() | vector.z.to_bits();
    ((bits(state.velocity) | bits(state.acceleration) | bits(state.omega)) << 1 == 0)
        & state.on_walkable
        & !state.flags.intersects(UNUSUAL)
        & body.ramp.is_none()
        & body.children.is_empty()
}

impl Stepper<'_> {
    /// An observer must hear the reference step.
    #[inline(always)]
    fn takes(&self, shortcut: Shortcut) -> bool {
        self.shortcuts.has(shortcut) & self.observer.is_none()
    }
}
