//! The placements of a tick, and how they change its outcome.

use surefoot::Position;
use surefoot::observe::{Correction, Fact};

use super::closing::TickEnding;
use super::story::{Cause, Outcome};
use crate::support::prose::{misplacement, place};

/// Joins the tick's last placement, if it had any, to the ending of its step.
pub(super) fn join(step: Option<TickEnding>, facts: &[Fact]) -> TickEnding {
    let Some(mut placing) = last_placing(facts) else {
        let what = "no step was taken. A body that is asleep, static, frozen, held or out of the world takes none.";
        return step.unwrap_or(TickEnding::new(Outcome::NotStepped, what));
    };
    let Some(step) = step else { return placing };
    if placing.outcome == Outcome::NotStepped {
        return TickEnding { why: format!("{} It was {}{}", step.why, placing.what, placing.why), ..step };
    }
    if step.outcome != Outcome::Still {
        let order = if placing.cause == Some(Cause::Stall) { "Before that" } else { "Then" };
        placing.why += &format!(" {order}: {}{}", step.what, step.why);
    }
    TickEnding { culprit: step.culprit, cause: placing.cause.or(step.cause), ..placing }
}

fn last_placing(facts: &[Fact]) -> Option<TickEnding> {
    let index = facts.iter().rposition(|fact| matches!(fact, Fact::Placed { .. }))?;
    let Fact::Placed { requested, result, .. } = &facts[index] else { return None };
    let snap = snap(&facts[..index], &facts[index + 1..]);
    let ending = match result {
        None => {
            TickEnding::new(Outcome::NotStepped, format!("not placed at {}: it fits nowhere near.", place(requested)))
        }
        Some(to) => {
            let at = misplacement(requested, to).map_or_else(|| place(to), |moved| format!("{}, {moved}", place(to)));
            match snap {
                None => TickEnding::new(Outcome::Placed, format!("placed at {at}.")),
                Some((.., from)) => {
                    TickEnding::new(Outcome::Snapped, format!("snapped {:.3} m, to {at}.", from.distance_to(to)))
                }
            }
        }
    };
    let Some((cause, why, _)) = snap else { return Some(ending) };
    Some(TickEnding { why: format!(" {why}"), cause: Some(cause), ..ending })
}

/// The correction that called for a placement, from the facts on either side of it, and where the body was.
fn snap(earlier: &[Fact], later: &[Fact]) -> Option<(Cause, &'static str, Position)> {
    let stall = earlier.iter().rfind(|fact| matches!(fact, Fact::Stalled { .. } | Fact::StepEnded { .. }));
    // Only a commit's changes of velocity come between a placement and the fact of its correction.
    let next = later.iter().find(|fact| !matches!(fact, Fact::Velocity { .. }));
    let (cause, why, body) = match (stall, next) {
        (Some(Fact::Stalled { body, forced: true, .. }), _) => {
            (Cause::Stall, "A stall snap, forced by the blip distance (R4.2).", body)
        }
        (Some(Fact::Stalled { body, .. }), _) => {
            (Cause::Stall, "A stall snap: it could not walk to its correction (R4.8).", body)
        }
        (_, Some(Fact::Corrected { correction, body, .. })) => match correction {
            Correction::Teleport => (Cause::Teleport, "A teleport: a newer teleport stamp, or no cell (R2.3).", body),
            Correction::ForcePosition => (Cause::Teleport, "The server put the local player back (R2.1).", body),
            Correction::Far => (Cause::Far, "It is too far from the player to walk to a correction (R2.3).", body),
            _ => return None,
        },
        _ => return None,
    };
    Some((cause, why, body.position))
}
