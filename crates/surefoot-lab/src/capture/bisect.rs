//! Which of several changes of rule makes the difference.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use surefoot::observe::{Fact, Observer};
use surefoot::{Assets, BodyId, Rule};

use super::Replay;
use super::replay::Check;
use crate::mine::{Finding, Miner, Signature};
use crate::{Error, Place, Setting};

/// One run of a [`bisect`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The changes that it ran with.
    pub settings: Vec<Setting>,
    /// How it compares with the capture.
    pub replay: Replay,
    /// The first tick at which a body that touched nothing came to rest on something.
    pub landing_tick: Option<u32>,
    /// How many times a body lost its speed at once and then stayed where it was.
    pub freezes: u64,
    /// The longest of those stays, in ticks.
    pub longest_freeze: u64,
    /// The changed rules that it never read, and that therefore cannot have mattered.
    pub never_reached: Vec<Rule>,
}

/// Runs a capture to its end with no change, with each setting alone and, if there are several, with all together.
///
/// Given a [body's id](super::body_id), the landing and the freezes are that body's alone.
pub fn bisect(
    path: impl AsRef<Path>,
    assets: &dyn Assets,
    settings: &[Setting],
    body: Option<u32>,
) -> Result<Vec<Trial>, Error> {
    let runs = [&[][..]].into_iter().chain(settings.chunks(1)).chain((settings.len() > 1).then_some(settings));
    runs.map(|settings| Trial::run(path.as_ref(), assets, settings, body)).collect()
}

impl Trial {
    fn run(path: &Path, assets: &dyn Assets, settings: &[Setting], only: Option<u32>) -> Result<Self, Error> {
        let is_wanted = |body| only.is_none_or(|only| only == body);
        let mut check = Check::open(path, assets, settings)?;
        let (mut unread, mut miner) = (Unread(settings.iter().map(|setting| setting.rule()).collect()), Miner::new());
        let (mut contacts, mut landing_tick, mut freezes) = (BTreeMap::new(), None, Vec::new());
        let freeze = |found: Finding| {
            (found.signature == Signature::VelocityAnnihilation && found.length > 0 && is_wanted(found.body))
                .then_some(found.length)
        };
        loop {
            for line in check.playback.lines().map(|line| line.trace).filter(|line| is_wanted(line.body)) {
                if contacts.insert(line.body, line.contact) == Some(false) && line.contact {
                    landing_tick.get_or_insert(line.tick);
                }
            }
            miner.feed(check.playback.tick(), check.playback.world());
            freezes.extend(miner.take().into_iter().filter_map(freeze));
            if !check.next_tick(Some(&mut unread))? {
                break;
            }
        }
        if let Some(body) = only.filter(|_| contacts.is_empty() && settings.is_empty()) {
            return Err(Place::file(&path.display().to_string()).invalid(format!("the capture has no body {body}")));
        }
        freezes.extend(miner.finish().into_iter().filter_map(freeze));
        Ok(Self {
            settings: settings.to_vec(),
            replay: check.finish(),
            landing_tick,
            freezes: freezes.len() as u64,
            longest_freeze: freezes.into_iter().max().unwrap_or(0),
            never_reached: unread.0.into_iter().collect(),
        })
    }
}

/// The rules that have yet to be read.
struct Unread(BTreeSet<Rule>);

impl Observer for Unread {
    fn watches(&self, _: BodyId) -> bool {
        false
    }

    fn note(&mut self, _: BodyId, _: Fact) {}

    fn consulted(&mut self, rule: Rule) {
        self.0.remove(&rule);
    }
}
