//! Checking that a capture runs again to the same bits.

use std::fmt;
use std::ops::RangeInclusive;

use crate::format::line_difference::Difference;
use crate::play::capture_run::CaptureRun;
use crate::play::playback::Playback;
use crate::support::observer::OptionalObserver;
use crate::{Error, Warning};

/// What came of a [`replay`]. It prints as one line.
#[derive(Clone, Debug)]
pub struct Replay {
    ticks: RangeInclusive<u32>,
    difference: Option<Difference>,
    warnings: Vec<Warning>,
}

impl Replay {
    /// The ticks that were compared.
    pub fn ticks(&self) -> RangeInclusive<u32> {
        self.ticks.clone()
    }

    /// The first difference in a body's line, or failing that in the state hash. None if the replay is identical.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// What else was amiss.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.difference {
            Some(difference) => write!(f, "differs at {difference}"),
            None => write!(f, "identical from tick {} to tick {}", self.ticks.start(), self.ticks.end()),
        }
    }
}

/// Simulates the rest of a capture, up to the first body that differs in any bit.
///
/// A scenario is refused, and so is a capture that is damaged anywhere.
///
/// ```no_run
/// use surefoot_lab::{Playback, replay};
///
/// let replayed = replay(Playback::open("bug.jsonl.gz", &surefoot_dat::embedded(), &[])?)?;
/// assert!(replayed.difference().is_none(), "{replayed}");
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
pub fn replay(playback: Playback) -> Result<Replay, Error> {
    let mut check = HashCheck::new(playback)?;
    while check.capture.difference.is_none() && check.next_tick(&mut OptionalObserver(None))? {}
    check.capture.read_to_end()?;
    Ok(check.finish())
}

/// A run of a capture that also compares each tick's state hash with the capture.
pub(crate) struct HashCheck<'a> {
    pub capture: CaptureRun<'a>,
    /// Whether this engine gives the restored snapshot the hash that the recording engine gave it.
    hashes_alike: bool,
    in_hash: Option<Difference>,
}

impl<'a> HashCheck<'a> {
    pub fn new(playback: Playback<'a>) -> Result<Self, Error> {
        let mut capture = playback.into_capture_run()?;
        let hashes_alike = capture.hashes().is_none_or(|[recorded, replayed]| recorded == replayed);
        Ok(Self { capture, hashes_alike, in_hash: None })
    }

    pub fn next_tick(&mut self, observer: &mut OptionalObserver) -> Result<bool, Error> {
        let ticked = self.capture.next_tick(observer)?;
        let has_parted = self.capture.difference.is_some() || self.in_hash.is_some();
        if ticked
            && self.hashes_alike
            && !has_parted
            && let Some(hashes) = self.capture.hashes()
        {
            let [recorded, replayed] = hashes.map(|hash| format!("{hash:016x}"));
            self.in_hash = Difference::between(self.capture.tick, None, "hash", recorded, replayed);
        }
        Ok(ticked)
    }

    pub fn finish(self) -> Replay {
        let Self { mut capture, hashes_alike, in_hash } = self;
        // Here the difference is the result.
        let parting = capture.parting();
        capture.warnings.retain(|warning| Some(warning) != parting.as_ref());
        if !hashes_alike {
            let cause = "the snapshot's hash differs, as in another version; only the bodies' lines are compared";
            capture.warnings.push(capture.warning(cause));
        }
        let difference = capture.difference.or(in_hash.map(Difference::in_replay));
        Replay { ticks: capture.label.first_tick..=capture.tick, difference, warnings: capture.warnings }
    }
}
