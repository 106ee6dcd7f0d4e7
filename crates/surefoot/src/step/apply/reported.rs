//! Moving a server's copy of a player to where its client says it is.
//!
//! A report says where the player is, not how it came there. So a few plain routes are tried, every part of each a
//! real sweep, and the first that arrives is taken, or else the one that comes nearest.

use smallvec::SmallVec;

use crate::math::{Position, Vec3};
use crate::step::{Stepper, sweep};
use crate::sweep::{Outcome, Seed};

/// Places this near are the same place. It is the height at which a body rests over its floor.
const NEAR: f32 = 0.005;
/// A slope or a wall bends a sweep off its aim (S4.2), so a leg is aimed again from where it ended.
const MAX_AIMS: usize = 8;

#[derive(Clone, Copy)]
enum RouteLeg {
    /// Over the ground to the target.
    Walk,
    /// Straight to the target.
    Fly,
    /// Level with the higher end, to over the lower: onto a ledge, or off one.
    Clear,
}

const ROUTES: [&[RouteLeg]; 4] = [
    &[RouteLeg::Walk],
    &[RouteLeg::Fly, RouteLeg::Walk],
    &[RouteLeg::Walk, RouteLeg::Fly, RouteLeg::Walk],
    &[RouteLeg::Clear, RouteLeg::Fly, RouteLeg::Walk],
];

/// Sweeps that have been tried one after another, but not committed.
struct TriedRoute {
    sweeps: SmallVec<[(Seed, Position); 8]>,
    end: Position,
    footing: Seed,
}

impl Stepper<'_> {
    /// Returns how far short the body stopped.
    pub fn move_as_reported(&mut self, slot: u32, target: &Position) -> f32 {
        let mut best = self.try_route(slot, ROUTES[0], target);
        for route in &ROUTES[1..] {
            let shortfall = best.end.distance_to(target);
            if shortfall > NEAR {
                let other = self.try_route(slot, route, target);
                if other.end.distance_to(target) < shortfall - NEAR {
                    best = other;
                }
            }
        }
        for (seed, aim) in &best.sweeps {
            // A commit can spend a missile, so a later sweep may leave the world though its trial did not.
            if self.bodies[slot].state.has_cell()
                && let Ok(outcome) = self.travel(slot, seed, aim)
            {
                self.commit(slot, &outcome);
            }
        }
        self.bodies[slot].state.position.rotation = target.rotation;
        self.follow_frame(slot);
        self.bodies[slot].state.position.distance_to(target)
    }

    fn try_route(&mut self, slot: u32, route: &[RouteLeg], target: &Position) -> TriedRoute {
        let state = &self.bodies[slot].state;
        let footing = Seed { contact: state.contact, on_walkable: state.on_walkable, ..Seed::default() };
        let mut tried = TriedRoute { sweeps: SmallVec::new(), end: state.position, footing };
        for leg in route {
            let aim = match (leg, tried.end.offset_to(target).z) {
                (RouteLeg::Clear, rise @ 0.0..) => raised(&tried.end, rise),
                (RouteLeg::Clear, rise) => raised(target, -rise),
                _ => *target,
            };
            for _ in 0..MAX_AIMS {
                let seed = if matches!(leg, RouteLeg::Walk) { tried.footing } else { Seed::default() };
                let left = tried.end.distance_to(&aim);
                // The first sweep counts even if it gains nothing, for what it touches.
                let is_first = tried.sweeps.is_empty();
                let is_worthwhile = |outcome: &Outcome| is_first || outcome.position.distance_to(&aim) < left;
                if tried.end.offset_to(&aim).is_negligible()
                    || !self.extend(slot, &mut tried, seed, aim, is_worthwhile)
                    || left - tried.end.distance_to(&aim) < NEAR
                {
                    break;
                }
            }
        }
        if tried.footing.contact.is_none() {
            // A flight that ends at resting height has not yet touched its floor.
            let below = raised(&tried.end, -2.0 * NEAR);
            self.extend(slot, &mut tried, Seed::default(), below, |outcome| outcome.found.contact.is_some());
        }
        tried
    }

    /// Sweeps on from the end of a route, and returns whether the sweep was kept.
    fn extend(
        &mut self,
        slot: u32,
        tried: &mut TriedRoute,
        seed: Seed,
        aim: Position,
        keep: impl Fn(&Outcome) -> bool,
    ) -> bool {
        let (id, mover) = (self.bodies[slot].id, self.bodies[slot].mover());
        let swept = sweep!(self, id, &mover, &tried.end, |sweep| sweep.run(&seed, &aim));
        let Some(Outcome { position, found, .. }) = swept.ok().filter(|outcome| outcome.has_cell && keep(outcome))
        else {
            return false;
        };
        let on_walkable = found.contact.is_some_and(|on| self.rules.is_walkable(on.plane.normal));
        (tried.end, tried.footing) = (position, Seed { contact: found.contact, on_walkable, ..Seed::default() });
        tried.sweeps.push((seed, aim));
        true
    }
}

fn raised(position: &Position, height: f32) -> Position {
    Position { origin: position.origin + Vec3::up(height), ..*position }
}
