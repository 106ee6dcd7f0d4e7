//! The speed that a body keeps after it lands, on top of its run.

use super::scene::Scene;
use crate::math::{Position, Vec3, least};

impl Scene {
    /// How far a body may slide and bounce on after a landing (B4.7, B6.8). Over a crest it skips, and keeps its speed.
    pub fn slide_after(&self, velocity: Vec3) -> f32 {
        let state = &self.world.bodies[self.player.slot].state;
        let sliding = least(1.0 / -libm::logf(1.0 - state.friction.clamp(0.01, 0.99)), 10.0);
        velocity.length() * (sliding + 0.4 + 2.0 * state.elasticity * velocity.z.abs() / self.gravity)
    }

    /// The velocity after a landing on a plane (B6.8).
    pub fn bounce(&self, velocity: Vec3, normal: Vec3) -> Vec3 {
        let elasticity = self.world.bodies[self.player.slot].state.elasticity;
        velocity - normal * ((1.0 + elasticity) * velocity.dot(normal))
    }
}

/// Whether a velocity may be kept. One that leaves a plane meets no friction (B4.7), and a body that runs into the
/// slope stays on it all the same.
pub(super) fn is_frictionless(velocity: Vec3, normal: Vec3, at: &Position) -> bool {
    velocity.dot(normal) > 0.1 && at.rotation.rotate(Vec3::Y).dot(normal) < -0.05
}
