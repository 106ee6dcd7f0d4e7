//! Stepping bodies on several threads, with exactly the result of one.
//!
//! A body that is linked to no other, and only walks or stands, takes its step ahead of its turn as though it were
//! alone. Then the turns are taken in order. A speculative step holds if no body proves to be within its reach at its turn;
//! if one is, it is undone, and the body steps as any other.

use std::sync::{Arc, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::grounded::{StepTime, aim, is_plain_walker, stand, take_walk, try_walk};
use crate::bodies::Body;
use crate::bodies::fast::{Batch, SpeculativeStep, Undo};
use crate::level::Level;
use crate::math::{CellId, Footprint};
use crate::rules::{RuleBook, Rules};
use crate::step::root_motion;
use crate::step::{Stepper, Workspace};
use crate::sweep::{Admission, Occupant, Occupants, Scene};

/// With fewer bodies awake, waking a thread costs more than it saves.
const LEAST_BODIES: u32 = 1024;
/// In words of 64 slots.
const BATCH: usize = 2;

/// Threads that work beside the caller's.
#[derive(Clone, Debug)]
pub(crate) struct Workers {
    pool: Arc<ThreadPool>,
    pub least_bodies: u32,
}

impl Workers {
    pub fn new(helpers: usize) -> Option<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(helpers).thread_name(|number| format!("surefoot-{number}"));
        Some(Self { pool: Arc::new(pool.build().ok()?), least_bodies: LEAST_BODIES })
    }
}

struct Nobody;

impl Occupants for Nobody {
    fn in_cell(&self, _: CellId) -> &[u32] {
        &[]
    }

    fn footprint(&self, _: u32) -> Footprint {
        Footprint::NONE
    }

    fn occupant(&self, _: u32) -> Option<Occupant<'_>> {
        None
    }

    fn admission(&self, _: u32, _: u32) -> Admission {
        Admission::KeeperUnknown
    }
}

/// What every speculative step of one tick shares.
#[derive(Clone, Copy)]
struct SharedTick<'a> {
    level: &'a Level,
    rules: &'a Rules,
    time: StepTime,
}

impl Stepper<'_> {
    pub fn speculate(&mut self, workers: &Workers, rules: &Rules, dt: f32) {
        if !self.is_tuned() || self.bodies.count_scheduled() < workers.least_bodies {
            return;
        }
        let tick = SharedTick { level: self.level, rules, time: StepTime { tick: self.tick, now: self.now, dt } };
        let helpers = workers.pool.current_num_threads().min(self.bodies.slots().saturating_sub(1) / (64 * BATCH));
        let batches = Mutex::new(self.bodies.batches(BATCH));
        let work = |workspace: &mut Workspace| {
            while let Some(batch) = batches.lock().ok().and_then(|mut batches| batches.next()) {
                tick.run(batch, workspace);
            }
        };
        workers.pool.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| work(&mut Workspace::default()));
            }
            work(self.workspace);
        });
    }
}

/// Whether nothing that another body does in this tick can change it, nor anything it does another.
#[inline(always)]
fn is_unattached(body: &Body) -> bool {
    let is_linked = body.motion.as_ref().is_some_and(|motion| motion.tracker.is_some() || motion.sticky.is_some());
    !(is_linked | body.corrector.is_some() | body.state.check_ethereal | body.state.environment_latch)
        & body.records.is_empty()
}

impl SharedTick<'_> {
    fn run(self, Batch { scheduled, bodies, starts, undos }: Batch, workspace: &mut Workspace) {
        let scene = Scene { level: self.level, occupants: &Nobody, rules: &RuleBook::new(self.rules) };
        for (place, ((body, start), undo)) in bodies.iter_mut().zip(starts).zip(undos).enumerate() {
            if scheduled[place / 64] >> (place % 64) & 1 == 1
                && let Some(body) = body
                && body.is_steppable()
                && (body.state.active || body.state.is_driven())
                && is_plain_walker(body)
                && is_unattached(body)
            {
                let sequence = body.motion.as_ref().map(|motion| motion.sequence.clone());
                let undo = undo.insert(Undo { state: body.state.clone(), sequence });
                *start = self.step(body, &scene, workspace);
                if start.is_none() {
                    undo.restore(body);
                    workspace.cues.clear();
                }
            }
        }
    }

    /// The step, up to its commit (steps 2 to 6 of B4.1).
    #[inline(always)]
    fn step(self, body: &mut Body, scene: &Scene<Nobody>, workspace: &mut Workspace) -> Option<SpeculativeStep> {
        body.state.active = true;
        body.begin_tick(self.time.tick, self.time.now);
        let offset = root_motion(body, self.time.dt, &mut workspace.cues);
        if !workspace.cues.is_empty() {
            return None;
        }
        let (target, is_moving) = aim(body, &offset);
        let (area, cells) = if !is_moving {
            stand(body, target);
            (Footprint::NONE, [CellId::NONE; 2])
        } else {
            let walked = try_walk(body, &target, scene, &mut workspace.sweep)?;
            // A refused sub-step ends with another cell list than the one that it asked.
            let cells = match workspace.sweep.cells[..] {
                [cell] if !walked.is_refused => [cell, CellId::NONE],
                [cell, other] if !walked.is_refused => [cell, other],
                _ => return None,
            };
            take_walk(body, &walked, &target, self.time);
            (walked.area, cells)
        };
        let changes_cells = *body.cells != cells[..1];
        Some(SpeculativeStep {
            area,
            cells,
            footprint: body.placed().footprint(),
            changes_cells,
            has_motion: body.motion.is_some(),
        })
    }
}
