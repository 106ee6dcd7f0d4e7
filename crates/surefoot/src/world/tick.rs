//! Which bodies take a step when (B3).

use super::input::Onlooker;
use super::{Reply, World};
use crate::crowd::Body;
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

    pub(super) fn step_all(&mut self, dt: f64, onlooker: &mut Onlooker) -> Reply {
        self.clock.add_step(dt);
        let tick = self.begin_tick(0.0);
        #[cfg(feature = "rayon")]
        self.give_head_starts(dt as f32, onlooker);
        self.open(onlooker, |world| {
            let (mut next, mut unfetched) = (0, world.first_to_prefetch());
            while let Some(slot) = world.crowd.next_roused(next) {
                next = slot + 1;
                if slot >= unfetched {
                    unfetched = world.prefetch(slot);
                }
                if let Some(start) = world.crowd.redeem(slot) {
                    if start.has_motion {
                        world.finish_step(slot);
                    }
                    continue;
                }
                let body = &mut world.crowd[slot];
                if body.is_steppable() && wake_if_driven(body) {
                    body.begin_tick(tick, world.now);
                    world.step(slot, dt as f32);
                } else if !animates_in_place(body) {
                    world.crowd.lull(slot);
                }
            }
            report_position(world);
        });
        Reply::Ticked
    }

    /// Ticks once at least the minimum quantum has gone by (B3.1).
    pub(super) fn let_time_pass(&mut self, seconds: f64, onlooker: &mut Onlooker) -> Reply {
        let quantum = self.clock.add_time(seconds);
        if quantum <= 0.0 || quantum < self.open(onlooker, |world| world.rules.wide(Rule::MinQuantum)) {
            return Reply::Done;
        }
        let tick = self.begin_tick(quantum);
        self.open(onlooker, |world| {
            // The local player wakes whatever is near it, so then even sleepers are visited.
            let visits_all = world.local_player.is_some();
            let mut next = 0;
            while let Some(slot) =
                if visits_all { world.crowd.next_filled(next) } else { world.crowd.next_roused(next) }
            {
                next = slot + 1;
                update(world, slot, tick);
            }
            report_position(world);
        });
        Reply::Ticked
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
fn update(world: &mut Stepper, slot: u32, tick: u32) {
    let in_place = animates_in_place(&world.crowd[slot]);
    if in_place || (world.crowd[slot].is_steppable() && is_awake(world, slot)) {
        world.crowd.rouse(slot);
        let body = &mut world.crowd[slot];
        body.previous = Some((tick, body.state.position));
        catch_up(world, slot, in_place);
    } else {
        let state = &mut world.crowd[slot].state;
        state.active = false;
        if state.is_driven() {
            state.clock = world.now;
        } else {
            world.crowd.lull(slot);
        }
    }
}

/// Only bodies near the local player are awake (B3.3).
fn is_awake(world: &mut Stepper, slot: u32) -> bool {
    let Some(player) = world.local_player else { return wake_if_driven(&mut world.crowd[slot]) };
    let distance = world.crowd[player.slot].state.position.distance_to(&world.crowd[slot].state.position);
    let body = &mut world.crowd[slot];
    body.state.player_distance = distance;
    let is_near = body.model.def().parts.is_empty() || distance <= world.rules.get(Rule::ActivityRange);
    if is_near {
        body.state.make_active(world.now);
    }
    is_near
}

/// B3.5 and B3.6. A short rest after a split is carried over.
fn catch_up(world: &mut Stepper, slot: u32, in_place: bool) {
    let (now, mut clock) = (world.now, world.crowd[slot].state.clock);
    let mut left = now - clock;
    if left <= f64::from(EPSILON) || left > world.rules.wide(Rule::HugeQuantum) {
        world.crowd[slot].state.clock = now;
        return;
    }
    let longest = if in_place { left } else { world.rules.wide(Rule::MaxQuantum) };
    loop {
        let dt = least(left, longest);
        left -= dt;
        clock = if left > 0.0 { clock + dt } else { now };
        (world.step_time, world.crowd[slot].state.clock) = (clock, clock);
        let body = &mut world.crowd[slot];
        if in_place {
            world.animate_in_place(slot, dt as f32);
        } else if body.is_steppable() && wake_if_driven(body) {
            world.step(slot, dt as f32);
        }
        if left <= f64::from(EPSILON) || (left <= longest && left <= world.rules.wide(Rule::MinQuantum)) {
            break;
        }
    }
    world.step_time = now;
}

/// Lets the local player tell the server where it is (R7.3).
fn report_position(world: &mut Stepper) {
    if let Some(player) = world.local_player {
        world.correct(player.slot, |corrector, pilot| corrector.consider_position_report(pilot));
    }
}
