//! What a trace or a capture says of one body at one tick.

use std::collections::BTreeMap;
use std::ops::Not;

use serde::{Deserialize, Deserializer, Serialize};
use surefoot::observe::{Attempt, EdgeResponse};
use surefoot::{BodyRef, CellId, Event, EventKind, Plane, Presence, SnapCause, StateFlags, Vec3, World};

/// One body at one tick. It serializes as a line of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TraceLine {
    /// 0 is just after placement.
    pub tick: u32,
    /// Its [`body_id`], which in a scenario is its `id`.
    pub body: u32,
    /// The cell it is in.
    pub cell: CellId,
    /// Local to the cell's landblock.
    pub position: Vec3,
    /// A compass bearing, in degrees.
    pub heading: f32,
    /// The physics velocity, which leaves out root motion.
    pub velocity: Vec3,
    /// Whether it rests on something.
    pub contact: bool,
    /// Whether that is flat enough to walk on.
    pub on_walkable: bool,
    /// Whether it leans on a wall.
    pub sliding: bool,
    /// What it rests on, while `contact`.
    pub contact_plane: Option<Plane>,
    /// The wall's normal, while `sliding`. It can be zero (S10.3).
    pub sliding_normal: Option<Vec3>,
    /// Whether it is in no loaded cell (B6.1). It then keeps the flags and the velocity that it last had.
    #[serde(skip_serializing_if = "Not::not")]
    pub lost: bool,
}

impl TraceLine {
    /// A body as it is now.
    pub fn of(tick: u32, body: BodyRef) -> Self {
        let (position, contact_plane, sliding_normal) = (body.position(), body.contact_plane(), body.sliding_normal());
        Self {
            tick,
            body: body_id(body),
            cell: position.cell,
            position: position.origin,
            heading: position.heading(),
            velocity: body.velocity(),
            contact: contact_plane.is_some(),
            on_walkable: body.is_on_walkable(),
            sliding: sliding_normal.is_some(),
            contact_plane,
            sliding_normal,
            lost: body.presence() == Presence::Lost,
        }
    }
}

/// One body at one tick: a line of a trace, and what led to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct CaptureLine {
    #[serde(flatten)]
    pub trace: TraceLine,
    /// Its last sweep of the tick, if it needed one.
    pub sweep: Option<Sweep>,
    /// Whether it would fall with nothing under it.
    pub falls: bool,
    /// The corrections that placed it since the tick before. None are listed for the local player.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub snaps: Vec<Snap>,
    #[serde(flatten)]
    pub hindrance: Hindrance,
}

/// What held a sweep back. No replay compares it, since older captures lack it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Hindrance {
    /// What gave the collision normal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_by: Option<Stop>,
    /// Whether the body is then on a floor that is not there. Asking costs a sweep, so a free move is not asked.
    #[serde(skip_serializing_if = "Not::not")]
    pub invented_floor: bool,
}

/// What gives a collision normal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stop {
    /// Something in the way.
    Obstacle,
    /// The rim of the floor (S9.3).
    Rim,
    /// Ground ahead that is too steep (S9.2).
    SteepGround,
}

impl Hindrance {
    fn of(body: BodyRef) -> Self {
        let is_hindered = |attempt: &Attempt| !attempt.succeeded || attempt.collision_normal.is_some();
        let Some(attempt) = body.last_sweep().filter(is_hindered) else { return Self::default() };
        let stopped_by = attempt.collision_normal.map(|_| match attempt.edge {
            None => Stop::Obstacle,
            Some(EdgeResponse::CliffSlide) => Stop::SteepGround,
            Some(_) => Stop::Rim,
        });
        Self { stopped_by, invented_floor: body.is_on_invented_floor() }
    }
}

/// What a step asked of the sweep, and what came back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sweep {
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
pub(crate) struct Snap {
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
            trace: TraceLine::of(tick, body),
            sweep: body.last_sweep().map(|attempt| Sweep {
                target: attempt.target,
                ok: attempt.succeeded,
                collision_normal: attempt.collision_normal,
            }),
            falls: falls(body),
            snaps: snaps.remove(&u64::from(body.id())).unwrap_or_default(),
            hindrance: Hindrance::of(body),
        })
    }
}

impl Snap {
    pub(crate) fn of(event: &Event) -> Option<Self> {
        match &event.kind {
            EventKind::Snapped { cause, from, to, .. } => Some(Self { cause: *cause, distance: from.distance_to(to) }),
            _ => None,
        }
    }
}

/// A trace line with the keys that captures and reference traces add. Flattening would treble the time to read it.
#[derive(Deserialize)]
#[serde(expecting = "an object with the keys of a trace line")]
pub(crate) struct ReadLine {
    tick: u32,
    body: u32,
    cell: CellId,
    position: Vec3,
    heading: f32,
    velocity: Vec3,
    contact: bool,
    on_walkable: bool,
    sliding: bool,
    contact_plane: Option<Plane>,
    sliding_normal: Option<Vec3>,
    #[serde(default)]
    lost: bool,
    /// `None` without the key, and `Some(None)` where no sweep ran.
    #[serde(default, deserialize_with = "present")]
    pub sweep: Option<Option<Sweep>>,
    pub falls: Option<bool>,
    pub snaps: Option<Vec<Snap>>,
    stopped_by: Option<Stop>,
    #[serde(default)]
    invented_floor: bool,
}

fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<Sweep>>, D::Error> {
    Option::deserialize(value).map(Some)
}

impl ReadLine {
    /// Refuses a line that says just what the one before it did, as no world writes one.
    pub(crate) fn follows(&self, last: Option<&TraceLine>) -> Result<(), String> {
        let is_repeat = last.is_some_and(|last| *last == self.trace());
        if is_repeat { Err(format!("body {} is given twice at tick {}", self.body, self.tick)) } else { Ok(()) }
    }

    pub(crate) fn trace(&self) -> TraceLine {
        let Self { tick, body, cell, position, heading, velocity, .. } = *self;
        let Self { contact, on_walkable, sliding, contact_plane, sliding_normal, lost, .. } = *self;
        TraceLine {
            tick,
            body,
            cell,
            position,
            heading,
            velocity,
            contact,
            on_walkable,
            sliding,
            contact_plane,
            sliding_normal,
            lost,
        }
    }

    pub(crate) fn hindrance(&self) -> Hindrance {
        Hindrance { stopped_by: self.stopped_by, invented_floor: self.invented_floor }
    }
}

impl From<ReadLine> for CaptureLine {
    fn from(line: ReadLine) -> Self {
        let (sweep, falls) = (line.sweep.flatten(), line.falls.unwrap_or_default());
        Self { trace: line.trace(), sweep, falls, hindrance: line.hindrance(), snaps: line.snaps.unwrap_or_default() }
    }
}
