//! What the page needs of a run, gathered a tick at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use surefoot::geometry::Block;
use surefoot::{BlockId, Presence, World};

use super::track::Track;
use crate::diagnose::mine::{Finding, Miner, Signature};
use crate::format::body_line::body_id;

const MAX_BODIES: usize = 256;
/// Of each signature, so that a common one does not crowd out a rare one.
pub(super) const MAX_FINDINGS: usize = 40;

/// Its memory does not grow with the run's length.
#[derive(Clone, Debug, Default)]
pub(super) struct Gathered {
    wanted: BTreeSet<u32>,
    pub tracks: BTreeMap<u32, Track>,
    pub passed_over: BTreeSet<u32>,
    /// The blocks in and round which a body has been, kept since the world may drop them.
    pub blocks: BTreeMap<BlockId, Arc<Block>>,
    pub ticks: Option<[u32; 2]>,
    pub times: [f64; 2],
    miner: Miner,
    pub findings: Vec<Finding>,
    pub counts: BTreeMap<Signature, u64>,
}

impl Gathered {
    /// A report on the bodies with these object ids, or on all if none is given.
    pub fn new(bodies: impl IntoIterator<Item = u32>) -> Self {
        Self { wanted: bodies.into_iter().collect(), ..Self::default() }
    }

    fn wants(&self, body: u32) -> bool {
        self.wanted.is_empty() || self.wanted.contains(&body)
    }

    /// Adds the world as a tick left it, with that tick's events alone. Call it once before the first tick too.
    pub fn add_tick(&mut self, tick: u32, world: &World) {
        self.miner.feed(tick, world);
        let found = self.miner.take();
        self.note(found);
        let before = if self.ticks.is_some() { self.times } else { [world.time(); 2] };
        (self.ticks, self.times) = (Some([self.ticks.map_or(tick, |ticks| ticks[0]), tick]), [before[0], world.time()]);
        for body in world.bodies().filter(|body| body.presence() == Presence::InWorld) {
            let (id, position) = (body_id(body), body.position());
            if !self.wants(id) {
                continue;
            }
            if self.tracks.len() == MAX_BODIES && !self.tracks.contains_key(&id) {
                self.passed_over.insert(id);
                continue;
            }
            let track = self.tracks.entry(id).or_insert_with(|| Track::new(position));
            if track.spans.last().is_none_or(|last| last.position.cell != position.cell) {
                let near = position.cell.block().neighbourhood(1).filter_map(|id| world.block(id));
                self.blocks.extend(near.map(|block| (block.id(), Arc::clone(block))));
            }
            track.add(tick, (world.time() - before[1]) as f32, body);
        }
    }

    fn note(&mut self, found: Vec<Finding>) {
        for finding in found {
            if self.wants(finding.body) {
                *self.counts.entry(finding.signature).or_default() += 1;
                let place =
                    self.findings.partition_point(|kept| (kept.tick, kept.body) <= (finding.tick, finding.body));
                let signature = finding.signature;
                self.findings.insert(place, finding);
                let mut alike = self.findings.iter().enumerate().filter(|(_, kept)| kept.signature == signature);
                if let Some((last, _)) = alike.nth(MAX_FINDINGS) {
                    self.findings.remove(last);
                }
            }
        }
    }

    /// The bodies that were asked for and never seen in the world.
    pub fn missing(&self) -> impl Iterator<Item = u32> {
        self.wanted.iter().copied().filter(|id| !self.tracks.contains_key(id) && !self.passed_over.contains(id))
    }

    /// Ends every run of records that a finding may yet come of.
    pub fn finish(&mut self) {
        let found = std::mem::take(&mut self.miner).finish();
        self.note(found);
    }
}
