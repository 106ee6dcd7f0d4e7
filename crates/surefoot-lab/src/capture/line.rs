//! What a capture says of one body at one tick.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use surefoot::{BodyRef, Event, EventKind, Presence, SnapCause, StateFlags, Vec3, World};

use crate::trace::TraceLine;

/// One body at one tick: a line of a trace, and what led to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CaptureLine {
    /// Where it is. `body` is its [`body_id`].
    #[serde(flatten)]
    pub trace: TraceLine,
    /// Its last sweep of the tick, if it needed one.
    pub sweep: Option<Sweep>,
    /// Whether it would fall with nothing under it.
    pub falls: bool,
    /// The corrections that placed it since the tick before. None are listed for the local player.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub snaps: Vec<Snap>,
}

/// What a step asked of the sweep, and what came back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The origin that it was to reach, local to the landblock in which the step began.
    pub target: Vec3,
    /// False if the sweep was discarded whole (S2.4), or if a file does not say.
    #[serde(default)]
    pub ok: bool,
    /// The last collision normal recorded.
    pub collision_normal: Option<Vec3>,
}

/// A correction that placed a body instead of moving it (B8.7).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snap {
    /// Why.
    pub cause: SnapCause,
    /// How far, in metres.
    pub distance: f32,
}

/// The number by which captures and commands know a body: its object id.
///
/// A body that has none gets a number from 1,000,000 up, made from its handle, below every id that the game uses.
pub fn body_id(body: BodyRef) -> u32 {
    const PLACES: u32 = 1_000_000;
    let handle = u64::from(body.id());
    match body.object() {
        0 => ((handle >> 32) as u32 % 1000 + 1) * PLACES + handle as u32 % PLACES,
        object => object,
    }
}

/// One that is out of the world, held, frozen, static or hidden is meant to hang where it is.
fn falls(body: BodyRef) -> bool {
    let is_free = body.presence() == Presence::InWorld && body.holder().is_none();
    let is_pinned = body.flags().intersects(StateFlags::FROZEN | StateFlags::STATIC | StateFlags::HIDDEN);
    is_free && !is_pinned && body.flags().contains(StateFlags::GRAVITY) && !body.model().def().spheres.is_empty()
}

impl CaptureLine {
    /// Every body's line, in the order of stepping. `events` are those since the tick before.
    pub(crate) fn all<'a>(tick: u32, world: &'a World, events: &'a [Event]) -> impl Iterator<Item = Self> + use<'a> {
        let mut snaps = BTreeMap::<_, Vec<_>>::new();
        let remote = events.iter().filter(|event| Some(event.body) != world.local_player());
        for (body, snap) in remote.filter_map(|event| Some((event.body, Snap::of(event)?))) {
            snaps.entry(u64::from(body)).or_default().push(snap);
        }
        world.bodies().map(move |body| Self {
            trace: TraceLine { body: body_id(body), ..TraceLine::of(tick, body) },
            sweep: body.last_sweep().map(|attempt| Sweep {
                target: attempt.target,
                ok: attempt.succeeded,
                collision_normal: attempt.collision_normal,
            }),
            falls: falls(body),
            snaps: snaps.remove(&u64::from(body.id())).unwrap_or_default(),
        })
    }
}

impl Snap {
    pub(super) fn of(event: &Event) -> Option<Self> {
        match &event.kind {
            EventKind::Snapped { cause, from, to, .. } => Some(Self { cause: *cause, distance: from.distance_to(to) }),
            _ => None,
        }
    }
}
