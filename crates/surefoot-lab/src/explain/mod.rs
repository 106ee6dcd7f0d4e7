//! Why a body did what it did, in plain words.
//!
//! [`story`] and [`summary`] ask it of a file, and an [`Explainer`] listens to a running world.

mod blame;
mod closing;
mod explainer;
pub(crate) mod lone_sweep;
mod narrate;
mod story;
mod summary;
mod words;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub use explainer::Explainer;
pub use story::{Culprit, Line, Passage, Story};
pub use summary::Summary;

use crate::Error;
use crate::line::body_id;
use crate::playback::Playback;
use crate::prose::body_name;

/// How many bodies an error lists.
const MOST_NAMED: usize = 20;

/// Plays on to a tick, and tells what the body with this [`body_id`] did in it. A scenario's tick 0 is the placement.
///
/// ```no_run
/// use surefoot_lab::{Playback, explain};
///
/// let dats = surefoot_dat::embedded();
/// let story = explain::story(&mut Playback::open("stuck.jsonl.gz", &dats, &[])?, 0x5000_0001, 900)?;
/// println!("{}", story.description);
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
pub fn story(playback: &mut Playback, body: u32, tick: u32) -> Result<Story, Error> {
    listen(playback, body, tick..=tick).map(|(explainer, _)| explainer.story(playback.world()))
}

/// Plays through those of the ticks that the file has, and counts the branches that the body took in them.
pub fn summary(playback: &mut Playback, body: u32, ticks: RangeInclusive<u32>) -> Result<Summary, Error> {
    listen(playback, body, ticks).map(|(_, summary)| summary)
}

fn listen(playback: &mut Playback, body: u32, wanted: RangeInclusive<u32>) -> Result<(Explainer, Summary), Error> {
    let (first, mut present) = (playback.tick(), BTreeSet::new());
    let (mut explainer, mut summary) = (Explainer::starting_at(playback, body)?, Summary::new(body));
    loop {
        if wanted.contains(&playback.tick()) {
            summary.add(playback.tick(), &explainer.facts, playback.world());
            present.extend(playback.world().bodies().map(body_id));
        }
        if playback.tick() >= *wanted.end() || !playback.next_tick_observed(&mut explainer)? {
            break;
        }
        explainer.end_tick(playback.tick(), playback.world());
    }
    let (last, (from, to)) = (playback.tick(), wanted.into_inner());
    let cause = if from > last {
        format!("there is no tick {from}; the last is {last}")
    } else if to < first {
        format!("there is no tick {to}; the first is {first}")
    } else if !present.contains(&body) && summary.is_empty() {
        let names: Vec<_> = present.iter().take(MOST_NAMED).map(|&id| body_name(id)).collect();
        let more = if present.len() > MOST_NAMED { " and more" } else { "" };
        let others = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        format!("there is no body {} at that time; the bodies are {others}{more}", body_name(body))
    } else if playback.label().is_some_and(|label| label.first_tick == last) {
        format!("tick {last} is the capture's starting snapshot, and has no step to tell of")
    } else {
        return Ok((explainer, summary));
    };
    Err(playback.refusal(cause))
}
