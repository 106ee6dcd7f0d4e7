//! The "Assert" of each known failure in `spec/failures.md`.

mod f1_frozen_on_landing;
mod f2_uphill_bounce;
mod f4_cellar_ramp;
mod f5_corridor_seam;
mod f6_contact_indoors;
mod f7_rim;
mod f8_unhittable_fixture;

use surefoot::observe::Fact;
use surefoot::{Position, Vec3};
use surefoot_lab::scenario::Scenario;
use surefoot_lab::trace::TraceLine;

use crate::support::start;

/// One tick of body 1.
struct Tick {
    before: TraceLine,
    after: TraceLine,
    facts: Vec<Fact>,
}

impl Tick {
    fn advance(&self) -> Vec3 {
        let at = |line: &TraceLine| Position::new(line.cell, line.position);
        at(&self.before).offset_to(&at(&self.after))
    }

    /// What the sweep was asked for, and whether it succeeded.
    fn sweep(&self) -> Option<(Vec3, bool)> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Swept { start, target, result, .. } => Some((start.offset_to(target), result.is_some())),
            _ => None,
        })
    }

    fn advanced_in_full(&self) -> bool {
        self.sweep().is_some_and(|(request, _)| (request - self.advance()).level().length() < 0.001)
    }
}

fn ticks(scenario: &Scenario) -> Vec<Tick> {
    let (mut run, mut ticks) = (start(scenario), Vec::new());
    let id = run.body(1).unwrap();
    loop {
        let (before, mut heard) = (run.lines().next().unwrap(), Vec::new());
        if !run.next_tick_observed(&mut heard).unwrap() {
            return ticks;
        }
        let facts = heard.into_iter().filter(|(body, _)| *body == id).map(|(_, fact)| fact).collect();
        ticks.push(Tick { before, after: run.lines().next().unwrap(), facts });
    }
}

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!((found - expected).length() <= tolerance, "{found:?} is not {expected:?}");
}
