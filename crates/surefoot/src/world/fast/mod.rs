//! Stepping islands of landblocks on threads, with exactly the result of one thread.
//!
//! Each thread takes the reference turns, in slot order, over the bodies of its own islands. Should a probe reach
//! another's cells, which takes a move of 192 m, all are undone: the inputs since the last checkpoint are played again.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::input::OptionalObserver;
use super::tick::{report_position, take_turns};
use super::{Input, Reply, World};
use crate::bodies::Bodies;
use crate::error::Error;
use crate::fast::Shortcut;
use crate::math::BodyId;
use crate::message::Event;
use crate::rules::RuleBook;
use crate::step::{Stepper, Workspace};

/// With fewer bodies awake, waking a thread costs more than it saves.
const LEAST_BODIES: u32 = 1024;
/// How long a checkpoint lasts, and how long the threads rest when they cannot be used.
const TICKS: u32 = 256;
const MOST_INPUTS: usize = 100_000;

#[derive(Debug, Default)]
pub(super) struct Threads {
    /// The threads that work beside the caller's, and the fewest bodies that they are used for.
    pool: Option<(Arc<ThreadPool>, u32)>,
    checkpoint: Option<(Box<World>, Vec<Input>)>,
    /// The bodies that inputs have named since the last step. None if anything may have changed.
    changed: Option<Vec<BodyId>>,
    resting: u32,
    workers: Vec<Worker>,
}

impl Clone for Threads {
    fn clone(&self) -> Self {
        Self { pool: self.pool.clone(), ..Self::default() }
    }
}

#[derive(Debug, Default)]
struct Worker {
    bodies: Bodies,
    workspace: Workspace,
    /// Each with the slot in whose turn it was raised.
    events: Vec<(u32, Event)>,
}

impl World {
    /// Lets [`step`](Self::step) use up to this many threads, the caller's among them. At first it is 1.
    ///
    /// The results, and the order of the events, are the same at any count. Threads are used once 1,024 bodies are
    /// awake, in groups that are parted by two empty landblocks or more. The world then keeps a recent copy of itself.
    /// A clone of the world shares the threads. Returns false, leaving it at 1, if none could be started.
    pub fn set_threads(&mut self, threads: usize) -> bool {
        let builder = ThreadPoolBuilder::new().thread_name(|number| format!("surefoot-{number}"));
        let pool = (threads > 1).then(|| builder.num_threads(threads.min(64) - 1).build().ok()).flatten();
        self.threads = Threads { pool: pool.map(|pool| (Arc::new(pool), LEAST_BODIES)), ..Threads::default() };
        threads <= 1 || self.threads.pool.is_some()
    }

    /// Uses the threads once this many bodies are awake. It lasts until the next [`set_threads`](Self::set_threads).
    pub fn set_thread_threshold(&mut self, bodies: u32) {
        self.threads.pool.iter_mut().for_each(|(_, least)| *least = bodies);
    }

    /// After each input.
    #[inline]
    pub(super) fn tell_threads(&mut self, input: &Input, reply: &Result<Reply, Error>) {
        let Threads { checkpoint, changed, .. } = &mut self.threads;
        let Some((start, inputs)) = checkpoint else { return };
        inputs.push(input.clone());
        let named = match (input, reply) {
            (Input::Command(id, _) | Input::MoveAsReported(id, _) | Input::MoveThrough(id, _), _)
            | (_, Ok(Reply::Spawned(id))) => Some(*id),
            (Input::Receive(update), _) => self.bodies.find(update.object),
            (Input::Step(_) | Input::Spawn(_) | Input::Remove(_) | Input::SetBarrier(..), _) => None,
            _ => changed.take().and(None),
        };
        changed.iter_mut().for_each(|changed| changed.extend(named));
        if inputs.len() > MOST_INPUTS || self.clock.ticks.wrapping_sub(start.clock.ticks) >= TICKS {
            (*checkpoint, *changed) = (None, None);
        }
    }

    /// Returns false, having changed nothing, if the step is to be taken on one thread.
    pub(super) fn step_islands(&mut self, dt: f64) -> bool {
        let Some((pool, least)) = self.threads.pool.clone() else { return false };
        let (count, changed) = (pool.current_num_threads() + 1, self.threads.changed.take());
        self.threads.resting = self.threads.resting.saturating_sub(1);
        if self.threads.resting > 0 || !self.shortcuts.has(Shortcut::Islands) || self.bodies.count_scheduled() < least {
            return false;
        }
        if !changed.is_some_and(|changed| self.bodies.is_still_parted(&changed)) && !self.bodies.part(count) {
            self.threads.resting = TICKS / 16;
            return false;
        }
        if self.threads.checkpoint.is_none() {
            self.threads.checkpoint = Some((Box::new(self.clone()), Vec::new()));
        }

        let clock = self.clock.clone();
        self.begin_step(dt);
        let mut workers = std::mem::take(&mut self.threads.workers);
        workers.resize_with(count, Worker::default);
        self.bodies.lend(&mut workers.iter_mut().map(|worker| &mut worker.bodies).collect::<Vec<_>>());
        pool.in_place_scope(|scope| {
            let (world, (own, others)) = (&*self, workers.split_at_mut(1));
            others.iter_mut().for_each(|worker| scope.spawn(move |_| worker.step(world, dt)));
            own[0].step(world, dt);
        });
        let has_escaped = self.bodies.take_back(&mut workers.iter_mut().map(|it| &mut it.bodies).collect::<Vec<_>>());
        if has_escaped && !Shortcut::Islands.has_planted_fault() {
            (self.bodies, self.clock, self.threads.resting) = (self.play_again(), clock, TICKS);
            return false;
        }

        Shortcut::Islands.count_use();
        let mut events: Vec<_> = workers.iter_mut().flat_map(|worker| worker.events.drain(..)).collect();
        events.sort_by_key(|&(turn, _)| turn);
        self.events.extend(events.into_iter().map(|(_, event)| event));
        (self.threads.workers, self.threads.changed) = (workers, Some(Vec::new()));
        self.open(&mut OptionalObserver(None), report_position);
        true
    }

    /// The bodies as they were before this step.
    fn play_again(&mut self) -> Bodies {
        let (mut world, inputs) = self.threads.checkpoint.take().expect("a step on threads follows a checkpoint");
        world.threads = Threads::default();
        for input in &inputs {
            world.apply(input).ok();
            world.events.clear();
        }
        world.bodies
    }
}

impl Worker {
    fn step(&mut self, world: &World, dt: f64) {
        let now = world.clock.now();
        let mut stepper = Stepper {
            level: &world.level,
            bodies: &mut self.bodies,
            rules: &RuleBook::new(&world.rules),
            events: &mut Vec::new(),
            workspace: &mut self.workspace,
            observer: None,
            shortcuts: world.shortcuts,
            local_player: world.local_player,
            tick: world.clock.ticks,
            now,
            step_time: now,
        };
        take_turns(&mut stepper, dt as f32, |stepper, turn| {
            if !stepper.events.is_empty() {
                self.events.extend(stepper.events.drain(..).map(|event| (turn, event)));
            }
        });
    }
}
