//! Simulating a capture again, and finding where that parts from what it recorded.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use surefoot::Assets;
use surefoot::observe::Observer;

use super::{CaptureLine, Label};
use crate::{Error, Place, Playback, Setting, Warning};

/// What came of a [`replay`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// What the capture's header says.
    pub label: Label,
    /// The last tick that was compared.
    pub last_tick: u32,
    /// The first difference in a body's line, or failing that in the state hash. None if the replay is identical.
    pub difference: Option<Difference>,
    /// What was amiss.
    pub warnings: Vec<Warning>,
}

/// Where a replay parts from its capture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// When.
    pub tick: u32,
    /// The body's [id](super::body_id); none if only the state hash differs.
    pub body: Option<u32>,
    /// The key of the capture's line, or `exists` for a body that only one side has.
    pub field: &'static str,
    /// The capture's value, as JSON.
    pub recorded: String,
    /// The replay's value, as JSON.
    pub replayed: String,
}

impl Difference {
    /// The tick, the body and the field, in words.
    pub fn place(&self) -> String {
        let Self { tick, body, field, .. } = self;
        match body {
            Some(body @ ..0x5000_0000) => format!("tick {tick}, body {body}, {field}"),
            Some(body) => format!("tick {tick}, body {body:#010X}, {field}"),
            None => format!("tick {tick}, in state that no body's line shows, {field}"),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: recorded {}, replayed {}", self.place(), self.recorded, self.replayed)
    }
}

/// Simulates a capture again, up to the first body that differs in any bit. The settings override its rules.
pub fn replay(path: impl AsRef<Path>, assets: &dyn Assets, settings: &[Setting]) -> Result<Replay, Error> {
    let mut check = Check::open(path.as_ref(), assets, settings)?;
    while check.playback.difference().is_none() && check.next_tick(None)? {}
    Ok(check.finish())
}

/// A playback that also compares each tick's state hash with the capture.
pub(super) struct Check<'a> {
    pub playback: Playback<'a>,
    label: Label,
    /// Whether this engine gives the restored snapshot the hash that the recording engine gave it.
    hashes_alike: bool,
    in_hash: Option<Difference>,
}

impl<'a> Check<'a> {
    pub(super) fn open(path: &Path, assets: &'a dyn Assets, settings: &[Setting]) -> Result<Self, Error> {
        let mut playback = Playback::open(path, assets, settings)?;
        let cause = "this is a scenario, not a capture; `surefoot run --capture FILE` makes a capture of it";
        let label = playback.label().ok_or_else(|| Place::file(&path.display().to_string()).invalid(cause))?;
        let hashes_alike = playback.hashes().is_none_or(|(recorded, replayed)| recorded == replayed);
        let mut check = Self { playback, label, hashes_alike, in_hash: None };
        check.compare();
        Ok(check)
    }

    pub(super) fn next_tick(&mut self, observer: Option<&mut dyn Observer>) -> Result<bool, Error> {
        let ticked = match observer {
            Some(observer) => self.playback.next_tick_observed(observer),
            None => self.playback.next_tick(),
        }?;
        if ticked && self.playback.difference().is_none() {
            self.compare();
        }
        Ok(ticked)
    }

    fn compare(&mut self) {
        let (tick, hashes) = (self.playback.tick(), self.playback.hashes());
        if let Some((recorded, replayed)) = hashes.filter(|(one, other)| self.hashes_alike && one != other) {
            let [recorded, replayed] = [recorded, replayed].map(|hash| format!("\"{hash:016x}\""));
            self.in_hash.get_or_insert(Difference { tick, body: None, field: "hash", recorded, replayed });
        }
    }

    pub(super) fn finish(self) -> Replay {
        let mut warnings = self.playback.warnings().to_vec();
        warnings.extend((!self.hashes_alike).then_some(Warning::OtherHash));
        Replay {
            label: self.label,
            last_tick: self.playback.tick(),
            difference: self.playback.difference().cloned().or(self.in_hash),
            warnings,
        }
    }
}

pub(crate) fn first_difference(
    recorded: &[CaptureLine],
    replayed: &[CaptureLine],
    is_whole: bool,
) -> Option<Difference> {
    let lacks =
        |lines: &[CaptureLine], line: &CaptureLine| lines.iter().all(|other| other.trace.body != line.trace.body);
    let count = if is_whole { recorded.len().max(replayed.len()) } else { recorded.len() };
    (0..count).find_map(|index| match (recorded.get(index), replayed.get(index)) {
        (Some(old), Some(new)) if old.trace.body == new.trace.body => field_difference(old, new),
        (Some(old), _) if lacks(replayed, old) => differ(old, "exists", &true, &false),
        (_, Some(new)) if lacks(recorded, new) => differ(new, "exists", &false, &true),
        (old, new) => differ(old.or(new)?, "body", &old.map(|old| old.trace.body), &new.map(|new| new.trace.body)),
    })
}

/// Snaps are left out: they are events, and one that differs shows in the position.
fn field_difference(old: &CaptureLine, new: &CaptureLine) -> Option<Difference> {
    macro_rules! first_of {
        ($old:expr, $new:expr; $($field:ident),*) => {
            None$(.or_else(|| differ(old, stringify!($field), &$old.$field, &$new.$field)))*
        };
    }
    first_of!(old.trace, new.trace; cell, position, heading, velocity, contact, on_walkable, sliding)
        .or_else(|| first_of!(old.trace, new.trace; contact_plane, sliding_normal))
        .or_else(|| first_of!(old, new; sweep, falls))
}

fn differ<T: PartialEq + Serialize>(line: &CaptureLine, field: &'static str, old: &T, new: &T) -> Option<Difference> {
    let json = |value| serde_json::to_string(value).expect("a line's values are plain data");
    let (tick, body) = (line.trace.tick, Some(line.trace.body));
    (old != new).then(|| Difference { tick, body, field, recorded: json(old), replayed: json(new) })
}
