//! Why a body did what it did, in plain words.
//!
//! [`story`], [`stretch`] and [`summary`] ask it of a file, and an [`Explainer`] listens to a running world.

mod blame;
mod closing;
mod episode;
mod explainer;
pub(crate) mod lone_sweep;
mod narrate;
mod placings;
mod story;
mod stretch;
mod stuck;
mod summary;
mod words;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use surefoot::World;

pub use explainer::Explainer;
pub use story::{Culprit, Line, Passage, Story};
pub use stretch::Stretch;
pub use summary::Summary;

use crate::Error;
use crate::format::body_line::body_id;
use crate::play::playback::Playback;
use crate::support::prose::body_name;
use stretch::StretchBuilder;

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
    listen(playback, body, tick..=tick, |_, _, _| {}).map(|explainer| explainer.story(playback.world()))
}

/// Plays through those of the ticks that the file has, and tells them as one short story.
pub fn stretch(playback: &mut Playback, body: u32, ticks: RangeInclusive<u32>) -> Result<Stretch, Error> {
    // A capture's first tick is a snapshot, with no step to tell of.
    let (mut builder, snapshot) = (StretchBuilder::default(), playback.label().map(|label| label.first_tick));
    listen(playback, body, ticks.clone(), |tick, explainer, world| {
        builder.add(tick, ticks.contains(&tick) && Some(tick) != snapshot, explainer, world);
    })?;
    Ok(builder.finish(body))
}

/// Plays through those of the ticks that the file has, and counts the branches that the body took in them.
pub fn summary(playback: &mut Playback, body: u32, ticks: RangeInclusive<u32>) -> Result<Summary, Error> {
    let mut summary = Summary::new(body);
    listen(playback, body, ticks.clone(), |tick, explainer, world| {
        if ticks.contains(&tick) {
            summary.add(tick, explainer, world);
        }
    })?;
    Ok(summary)
}

/// Plays to the end of the ticks wanted, and hands over every tick on the way.
fn listen(
    playback: &mut Playback,
    body: u32,
    wanted: RangeInclusive<u32>,
    mut hear: impl FnMut(u32, &Explainer, &World),
) -> Result<Explainer, Error> {
    let (first, mut present) = (playback.tick(), BTreeSet::new());
    let (mut explainer, mut is_heard) = (Explainer::starting_at(playback, body)?, false);
    loop {
        hear(playback.tick(), &explainer, playback.world());
        if wanted.contains(&playback.tick()) {
            is_heard |= !explainer.facts.is_empty();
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
    } else if !present.contains(&body) && !is_heard {
        let names: Vec<_> = present.iter().take(MOST_NAMED).map(|&id| body_name(id)).collect();
        let more = if present.len() > MOST_NAMED { " and more" } else { "" };
        let others = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        format!("there is no body {} at that time; the bodies are {others}{more}", body_name(body))
    } else if playback.label().is_some_and(|label| label.first_tick == last) {
        format!("tick {last} is the capture's starting snapshot, and has no step to tell of")
    } else {
        return Ok(explainer);
    };
    Err(playback.refusal(cause))
}
