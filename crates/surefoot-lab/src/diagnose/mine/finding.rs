//! What the scans find.

use std::fmt;

use serde::Serialize;
use surefoot::{CellId, Vec3};

use crate::format::body_line::Stop;
use crate::support::prose::{body_name, vector};

/// A pattern that has marked a fault before. "Signatures" in `spec/failures.md` defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Signature {
    /// A body in the air is kicked upward by a slope.
    UphillBounce,
    /// A body on a face too steep to stand on does not slide.
    LostSlide,
    /// A body loses all its level speed in one tick.
    VelocityAnnihilation,
    /// A body never moves, so its records can show nothing.
    IdleCapture,
    /// A sliding normal swallows each request, though nothing is hit.
    AbsorbingWedge,
    /// A body hangs in the air.
    StuckFalling,
    /// A correction moves a remote body without a sweep.
    RemoteBlip,
    /// A walker is stopped by something that it hits.
    Blocked,
    /// A body is in no loaded cell.
    Lost,
    /// A body stands on a floor that is not there.
    InventedFloor,
}

/// As in JSON: `uphill_bounce`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A run of one body's records that bears a signature. It is a place to look: retail produces some of these itself.
///
/// It prints as one line, and serializes as a line of `surefoot mine --json`, which has more keys than it has fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What was seen.
    pub signature: Signature,
    /// The [body's id](crate::format::capture::body_id).
    pub body: u32,
    /// The tick of the first record.
    pub tick: u64,
    /// How many records. For an annihilation it is the freeze, which can be 0.
    pub length: u64,
    /// The cell in which the first record began.
    pub cell: CellId,
    /// Where it began, local to that cell's landblock.
    pub position: Vec3,
    /// Which session of the file, from 1. Another begins wherever the tick goes back.
    pub(super) session: u32,
    /// What the signature has to add.
    #[serde(flatten)]
    pub(super) detail: Detail,
    /// All this in one line, without the body, the tick and the place.
    pub description: String,
}

/// The facts that only some signatures have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(super) struct Detail {
    /// The first collision normal of a bounce or a blockage, or the sliding normal of a wedge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normal: Option<Vec3>,
    /// Whether a bounce was off walkable ground.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walkable: Option<bool>,
    /// The level speed that was annihilated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f32>,
    /// Whether a freeze, a loss or an invented floor lasts to the body's last record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_end: Option<bool>,
    /// Whether the move that set a wedge's sliding normal arrived in full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phantom: Option<bool>,
    /// Whether a blocked body's normal points down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub head_stopped: Option<bool>,
    /// What gave the normal of a wedge or a blockage, if the file says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_by: Option<Stop>,
    /// How far a blip moved the body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<f32>,
    /// What made the blip.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub producer: Option<Producer>,
    /// Whether a stall was forced by the blip distance (R4.2).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forced: Option<bool>,
}

/// What snapped a remote body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Producer {
    /// A newer teleport stamp, or a position for a body with no cell (R2.3).
    Teleport,
    /// A position for a body 96 m or more from the player (R2.3).
    Far,
    /// The body could not walk to its correction (R4.8).
    Stall,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.session > 1 {
            write!(f, "session {}, ", self.session)?;
        }
        let Self { signature, body, tick, cell, description, .. } = self;
        let (body, position) = (body_name(*body), vector(self.position));
        write!(f, "tick {tick}, body {body}: {signature} in {cell} at {position}: {description}")
    }
}
