//! Messages as bytes, each from its opcode on

use surefoot::saved::NoAssets;
use surefoot::{Assets, Receipt};
use surefoot_wire::{Direction, Effect, Message};

use crate::handle::{SfWorld, with_world};
use crate::hosted::Hosted;
use crate::memory::{Out, items, read_sized};
use crate::report::SfReport;
use crate::status::{Outcome, SfStatus, bad_argument, bad_data, guard};
use crate::update::{RECEIPTS, SF_RECEIPT_APPLIED, SF_RECEIPT_IGNORED, SF_RECEIPT_OLD_INSTANCE, SfReceipt, SfUpdate};

/// On a client, does what a server's message says. A created object is spawned from the assets, and joined to its
/// holder and to what it holds. It is for the host to load blocks and to name the local player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_receive_bytes(
    world: SfWorld,
    bytes: *const u8,
    byte_count: usize,
    out: *mut SfReceipt,
) -> SfStatus {
    with_world(world, |hosted| {
        let (bytes, out) = unsafe { (items("bytes", bytes, byte_count)?, Out::one("out", out)?) };
        let message = Message::decode(Direction::ToClient, bytes).map_err(bad_data)?;
        out.put(message.map_or(Ok(SF_RECEIPT_IGNORED), |message| apply(&message, hosted))?);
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

/// On a server, writes the message for an update. A change of appearance has none here.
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
        let message = Message::from_update(&update).ok_or_else(|| bad_argument("no message carries this update"))?;
        unsafe { Out::many("out", out, capacity)?.give(&message.encode(), count) }
    })
}

fn apply(message: &Message, Hosted { world, dats, .. }: &mut Hosted) -> Outcome<SfReceipt> {
    let assets: &dyn Assets = if let Some(dats) = dats { dats } else { &NoAssets };
    let mut receipt = SF_RECEIPT_IGNORED;
    for effect in message.apply(world, assets).map_err(bad_data)? {
        receipt = match effect {
            Effect::Spawned(_) | Effect::Received(_, Receipt::Applied) => SF_RECEIPT_APPLIED,
            Effect::Superseded => SF_RECEIPT_OLD_INSTANCE,
            Effect::Received(_, other) if receipt == SF_RECEIPT_IGNORED => RECEIPTS.number(other),
            Effect::NoModel => {
                let object = message.object().unwrap_or_default();
                return Err(bad_data(format!("object 0x{object:08X} names no Setup that the assets have")));
            }
            Effect::Refused(error) => return Err(bad_data(error)),
            _ => receipt,
        };
    }
    Ok(receipt)
}
