//! Aiming a missile.

use super::{World, check};
use crate::error::Error;
use crate::math::{Position, Vec3};
use crate::rules::Rule;

/// How a missile flies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trajectory {
    /// Straight, for a missile without `GRAVITY`. The speed is that along its path.
    Flat,
    /// Under this world's gravity. The speed is the level part of its velocity, so a slower missile goes higher.
    Arc,
}

/// A shot that hits, if nothing is in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// In the world's axes.
    pub velocity: Vec3,
    /// The time of flight.
    pub seconds: f32,
}

impl World {
    /// The velocity at which a missile meets a target that keeps its own velocity.
    ///
    /// `None` if the target outruns it, or if the speed cap would spoil the shot (B4.5).
    pub fn aim(
        &self,
        from: Position,
        target: Position,
        target_velocity: Vec3,
        speed: f32,
        trajectory: Trajectory,
    ) -> Result<Option<Launch>, Error> {
        check::position(&from).and(check::position(&target)).and(check::vector("a velocity", target_velocity))?;
        check::within("a speed", speed, 0.001..=1000.0)?;
        let (offset, is_arc) = (from.offset_to(&target), trajectory == Trajectory::Arc);
        let [apart, drift] = [offset, target_velocity].map(|vector| if is_arc { vector.level() } else { vector });
        // The earliest root of |apart + drift t| = speed t, in the form that holds when the two speeds are equal.
        let (a, b, c) =
            (drift.dot_wide(drift) - f64::from(speed * speed), apart.dot_wide(drift), apart.dot_wide(apart));
        let seconds = (c / ((b * b - a * c).sqrt() - b)) as f32;
        let gained = Vec3::up(if is_arc { self.rules.get(Rule::Gravity) as f32 * seconds } else { 0.0 });
        let velocity = offset / seconds + target_velocity - gained * 0.5;
        let cap = self.rules.get(Rule::SpeedCap) as f32 + 0.001;
        let hits =
            seconds > 0.0 && seconds.is_finite() && velocity.length() <= cap && (velocity + gained).length() <= cap;
        Ok(hits.then_some(Launch { velocity, seconds }))
    }
}
