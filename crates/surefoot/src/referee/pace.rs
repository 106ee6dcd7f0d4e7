//! How fast and how high a player can go.

use super::allowance::ROUND_TRIP;
use crate::math::{Position, Vec3, greatest, least};
use crate::motion::{RUN, SIDESTEP, WALK};
use crate::state::Skills;
use crate::world::BodyRef;

/// The retail client's recorded runs are up to this much faster than their rates say.
const MARGIN: f32 = 1.016;
/// For a body with no skills. A run skill of exactly 800 is the fastest (M3.4).
const BEST: Skills = Skills::new(800.0, 1e10);

#[derive(Clone, Debug)]
pub(super) struct Pace {
    /// The speed of a run at rate 1 and scale 1: the animation's, or a launch's (M5.4) if that is more.
    run: f32,
    scale: f32,
    skills: Option<Skills>,
    /// Skills that the client may still be using, each with when it will have heard of the next.
    former: Vec<(Option<Skills>, f64)>,
}

impl Pace {
    pub fn of(body: BodyRef) -> Self {
        let animated = body.speeds().run / (body.scale() * body.skills().map_or(1.0, |skills| skills.run_rate()));
        Self { run: greatest(animated, RUN), scale: body.scale(), skills: body.skills(), former: Vec::new() }
    }

    pub fn update(&mut self, body: BodyRef, time: f64) {
        self.former.retain(|&(_, until)| time < until);
        if body.skills() != self.skills {
            self.former.push((std::mem::replace(&mut self.skills, body.skills()), time + ROUND_TRIP));
        }
        self.scale = body.scale();
    }

    fn best(&self, of: impl Fn(Skills) -> f32) -> f32 {
        let all = self.former.iter().map(|&(skills, _)| skills).chain([self.skills]);
        all.map(|skills| of(skills.unwrap_or(BEST))).fold(0.0, greatest)
    }

    /// The level speed of a running jump, if the client's skills are beyond doubt.
    pub fn known_launch(&self) -> Option<f32> {
        self.skills.filter(|_| self.former.is_empty()).map(|skills| RUN * skills.run_rate())
    }

    pub fn forward(&self) -> f32 {
        self.run * greatest(self.scale, 1.0) * self.best(|skills| skills.run_rate()) * MARGIN
    }

    /// A run with a sidestep (M3.2).
    pub fn top(&self) -> f32 {
        let sidestep = least(0.5 * WALK * self.best(|skills| skills.run_rate()), 3.0 * SIDESTEP);
        Vec3::new(sidestep * greatest(self.scale, 1.0) * MARGIN, self.forward(), 0.0).length()
    }

    /// The greatest speed from one position to another. A sidestep adds nothing in the direction that a body faces.
    pub fn between(&self, from: &Position, to: &Position) -> f32 {
        let way = from.offset_to(to).level().normalized_or_zero();
        let ahead = least(from.rotation.rotate(Vec3::Y).dot(way), to.rotation.rotate(Vec3::Y).dot(way));
        self.forward() / greatest(ahead, self.forward() / self.top())
    }

    pub fn jump_speed(&self, extent: f32) -> f32 {
        self.best(|skills| skills.jump_speed(extent)) * MARGIN
    }
}
