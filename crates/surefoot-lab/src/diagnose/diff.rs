//! Finds where two traces or captures first part, whichever engines wrote them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::format::body_line::{ReadLine, TraceLine};
use crate::format::line_difference::{Difference, Tolerances};
use crate::format::record_reader::RecordReader;
use crate::support::files::LineReader;
use crate::support::prose::count;
use crate::{Error, Place, Warning};

/// The most bodies in one tick, all of which are held at once.
const MOST_BODIES: usize = 1_000_000;

/// What came of a [`diff`]. It prints as one line, and serializes as the JSON of `surefoot diff`.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    lines_agreed: u64,
    difference: Option<Difference>,
    #[serde(skip)]
    warnings: Vec<Warning>,
}

impl Comparison {
    /// The first difference, in order of tick, body and key.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// Where a file was found to be cut off. It is compared up to its last whole line.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.difference {
            Some(difference) => write!(f, "differs at {difference}"),
            None => write!(f, "no difference in {}", count(self.lines_agreed, "line")),
        }
    }
}

/// Compares two files, each a trace or a capture, gzipped or not. One tick of each is held at a time.
///
/// ```no_run
/// use surefoot_lab::{Tolerances, diff};
///
/// let compared = diff("ours.jsonl", "theirs.jsonl", &Tolerances::CONFORMANCE)?;
/// assert!(compared.difference().is_none(), "{compared}");
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
pub fn diff(a: impl AsRef<Path>, b: impl AsRef<Path>, tolerances: &Tolerances) -> Result<Comparison, Error> {
    let [first, second] = [a.as_ref(), b.as_ref()].map(|path| path.display().to_string());
    let (mut a, mut b) = (Ticks::open(a.as_ref())?, Ticks::open(b.as_ref())?);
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
                (Some(a), Some(b)) => Difference::of_lines(a, b, tolerances),
                (None, _) if tolerances.overlap && a.records.cut_off.is_some() => continue,
                (_, None) if tolerances.overlap && b.records.cut_off.is_some() => continue,
                (a, b) => Difference::between(tick, Some(body), "exists", a.is_some(), b.is_some()),
            };
            if difference.is_some() {
                break 'ticks;
            }
            agreed += 1;
        }
    }
    // A difference means nothing in a damaged file, and gzip's checksum is at the end.
    for side in [&mut a, &mut b] {
        while side.records.next::<ReadLine>()?.is_some() {}
    }
    if agreed == 0 && difference.is_none() {
        return Err(Place::file(&first).invalid(format!("it has no tick in common with {second}")));
    }
    let warnings = [a, b].iter().filter_map(|side| side.records.warning()).collect();
    Ok(Comparison { lines_agreed: agreed, difference, warnings })
}

/// A file a tick at a time, so that the bodies of a tick may come in any order.
struct Ticks {
    records: RecordReader<'static>,
    ahead: Option<TraceLine>,
}

impl Ticks {
    fn open(path: &Path) -> Result<Self, Error> {
        let mut records = RecordReader::of_ticks(LineReader::open(path)?)?;
        Ok(Self { ahead: records.next()?.as_ref().map(ReadLine::trace), records })
    }

    fn tick(&self) -> Option<u32> {
        self.ahead.map(|line| line.tick)
    }

    fn take(&mut self, tick: u32) -> Result<BTreeMap<u32, TraceLine>, Error> {
        let mut bodies = BTreeMap::new();
        while let Some(line) = self.ahead.filter(|line| line.tick <= tick) {
            if line.tick < tick {
                return Err(self.records.place().invalid(format!("tick {} follows tick {tick}", line.tick)));
            }
            if bodies.insert(line.body, line).is_some() {
                return Err(self.records.place().invalid(format!("body {} comes twice in tick {tick}", line.body)));
            }
            if bodies.len() > MOST_BODIES {
                let cause = format!("tick {tick} has more lines than the limit of {MOST_BODIES}");
                return Err(self.records.place().invalid(cause));
            }
            self.ahead = self.records.next()?.as_ref().map(ReadLine::trace);
        }
        Ok(bodies)
    }
}
