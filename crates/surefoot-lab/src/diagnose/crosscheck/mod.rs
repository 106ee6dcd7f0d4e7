//! Runs again the sweeps that another engine logged, and says where and why it parts from the specification.
//!
//! It reads OpenAC's resolve captures, and the sweep log of `docs/crosscheck.md`. A record has no other bodies in
//! it, so a sweep that one decided will disagree.
//!
//! ```
//! use surefoot_lab::crosscheck::{Cause, Crosscheck};
//!
//! let log = r#"{"cell": "0xA9B40019", "start": [84, 7, 94.005], "contact_plane": [0, 0, 1, -94],
//!     "target": [84, 7.2, 94.005], "end_cell": "0xA9B40019", "end": [84, 7, 94.005]}"#.replace('\n', "");
//! let dats = surefoot_dat::embedded();
//! let mut check = Crosscheck::new(log.as_bytes(), "sweeps.jsonl", &dats, 0.01)?;
//! let verdict = check.next().expect("one record")?;
//! assert_eq!((verdict.agrees, verdict.cause), (Some(false), Some(Cause::FalseCollision)));
//! # Ok::<(), surefoot_lab::Error>(())
//! ```

mod cause;
mod frame;
mod judge;
mod logged;
mod tally;

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;
use std::path::Path;

pub use cause::Cause;
use judge::{History, Judge, Judgement};
use logged::Logged;
use serde::Serialize;
use surefoot::{Assets, BlockId, CellId, Position, Rule, SweepShape, Vec3, World};
use tally::Tally;

use crate::format::document::parse_line;
use crate::format::file_kind::{FileKind, Keys};
use crate::format::resolve::BLOCK_SIZE;
use crate::support::files::LineReader;
use crate::{Error, Place, Warning};

/// So that memory stays constant, blocks and movers are forgotten when there are more than these.
const MOST_BLOCKS: usize = 512;
const MOST_MOVERS: usize = 65_536;
/// The most blocks that are loaded on each side of a sweep's start.
const MAX_RADIUS: u8 = 9;

/// What was found of one record. It serializes as a line of `surefoot crosscheck --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The record's own number.
    pub tick: u64,

    /// Whether it ends in our cell, and within the tolerance of our position. `None` if it could not be judged.
    pub agrees: Option<bool>,
    /// The cell in which our sweep ended, if one could be run.
    pub cell: Option<CellId>,
    /// Where, local to that cell's landblock.
    pub position: Option<Vec3>,
    /// Why it disagrees, or could not be judged.
    pub cause: Option<Cause>,
    /// What it carries that retail could not have had, whether or not that changed its outcome.
    pub impossible: Vec<Cause>,
}

/// A record's move, with every point in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// What moved.
    pub shape: SweepShape,
    /// Where it began.
    pub start: Position,
    /// Where it was asked to go.
    pub target: Position,
    /// Where the other engine says that it ended.
    pub end: Position,
}

/// The verdicts on a file's records, read as a stream. The first error is the last item.
///
/// It prints as the summary of the records so far.
pub struct Crosscheck<'a> {
    lines: LineReader<'a>,
    is_resolve: bool,
    has_ended: bool,
    assets: &'a dyn Assets,
    world: World,
    /// The blocks asked for, each with the greatest radius.
    asked: BTreeMap<BlockId, u8>,
    tolerance: f32,
    histories: BTreeMap<u32, History>,
    last: Option<(Logged, Result<Judgement, Cause>)>,
    tally: Tally,
    warnings: Vec<Warning>,
}

impl<'a> Crosscheck<'a> {
    /// Opens a file, gzipped or not. Ends that are within `tolerance` metres of ours agree.
    pub fn open(path: impl AsRef<Path>, assets: &'a dyn Assets, tolerance: f32) -> Result<Self, Error> {
        Self::over(LineReader::open(path.as_ref())?, assets, tolerance)
    }

    /// Reads from any source. Errors call it `file_name`.
    pub fn new(
        source: impl Read + Send + 'a,
        file_name: &str,
        assets: &'a dyn Assets,
        tolerance: f32,
    ) -> Result<Self, Error> {
        Self::over(LineReader::new(source, file_name)?, assets, tolerance)
    }

    /// Whether a source begins as a log of sweeps does, in either format.
    pub fn reads(source: impl Read + Send) -> bool {
        LineReader::new(source, "").is_ok_and(|mut lines| match FileKind::of(&mut lines) {
            Ok(FileKind::Other) => matches!(lines.json(), Ok(Keys { end: Some(_), .. })),
            kind => matches!(kind, Ok(FileKind::Resolve)),
        })
    }

    fn over(mut lines: LineReader<'a>, assets: &'a dyn Assets, tolerance: f32) -> Result<Self, Error> {
        let content = FileKind::of(&mut lines)?;
        if let FileKind::Capture(_) | FileKind::Trace = content {
            let cause = "this has ticks and not sweeps; use `surefoot replay` or `surefoot diff`";
            return Err(Place::file(lines.file()).invalid(cause));
        }
        if lines.peek()?.is_none() {
            return Err(Place::file(lines.file()).invalid("the file is empty"));
        }
        let (has_ended, world, asked, histories, last, warnings) = Default::default();
        let (is_resolve, tally) = (content == FileKind::Resolve, Tally::new(tolerance));
        Ok(Self { lines, is_resolve, has_ended, assets, world, asked, tolerance, histories, last, tally, warnings })
    }

    /// The record last judged, told sub-step by sub-step as [`explain`](crate::diagnose::explain) tells a tick.
    pub fn story(&self) -> Option<String> {
        let (logged, judged) = self.last.as_ref()?;
        Some(tally::story(&self.world, logged, self.tally.records(), judged))
    }

    /// The record last judged.
    pub fn sweep(&self) -> Option<Sweep> {
        let (logged, _) = self.last.as_ref()?;
        Some(Sweep { shape: logged.shape, start: logged.start.position, target: logged.target, end: logged.end() })
    }

    /// What kept records from being read, once the last verdict has been.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn read(&mut self) -> Result<Option<Logged>, Error> {
        if !self.lines.advance()? {
            return Ok(None);
        }
        if self.is_resolve {
            let missing = |key| self.lines.place().invalid(format!("missing field `{key}`"));
            return Logged::of_call(&self.lines.json()?).map(Some).map_err(missing);
        }
        let floor_limit = self.world.rules().get(Rule::FloorLimit) as f32;
        parse_line(&self.lines, |root| Logged::of_line(root, self.tally.records(), floor_limit)).map(Some)
    }

    fn load_round(&mut self, logged: &Logged) -> Result<(), Error> {
        let (block, length) = (logged.start.position.cell.block(), logged.start.position.distance_to(&logged.target));
        let radius = ((length / BLOCK_SIZE + 1.5) as u8).min(MAX_RADIUS);
        if self.asked.get(&block).is_none_or(|&asked| asked < radius) {
            if self.asked.len().max(self.world.blocks().count()) > MOST_BLOCKS {
                (self.asked, self.world) = Default::default();
            }
            self.asked.insert(block, radius);
            self.world.load_around(self.assets, block, radius).map_err(Error::Assets)?;
        }
        Ok(())
    }

    fn judge(&mut self, mut logged: Logged) -> Result<Verdict, Error> {
        self.load_round(&logged)?;
        // After a gap in the ticks, a mover may have had sweeps that are not here.
        let is_unbroken = |(last, _): &(Logged, _)| matches!(logged.tick.checked_sub(last.tick), Some(0 | 1));
        if !self.last.as_ref().is_some_and(is_unbroken) || self.histories.len() > MOST_MOVERS {
            self.histories.clear();
        }
        let history = self.histories.entry(logged.body).or_default();
        let judged = match frame::corner(&self.world, &logged.start.position) {
            Ok(corner) => {
                logged.move_origin(corner);
                let judged = Judge { world: &self.world, logged: &logged, tolerance: self.tolerance }.judge(history);
                Ok(judged.map_err(|error| self.lines.place().invalid(error.to_string()))?)
            }
            Err(cause) => Err(cause),
        };

        let ours = judged.as_ref().ok().map(|judged| judged.ours.state.position);
        let cause = judged.as_ref().map_or_else(|&cause| Some(cause), |judged| judged.cause);
        let verdict = Verdict {
            tick: logged.tick,

            agrees: (!cause.is_some_and(Cause::is_unjudged)).then_some(cause.is_none()),
            cell: ours.map(|ours| ours.cell),
            position: ours.map(|ours| ours.origin),
            cause,
            impossible: judged.as_ref().map(|judged| judged.impossible.clone()).unwrap_or_default(),
        };
        self.tally.add(&verdict, || tally::account(&self.world, &logged, &judged));
        self.last = Some((logged, judged));
        Ok(verdict)
    }
}

impl Iterator for Crosscheck<'_> {
    type Item = Result<Verdict, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let verdict = self.read().transpose()?.and_then(|logged| self.judge(logged));
        self.has_ended = verdict.is_err();
        match verdict {
            Err(Error::CutOff { place }) if self.last.is_some() => {
                self.warnings.push(Warning::cut_off(place));
                None
            }
            verdict => Some(verdict),
        }
    }
}

impl fmt::Display for Crosscheck<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tally.fmt(f)
    }
}

impl fmt::Debug for Crosscheck<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crosscheck").field("records", &self.tally.records()).finish_non_exhaustive()
    }
}
