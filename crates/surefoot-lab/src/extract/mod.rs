//! Cutting one body's story out of a capture.

mod excerpt;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use surefoot::Assets;

use crate::capture::{Label, Recorder, body_id};
use crate::{Error, OutputFile, Playback};
use excerpt::{Excerpt, Piece};

/// What [`extract`] wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extracted {
    /// Those of the ticks asked for that the recording has.
    pub ticks: RangeInclusive<u32>,
    /// The ids of the other bodies that had to stay.
    pub others: Vec<u32>,
    /// How many bodies were left out.
    pub bodies_left_out: usize,
    /// How many landblocks had to stay.
    pub blocks: usize,
}

/// Writes a small capture in which one body does exactly what it did in these ticks.
///
/// It starts from the tick before them, if there is one. Every body, landblock and update is left out unless the
/// body's lines change without it, which is found by replaying; so the others that stay may not move as they did.
/// `playback` must not have passed the tick before the first, and `assets` must be those that it was opened with.
pub fn extract(
    playback: &mut Playback,
    assets: &dyn Assets,
    body: u32,
    ticks: RangeInclusive<u32>,
    out: OutputFile,
) -> Result<Extracted, Error> {
    let excerpt = Excerpt::read(playback, body, &ticks)?;
    let (all, mut cut) = (excerpt.pieces(), BTreeSet::new());
    // One piece may be needed only for the sake of another that goes later.
    loop {
        let left: Vec<_> = all.difference(&cut).copied().collect();
        cut_what_can_go(&excerpt, &left, &mut cut);
        if left.len() + cut.len() == all.len() {
            break;
        }
    }

    let unfaithful = |cause: String| Error::in_run(format!("body {body}"), cause);
    let mut world = excerpt.start(&cut).save().restore(assets).map_err(|cause| unfaithful(cause.to_string()))?;
    let label = Label { first_tick: excerpt.first_tick(), ..playback.label().unwrap_or_default() };
    let recorder = Recorder::to_output(&mut world, out, label)?;
    let mut others = BTreeSet::new();
    if !excerpt.replays(&mut world, &cut, |world| others.extend(world.bodies().map(body_id))) {
        return Err(unfaithful("it does not move the same from a snapshot, so nothing was written".into()));
    }
    recorder.finish()?;
    Ok(Extracted {
        ticks: excerpt.first_tick().max(*ticks.start())..=excerpt.last_tick(),
        others: others.into_iter().filter(|&other| other != body).collect(),
        bodies_left_out: cut.iter().filter(|piece| matches!(piece, Piece::Body(_))).count(),
        blocks: all.difference(&cut).filter(|piece| matches!(piece, Piece::Block(_))).count(),
    })
}

/// Tries them all at once and then by halves, so that a crowd of strangers costs few replays.
fn cut_what_can_go(excerpt: &Excerpt, pieces: &[Piece], cut: &mut BTreeSet<Piece>) {
    let wider = cut.iter().chain(pieces).copied().collect();
    if excerpt.replays(&mut excerpt.start(&wider), &wider, |_| ()) {
        *cut = wider;
    } else if pieces.len() > 1 {
        let (first, second) = pieces.split_at(pieces.len() / 2);
        cut_what_can_go(excerpt, first, cut);
        cut_what_can_go(excerpt, second, cut);
    }
}
