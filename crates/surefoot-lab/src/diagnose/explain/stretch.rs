//! Many ticks as one short story.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use surefoot::observe::Fact;
use surefoot::{BodyRef, CellId, Position, Vec3, World};

use super::episode::{Episode, Queue};
use super::explainer::Explainer;
use super::words;
use crate::support::prose::{body_name, signed};

/// What a body did over some ticks, with those that are alike folded into one episode.
///
/// It prints as text, and serializes as the JSON of `surefoot explain --ticks`.
#[derive(Clone, Debug, Serialize)]
pub struct Stretch {
    body: u32,
    first_tick: u32,
    last_tick: u32,
    height_gained: f32,
    episodes: Vec<Episode>,
}

/// Gathers a stretch, a tick at a time.
#[derive(Default)]
pub(super) struct StretchBuilder {
    episodes: Vec<Episode>,
    position: Option<Position>,
    queue: Option<Queue>,
}

impl StretchBuilder {
    /// Follows the tick that the explainer has ended, and tells of it if it is wanted.
    pub fn add(&mut self, tick: u32, is_wanted: bool, explainer: &Explainer, world: &World) {
        // A stall's snap empties the queue, so the tick is told with the one that stalled.
        let mut stalled = None;
        for fact in &explainer.facts {
            match *fact {
                Fact::Stalled { waypoints, failures, .. } => stalled = Some(Queue { waypoints, failures }),
                Fact::Corrected { waypoints, failures, .. } => self.queue = Some(Queue { waypoints, failures }),
                Fact::StepEnded { waypoints, failures, .. } if self.queue.is_some() || waypoints + failures > 0 => {
                    self.queue = Some(Queue { waypoints, failures });
                }
                _ => {}
            }
        }
        let body = explainer.body(world);
        // A body that is out of the world has no cell, and so no distance from anywhere.
        let now = body.map(BodyRef::position).filter(|at| at.cell != CellId::NONE);
        let before = std::mem::replace(&mut self.position, now);
        let Some(body) = body.filter(|_| is_wanted) else { return };
        let moved = before.zip(now).map_or(Vec3::ZERO, |(before, now)| before.offset_to(&now));
        Episode::new(tick, explainer.ending(world), body, moved, stalled.or(self.queue)).append_to(&mut self.episodes);
    }

    pub fn finish(self, body: u32) -> Stretch {
        let (mut episodes, mut told) = (Episode::fold_jostles(&self.episodes), BTreeMap::new());
        episodes.iter_mut().for_each(|episode| episode.describe(&mut told));
        Stretch {
            body,
            first_tick: episodes.first().map_or(0, |episode| episode.first_tick),
            last_tick: episodes.last().map_or(0, |episode| episode.last_tick),
            height_gained: episodes.iter().map(|episode| episode.height_gained).sum(),
            episodes,
        }
    }
}

impl fmt::Display for Stretch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Body {}, ticks {} to {}", body_name(self.body), self.first_tick, self.last_tick)?;
        let width = 2 * self.last_tick.to_string().len() + 2;
        for Episode { first_tick: first, last_tick: last, description, queue, .. } in &self.episodes {
            let ticks = if first == last { first.to_string() } else { format!("{first}..{last}") };
            let queue = queue.map(|queue| format!(" {}", words::queue(queue.waypoints, queue.failures)));
            writeln!(f, "{ticks:<width$}  {description}{}", queue.unwrap_or_default())?;
        }
        writeln!(f, "Height gained: {} m.", signed(self.height_gained))
    }
}
