//! A scenario or a capture, simulated once and kept tick by tick, with a cursor on it.

use std::rc::Rc;

use anyhow::{Result, ensure};
use futures_lite::future::yield_now;
use surefoot::{Assets, BodyId, BodyRef, Kind, Position, World};
use surefoot_lab::capture::body_id;
use surefoot_lab::explain::{Explainer, Passage, Story};
use surefoot_lab::mine::{Finding, Miner};
use surefoot_lab::{Playback, Setting};

use crate::file::File;
use crate::level::Geometry;
use crate::moment::{Moment, TRAIL};

/// How much is held at once. A tick costs one for each body, and `TICK_COST` besides.
const BUDGET: usize = 400_000;
const TICK_COST: usize = 6;

#[derive(Clone)]
pub struct Source {
    pub file: File,
    pub geometry: Rc<Geometry>,
    pub settings: Vec<Setting>,
}

pub fn playback<'a>(file: &File, assets: &'a dyn Assets, settings: &[Setting]) -> Result<Playback<'a>> {
    Ok(match file.path() {
        Some(path) => Playback::open(path, assets, settings)?,
        None => Playback::from_reader(file.reader()?, &file.name, assets, settings)?,
    })
}

struct Tick {
    number: u32,
    world: World,
    explainer: Explainer,
    body: Option<BodyId>,
    /// Where the body is, or was last seen.
    position: Option<Position>,
}

pub struct Replay {
    pub source: Source,
    /// The id of the body that is followed.
    pub body: u32,
    /// Of every body, in order of tick.
    pub findings: Vec<Finding>,
    pub warnings: Vec<String>,
    pub story: Story,
    /// The passage of the story that is picked.
    pub passage: Option<usize>,
    /// The finding that was last jumped to.
    pub finding: Option<usize>,
    pub speed: f64,
    /// Whether every tick is held.
    pub is_whole: bool,
    ticks: Vec<Tick>,
    index: usize,
    /// The world's time that is shown, while playing.
    clock: Option<f64>,
}

impl Replay {
    pub async fn open(source: Source, body: Option<u32>, tick: Option<u32>) -> Result<Self> {
        Self::open_within(BUDGET, source, body, tick).await
    }

    async fn open_within(budget: usize, source: Source, body: Option<u32>, wanted: Option<u32>) -> Result<Self> {
        let (name, geometry) = (source.file.name.clone(), source.geometry.clone());
        let body = if let Some(body) = body { body } else { first_body(&source).await? };
        let mut playback = playback(&source.file, &*geometry, &source.settings)?;
        let (mut explainer, mut miner) = (Explainer::starting_at(&playback, body)?, Miner::new());
        let (mut ticks, mut warnings, mut position, mut held) = (Vec::new(), Vec::new(), None, 0);
        let (first, cost) = (playback.tick(), |world: &World| world.bodies().count() + TICK_COST);
        let mut is_whole = true;
        loop {
            yield_now().await;
            let (number, world, id) = (playback.tick(), playback.world(), playback.body(body));
            miner.feed(number, world);
            position = id.and_then(|id| world.body(id).ok()).map(|body| body.position()).or(position);
            ticks.push(Tick { number, world: world.clone(), explainer: explainer.clone(), body: id, position });
            held += cost(world);
            if held > budget {
                is_whole = false;
                if wanted.is_none_or(|wanted| wanted <= ticks[ticks.len() * 3 / 4].number) {
                    break;
                }
                held -= ticks.drain(..ticks.len() / 2).map(|tick| cost(&tick.world)).sum::<usize>();
            }
            match playback.next_tick_observed(&mut explainer) {
                Ok(true) => explainer.end_tick(playback.tick(), playback.world()),
                Ok(false) => break,
                // What led up to a fault is worth seeing.
                Err(error) => {
                    warnings.push(format!("stopped after tick {number}: {:#}", anyhow::Error::new(error)));
                    break;
                }
            }
        }
        let (from, last) = (ticks[0].number, playback.tick());
        if let Some(wanted) = wanted {
            let causes: String = warnings.iter().map(|warning| format!("; {warning}")).collect();
            ensure!(wanted >= first, "{name}: there is no tick {wanted}; the first is {first}");
            ensure!(wanted <= last, "{name}: there is no tick {wanted}; the last is {last}{causes}");
        }
        let first_seen = ticks.iter().find_map(|tick| tick.position);
        ensure!(first_seen.is_some(), "{name}: there is no body {body} in ticks {from} to {last}");
        ticks.iter_mut().for_each(|tick| tick.position = tick.position.or(first_seen));
        if !is_whole {
            warnings.push(format!(
                "only ticks {from} to {last} are held; type another tick on the timeline to open its stretch"
            ));
        }
        warnings.extend(playback.warnings().iter().map(ToString::to_string));
        let mut findings = miner.finish();
        findings.retain(|finding| finding.tick >= from.into());
        let story = ticks[0].explainer.story(&ticks[0].world);
        let (passage, finding, clock) = (None, None, None);
        let mut replay = Self {
            source,
            body,
            findings,
            warnings,
            story,
            passage,
            finding,
            speed: 1.0,
            is_whole,
            ticks,
            index: 0,
            clock,
        };
        replay.seek(wanted.unwrap_or(from));
        Ok(replay)
    }

    pub fn tick(&self) -> u32 {
        self.ticks[self.index].number
    }

    pub fn range(&self) -> std::ops::RangeInclusive<u32> {
        self.ticks[0].number..=self.ticks[self.ticks.len() - 1].number
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    /// Pauses at a tick, or at the nearest that there is.
    pub fn seek(&mut self, tick: u32) {
        self.show(tick.saturating_sub(self.ticks[0].number) as usize);
        self.clock = None;
    }

    fn show(&mut self, index: usize) {
        self.index = index.min(self.ticks.len() - 1);
        let tick = &self.ticks[self.index];
        (self.story, self.passage, self.finding) = (tick.explainer.story(&tick.world), None, None);
    }

    pub fn step(&mut self, ticks: i32) {
        self.seek(self.tick().saturating_add_signed(ticks));
    }

    /// Goes to the next or the previous sub-step, on into the neighbouring tick.
    pub fn sub_step(&mut self, forward: bool) {
        self.clock = None;
        let find = |story: &Story, from: Option<usize>| {
            let mut all = (0..story.passages.len()).filter(|&index| story.passages[index].sub_step.is_some());
            if forward { all.find(|&at| Some(at) > from) } else { all.rfind(|&at| from.is_none_or(|from| at < from)) }
        };
        if let Some(passage) = find(&self.story, self.passage) {
            self.passage = Some(passage);
        } else if self.index != if forward { self.ticks.len() - 1 } else { 0 } {
            self.step(if forward { 1 } else { -1 });
            self.passage = find(&self.story, None);
        }
    }

    pub fn picked(&self) -> Option<&Passage> {
        self.story.passages.get(self.passage?)
    }

    /// Plays or pauses. At the end, it starts again.
    pub fn toggle(&mut self) {
        if self.clock.take().is_none() {
            self.show(if self.index + 1 < self.ticks.len() { self.index } else { 0 });
            self.clock = Some(self.ticks[self.index].world.time());
        }
    }

    /// Lets real time pass.
    pub fn frame(&mut self, seconds: f64) {
        let Some(clock) = self.clock.map(|clock| clock + seconds * self.speed) else { return };
        let index = self.ticks.partition_point(|tick| tick.world.time() < clock);
        self.clock = (index < self.ticks.len()).then_some(clock);
        if index != self.index {
            self.show(index);
        }
    }

    /// The index of the next or the previous finding, round the ends.
    pub fn next_finding(&self, forward: bool) -> Option<usize> {
        let (count, now) = (self.findings.len(), u64::from(self.tick()));
        let earlier = self.findings.partition_point(|finding| finding.tick < now);
        let index = match (self.finding, forward) {
            (Some(index), true) => index + 1,
            (None, true) => earlier,
            (index, false) => (index.unwrap_or(earlier) + count).saturating_sub(1),
        };
        index.checked_rem(count)
    }

    /// The greatest height at which the body ever stands within some metres of a place, across.
    pub fn highest_footing(&self, near: Position, metres: f32) -> Option<f32> {
        let bodies = self.ticks.iter().filter_map(|tick| tick.world.body(tick.body?).ok());
        let footings = bodies.filter(|body| body.is_on_walkable()).map(|body| body.position());
        let near = footings.filter(|at| near.offset_to(at).level().length() < metres);
        near.map(|at| at.origin.z).max_by(f32::total_cmp)
    }

    /// Plays from some seconds before the end.
    pub fn play_last(&mut self, seconds: f64) {
        let from = self.ticks[self.ticks.len() - 1].world.time() - seconds;
        self.show(self.ticks.partition_point(|tick| tick.world.time() < from));
        self.clock = Some(self.ticks[self.index].world.time());
    }

    pub fn moment(&self) -> Moment<'_> {
        let tick = &self.ticks[self.index];
        let (from, to) = (self.ticks[self.index.saturating_sub(1)].world.time(), tick.world.time());
        let share = self.clock.filter(|_| to > from).map_or(1.0, |clock| ((clock - from) / (to - from)) as f32);
        let body = tick.body.and_then(|id| tick.world.body(id).ok());
        let focus = body.map(|body| body.blended(share)).or(tick.position).expect("set for every tick when opened");
        let trail = self.ticks[self.index.saturating_sub(TRAIL)..self.index].iter().filter_map(|tick| tick.position);
        Moment { world: &tick.world, body, share, focus, trail: trail.collect() }
    }
}

/// Of the first bodies to appear: the local player, a player, a creature, or else any.
async fn first_body(source: &Source) -> Result<u32> {
    let mut playback = playback(&source.file, &*source.geometry, &source.settings)?;
    loop {
        let world = playback.world();
        let rank = |body: &BodyRef| {
            (Some(body.id()) != world.local_player(), body.kind() != Kind::Player, body.kind() != Kind::Creature)
        };
        if let Some(body) = world.bodies().min_by_key(rank) {
            return Ok(body_id(body));
        }
        let name = &source.file.name;
        yield_now().await;
        let ticked = playback.next_tick()?;
        let causes: String = playback.warnings().iter().map(|warning| format!("; {warning}")).collect();
        ensure!(ticked, "{name}: there is no body to look at{causes}");
    }
}

#[cfg(test)]
pub mod tests;
