//! Shortcut: most of a server's bodies stand and breathe. All that their step changes is the frame counter.

use super::is_plain_walker;
use crate::bodies::Body;
use crate::fast::Shortcut;
use crate::math::Vec3;
use crate::step::Stepper;

/// Returns false, having changed nothing, if the step could do more than that.
#[inline(always)]
fn breathe(body: &mut Body, dt: f32, step_time: f64) -> bool {
    let state = &body.state;
    let is_at_rest = is_plain_walker(body)
        & !(state.is_driven() | state.check_ethereal | state.position.origin.has_negative_zero())
        && body.corrector.as_ref().is_none_or(|own| own.interpolator.waypoints() | own.interpolator.failures() == 0);
    let has_played = is_at_rest && body.motion.as_mut().is_some_and(|motion| motion.play_idly(dt, step_time));
    if has_played {
        body.state.achieved_velocity = Vec3::ZERO;
    }
    has_played
}

impl Stepper<'_> {
    #[inline(always)]
    pub fn step_unless_idle(&mut self, slot: u32, dt: f32) {
        let is_allowed = self.takes(Shortcut::Idle);
        let body = &mut self.bodies[slot];
        if is_allowed
            && body.motion.as_ref().is_some_and(|motion| motion.seems_idle())
            && breathe(body, dt, self.step_time)
        {
            Shortcut::Idle.count_use();
        } else {
            self.step(slot, dt);
        }
    }
}
