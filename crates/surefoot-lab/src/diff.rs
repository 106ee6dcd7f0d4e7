//! Finds where two traces or captures first part, whichever engines wrote them.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use surefoot::Vec3;

use crate::recording::{Format, Line, Recording};
use crate::trace::TraceLine;
use crate::{Error, Place, files};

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

/// The first thing that differs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The tick.
    pub tick: u32,
    /// The body's id.
    pub body: u32,
    /// A key of the trace format, or `line` if only one file has this body at this tick.
    pub field: &'static str,
    /// Its value in the first file. For `line`, whether the file has one.
    pub a: serde_json::Value,
    /// The same in the second.
    pub b: serde_json::Value,
    /// How far apart they are, where that can be measured.
    pub by: Option<f64>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}, body {}: ", self.tick, self.body)?;
        if self.field == "line" {
            return write!(f, "only the {} file has this line", if self.a == true { "first" } else { "second" });
        }
        write!(f, "{} is {} against {}", self.field, self.a, self.b)?;
        self.by.map_or(Ok(()), |by| write!(f, ", {} apart", by as f32))
    }
}

/// How two files compare.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The first difference, in order of tick, body and key.
    pub difference: Option<Difference>,
    /// How many pairs of lines agreed before it.
    pub lines: u64,
    /// Where a file was found to be cut off. It is compared up to its last whole line.
    pub cut_off: Vec<Place>,
}

/// Compares two files, each a trace or a capture, gzipped or not. One tick of each is held at a time.
pub fn files(a: impl AsRef<Path>, b: impl AsRef<Path>, tolerances: &Tolerances) -> Result<Comparison, Error> {
    let (a, b) = (files::open(a.as_ref())?, files::open(b.as_ref())?);
    readers((a.0, &a.1), (b.0, &b.1), tolerances)
}

/// The same for any two sources, each with the name that errors call it.
pub fn readers(
    a: (impl Read + Send, &str),
    b: (impl Read + Send, &str),
    tolerances: &Tolerances,
) -> Result<Comparison, Error> {
    let no_overlap = Place::file(a.1).invalid(format!("it has no tick in common with {}", b.1));
    let (mut a, mut b) = (Ticks::new(a.0, a.1)?, Ticks::new(b.0, b.1)?);
    let (mut agreed, mut difference) = (0, None);
    if tolerances.overlap {
        let start = a.tick().max(b.tick());
        for side in [&mut a, &mut b] {
            while let Some(tick) = side.tick().filter(|&tick| Some(tick) < start) {
                side.take(tick)?;
            }
        }
    }
    'ticks: while let Some(tick) = a.tick().into_iter().chain(b.tick()).min() {
        if tolerances.overlap && (a.tick().is_none() || b.tick().is_none()) {
            break;
        }
        let (in_a, in_b) = (a.take(tick)?, b.take(tick)?);
        let mut bodies: Vec<u32> = in_a.keys().chain(in_b.keys()).copied().collect();
        bodies.sort_unstable();
        bodies.dedup();
        for body in bodies {
            difference = match (in_a.get(&body), in_b.get(&body)) {
                (Some(a), Some(b)) => lines(a, b, tolerances),
                (None, _) if tolerances.overlap && a.recording.cut_off.is_some() => continue,
                (_, None) if tolerances.overlap && b.recording.cut_off.is_some() => continue,
                (a, b) => Some(Difference {
                    tick,
                    body,
                    field: "line",
                    a: a.is_some().into(),
                    b: b.is_some().into(),
                    by: None,
                }),
            };
            if difference.is_some() {
                break 'ticks;
            }
            agreed += 1;
        }
    }
    if agreed == 0 && difference.is_none() {
        return Err(no_overlap);
    }
    let cut_off = [a, b].into_iter().filter_map(|side| side.recording.cut_off).collect();
    Ok(Comparison { difference, lines: agreed, cut_off })
}

/// The first field in which two lines for one body and tick differ.
pub fn lines(a: &TraceLine, b: &TraceLine, tolerances: &Tolerances) -> Option<Difference> {
    // By way of text, so that an `f32` keeps its short form.
    fn value(field: impl Serialize) -> serde_json::Value {
        serde_json::to_string(&field).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
    }
    macro_rules! check {
        ($field:ident) => {
            check!($field, None, 0.0)
        };
        ($field:ident, $by:expr, $limit:expr) => {
            let by: Option<f64> = $by;
            if !by.map_or(a.$field == b.$field, |by| by <= $limit) {
                let (tick, body, field) = (a.tick, a.body, stringify!($field));
                return Some(Difference { tick, body, field, a: value(a.$field), b: value(b.$field), by });
            }
        };
    }
    let turn = (f64::from(a.heading) - f64::from(b.heading)).abs() % 360.0;
    let planes = a.contact_plane.zip(b.contact_plane);
    check!(cell);
    check!(position, Some(apart(a.position, b.position)), tolerances.position);
    check!(heading, Some(if turn > 180.0 { 360.0 - turn } else { turn }), tolerances.heading);
    check!(velocity, Some(apart(a.velocity, b.velocity)), tolerances.velocity);
    check!(contact);
    check!(on_walkable);
    check!(sliding);
    check!(contact_plane, planes.map(|(a, b)| apart(a.normal, b.normal)), tolerances.normal);
    if tolerances.normal == 0.0 {
        check!(contact_plane, planes.map(|(a, b)| (f64::from(a.d) - f64::from(b.d)).abs()), tolerances.position);
    }
    check!(sliding_normal, a.sliding_normal.zip(b.sliding_normal).map(|(a, b)| apart(a, b)), tolerances.normal);
    None
}

/// In `f64`, where the square of no difference between two `f32` is lost.
fn apart(a: Vec3, b: Vec3) -> f64 {
    let parts = [(a.x, b.x), (a.y, b.y), (a.z, b.z)].map(|(a, b)| f64::from(a) - f64::from(b));
    parts.iter().map(|part| part * part).sum::<f64>().sqrt()
}

/// A file a tick at a time, so that the bodies of a tick may come in any order.
struct Ticks<'a> {
    recording: Recording<'a>,
    ahead: Option<TraceLine>,
}

impl<'a> Ticks<'a> {
    fn new(source: impl Read + Send + 'a, file: &str) -> Result<Self, Error> {
        let mut recording = Recording::new(source, file)?;
        if recording.format == Format::Resolve {
            let cause =
                "this is a resolve capture of OpenAC's, which counts sweeps and not ticks; it can only be mined";
            return Err(Place::file(file).invalid(cause));
        }
        Ok(Self { ahead: recording.next::<Line>()?.map(|line| line.state()), recording })
    }

    fn tick(&self) -> Option<u32> {
        self.ahead.map(|line| line.tick)
    }

    fn take(&mut self, tick: u32) -> Result<BTreeMap<u32, TraceLine>, Error> {
        let mut bodies = BTreeMap::new();
        while let Some(line) = self.ahead.filter(|line| line.tick <= tick) {
            if line.tick < tick {
                return Err(self.recording.place().invalid(format!("tick {} follows tick {tick}", line.tick)));
            }
            if bodies.insert(line.body, line).is_some() {
                return Err(self.recording.place().invalid(format!("body {} comes twice in tick {tick}", line.body)));
            }
            self.ahead = self.recording.next::<Line>()?.map(|line| line.state());
        }
        Ok(bodies)
    }
}
