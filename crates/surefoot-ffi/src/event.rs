//! Events

use surefoot::geometry::Hook;
use surefoot::{Event, EventKind, EventMask, RescueCause, SnapCause};

use crate::body::KINDS;
use crate::handle::{SfBody, SfWorld, with_world};
use crate::memory::{Growable, Out};
use crate::numbering::Numbering;
use crate::status::SfStatus;
use crate::value::{SfBool, SfVec3};

/// What an event says. Collisions are told only to bodies with `SF_FLAG_REPORT_COLLISIONS`.
pub type SfEventKind = u32;
/// One that this version does not describe.
pub const SF_EVENT_OTHER: SfEventKind = 0;
/// It came onto walkable ground.
pub const SF_EVENT_HIT_GROUND: SfEventKind = 1;
/// It left walkable ground.
pub const SF_EVENT_LEFT_GROUND: SfEventKind = 2;
/// It struck terrain, a wall or a static object. `vector` and `in_contact` are its velocity and contact before.
pub const SF_EVENT_HIT_ENVIRONMENT: SfEventKind = 3;
/// It began to touch `other`. `vector` is the relative velocity, and `code` the other's `SfBodyKind`.
pub const SF_EVENT_COLLIDED: SfEventKind = 4;
/// It is a missile, and struck `other`. `code` is the `SfQuadrant`.
pub const SF_EVENT_STRUCK: SfEventKind = 5;
/// It no longer touches `other`, which may no longer exist.
pub const SF_EVENT_COLLISION_ENDED: SfEventKind = 6;
/// It is in no loaded cell, and waits for its landblock.
pub const SF_EVENT_LOST: SfEventKind = 7;
/// It was lost, and has been placed again.
pub const SF_EVENT_RETURNED: SfEventKind = 8;
/// It stayed where it was, because its step needed more than 65,536 sub-steps.
pub const SF_EVENT_MOVE_TOO_LONG: SfEventKind = 9;
/// An action has finished playing. `code` is its `SfMotionCommand`.
pub const SF_EVENT_ACTION_DONE: SfEventKind = 10;
/// Its order was carried out.
pub const SF_EVENT_ORDER_DONE: SfEventKind = 11;
/// Its order was given up. `code` is the `SfRefusal`.
pub const SF_EVENT_ORDER_FAILED: SfEventKind = 12;
/// A correction moved it by `vector`, with no sweep. `code` is the `SfSnapCause`.
pub const SF_EVENT_SNAPPED: SfEventKind = 13;
/// Its animation passed a hook that is the host's to act on. `code` is the hook's type, and `words` its data.
pub const SF_EVENT_HOOK: SfEventKind = 14;
/// The rule "rescue" put it `vector` from where retail would have left it. `code` is the `SfRescueCause`.
pub const SF_EVENT_RESCUED: SfEventKind = 15;

/// What a body was rescued from.
pub type SfRescueCause = u32;
/// One that this version does not describe.
pub const SF_RESCUE_OTHER: SfRescueCause = 0;
/// A move or a placement named a cell that did not hold it.
pub const SF_RESCUE_WRONG_CELL: SfRescueCause = 1;
/// A move took it out of every cell.
pub const SF_RESCUE_NO_CELL: SfRescueCause = 2;
/// It stood on a floor that is not there.
pub const SF_RESCUE_INVENTED_FLOOR: SfRescueCause = 3;
/// Its block came, and it did not fit exactly where it was.
pub const SF_RESCUE_NO_RETURN: SfRescueCause = 4;

/// Bits for kinds of event.
pub type SfEventMask = u32;
/// Hitting and leaving the ground.
pub const SF_HEAR_GROUND: SfEventMask = 0x1;
/// Hitting the environment.
pub const SF_HEAR_ENVIRONMENT: SfEventMask = 0x2;
/// The start and end of a collision, and a missile's strike.
pub const SF_HEAR_TOUCHES: SfEventMask = 0x4;
/// Being lost, returned, rescued or snapped, and a move that is too long.
pub const SF_HEAR_PLACE: SfEventMask = 0x8;
/// The end of an action or an order.
pub const SF_HEAR_OUTCOMES: SfEventMask = 0x10;
/// The local player's reports.
pub const SF_HEAR_REPORTS: SfEventMask = 0x20;
/// The hooks that mark the moment of an attack.
pub const SF_HEAR_ATTACK_HOOKS: SfEventMask = 0x40;
/// The hooks that play a sound, such as a footstep.
pub const SF_HEAR_SOUND_HOOKS: SfEventMask = 0x80;
/// All other hooks.
pub const SF_HEAR_OTHER_HOOKS: SfEventMask = 0x100;

/// Chooses the events that are kept from now on. At first all are.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_set_event_mask(world: SfWorld, heard: SfEventMask) -> SfStatus {
    with_world(world, |hosted| {
        hosted.world.set_event_mask(EventMask::from_bits_retain(heard));
        Ok(())
    })
}

/// Bits for where a missile struck.
pub type SfQuadrant = u32;
/// The top third.
pub const SF_QUADRANT_HIGH: SfQuadrant = 0x1;
/// The middle third.
pub const SF_QUADRANT_MIDDLE: SfQuadrant = 0x2;
/// The bottom third.
pub const SF_QUADRANT_LOW: SfQuadrant = 0x4;
/// The victim's left.
pub const SF_QUADRANT_LEFT: SfQuadrant = 0x8;
/// The victim's right.
pub const SF_QUADRANT_RIGHT: SfQuadrant = 0x10;
/// In front.
pub const SF_QUADRANT_FRONT: SfQuadrant = 0x20;
/// Behind.
pub const SF_QUADRANT_BACK: SfQuadrant = 0x40;

/// What produced a snap.
pub type SfSnapCause = u32;
/// One that this version does not describe.
pub const SF_SNAP_OTHER: SfSnapCause = 0;
/// A newer teleport stamp, or a position for a body with no cell.
pub const SF_SNAP_TELEPORT: SfSnapCause = 1;
/// The server refused the local player's move.
pub const SF_SNAP_FORCE_POSITION: SfSnapCause = 2;
/// A position for a body far from the local player.
pub const SF_SNAP_FAR: SfSnapCause = 3;
/// The body could not walk to its correction.
pub const SF_SNAP_STALL: SfSnapCause = 4;
/// The correction was too far to walk to.
pub const SF_SNAP_BLIP: SfSnapCause = 5;

/// Something that happened to a body. What its kind does not use is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfEvent {
    /// The body that is told.
    pub body: SfBody,
    /// The other body of a collision.
    pub other: SfBody,
    /// What happened.
    pub kind: SfEventKind,
    /// A number that the kind explains.
    pub code: u32,
    /// A vector that the kind explains.
    pub vector: SfVec3,
    /// Whether the body rested on something, when it hit the environment or collided.
    pub in_contact: SfBool,
    /// Whether the body that it collided with did.
    pub other_in_contact: SfBool,
    /// Whether the body that it collided with was a missile.
    pub other_is_missile: SfBool,
    /// A hook's data, padded with zeros.
    pub words: [u32; 10],
}

unsafe impl Growable for SfEvent {}

/// Takes as many of the oldest events as fit. If over 65,536 are left waiting when the world ticks, they are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_take_events(
    world: SfWorld,
    out: *mut SfEvent,
    out_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_world(world, |hosted| {
        let (out, count) = unsafe { (Out::sized("out", out, out_size, capacity)?, Out::one("count", count)?) };
        hosted.collect();
        count.put(out.fill(std::iter::from_fn(|| hosted.events.pop_front()).map(convert)));
        Ok(())
    })
}

pub(crate) const SNAP_CAUSES: Numbering<SnapCause> = Numbering {
    what: "cause of a snap",
    pairs: &[
        (SF_SNAP_TELEPORT, SnapCause::Teleport),
        (SF_SNAP_FORCE_POSITION, SnapCause::ForcePosition),
        (SF_SNAP_FAR, SnapCause::Far),
        (SF_SNAP_STALL, SnapCause::Stall),
        (SF_SNAP_BLIP, SnapCause::Blip),
    ],
};

pub(crate) const RESCUE_CAUSES: Numbering<RescueCause> = Numbering {
    what: "cause of a rescue",
    pairs: &[
        (SF_RESCUE_WRONG_CELL, RescueCause::WrongCell),
        (SF_RESCUE_NO_CELL, RescueCause::NoCell),
        (SF_RESCUE_INVENTED_FLOOR, RescueCause::InventedFloor),
        (SF_RESCUE_NO_RETURN, RescueCause::NoReturn),
    ],
};

fn convert(event: Event) -> SfEvent {
    let of = |kind| SfEvent { body: event.body.into(), kind, ..SfEvent::default() };
    match event.kind {
        EventKind::HitGround => of(SF_EVENT_HIT_GROUND),
        EventKind::LeftGround => of(SF_EVENT_LEFT_GROUND),
        EventKind::HitEnvironment { velocity, was_in_contact, .. } => {
            SfEvent { vector: velocity.into(), in_contact: was_in_contact.into(), ..of(SF_EVENT_HIT_ENVIRONMENT) }
        }
        EventKind::Collided {
            other,
            other_kind,
            other_is_missile,
            relative_velocity,
            in_contact,
            other_in_contact,
            ..
        } => SfEvent {
            other: other.into(),
            code: KINDS.number(other_kind),
            vector: relative_velocity.into(),
            in_contact: in_contact.into(),
            other_in_contact: other_in_contact.into(),
            other_is_missile: other_is_missile.into(),
            ..of(SF_EVENT_COLLIDED)
        },
        EventKind::Struck { other, quadrant, .. } => {
            SfEvent { other: other.into(), code: quadrant.bits(), ..of(SF_EVENT_STRUCK) }
        }
        EventKind::CollisionEnded { other, .. } => SfEvent { other: other.into(), ..of(SF_EVENT_COLLISION_ENDED) },
        EventKind::Lost => of(SF_EVENT_LOST),
        EventKind::Returned => of(SF_EVENT_RETURNED),
        EventKind::MoveTooLong => of(SF_EVENT_MOVE_TOO_LONG),
        EventKind::ActionDone(command) => SfEvent { code: command.0, ..of(SF_EVENT_ACTION_DONE) },
        EventKind::OrderDone => of(SF_EVENT_ORDER_DONE),
        EventKind::OrderFailed(refusal) => SfEvent { code: refusal.code(), ..of(SF_EVENT_ORDER_FAILED) },
        EventKind::Snapped { cause, from, to, .. } => {
            SfEvent { code: SNAP_CAUSES.number(cause), vector: from.offset_to(&to).into(), ..of(SF_EVENT_SNAPPED) }
        }
        EventKind::Rescued { cause, from, to, .. } => {
            SfEvent { code: RESCUE_CAUSES.number(cause), vector: from.offset_to(&to).into(), ..of(SF_EVENT_RESCUED) }
        }
        EventKind::Hook(Hook::Host { kind, words }) => SfEvent { code: kind, words, ..of(SF_EVENT_HOOK) },
        _ => of(SF_EVENT_OTHER),
    }
}
