//! Where two accounts of one body at one tick part.

use std::fmt;

use serde::Serialize;
use serde_json::Value;
use surefoot::Vec3;

use crate::format::body_line::TraceLine;
use crate::support::prose::body_name;

/// What may differ. By default nothing may. The cell and the three flags must always be equal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tolerances {
    /// The distance between positions, in metres.
    pub position: f64,
    /// The length of the difference of velocities, in m/s.
    pub velocity: f64,
    /// The angle between headings, in degrees.
    pub heading: f64,
    /// The length of the difference of normals. A plane's `d` is held to `position` only while this is 0, for a
    /// slight tilt changes it greatly.
    pub normal: f64,
    /// Whether one file may begin later or end sooner than the other.
    pub overlap: bool,
}

impl Tolerances {
    /// Those of the conformance suite, whose reference traces are rounded and may end early.
    pub const CONFORMANCE: Self = Self { position: 0.002, velocity: 0.01, heading: 0.05, normal: 0.002, overlap: true };
}

/// The first thing in which two files differ, or a capture and its replay.
///
/// It prints as one line, and serializes as the `difference` of `surefoot diff --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    tick: u32,
    body: Option<u32>,
    field: &'static str,
    a: Value,
    b: Value,
    /// How far apart they are, where that can be measured.
    by: Option<f64>,
    /// What the two sides are called.
    #[serde(skip)]
    sides: [&'static str; 2],
}

impl Difference {
    /// The tick at which it is found.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The body's [id](crate::format::capture::body_id); none if only the state hash differs.
    pub fn body(&self) -> Option<u32> {
        self.body
    }

    /// The key of the line, `exists` for a body that only one side has, or `hash`.
    pub fn field(&self) -> &str {
        self.field
    }

    /// One field's two values, unless they are equal.
    pub(crate) fn between<T>(tick: u32, body: Option<u32>, field: &'static str, a: T, b: T) -> Option<Self>
    where
        T: PartialEq + Serialize,
    {
        // By way of text, so that an `f32` keeps its short form.
        let value = |of| serde_json::to_string(of).and_then(|text| serde_json::from_str(&text)).unwrap_or_default();
        (a != b).then(|| Self { tick, body, field, a: value(&a), b: value(&b), by: None, sides: ["first", "second"] })
    }

    /// The first field in which two lines for one body and tick differ.
    pub(crate) fn of_lines(a: &TraceLine, b: &TraceLine, within: &Tolerances) -> Option<Self> {
        macro_rules! check {
            ($field:ident) => {
                check!($field, None, 0.0)
            };
            ($field:ident, $by:expr, $limit:expr) => {
                let by: Option<f64> = $by;
                if !by.is_some_and(|by| by <= $limit)
                    && let Some(found) = Self::between(a.tick, Some(a.body), stringify!($field), a.$field, b.$field)
                {
                    return Some(Self { by, ..found });
                }
            };
        }
        let turn = (f64::from(a.heading) - f64::from(b.heading)).abs() % 360.0;
        let planes = a.contact_plane.zip(b.contact_plane);
        check!(cell);
        check!(position, Some(apart(a.position, b.position)), within.position);
        check!(heading, Some(if turn > 180.0 { 360.0 - turn } else { turn }), within.heading);
        check!(velocity, Some(apart(a.velocity, b.velocity)), within.velocity);
        check!(contact);
        check!(on_walkable);
        check!(sliding);
        check!(contact_plane, planes.map(|(a, b)| apart(a.normal, b.normal)), within.normal);
        if within.normal == 0.0 {
            check!(contact_plane, planes.map(|(a, b)| (f64::from(a.d) - f64::from(b.d)).abs()), within.position);
        }
        check!(sliding_normal, a.sliding_normal.zip(b.sliding_normal).map(|(a, b)| apart(a, b)), within.normal);
        None
    }

    /// The same, with the first side as the capture and the second as the simulation.
    pub(crate) fn in_replay(self) -> Self {
        Self { sides: ["recorded", "replayed"], ..self }
    }

    /// The tick, the body and the field, in words.
    pub(crate) fn place(&self) -> String {
        let Self { tick, body, field, .. } = self;
        match body {
            Some(body) => format!("tick {tick}, body {}, {field}", body_name(*body)),
            None => format!("tick {tick}, in state that no body's line shows, {field}"),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { a, b, sides: [first, second], .. } = self;
        write!(f, "{}: {first} {a}, {second} {b}", self.place())?;
        self.by.map_or(Ok(()), |by| write!(f, ", {} apart", by as f32))
    }
}

/// In `f64`, where the square of no difference between two `f32` is lost.
fn apart(a: Vec3, b: Vec3) -> f64 {
    let parts = [(a.x, b.x), (a.y, b.y), (a.z, b.z)].map(|(a, b)| f64::from(a) - f64::from(b));
    parts.iter().map(|part| part * part).sum::<f64>().sqrt()
}
