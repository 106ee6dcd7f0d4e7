//! Moving a server's copy of a player to where its client says it is.
//!
//! A report says where the player is, not how it came there. So a few plain routes are tried, every part of each a
//! real sweep, and the first that arrives is taken, or else the one that comes nearest.

use smallvec::SmallVec;

use super::{Stepper, sweep};
use crate::math::{Position, Vec3};
use crate::rules::Rule;
use crate::sweep::{Outcome, Seed};

/// Places this near are the same place. It is the height at which a body rests over its floor.
const NEAR: f32 = 0.005;
/// A slope or a wall bends a sweep off its aim (S4.2), so a leg is aimed again from where it ended.
const MAX_AIMS: usize = 8;

#[derive(Clone, Copy)]
enum Leg {
    /// Over the ground to the target.
    Walk,
    /// Straight to the target.
    Fly,
    /// Level with the higher end, to over the lower: onto a ledge, or off one.
    Clear,
}

const ROUTES: [&[Leg]; 4] =
    [&[Leg::Walk], &[Leg::Fly, Leg::Walk], &[Leg::Walk, Leg::Fly, Leg::Walk], &[Leg::Clear, Leg::Fly, Leg::Walk]];

/// Sweeps that have been tried one after another, but not committed.
struct Trial {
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
            if self.crowd[slot].state.has_cell()
                && let Ok(outcome) = self.travel(slot, seed, aim)
            {
                self.commit(slot, &outcome);
            }
        }
        self.crowd[slot].state.position.rotation = target.rotation;
        self.follow_frame(slot);
        self.crowd[slot].state.position.distance_to(target)
    }

    fn try_route(&mut self, slot: u32, route: &[Leg], target: &Position) -> Trial {
        let state = &self.crowd[slot].state;
        let footing = Seed { contact: state.contact, on_walkable: state.on_walkable, ..Seed::default() };
        let mut trial = Trial { sweeps: SmallVec::new(), end: state.position, footing };
        for leg in route {
            let aim = match (leg, trial.end.offset_to(target).z) {
                (Leg::Clear, rise @ 0.0..) => raised(&trial.end, rise),
                (Leg::Clear, rise) => raised(target, -rise),
                _ => *target,
            };
            for _ in 0..MAX_AIMS {
                let seed = if matches!(leg, Leg::Walk) { trial.footing } else { Seed::default() };
                let left = trial.end.distance_to(&aim);
                // The first sweep counts even if it gains nothing, for what it touches.
                let is_first = trial.sweeps.is_empty();
                let is_worthwhile = |outcome: &Outcome| is_first || outcome.position.distance_to(&aim) < left;
                if trial.end.offset_to(&aim).is_negligible()
                    || !self.extend(slot, &mut trial, seed, aim, is_worthwhile)
                    || left - trial.end.distance_to(&aim) < NEAR
                {
                    break;
                }
            }
        }
        if trial.footing.contact.is_none() {
            // A flight that ends at resting height has not yet touched its floor.
            let below = raised(&trial.end, -2.0 * NEAR);
            self.extend(slot, &mut trial, Seed::default(), below, |outcome| outcome.found.contact.is_some());
        }
        trial
    }

    /// Sweeps on from the end of a trial, and returns whether the sweep was kept.
    fn extend(
        &mut self,
        slot: u32,
        trial: &mut Trial,
        seed: Seed,
        aim: Position,
        keep: impl Fn(&Outcome) -> bool,
    ) -> bool {
        let (id, mover) = (self.crowd[slot].id, self.crowd[slot].mover());
        let swept = sweep!(self, id, &mover, &trial.end, |sweep| sweep.run(&seed, &aim));
        let Some(Outcome { position, found, .. }) = swept.ok().filter(|outcome| outcome.has_cell && keep(outcome))
        else {
            return false;
        };
        let on_walkable = found.contact.is_some_and(|on| on.plane.normal.z >= self.rules.get(Rule::FloorLimit));
        (trial.end, trial.footing) = (position, Seed { contact: found.contact, on_walkable, ..Seed::default() });
        trial.sweeps.push((seed, aim));
        true
    }
}

fn raised(position: &Position, height: f32) -> Position {
    Position { origin: position.origin + Vec3::up(height), ..*position }
}
