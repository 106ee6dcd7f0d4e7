use serde::{Deserialize, Serialize};

use crate::sweep::Traits;

/// The physics state word, as the server sends it (B1.1). Bits with no name are kept as given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StateFlags(u32);

bitflags::bitflags! {
    impl StateFlags: u32 {
        /// It never moves, and others meet it as environment.
        const STATIC = 0x1;
        /// Touches are noticed but do not block.
        const ETHEREAL = 0x4;
        /// It gets collision events.
        const REPORT_COLLISIONS = 0x8;
        /// Those it touches get no event. With `ETHEREAL`, sweeps skip it altogether.
        const IGNORE_COLLISIONS = 0x10;
        /// It is not drawn.
        const NO_DRAW = 0x20;
        /// It stops at the first thing it hits, and nothing collides with it (B10.6).
        const MISSILE = 0x40;
        /// It points along its motion.
        const ALIGN_PATH = 0x100;
        /// No effect of its own: clipping follows `MISSILE`.
        const PATH_CLIPPED = 0x200;
        /// It falls.
        const GRAVITY = 0x400;
        /// It is lit.
        const LIGHTING = 0x800;
        /// Its parts do not follow it, and it is registered in its own cell only.
        const PARTICLE_EMITTER = 0x1000;
        /// It neither animates nor integrates, but still blocks others (B9.7).
        const HIDDEN = 0x4000;
        /// Others collide with its meshes. The engine sets this from the model.
        const HAS_PHYSICS_BSP = 0x1_0000;
        /// It stops dead instead of bouncing.
        const INELASTIC = 0x2_0000;
        /// A touch on it is reported as an environment hit.
        const REPORT_AS_ENVIRONMENT = 0x20_0000;
        /// It slides along a precipice instead of walking off.
        const EDGE_SLIDE = 0x40_0000;
        /// It keeps its gravity on the ground, and has little friction on slopes.
        const SLEDDING = 0x80_0000;
        /// It is never stepped.
        const FROZEN = 0x100_0000;

        const _ = !0;
    }
}

/// A new body's: edge slide, lighting, gravity and report collisions.
impl Default for StateFlags {
    fn default() -> Self {
        Self::EDGE_SLIDE | Self::LIGHTING | Self::GRAVITY | Self::REPORT_COLLISIONS
    }
}

impl StateFlags {
    /// The bits that bear on a sweep.
    #[inline(always)]
    pub(crate) fn traits(self) -> Traits {
        const SHARED: StateFlags = StateFlags::STATIC
            .union(StateFlags::ETHEREAL)
            .union(StateFlags::IGNORE_COLLISIONS)
            .union(StateFlags::MISSILE)
            .union(StateFlags::GRAVITY)
            .union(StateFlags::EDGE_SLIDE);
        Traits::from_bits_retain((self & SHARED).bits())
    }
}
