//! What passes between a client and a server.

use surefoot::{PositionUpdate, ServerUpdate, Stamps, StateFlags, Update, World};
use surefoot_wire::{Direction, Message};

use crate::handle::{SfBody, SfWorld, with_world};
use crate::memory::{give, items, place, read, read_sized};
use crate::status::{Outcome, SfStatus, bad_argument, bad_data};
use crate::value::{SfPosition, SfVec3};

/// `position`, `teleport` and `force_position`. `code`: 1 if the sender was on the ground.
pub const SF_UPDATE_POSITION: u32 = 1;
/// `velocity` and `omega`.
pub const SF_UPDATE_VECTOR: u32 = 2;
/// `code`: the physics state word.
pub const SF_UPDATE_STATE: u32 = 3;
pub const SF_UPDATE_PICKUP: u32 = 4;
pub const SF_UPDATE_DELETE: u32 = 5;

/// The server's word on one object. Movement and holding come only as bytes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfUpdate {
    pub size: u32,
    /// An `SF_UPDATE_`.
    pub kind: u32,
    pub object: u32,
    pub code: u32,
    pub instance: u16,
    /// The stamp of this kind of update.
    pub stamp: u16,
    pub teleport: u16,
    pub force_position: u16,
    pub position: SfPosition,
    pub velocity: SfVec3,
    pub omega: SfVec3,
}

/// Names the body that this client controls, or with 0 none. Only that body makes reports.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_set_local_player(world: SfWorld, body: SfBody) -> SfStatus {
    with_world(world, |hosted| Ok(hosted.world.set_local_player((body != 0).then(|| body.into()))?))
}

/// Applies a server update, or holds it until its object is spawned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_receive(world: SfWorld, update: *const SfUpdate) -> SfStatus {
    with_world(world, |hosted| {
        let given = unsafe { read_sized("update", update) }?;
        let SfUpdate { object, instance, stamp, code, teleport, force_position, .. } = given;
        let update = match given.kind {
            SF_UPDATE_POSITION => {
                let stamps = Stamps { teleport, force_position, ..Stamps::default() };
                let mut update = PositionUpdate::after(stamps, given.position.into());
                (update.stamp, update.contact) = (stamp, code != 0);
                Update::Position(update)
            }
            SF_UPDATE_VECTOR => Update::Vector { stamp, velocity: given.velocity.into(), omega: given.omega.into() },
            SF_UPDATE_STATE => Update::State { stamp, flags: StateFlags::from_bits_retain(code) },
            SF_UPDATE_PICKUP => Update::Pickup { stamp },
            SF_UPDATE_DELETE => Update::Delete,
            other => return Err(bad_argument(format!("there is no kind of update {other}"))),
        };
        pass_on(&mut hosted.world, vec![ServerUpdate { object, instance, update }])
    })
}

/// Applies a whole message from the server, from its opcode on. A created object is spawned from the assets, so load
/// its block first. A message that is not about movement is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_receive_bytes(world: SfWorld, bytes: *const u8, length: usize) -> SfStatus {
    with_world(world, |hosted| {
        let bytes = unsafe { items("bytes", bytes, length) }?;
        let Some(message) = Message::decode(Direction::ToClient, bytes).map_err(bad_data)? else { return Ok(()) };
        let dats = hosted.dats()?;
        message.apply(&mut hosted.world, &dats).map(drop).map_err(bad_data)
    })
}

/// Each update has its own gate, so all are tried, and the first refusal is reported.
fn pass_on(world: &mut World, updates: Vec<ServerUpdate>) -> Outcome {
    let mut outcome = Ok(());
    for update in updates {
        // The engine would hold this, and remove the object when it came back into view.
        if update.update != Update::Delete || world.find(update.object).is_some() {
            outcome = outcome.and(match world.receive(update) {
                Ok(surefoot::Receipt::Dropped(reason)) => Err(crate::status::dropped(reason)),
                received => received.map(drop).map_err(Into::into),
            });
        }
    }
    outcome
}

/// Takes the next message that the local player owes the server, as bytes. `count` is 0 if there is none.
/// `sequence` is its place among all the client's game actions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_take_report(
    world: SfWorld,
    sequence: u32,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_world(world, |hosted| {
        hosted.collect();
        let message = hosted.reports.front().and_then(|report| Message::from_report(sequence, report));
        unsafe { give(&message.map(|message| message.encode()).unwrap_or_default(), out, capacity, count) }?;
        hosted.reports.pop_front();
        Ok(())
    })
}

/// On a server, sweeps a body to where its client says it is, and gives how many metres short it stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_move_as_reported(
    world: SfWorld,
    body: SfBody,
    to: *const SfPosition,
    out: *mut f32,
) -> SfStatus {
    with_world(world, |hosted| {
        let (to, out) = unsafe { (read("to", to)?, place("out", out)?) };
        out.write(hosted.world.move_as_reported(body.into(), to.into())?);
        Ok(())
    })
}
