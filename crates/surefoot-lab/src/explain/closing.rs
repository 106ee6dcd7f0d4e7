//! The outcome of a tick, and the thing at fault.

use surefoot::observe::{Bend, Fact, Obstacle, Verdict};
use surefoot::{Plane, Position, Vec3, World};

use super::blame::{Blame, Met};
use super::story::{Culprit, Outcome};
use super::words;
use crate::prose::vector;

/// The engine's measure of no distance (S10.1).
const NOWHERE: f32 = 0.0002;

pub(super) fn conclude(facts: &[Fact], blame: &Blame, tick: u32, world: &World) -> (Outcome, String, Option<Culprit>) {
    let (mut before, mut after, mut aim, mut placed) = (None, None, None, None);
    let (mut is_pressing, mut is_refused, mut has_failed) = (false, false, false);
    for fact in facts {
        match fact {
            Fact::StepBegan { body, .. } => (before, is_pressing, is_refused) = (Some(body), false, false),
            Fact::StepEnded { body, .. } => after = Some(body),
            Fact::Aimed { target, .. } => aim = Some(target),
            Fact::Placed { result, .. } => placed = Some(result),
            Fact::SubStep { bend: Bend::Pressing | Bend::AlongCrease | Bend::NoCrease, .. } => is_pressing = true,
            Fact::Validated { verdict, .. } => is_refused |= *verdict != Verdict::Ok,
            Fact::Swept { result, .. } => has_failed = result.is_none(),
            _ => {}
        }
    }
    let (Some(before), Some(after), Some(aim)) = (before, after, aim) else {
        return match placed {
            Some(Some(position)) => (Outcome::Placed, format!("placed at {}.", words::place(position)), None),
            Some(None) => (Outcome::NotStepped, "not placed: it fits nowhere near.".to_owned(), None),
            None => {
                let text = "no step was taken. A body that is asleep, static, frozen, held or in no cell takes none.";
                (Outcome::NotStepped, text.to_owned(), None)
            }
        };
    };
    let (asked, moved) = (before.position.distance_to(aim), before.position.distance_to(&after.position));
    let has_landed = before.contact_plane.is_none() && after.contact_plane.is_some() && blame.ground.is_some();
    let guilty = blame.guilty.as_ref().or(blame.pressed_before.as_ref().filter(|_| is_pressing));
    let is_hindered = guilty.is_some() || is_pressing || is_refused;
    let (outcome, mut text, met) = if has_landed {
        (Outcome::Landed, format!("landed after {moved:.3} m."), blame.ground.as_ref())
    } else if is_hindered && moved <= NOWHERE {
        (Outcome::Stopped, format!("stopped; it made none of the {asked:.3} m that it asked for."), guilty)
    } else if is_hindered {
        (Outcome::Deflected, format!("turned or cut short; it asked for {asked:.3} m and moved {moved:.3} m."), guilty)
    } else if has_failed && facts.iter().any(|fact| matches!(fact, Fact::SubStep { .. })) {
        (Outcome::Still, "it stayed where it was: nothing is left of its move along the ground.".to_owned(), None)
    } else if has_failed {
        (Outcome::Stopped, format!("stopped; a move of {asked:.0} m is too long to sweep."), None)
    } else if moved <= NOWHERE {
        (Outcome::Still, "it stayed where it was, with nothing in its way.".to_owned(), None)
    } else {
        (Outcome::Moved, format!("moved {moved:.3} m, with nothing in its way."), None)
    };
    let culprit = met.map(|met| identify(met, world));
    if let Some(culprit) = &culprit {
        let rim = if met.is_some_and(|met| met.is_rim) { "the rim of " } else { "" };
        text += &format!(" {}: {rim}{}", if has_landed { "On" } else { "At fault" }, culprit.name);
        text.extend(culprit.normal.map(|normal| format!(", {}", words::surface(normal, world))));
        if !culprit.corners.is_empty() {
            let corners: Vec<_> = culprit.corners.iter().map(|&corner| vector(corner)).collect();
            text += &format!(", with corners {}", corners.join(" "));
        } else if let Some(position) = position_of(culprit.obstacle, world) {
            text += &format!(", at {}", words::place(&position));
        }
        text.push('.');
        if culprit.tick != tick {
            text += &format!(" It was met at tick {}, and left the sliding normal that holds the body.", culprit.tick);
        }
    } else if is_pressing && !has_landed {
        text += " At fault: a sliding normal from before the first tick heard.";
    }
    (outcome, text, culprit)
}

fn position_of(obstacle: Obstacle, world: &World) -> Option<Position> {
    match obstacle {
        Obstacle::Fixed(block, index) => {
            world.block(block)?.objects().get(index as usize).map(|object| object.position())
        }
        Obstacle::Body(id) => world.body(id).ok().map(|body| body.position()),
        _ => None,
    }
}

fn identify(met: &Met, world: &World) -> Culprit {
    let Met { obstacle, part, block, tick, .. } = *met;
    let (name, polygon, normal, corners) = match &met.touch {
        Some(touch) => {
            let name = words::polygon(touch.polygon, part, obstacle, world);
            (name, Some(touch.polygon), Some(touch.normal), touch.corners.clone())
        }
        None => {
            let normal = met.plane.map(|plane| plane.normal);
            (words::obstacle(obstacle, world), None, normal, triangle(met, world).unwrap_or_default())
        }
    };
    Culprit { obstacle, name, part, polygon, normal, corners, block, tick }
}

/// The corners of the ground that has the plane met: one triangle, or the whole cell if both lie in it.
fn triangle(met: &Met, world: &World) -> Option<Vec<Vec3>> {
    let (Obstacle::Terrain(cell), Some(plane)) = (met.obstacle, met.plane) else { return None };
    let faces = world.block(cell.block())?.faces().take_while(|face| matches!(face.obstacle, Obstacle::Terrain(_)));
    let mut corners: Vec<Vec3> = Vec::new();
    for face in faces.filter(|face| face.obstacle == met.obstacle) {
        if Plane::of_polygon(&face.corners).is_some_and(|own| own.normal == plane.normal) {
            corners.extend(face.corners);
        }
    }
    if corners.len() > 3 {
        let middle = corners.iter().fold(Vec3::ZERO, |sum, &corner| sum + corner) * (1.0 / corners.len() as f32);
        let bearing = |corner: &Vec3| libm::atan2f(corner.y - middle.y, corner.x - middle.x);
        corners.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        corners.dedup();
    }
    let offset = met.block.offset_to(cell.block());
    Some(corners.into_iter().map(|corner| corner + offset).collect())
}

pub(super) fn describe(met: &Met, world: &World) -> String {
    identify(met, world).name
}
