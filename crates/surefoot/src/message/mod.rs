//! The plain values that pass between the engine, its host and the server. Nothing here acts.

mod event;
mod event_mask;
mod motion;
mod order;
mod placing;
mod update;

pub use event::{ClientReport, Echo, Event, EventKind, Quadrant, RescueCause, SnapCause};
pub use event_mask::EventMask;
pub use motion::{Action, HoldKey, InterpretedMotion, Keys, MotionCommand, MotionRefusal, RawMotion, Slot};
pub use order::{Goal, MoveFlags, MoveParams};
pub use placing::{Barrier, Placing};
pub(crate) use update::is_newer;
pub use update::{DropReason, Movement, PositionUpdate, Receipt, ServerUpdate, Stamps, Update};
