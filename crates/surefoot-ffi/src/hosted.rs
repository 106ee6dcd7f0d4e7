//! A world, with what a Rust host would keep beside it.

use std::collections::{BTreeMap, VecDeque};

use surefoot::referee::Referee;
use surefoot::{BodyId, ClientReport, Event, EventKind, World};
use surefoot_dat::Dats;
use surefoot_lab::capture::Recorder;

use crate::status::{Outcome, bad_argument, bad_data};

/// As in the engine, so that a host that never takes one of the queues does not run out of memory.
const MOST_WAITING: usize = 1 << 16;

pub(crate) struct Hosted {
    pub world: World,
    pub dats: Option<Dats>,
    pub recorder: Option<Recorder>,
    pub events: VecDeque<Event>,
    pub reports: VecDeque<ClientReport>,
    pub referees: BTreeMap<BodyId, Referee>,
}

impl Hosted {
    pub fn new(world: World, dats: Option<Dats>) -> Self {
        Self {
            world,
            dats,
            recorder: None,
            events: VecDeque::new(),
            reports: VecDeque::new(),
            referees: BTreeMap::new(),
        }
    }

    pub fn dats(&self) -> Outcome<Dats> {
        self.dats.clone().ok_or_else(|| bad_argument("the world was made with no assets"))
    }

    /// Sorts the engine's events into the two queues that C reads.
    pub fn collect(&mut self) {
        for event in self.world.drain_events() {
            match event.kind {
                EventKind::Report(report) => self.reports.push_back(report),
                _ => self.events.push_back(event),
            }
        }
    }

    /// For after a tick, whose own events are still with the engine.
    pub fn drop_neglected(&mut self) {
        if self.events.len() > MOST_WAITING {
            self.events.clear();
        }
        if self.reports.len() > MOST_WAITING {
            self.reports.clear();
        }
    }

    pub fn finish_recording(&mut self) -> Outcome {
        self.world.set_journal(None);
        self.recorder.take().map_or(Ok(()), Recorder::finish).map_err(bad_data)
    }
}
