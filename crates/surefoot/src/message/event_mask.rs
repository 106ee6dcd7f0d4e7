//! Choosing which events to hear.

use super::EventKind;
use crate::level::Hook;

/// Kinds of event, for [`World::set_event_mask`](crate::World::set_event_mask). The default is all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventMask(u32);

bitflags::bitflags! {
    impl EventMask: u32 {
        /// `HitGround` and `LeftGround`.
        const GROUND = 0x1;
        /// `HitEnvironment`.
        const ENVIRONMENT = 0x2;
        /// `Collided`, `Struck` and `CollisionEnded`.
        const TOUCHES = 0x4;
        /// `Lost`, `Returned`, `Rescued`, `Snapped` and `MoveTooLong`.
        const PLACE = 0x8;
        /// `ActionDone`, `OrderDone` and `OrderFailed`.
        const OUTCOMES = 0x10;
        /// `Report`.
        const REPORTS = 0x20;
        /// The hooks that mark the moment of an attack.
        const ATTACK_HOOKS = 0x40;
        /// The hooks that play a sound, such as a footstep.
        const SOUND_HOOKS = 0x80;
        /// All other hooks.
        const OTHER_HOOKS = 0x100;
        const _ = !0;
    }
}

impl Default for EventMask {
    fn default() -> Self {
        Self::all()
    }
}

impl EventKind {
    pub(crate) fn mask(&self) -> EventMask {
        match self {
            Self::HitGround | Self::LeftGround => EventMask::GROUND,
            Self::HitEnvironment { .. } => EventMask::ENVIRONMENT,
            Self::Collided { .. } | Self::Struck { .. } | Self::CollisionEnded { .. } => EventMask::TOUCHES,
            Self::Lost | Self::Returned | Self::Rescued { .. } | Self::Snapped { .. } | Self::MoveTooLong => {
                EventMask::PLACE
            }
            Self::ActionDone(_) | Self::OrderDone | Self::OrderFailed(_) => EventMask::OUTCOMES,
            Self::Report(_) => EventMask::REPORTS,
            // The numbers are those of D15.3.
            Self::Hook(Hook::Host { kind: 3, .. }) => EventMask::ATTACK_HOOKS,
            Self::Hook(Hook::Host { kind: 1 | 2 | 21, .. }) => EventMask::SOUND_HOOKS,
            Self::Hook(_) => EventMask::OTHER_HOOKS,
        }
    }
}
