//! Cutting one body's story out of a capture.

mod excerpt;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use crate::format::capture::{Label, Recorder, body_id};
use crate::play::playback::Playback;
use crate::support::prose::body_name;
use crate::{Error, OutputFile};
use excerpt::{Excerpt, Piece};

/// What [`extract`] wrote. It prints as three lines.
#[derive(Clone, Debug)]
pub struct Extracted {
    body: u32,
    /// Those of the ticks asked for that the recording has.
    ticks: RangeInclusive<u32>,
    /// The other bodies that had to stay.
    others: Vec<u32>,
    bodies_left_out: usize,
    blocks_kept: usize,
}

impl fmt::Display for Extracted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others: Vec<_> = self.others.iter().map(|&other| body_name(other)).collect();
        let others = if others.is_empty() { "none".to_owned() } else { others.join(", ") };
        writeln!(f, "body {}, ticks {}..{}", body_name(self.body), self.ticks.start(), self.ticks.end())?;
        writeln!(f, "other bodies kept: {others} ({} left out)", self.bodies_left_out)?;
        writeln!(f, "landblocks kept: {}", self.blocks_kept)
    }
}

/// Writes a small capture in which one body does exactly what it did in these ticks.
///
/// It starts from the tick before them, if there is one. Every body, landblock and update is left out unless the
/// body's lines change without it, which is found by replaying; so the others that stay may not move as they did.
/// `playback` must not have passed the tick before the first.
///
/// ```no_run
/// use surefoot_lab::{OutputFile, Playback, extract};
///
/// let dats = surefoot_dat::embedded();
/// let mut evening = Playback::open("evening.jsonl.gz", &dats, &[])?;
/// print!("{}", extract(&mut evening, 0x5000_0001, 9000..=9100, OutputFile::create("stuck.jsonl")?)?);
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
pub fn extract(
    playback: &mut Playback,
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

    let unfaithful = |cause: String| playback.refusal(format_args!("body {}: {cause}", body_name(body)));
    let mut world =
        excerpt.start(&cut).save().restore(playback.assets).map_err(|cause| unfaithful(cause.to_string()))?;
    let label = Label { first_tick: excerpt.first_tick(), ..playback.label().unwrap_or_default() };
    let recorder = Recorder::to_output(&mut world, out, label)?;
    let mut others = BTreeSet::new();
    if !excerpt.replays(&mut world, &cut, |world| others.extend(world.bodies().map(body_id))) {
        return Err(unfaithful("it does not move the same from a snapshot, so nothing was written".into()));
    }
    recorder.finish()?;
    Ok(Extracted {
        body,
        ticks: excerpt.first_tick().max(*ticks.start())..=excerpt.last_tick(),
        others: others.into_iter().filter(|&other| other != body).collect(),
        bodies_left_out: cut.iter().filter(|piece| matches!(piece, Piece::Body(_))).count(),
        blocks_kept: all.difference(&cut).filter(|piece| matches!(piece, Piece::Block(_))).count(),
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
