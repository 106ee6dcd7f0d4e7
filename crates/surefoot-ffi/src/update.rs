//! From the server to a client

use surefoot::{DropReason, PositionUpdate, Receipt, ServerUpdate, StateFlags, Update};

use crate::body::SfStateFlags;
use crate::handle::{SfWorld, with_world};
use crate::memory::{Growable, Out, read_sized};
use crate::motion::SfMovement;
use crate::numbering::Numbering;
use crate::status::{Outcome, SfStatus, bad_argument, no_such};
use crate::value::{SfBool, SfPosition, SfStamps, SfVec3};

/// What an update says, and which of its fields and stamps count. The instance stamp always does.
pub type SfUpdateKind = u32;
/// `position`, `contact` and any `placement`, with the position, teleport and force-position stamps.
pub const SF_UPDATE_POSITION: SfUpdateKind = 1;
/// `velocity` and `omega`, with the vector stamp. This is how another player's jump begins.
pub const SF_UPDATE_VECTOR: SfUpdateKind = 2;
/// `flags`, with the state stamp.
pub const SF_UPDATE_STATE: SfUpdateKind = 3;
/// `movement` and `autonomous`, with the movement and server-control stamps.
pub const SF_UPDATE_MOVEMENT: SfUpdateKind = 4;
/// Only the appearance stamp. If it is applied, the host should change the object's looks.
pub const SF_UPDATE_APPEARANCE: SfUpdateKind = 5;
/// The object takes hold of `child` at `place`, with `placement`. The position stamp is the child's.
pub const SF_UPDATE_HOLD: SfUpdateKind = 6;
/// The object is picked up and leaves the world, with the position stamp.
pub const SF_UPDATE_PICKUP: SfUpdateKind = 7;
/// The object is no more. For an unknown one this is held, so do not pass it on for a body that you have removed.
pub const SF_UPDATE_DELETE: SfUpdateKind = 8;

/// The server's word on one object.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfUpdate {
    /// It says which of the rest count.
    pub kind: SfUpdateKind,
    /// The game's id of the object.
    pub object_id: u32,
    /// Those that the message has.
    pub stamps: SfStamps,
    /// Where it is.
    pub position: SfPosition,
    /// Whether it is on the ground. A body is not drawn to a position in the air.
    pub contact: SfBool,
    /// Whether a position comes with a `placement`.
    pub has_placement: SfBool,
    /// The number of the pose for a body with no animation.
    pub placement: u32,
    /// In m/s, in the world's axes.
    pub velocity: SfVec3,
    /// In radians a second, about the world's axes.
    pub omega: SfVec3,
    /// The whole state word.
    pub flags: SfStateFlags,
    /// The game's id of the object held.
    pub child: u32,
    /// The holding place, in the holder's model.
    pub place: u32,
    /// Whether the movement relays what the body's own client did.
    pub autonomous: SfBool,
    /// What it is to play, or where it is to go.
    pub movement: SfMovement,
}

unsafe impl Growable for SfUpdate {}

/// What became of an update or a message. All are ordinary on a real network.
pub type SfReceipt = u32;
/// It asked nothing of the world.
pub const SF_RECEIPT_IGNORED: SfReceipt = 0;
/// It, or a part of it, was applied.
pub const SF_RECEIPT_APPLIED: SfReceipt = 1;
/// It waits until its object is spawned.
pub const SF_RECEIPT_HELD: SfReceipt = 2;
/// It was dropped, since its stamp is not newer than the last.
pub const SF_RECEIPT_STALE: SfReceipt = 3;
/// It was dropped, since it is about an earlier life of the object.
pub const SF_RECEIPT_OLD_INSTANCE: SfReceipt = 4;
/// It was dropped, since it was sent before the last teleport.
pub const SF_RECEIPT_BEFORE_TELEPORT: SfReceipt = 5;
/// It was dropped, since it was sent before the server last took control.
pub const SF_RECEIPT_BEFORE_SERVER_CONTROL: SfReceipt = 6;
/// It was dropped, since it is the echo of the local player's own movement.
pub const SF_RECEIPT_OWN_ECHO: SfReceipt = 7;
/// It creates an object, but names no Setup that the assets have.
pub const SF_RECEIPT_NO_MODEL: SfReceipt = 8;

/// Applies an update, holds it for an object to come, or drops it as stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_receive(
    world: SfWorld,
    update: *const SfUpdate,
    update_size: usize,
    out: *mut SfReceipt,
) -> SfStatus {
    with_world(world, |hosted| {
        let (update, out) = unsafe { (read_sized("update", update, update_size)?, Out::one("out", out)?) };
        out.put(RECEIPTS.number(hosted.world.receive(update.to_engine()?)?));
        Ok(())
    })
}

pub(crate) const RECEIPTS: Numbering<Receipt> = Numbering {
    what: "receipt",
    pairs: &[
        (SF_RECEIPT_APPLIED, Receipt::Applied),
        (SF_RECEIPT_HELD, Receipt::Held),
        (SF_RECEIPT_STALE, Receipt::Dropped(DropReason::Stale)),
        (SF_RECEIPT_OLD_INSTANCE, Receipt::Dropped(DropReason::OldInstance)),
        (SF_RECEIPT_BEFORE_TELEPORT, Receipt::Dropped(DropReason::BeforeTeleport)),
        (SF_RECEIPT_BEFORE_SERVER_CONTROL, Receipt::Dropped(DropReason::BeforeServerControl)),
        (SF_RECEIPT_OWN_ECHO, Receipt::Dropped(DropReason::OwnEcho)),
    ],
};

impl SfUpdate {
    pub(crate) fn to_engine(self) -> Outcome<ServerUpdate> {
        let Self { stamps, child, place, placement, velocity, omega, .. } = self;
        let update = match self.kind {
            SF_UPDATE_POSITION => {
                let mut update = PositionUpdate::after(stamps.into(), self.position.into());
                (update.stamp, update.contact) = (stamps.position, self.contact != 0);
                update.placement = (self.has_placement != 0).then_some(placement);
                Update::Position(update)
            }
            SF_UPDATE_VECTOR => Update::Vector { stamp: stamps.vector, velocity: velocity.into(), omega: omega.into() },
            SF_UPDATE_STATE => Update::State { stamp: stamps.state, flags: StateFlags::from_bits_retain(self.flags) },
            SF_UPDATE_MOVEMENT => {
                let given = self.movement.to_engine()?;
                let (style, movement) = given.ok_or_else(|| bad_argument("the update's movement has no kind"))?;
                let (stamp, server_control) = (stamps.movement, stamps.server_control);
                Update::Movement { stamp, server_control, autonomous: self.autonomous != 0, style, movement }
            }
            SF_UPDATE_APPEARANCE => Update::Appearance { stamp: stamps.appearance },
            SF_UPDATE_HOLD => Update::Hold { child, stamp: stamps.position, place, placement },
            SF_UPDATE_PICKUP => Update::Pickup { stamp: stamps.position },
            SF_UPDATE_DELETE => Update::Delete,
            other => return Err(no_such("kind of update", other)),
        };
        Ok(ServerUpdate { object: self.object_id, instance: stamps.instance, update })
    }
}
