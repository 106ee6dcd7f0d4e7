use std::io::Read;
use std::path::Path;

use surefoot::Rules;

use super::resolve::{Call, Corner};
use super::{Finding, Miner};
use crate::Error;
use crate::files::{self, LineReader, MOST_TEXT};
use crate::recording::{Format, Line, Recording, begins_scenario};

/// How many findings are gathered and sorted at a time.
const BATCH: usize = 10_000;

/// The findings in a capture of ours, a resolve capture of OpenAC's or a trace, told apart by their content.
///
/// The file, gzipped or not, is read as a stream. Findings come in order of tick and body within each batch of
/// 10,000. The first error is the last item, and follows what was found before it.
pub struct Findings<'a> {
    recording: Recording<'a>,
    miner: Miner,
    corner: Corner,
    batch: std::vec::IntoIter<Finding>,
    has_ended: bool,
    error: Option<Error>,
    bodiless: u64,
    has_sweeps: bool,
}

impl<'a> Findings<'a> {
    /// Opens a file. `rules` gives the floor limit.
    pub fn open(path: impl AsRef<Path>, rules: &Rules) -> Result<Self, Error> {
        let (file, name) = files::open(path.as_ref())?;
        Self::new(file, &name, rules)
    }

    /// Reads from any source. Errors call it `file_name`.
    pub fn new(source: impl Read + Send + 'a, file_name: &str, rules: &Rules) -> Result<Self, Error> {
        let recording = Recording::new(source, file_name)?;
        let has_sweeps = recording.format != Format::Trace;
        let (corner, batch, has_ended, error, bodiless) = Default::default();
        Ok(Self { recording, miner: Miner::under(rules), corner, batch, has_ended, error, bodiless, has_sweeps })
    }

    /// How many records have been scanned so far.
    pub fn records(&self) -> u64 {
        self.miner.records()
    }

    /// What kept the scans from seeing everything, once the last finding has been read. Each names the file.
    pub fn warnings(&self) -> Vec<String> {
        let file = self.recording.place().file;
        let cut_off = self.recording.cut_off.as_ref();
        let no_sweeps = "the trace has no `sweep` key, so only annihilations and idle bodies can be found";
        let warnings = [
            cut_off.map(|place| format!("{place}: the file is cut off here; the lines before were mined")),
            (self.bodiless > 0).then(|| format!("{file}: records skipped for want of `bodyBefore`: {}", self.bodiless)),
            (!self.has_sweeps).then(|| format!("{file}: {no_sweeps}; mine a capture or the scenario")),
        ];
        warnings.into_iter().flatten().collect()
    }

    /// Scans one line. Returns false at the end.
    fn scan(&mut self) -> Result<bool, Error> {
        if self.recording.format == Format::Resolve {
            let Some(call) = self.recording.next::<Call>()? else { return Ok(false) };
            if call.tick < self.miner.tick {
                self.corner = None;
            }
            self.miner.reach(call.tick);
            match call.record(&mut self.corner) {
                Some(record) => self.miner.record(call.body(), &record),
                None => self.bodiless += 1,
            }
        } else {
            let Some(line) = self.recording.next::<Line>()? else { return Ok(false) };
            self.has_sweeps |= line.sweep.is_some();
            self.miner.line(line.state(), line.sweep.flatten(), line.falls, line.snaps.as_deref().unwrap_or_default());
        }
        Ok(true)
    }
}

impl Iterator for Findings<'_> {
    type Item = Result<Finding, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0 {
            while !self.has_ended && self.miner.found.len() < BATCH {
                match self.scan() {
                    Ok(true) => {}
                    Ok(false) => {
                        self.has_ended = true;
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

/// Whether a file is meant as a scenario, to be run past a [`Miner`], and not as records for [`Findings`].
///
/// Only its first line is read. A pipe cannot be read twice, so it is taken to hold records.
pub fn is_scenario(path: impl AsRef<Path>) -> bool {
    let look = || {
        let (file, name) = files::open(path.as_ref()).ok()?;
        LineReader::new(file, &name, MOST_TEXT).ok()?.next_line().ok()?.map(begins_scenario)
    };
    path.as_ref().is_file() && look() == Some(true)
}
