//! The scans for states that no move gets a body out of. They read its lines alone, so any trace shows them.

use surefoot::{Position, Vec3};

use super::finding::{Detail, Finding, Signature};
use super::record::RecordRange;
use crate::format::body_line::TraceLine;
use crate::support::prose::count;

/// The engine's measure of no progress, along each axis (S10.1).
const NOWHERE: f32 = 0.0002;
/// The steps with no progress after which a floor is invented (S10.4).
const WEDGED_RECORDS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stuck {
    Lost,
    /// With whether the wedge that it was invented for was seen.
    InventedFloor(bool),
}

#[derive(Clone, Debug, Default)]
pub(super) struct StuckScan {
    open: Option<(RecordRange, Stuck)>,
    /// How many records in a row made no progress, off walkable ground.
    wedged: u8,
    /// Whether it has stood on a real floor since it last moved, as it has after a jump that got nowhere.
    has_stood: bool,
}

impl StuckScan {
    /// Takes a line and the one before it, unless there is a gap. Returns whether the body is stuck for good.
    ///
    /// `is_bare` is whether nothing is under the body, if the file says. If not, the wedge must show it.
    pub fn next(
        &mut self,
        entry: Option<&TraceLine>,
        line: &TraceLine,
        is_bare: Option<bool>,
        found: &mut Vec<Finding>,
    ) -> bool {
        let is_there = |entry: &&TraceLine| {
            entry.cell == line.cell
                && <[f32; 3]>::from(entry.position - line.position).iter().all(|by| by.abs() <= NOWHERE)
        };
        let still = entry.filter(is_there);
        let is_level = |line: &TraceLine| line.contact_plane.is_some_and(|plane| plane.normal == Vec3::Z);
        let is_wedged = still.is_some_and(|entry| !entry.on_walkable && !is_level(entry));
        self.wedged = if is_wedged { self.wedged.saturating_add(1) } else { 0 };
        let is_bare = is_bare.unwrap_or(self.wedged >= WEDGED_RECORDS && is_level(line) && !self.has_stood);
        let stuck = match self.open {
            _ if line.lost => Some(Stuck::Lost),
            Some((_, floor @ Stuck::InventedFloor(_))) if still.is_some() && is_level(line) => Some(floor),
            _ => is_bare.then_some(Stuck::InventedFloor(is_wedged)),
        };
        self.has_stood = (self.has_stood && still.is_some()) || (stuck.is_none() && line.on_walkable);
        if entry.is_none() || self.open.map(|(_, open)| open) != stuck {
            self.end(false, found);
        }
        if let Some(stuck) = stuck {
            let span =
                RecordRange { tick: line.tick.into(), start: Position::new(line.cell, line.position), length: 0 };
            self.open.get_or_insert((span, stuck)).0.length += 1;
        }
        stuck.is_some()
    }

    pub fn end(&mut self, to_end: bool, found: &mut Vec<Finding>) {
        let Some((span, stuck)) = self.open.take() else { return };
        let ticks = count(span.length, "tick") + if to_end { " (to its last record)" } else { "" };
        let (signature, text) = match stuck {
            Stuck::Lost => (Signature::Lost, format!("is in no loaded cell, and takes no step (B6.1), for {ticks}")),
            Stuck::InventedFloor(true) => (
                Signature::InventedFloor,
                format!("is wedged, and hangs on a floor invented for it (S10.4) for {ticks}"),
            ),
            Stuck::InventedFloor(false) => {
                let origin = "one invented earlier (S10.4), or one that was taken away";
                (Signature::InventedFloor, format!("hangs for {ticks} on a floor that is not there: {origin}"))
            }
        };
        found.push(span.finding(signature, Detail { to_end: Some(to_end), ..Detail::default() }, text));
    }
}
