//! Mining a file, of whatever kind.

use std::fmt;
use std::io::Read;
use std::path::Path;

use surefoot::Assets;

use super::calls::{Call, Corner};
use super::finding::Finding;
use super::miner::Miner;
use crate::format::body_line::{ReadLine, TraceLine};
use crate::format::file_kind::FileKind;
use crate::format::record_reader::RecordReader;
use crate::play::playback::run_scenario;
use crate::play::scenario_run::Run;
use crate::support::files::LineReader;
use crate::{Error, Setting, Warning};

/// How many findings are gathered and sorted at a time.
const BATCH: usize = 10_000;

/// The findings in a capture of ours, a resolve capture of OpenAC's, a trace or a scenario, told apart by content.
///
/// Records, gzipped or not, are read as a stream, and a scenario is run. Findings come in order of tick and body
/// within each batch of 10,000. The first error is the last item, and follows what was found before it.
///
/// ```no_run
/// use surefoot_lab::mine::Findings;
///
/// for finding in Findings::open("evening.jsonl.gz", &surefoot_dat::embedded(), &[])? {
///     println!("{}", finding?);
/// }
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
pub struct Findings<'a> {
    source: Source<'a>,
    miner: Miner,
    batch: std::vec::IntoIter<Finding>,
    has_ended: bool,
    error: Option<Error>,
    warnings: Vec<Warning>,
}

enum Source<'a> {
    Scenario(Box<Run<'a>>),
    Lines { records: RecordReader<'a>, has_sweeps: bool, last: Option<TraceLine> },
    Calls { records: RecordReader<'a>, corner: Corner, bodiless: u64 },
}

impl<'a> Findings<'a> {
    /// Opens a file. Only a scenario needs the assets; for records, the settings give the floor limit.
    pub fn open(path: impl AsRef<Path>, assets: &'a dyn Assets, settings: &[Setting]) -> Result<Self, Error> {
        Self::over(LineReader::open(path.as_ref())?, assets, settings)
    }

    /// Reads from any source. Errors call it `file_name`.
    pub fn new(
        source: impl Read + Send + 'a,
        file_name: &str,
        assets: &'a dyn Assets,
        settings: &[Setting],
    ) -> Result<Self, Error> {
        Self::over(LineReader::new(source, file_name)?, assets, settings)
    }

    fn over(mut lines: LineReader<'a>, assets: &'a dyn Assets, settings: &[Setting]) -> Result<Self, Error> {
        let (content, mut miner) = (FileKind::of(&mut lines)?, Miner::under(&Setting::rules(settings)));
        let source = match content {
            FileKind::Other => {
                let run = run_scenario(lines, assets, settings).map_err(|error| match error {
                    Error::Invalid { place, cause } => {
                        place.invalid(format!("{cause} (it is not a trace or a capture, so it was read as a scenario)"))
                    }
                    other => other,
                })?;
                miner.feed(0, run.world());
                Source::Scenario(Box::new(run))
            }
            FileKind::Resolve => {
                Source::Calls { records: RecordReader::new(lines, content)?, corner: None, bodiless: 0 }
            }
            _ => Source::Lines {
                records: RecordReader::new(lines, content)?,
                has_sweeps: content != FileKind::Trace,
                last: None,
            },
        };
        let (batch, has_ended, error, warnings) = Default::default();
        Ok(Self { source, miner, batch, has_ended, error, warnings })
    }

    /// How many records have been scanned so far, a record being one tick of one body.
    pub fn records(&self) -> u64 {
        self.miner.records
    }

    /// What kept the scans from seeing everything, once the last finding has been read.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Source<'_> {
    /// Scans one line or one tick. Returns false at the end.
    fn scan(&mut self, miner: &mut Miner) -> Result<bool, Error> {
        match self {
            Self::Scenario(run) => {
                if !run.next_tick()? {
                    return Ok(false);
                }
                miner.feed(run.tick(), run.world());
            }
            Self::Lines { records, has_sweeps, last } => {
                let Some(line) = records.next::<ReadLine>()? else { return Ok(false) };
                line.follows(last.replace(line.trace()).as_ref()).map_err(|cause| records.place().invalid(cause))?;
                *has_sweeps |= line.sweep.is_some();
                let snaps = line.snaps.as_deref().unwrap_or_default();
                miner.line(line.trace(), line.sweep.flatten(), line.falls, snaps, line.hindrance());
            }
            Self::Calls { records, corner, bodiless } => {
                let Some(call) = records.next::<Call>()? else { return Ok(false) };
                if call.tick < miner.tick {
                    *corner = None;
                }
                miner.reach(call.tick);
                match call.record(corner) {
                    Some(record) => miner.record(call.body(), &record),
                    None => *bodiless += 1,
                }
            }
        }
        Ok(true)
    }

    fn warnings(&self) -> Vec<Warning> {
        let (records, lack) = match self {
            Self::Scenario(run) => return run.warnings().to_vec(),
            Self::Lines { records, has_sweeps, .. } => {
                let cause = "the trace has no `sweep` key, so only annihilations, invented floors and lost or idle bodies can be found";
                (records, (!has_sweeps).then(|| format!("{cause}; mine a capture or the scenario")))
            }
            Self::Calls { records, bodiless, .. } => {
                (records, (*bodiless > 0).then(|| format!("records skipped for want of `bodyBefore`: {bodiless}")))
            }
        };
        records.warning().into_iter().chain(lack.map(|cause| Warning::new(records.place().file, cause))).collect()
    }
}

impl Iterator for Findings<'_> {
    type Item = Result<Finding, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0 {
            while !self.has_ended && self.miner.found.len() < BATCH {
                match self.source.scan(&mut self.miner) {
                    Ok(true) => {}
                    Ok(false) => {
                        (self.has_ended, self.warnings) = (true, self.source.warnings());
                        self.miner.end_session();
                    }
                    Err(error) => (self.has_ended, self.error) = (true, Some(error)),
                }
            }
            self.batch = self.miner.take().into_iter();
        }
        self.batch.next().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

impl fmt::Debug for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Findings").field("records", &self.records()).finish_non_exhaustive()
    }
}
