//! Events, as flat records.

use surefoot::geometry::Hook;
use surefoot::{Event, EventKind, Vec3};

use crate::handle::{SfBody, SfWorld, with_world};
use crate::memory::{check_size, place, places};
use crate::status::SfStatus;
use crate::value::SfVec3;

/// One that this ABI does not describe.
pub const SF_EVENT_OTHER: u32 = 0;
pub const SF_EVENT_HIT_GROUND: u32 = 1;
pub const SF_EVENT_LEFT_GROUND: u32 = 2;
/// `vector`: the velocity before the bounce. `code`: 1 if it was in contact.
pub const SF_EVENT_HIT_ENVIRONMENT: u32 = 3;
/// `other`, and `vector`: the relative velocity.
pub const SF_EVENT_COLLIDED: u32 = 4;
/// A missile struck `other`. `code`: the game's quadrant bits.
pub const SF_EVENT_STRUCK: u32 = 5;
/// `other`, which may no longer exist.
pub const SF_EVENT_COLLISION_ENDED: u32 = 6;
pub const SF_EVENT_LOST: u32 = 7;
pub const SF_EVENT_RETURNED: u32 = 8;
pub const SF_EVENT_MOVE_TOO_LONG: u32 = 9;
/// `code`: the motion command.
pub const SF_EVENT_ACTION_DONE: u32 = 10;
pub const SF_EVENT_ORDER_DONE: u32 = 11;
/// `code`: the game's error number.
pub const SF_EVENT_ORDER_FAILED: u32 = 12;
/// A correction moved it by `vector`, with no sweep.
pub const SF_EVENT_SNAPPED: u32 = 13;
/// Its animation passed a hook that is the host's to act on. `code`: the hook's type. `words`: its data.
pub const SF_EVENT_HOOK: u32 = 14;

/// Something that happened to a body. Fields that its kind does not name are 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfEvent {
    pub body: SfBody,
    pub other: SfBody,
    /// An `SF_EVENT_`.
    pub kind: u32,
    pub code: u32,
    pub vector: SfVec3,
    pub words: [u32; 10],
}

fn convert(event: &Event) -> SfEvent {
    let of =
        |kind| SfEvent { body: event.body.into(), other: 0, kind, code: 0, vector: Vec3::ZERO.into(), words: [0; 10] };
    match event.kind {
        EventKind::HitGround => of(SF_EVENT_HIT_GROUND),
        EventKind::LeftGround => of(SF_EVENT_LEFT_GROUND),
        EventKind::HitEnvironment { velocity, was_in_contact, .. } => {
            SfEvent { vector: velocity.into(), code: was_in_contact.into(), ..of(SF_EVENT_HIT_ENVIRONMENT) }
        }
        EventKind::Collided { other, relative_velocity, .. } => {
            SfEvent { other: other.into(), vector: relative_velocity.into(), ..of(SF_EVENT_COLLIDED) }
        }
        EventKind::Struck { other, quadrant, .. } => {
            SfEvent { other: other.into(), code: quadrant.bits(), ..of(SF_EVENT_STRUCK) }
        }
        EventKind::CollisionEnded { other, .. } => SfEvent { other: other.into(), ..of(SF_EVENT_COLLISION_ENDED) },
        EventKind::Lost => of(SF_EVENT_LOST),
        EventKind::Returned => of(SF_EVENT_RETURNED),
        EventKind::MoveTooLong => of(SF_EVENT_MOVE_TOO_LONG),
        EventKind::ActionDone(command) => SfEvent { code: command.0, ..of(SF_EVENT_ACTION_DONE) },
        EventKind::OrderDone => of(SF_EVENT_ORDER_DONE),
        EventKind::OrderFailed(refusal) => SfEvent { code: refusal as u32, ..of(SF_EVENT_ORDER_FAILED) },
        EventKind::Snapped { from, to, .. } => SfEvent { vector: from.offset_to(&to).into(), ..of(SF_EVENT_SNAPPED) },
        EventKind::Hook(Hook::Host { kind, words }) => SfEvent { code: kind, words, ..of(SF_EVENT_HOOK) },
        _ => of(SF_EVENT_OTHER),
    }
}

/// Takes up to `capacity` of the oldest events. The rest wait, however many, so call it until `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_take_events(
    world: SfWorld,
    out: *mut SfEvent,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_world(world, |hosted| {
        check_size::<SfEvent>("out", item_size)?;
        let (out, count) = unsafe { (places("out", out, capacity)?, place("count", count)?) };
        hosted.collect();
        let taken = *count.write(capacity.min(hosted.events.len()));
        for (place, event) in out.iter_mut().zip(hosted.events.drain(..taken)) {
            place.write(convert(&event));
        }
        Ok(())
    })
}
