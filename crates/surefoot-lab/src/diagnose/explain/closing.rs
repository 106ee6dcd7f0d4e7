//! The outcome of a step, and the thing at fault.

use surefoot::observe::{Bend, EdgeResponse, Fact, Obstacle, Verdict};
use surefoot::{Plane, Position, Vec3, World};

use super::blame::{Blame, Met, outside_placements};
use super::story::{Cause, Culprit, Outcome};
use super::words;
use crate::support::prose::vector;

/// The engine's measure of no distance (S10.1).
const NOWHERE: f32 = 0.0002;

pub(super) const NO_FLOOR: &str =
    " At fault: a contact plane with nothing under it, which each refusal puts back (S10.2).";

/// How a tick ended, and why.
#[derive(Clone, Debug)]
pub(super) struct TickEnding {
    pub outcome: Outcome,
    /// What happened, with this tick's figures.
    pub what: String,
    /// Sentences that hold for any tick that is like it, each after a space.
    pub why: String,
    /// The same, of what ails the body whatever the tick.
    pub stuck: String,
    pub cause: Option<Cause>,
    pub culprit: Option<Culprit>,
}

impl TickEnding {
    pub fn new(outcome: Outcome, what: impl Into<String>) -> Self {
        Self { outcome, what: what.into(), why: String::new(), stuck: String::new(), cause: None, culprit: None }
    }

    fn name(&mut self, met: &Met, world: &World) -> String {
        self.culprit = Some(identify(met, world));
        describe(met, world)
    }

    /// The move was bent before anything was tested, so what left the normal is at fault only while it is still there.
    fn blame_normal(&mut self, normal: Vec3, blame: &Blame, world: &World) {
        let origin = match &blame.pressed_before {
            None => "It is from before the first tick heard.".to_owned(),
            Some(met) if blame.has_cleared => {
                let name = words::obstacle(met.obstacle, world);
                format!("It was left at tick {} by {name}, which is no longer in the way.", met.tick)
            }
            Some(met) => format!("It was left at tick {} by {}.", met.tick, self.name(met, world)),
        };
        self.cause = Some(Cause::SlidingNormal);
        self.why = format!(
            " At fault: the sliding normal {}, which bends the move before anything is tested (S4.2). {origin} \
             Any move that is not squarely against the normal drops it.",
            vector(normal)
        );
    }
}

/// How the last step of a tick ended, unless there was none. What placements did is left out.
pub(super) fn conclude(facts: &[Fact], blame: &Blame, world: &World) -> Option<TickEnding> {
    let (mut before, mut after, mut aim, mut swept) = (None, None, None, None);
    let (mut is_pressing, mut is_refused, mut has_sub_steps, mut has_looked_back) = (false, false, false, false);
    for fact in outside_placements(facts) {
        match fact {
            Fact::StepBegan { body, .. } => {
                (before, swept) = (Some(body), None);
                (is_pressing, is_refused, has_sub_steps, has_looked_back) = (false, false, false, false);
            }
            Fact::StepEnded { body, .. } => after = Some(body),
            Fact::Aimed { target, .. } => aim = Some(target),
            Fact::SubStep { bend, .. } => {
                has_sub_steps = true;
                is_pressing |= matches!(bend, Bend::Pressing | Bend::AlongCrease | Bend::NoCrease);
            }
            Fact::Edge { response: EdgeResponse::LookBack, .. } => has_looked_back = true,
            Fact::Validated { verdict, .. } => is_refused |= *verdict != Verdict::Ok,
            Fact::Swept { result, .. } => swept = Some(*result),
            _ => {}
        }
    }
    let (before, after, has_failed) = (before?, after?, swept == Some(None));
    let asked = before.position.distance_to(aim?);
    let moved = swept.flatten().map_or(0.0, |result| before.position.distance_to(&result));
    let landed_on = blame.ground.as_ref().filter(|_| before.contact_plane.is_none() && after.contact_plane.is_some());
    let is_hindered = blame.guilty.is_some() || is_pressing || is_refused;
    let springboard = words::springboard(before, world).map(|normal| words::surface(normal, world));
    let (outcome, what) = if landed_on.is_some() {
        (Outcome::Landed, format!("landed after {moved:.3} m."))
    } else if is_hindered && moved <= NOWHERE {
        (Outcome::Stopped, format!("stopped; it made none of the {asked:.3} m that it asked for."))
    } else if is_hindered {
        (Outcome::Deflected, format!("turned or cut short; it asked for {asked:.3} m and moved {moved:.3} m."))
    } else if has_failed && has_sub_steps {
        (Outcome::Still, "it stayed where it was: nothing is left of its move along the ground.".to_owned())
    } else if has_failed {
        (Outcome::Stopped, format!("stopped; a move of {asked:.0} m is too long to sweep."))
    } else if moved <= NOWHERE {
        (Outcome::Still, "it stayed where it was, with nothing in its way.".to_owned())
    } else {
        (Outcome::Moved, format!("moved {moved:.3} m, with nothing in its way."))
    };
    let mut ending = TickEnding::new(outcome, what);
    if let Some(met) = landed_on {
        ending.why = format!(" On: {}.", ending.name(met, world));
    } else if let Some(met) = &blame.guilty {
        ending.why = format!(" At fault: {}.", ending.name(met, world));
    } else if let Some(normal) = before.sliding_normal.or(after.sliding_normal).filter(|_| is_pressing) {
        ending.blame_normal(normal, blame, world);
    } else if is_refused && has_looked_back {
        ending.why = NO_FLOOR.to_owned();
    }
    if let Some(ground) = springboard {
        ending.why.insert_str(0, &format!(" It is a jump from {ground} (M5.9)."));
    }
    Some(ending)
}

/// Its name, what it is to a walker, and where it is.
pub(super) fn describe(met: &Met, world: &World) -> String {
    let culprit = identify(met, world);
    let mut text = format!("{}{}", if met.is_rim { "the rim of " } else { "" }, culprit.name);
    text.extend(culprit.normal.map(|normal| format!(", {}", words::surface(normal, world))));
    if !culprit.corners.is_empty() {
        let corners: Vec<_> = culprit.corners.iter().map(|&corner| vector(corner)).collect();
        text += &format!(", with corners {}", corners.join(" "));
    } else if let Some(position) = position_of(culprit.obstacle, world) {
        text += &format!(", at {}", words::place(&position));
    }
    text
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
