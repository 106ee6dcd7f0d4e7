//! Which bodies take a step when (B3).

use super::input::OptionalObserver;
use super::{Reply, World};
use crate::bodies::Body;
use crate::math::{EPSILON, least};
use crate::rules::Rule;
use crate::state::StateFlags;
use crate::step::Stepper;

/// A host that never drains its events must not run out of memory.
const MAX_WAITING_EVENTS: usize = 1 << 16;

const KEPT_EVENTS: usize = 1024;

impl World {
    fn begin_tick(&mut self, quantum: f64) -> u32 {
        if self.events.len() > MAX_WAITING_EVENTS {
            self.events.clear();
            self.earlier_events = 0;
        }
        // Filling a world raises far more events at once than a tick does.
        if self.events.is_empty() && std::mem::take(&mut self.has_spawned) {
            self.events.shrink_to(KEPT_EVENTS);
        }
        self.clock.tick(quantum)
    }

    pub(super) fn step_all(&mut self, dt: f64, observer: &mut OptionalObserver) -> Reply {
        #[cfg(feature = "rayon")]
        if observer.0.is_none() && self.step_islands(dt) {
            return Reply::Ticked;
        }
        self.begin_step(dt);
        self.open(observer, |stepper| {
            take_turns(stepper, dt as f32, |_, _| {});
            report_position(stepper);
        });
        Reply::Ticked
    }

    pub(super) fn begin_step(&mut self, dt: f64) {
        self.clock.add_step(dt);
        self.begin_tick(0.0);
    }

    /// Ticks once at least the minimum quantum has gone by (B3.1).
    pub(super) fn let_time_pass(&mut self, seconds: f64, observer: &mut OptionalObserver) -> Reply {
        let quantum = self.clock.add_time(seconds);
        if quantum <= 0.0 || quantum < self.open(observer, |stepper| stepper.rules.wide(Rule::MinQuantum)) {
            return Reply::Done;
        }
        let tick = self.begin_tick(quantum);
        self.open(observer, |stepper| {
            // The local player wakes whatever is near it, so then even sleepers are visited.
            let visits_all = stepper.local_player.is_some();
            let mut next = 0;
            while let Some(slot) =
                if visits_all { stepper.bodies.next_filled(next) } else { stepper.bodies.next_scheduled(next) }
            {
                next = slot + 1;
                update(stepper, slot, tick);
            }
            report_position(stepper);
        });
        Reply::Ticked
    }
}

/// Gives each scheduled body one step, in slot order.
pub(super) fn take_turns(stepper: &mut Stepper, dt: f32, mut after_turn: impl FnMut(&mut Stepper, u32)) {
    let (mut next, mut unfetched) = (0, 0);
    while let Some(slot) = stepper.bodies.next_scheduled(next) {
        next = slot + 1;
        stepper.prefetch_from(slot, &mut unfetched);
        if stepper.stay_idle(slot, dt) {
            continue;
        }
        let body = &mut stepper.bodies[slot];
        if body.is_steppable() && wake_if_driven(body) {
            body.begin_tick(stepper.tick, stepper.now);
            stepper.step_unless_idle(slot, dt);
            after_turn(stepper, slot);
        } else if !animates_in_place(body) {
            stepper.bodies.unschedule(slot);
        }
    }
}

/// Returns whether the body is active.
#[inline]
fn wake_if_driven(body: &mut Body) -> bool {
    body.state.active |= body.state.is_driven();
    body.state.active
}

/// Whether it is a static body with an animation of its own (B3.8).
fn animates_in_place(body: &Body) -> bool {
    body.state.has(StateFlags::STATIC) && body.state.has_cell() && body.model.def().default_animation.is_some()
}

/// One body's turn: it catches up with the clock, or it sleeps (B3.2 to B3.8).
fn update(stepper: &mut Stepper, slot: u32, tick: u32) {
    let in_place = animates_in_place(&stepper.bodies[slot]);
    if in_place || (stepper.bodies[slot].is_steppable() && is_awake(stepper, slot)) {
        stepper.bodies.schedule(slot);
        let body = &mut stepper.bodies[slot];
        body.previous = Some((tick, body.state.position));
        catch_up(stepper, slot, in_place);
    } else {
        let Body { state, is_idle, .. } = &mut stepper.bodies[slot];
        (state.active, *is_idle) = (false, false);
        if state.is_driven() {
            state.clock = stepper.now;
        } else {
            stepper.bodies.unschedule(slot);
        }
    }
}

/// Only bodies near the local player are awake (B3.3).
fn is_awake(stepper: &mut Stepper, slot: u32) -> bool {
    let Some(player) = stepper.local_player else { return wake_if_driven(&mut stepper.bodies[slot]) };
    let distance = stepper.bodies[player.slot].state.position.distance_to(&stepper.bodies[slot].state.position);
    let body = &mut stepper.bodies[slot];
    body.state.player_distance = distance;
    let is_near = body.model.def().parts.is_empty() || distance <= stepper.rules.get(Rule::ActivityRange);
    if is_near {
        body.state.make_active(stepper.now);
    }
    is_near
}

/// B3.5 and B3.6. A short rest after a split is carried over.
fn catch_up(stepper: &mut Stepper, slot: u32, in_place: bool) {
    let (now, mut clock) = (stepper.now, stepper.bodies[slot].state.clock);
    let mut left = now - clock;
    if left <= f64::from(EPSILON) || left > stepper.rules.wide(Rule::HugeQuantum) {
        stepper.bodies[slot].state.clock = now;
        return;
    }
    let longest = if in_place { left } else { stepper.rules.wide(Rule::MaxQuantum) };
    loop {
        let dt = least(left, longest);
        left -= dt;
        clock = if left > 0.0 { clock + dt } else { now };
        (stepper.step_time, stepper.bodies[slot].state.clock) = (clock, clock);
        let body = &mut stepper.bodies[slot];
        if in_place {
            stepper.animate_in_place(slot, dt as f32);
        } else if body.is_steppable() && wake_if_driven(body) {
            stepper.step_unless_idle(slot, dt as f32);
        }
        if left <= f64::from(EPSILON) || (left <= longest && left <= stepper.rules.wide(Rule::MinQuantum)) {
            break;
        }
    }
    stepper.step_time = now;
}

/// Lets the local player tell the server where it is (R7.3).
pub(super) fn report_position(stepper: &mut Stepper) {
    if let Some(player) = stepper.local_player {
        stepper.with_corrector(player.slot, |corrector, context| corrector.consider_position_report(context));
    }
}
