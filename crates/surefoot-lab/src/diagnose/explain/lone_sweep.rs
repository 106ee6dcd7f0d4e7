//! A sweep with no step round it, in words.

use surefoot::observe::{Bend, Fact, Stage};
use surefoot::{SweepState, World};

use super::blame::Blame;

use super::{closing, narrate, words};
use crate::support::prose::{place, vector};

pub(crate) fn narration(facts: &[Fact], world: &World) -> String {
    narrate::narrate(facts, world).iter().flat_map(|passage| &passage.lines).map(|line| format!("{line}\n")).collect()
}

pub(crate) fn state(state: &SweepState, world: &World) -> String {
    let ground = match state.contact_plane {
        Some(plane) => format!("on {}", words::surface(plane.normal, world)),
        None => "with no contact plane".to_owned(),
    };
    let wall = state.sliding_normal.map_or(String::new(), |normal| format!(", sliding normal {}", vector(normal)));
    format!("{}, {ground}{wall}", place(&state.position))
}

/// The rule and the polygon that decide where it ends: what was in the way, or else what it came to rest on.
pub(crate) fn decider(facts: &[Fact], world: &World) -> String {
    let mut blame = Blame::default();
    blame.follow(0, facts);
    let (mut collision, mut contact, mut other) = ("S10.2", "", "S3.3, since it asks to go nowhere");
    let mut is_rising = false;
    for fact in facts {
        match *fact {
            Fact::CollisionNormal { rule, .. } => collision = rule,
            Fact::ContactPlane { rule, .. } => contact = rule,
            Fact::Stage { stage: Stage::Cleared, rising: true, .. } => is_rising = true,
            Fact::SettlingEnded { refusal, .. } if std::mem::take(&mut is_rising) && refusal.is_none() => {
                other = "S7.4, a step up"
            }
            Fact::SubStep { bend: Bend::Pressing | Bend::AlongCrease | Bend::NoCrease, .. } => {
                other = "S4.2, which bends the move along the sliding normal"
            }
            Fact::SubStep { .. } if other.starts_with("S3.3") => other = "S10.1, since nothing is in the way",
            _ => {}
        }
    }
    match (&blame.guilty, &blame.ground) {
        (Some(met), _) => format!("{collision}, against {}", closing::describe(met, world)),
        (None, Some(met)) => format!("{other}; {contact}, on {}", closing::describe(met, world)),
        (None, None) => other.to_owned(),
    }
}
