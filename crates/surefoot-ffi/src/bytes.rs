//! Messages as bytes, each from its opcode on

use surefoot::saved::NoAssets;
use surefoot::{Assets, Receipt, World};
use surefoot_wire::{Direction, Effect, Message};

use crate::handle::{SfBody, SfWorld, with_world};
use crate::hosted::Hosted;
use crate::memory::{Growable, Out, items, read_sized};
use crate::numbering::bits;
use crate::report::SfReport;
use crate::status::{Outcome, SfStatus, bad_argument, bad_data, guard};
use crate::update::{RECEIPTS, SF_RECEIPT_APPLIED, SF_RECEIPT_IGNORED, SF_RECEIPT_NO_MODEL, SF_RECEIPT_OLD_INSTANCE};
use crate::update::{SfReceipt, SfUpdate};

/// Bits for what else a server's message did.
pub type SfDeliveryFlags = u32;
/// It made `body`.
pub const SF_DELIVERY_SPAWNED: SfDeliveryFlags = 0x1;
/// It says that the object is this client's player. Name its body as the local player once it is spawned.
pub const SF_DELIVERY_LOGIN: SfDeliveryFlags = 0x2;
/// A part of it was refused, such as a hold at a place that the holder lacks. The rest stands.
pub const SF_DELIVERY_PARTIAL: SfDeliveryFlags = 0x4;

/// What came of a server's message.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfDelivery {
    /// The body that its object now has, if any.
    pub body: SfBody,
    /// The body that it deleted or replaced, if any. That handle is stale from now on.
    pub removed: SfBody,
    /// The game's id of the object that it names, or 0. Of a hold, that is the holder.
    pub object_id: u32,
    /// The cell in which it puts that object, or 0.
    pub cell: u32,
    /// Whether it was applied.
    pub receipt: SfReceipt,
    /// What else it did.
    pub flags: SfDeliveryFlags,
}

unsafe impl Growable for SfDelivery {}

/// On a client, does what a server's message says. A created object is spawned from the assets, and joined to its
/// holder and to what it holds. It is for the host to load blocks and to name the local player.
/// A failure changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_receive_bytes(
    world: SfWorld,
    bytes: *const u8,
    byte_count: usize,
    out: *mut SfDelivery,
    out_size: usize,
) -> SfStatus {
    with_world(world, |hosted| {
        let (bytes, out) = unsafe { (items("bytes", bytes, byte_count)?, Out::sized("out", out, out_size, 1)?) };
        let message = Message::decode(Direction::ToClient, bytes).map_err(bad_data)?;
        out.put(message.map(|message| deliver(&message, hosted)).transpose()?.unwrap_or_default());
        Ok(())
    })
}

/// On a client, writes the message for a report. `sequence` is its place among all the client's game actions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_report_encode(
    report: *const SfReport,
    report_size: usize,
    sequence: u32,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    guard(|| {
        let report = unsafe { read_sized("report", report, report_size) }?.to_engine()?;
        let message =
            Message::from_report(sequence, &report).ok_or_else(|| bad_argument("no message carries this report"))?;
        unsafe { Out::many("out", out, capacity)?.give(&message.encode(), count) }
    })
}

/// On a server, reads a client's message. One that is not a report gives `SF_REPORT_NONE`.
/// Its numbers are the client's, and may be NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_report_decode(
    bytes: *const u8,
    byte_count: usize,
    out: *mut SfReport,
    out_size: usize,
) -> SfStatus {
    guard(|| {
        let (bytes, out) = unsafe { (items("bytes", bytes, byte_count)?, Out::sized("out", out, out_size, 1)?) };
        let message = Message::decode(Direction::ToServer, bytes).map_err(bad_data)?;
        out.put(message.and_then(|message| message.report()).map(Into::into).unwrap_or_default());
        Ok(())
    })
}

/// On a server, writes the message for an update, unless a world would refuse it.
/// A change of appearance has none here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_update_encode(
    update: *const SfUpdate,
    update_size: usize,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    guard(|| {
        let update = unsafe { read_sized("update", update, update_size) }?.to_engine()?;
        update.update.check()?;
        let message = Message::from_update(&update).ok_or_else(|| bad_argument("no message carries this update"))?;
        unsafe { Out::many("out", out, capacity)?.give(&message.encode(), count) }
    })
}

fn deliver(message: &Message, Hosted { world, dats, .. }: &mut Hosted) -> Outcome<SfDelivery> {
    let assets: &dyn Assets = if let Some(dats) = dats { dats } else { &NoAssets };
    let find = |world: &World| message.object().and_then(|object| world.find(object)).map_or(0, u64::from);
    let (before, mut receipt, mut refusal) = (find(world), SF_RECEIPT_IGNORED, None);
    for effect in message.apply(world, assets).map_err(bad_data)? {
        match effect {
            Effect::Spawned(_) | Effect::Received(_, Receipt::Applied) => receipt = SF_RECEIPT_APPLIED,
            Effect::Received(_, other) if receipt == SF_RECEIPT_IGNORED => receipt = RECEIPTS.number(other),
            Effect::Superseded => receipt = SF_RECEIPT_OLD_INSTANCE,
            Effect::NoModel => receipt = SF_RECEIPT_NO_MODEL,
            Effect::Refused(error) => refusal = Some(error),
            _ => {}
        }
    }
    if let (SF_RECEIPT_IGNORED, Some(error)) = (receipt, &refusal) {
        return Err(bad_data(error));
    }
    let body = find(world);
    Ok(SfDelivery {
        body,
        removed: if body == before { 0 } else { before },
        object_id: message.object().unwrap_or_default(),
        cell: message.position().map_or(0, |position| position.cell.0),
        receipt,
        flags: bits([
            (body != 0 && body != before, SF_DELIVERY_SPAWNED),
            (message.is_login(), SF_DELIVERY_LOGIN),
            (refusal.is_some(), SF_DELIVERY_PARTIAL),
        ]),
    })
}
