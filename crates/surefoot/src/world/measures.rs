//! What a server's game rules ask about a body: its size, its pace and its motions.

use super::BodyRef;
use crate::message::{MotionCommand, Slot};
use crate::motion::{MotionTiming, cylinder_distance};

/// How fast a body's animations move it, in its present stance and at its scale. All are 0 with no motion table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Speeds {
    /// In m/s.
    pub walk: f32,
    /// In m/s, at the run rate of its skills.
    pub run: f32,
    /// In degrees a second. At a run it turns half as fast again (M3.2).
    pub turn: f32,
}

impl BodyRef<'_> {
    /// Its model's radius, at its scale. It is for ranges: collisions use the spheres.
    pub fn radius(self) -> f32 {
        self.model().def().radius * self.scale()
    }

    /// Its model's height, at its scale.
    pub fn height(self) -> f32 {
        self.model().def().height * self.scale()
    }

    /// The gap between two bodies taken as cylinders, negative if they overlap: the game's measure of range (B2.11).
    #[doc(alias("CylinderDistance", "get_distance_to_object"))]
    pub fn cylinder_distance(self, other: BodyRef) -> f32 {
        let cylinder = |body: BodyRef| [body.position().origin.z, body.radius(), body.height()];
        cylinder_distance(self.position().distance_to(&other.position()), cylinder(self), cylinder(other))
    }

    /// How fast it walks, runs and turns.
    pub fn speeds(self) -> Speeds {
        let (Some(table), Some(motion)) = (self.motion_table(), &self.body.motion) else { return Speeds::default() };
        let pace = |command| table.pace(motion.interpreter.interpreted.style, command);
        let run_rate = self.skills().map_or(motion.interpreter.remembered_rate, |skills| skills.run_rate());
        Speeds {
            walk: pace(MotionCommand::WALK_FORWARD).0.length() * self.scale(),
            run: pace(MotionCommand::RUN_FORWARD).0.length() * self.scale() * run_rate,
            turn: pace(MotionCommand::TURN_RIGHT).1.length().to_degrees(),
        }
    }

    /// Whether an action, or the passage into a stance or a looping motion, has yet to finish (M7).
    #[doc(alias("IsAnimating", "motions_pending"))]
    pub fn is_animating(self) -> bool {
        self.body.motion.as_ref().is_some_and(|motion| motion.is_animating())
    }

    /// The [timing](crate::geometry::MotionTable::timing) of a motion from its present stance and looping state.
    pub fn timing(self, motion: Slot) -> Option<MotionTiming> {
        self.body.motion.as_ref()?.timing(motion)
    }
}
