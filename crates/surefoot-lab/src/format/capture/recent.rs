//! The last few seconds of a world, kept in memory as values. They become text only if they are saved.

use std::collections::VecDeque;
use std::io::{self, Write};

use surefoot::{Input, World};

use super::header::Label;
use super::write::{CaptureWriter, Results};

/// Into how many segments the time is cut. The oldest is dropped whole, so up to one more is kept.
const SEGMENTS: f64 = 4.0;

struct Segment {
    start: World,
    first_tick: u32,
    inputs: Vec<(Input, Option<Results>)>,
}

impl Segment {
    fn new(world: &World, first_tick: u32) -> Self {
        let mut start = world.clone();
        start.drain_events().for_each(drop);
        Self { start, first_tick, inputs: Vec::new() }
    }
}

pub(super) struct Recent {
    seconds: f64,
    label: Label,
    older: VecDeque<Segment>,
    newest: Segment,
}

impl Recent {
    pub(super) fn new(world: &World, seconds: f64, label: Label) -> Self {
        Self { seconds, label, older: VecDeque::new(), newest: Segment::new(world, label.first_tick) }
    }

    pub(super) fn record(&mut self, input: &Input, results: Option<Results>, tick: u32, world: &World) {
        let ticked = results.is_some();
        self.newest.inputs.push((input.clone(), results));
        let age = |segment: &Segment| world.time() - segment.start.time();
        if ticked && age(&self.newest) >= self.seconds / SEGMENTS {
            self.older.push_back(std::mem::replace(&mut self.newest, Segment::new(world, tick)));
        }
        while self.older.get(1).is_some_and(|second| age(second) >= self.seconds) {
            self.older.pop_front();
        }
    }

    pub(super) fn save(&self, out: &mut impl Write) -> io::Result<()> {
        let oldest = self.older.front().unwrap_or(&self.newest);
        let mut writer = CaptureWriter::start(&oldest.start, self.label.from_tick(oldest.first_tick))?;
        for (input, results) in self.older.iter().chain([&self.newest]).flat_map(|segment| &segment.inputs) {
            writer.input(input)?;
            results.iter().try_for_each(|results| writer.results(results))?;
            writer.send(out)?;
        }
        writer.end()?;
        writer.send(out)
    }
}
