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
        & !(state.is_driven() | state.check_ethereal | body.is_wedged | state.position.origin.has_negative_zero())
        && body.corrector.as_ref().is_none_or(|own| own.interpolator.waypoints() | own.interpolator.failures() == 0);
    let has_played = is_at_rest && body.motion.as_mut().is_some_and(|motion| motion.play_idly(dt, step_time));
    if has_played {
        body.state.achieved_velocity = Vec3::ZERO;
    }
    has_played
}

impl Stepper<'_> {
    /// A body's whole turn in a fixed step, if it was idle in its last and still is. It reads little of the body.
    #[inline(always)]
    pub fn stay_idle(&mut self, slot: u32, dt: f32) -> bool {
        let is_allowed = self.takes(Shortcut::Idle);
        let Body { is_idle: true, motion: Some(motion), previous, state, .. } = &mut self.bodies[slot] else {
            return false;
        };
        let has_played = is_allowed && motion.play_idly(dt, self.step_time);
        if has_played {
            (*previous, state.clock) = (Some((self.tick, state.position)), self.now);
        }
        has_played
    }

    #[inline(always)]
    pub fn step_unless_idle(&mut self, slot: u32, dt: f32) {
        let is_allowed = self.takes(Shortcut::Idle);
        let body = &mut self.bodies[slot];
        body.is_idle = is_allowed
            && body.motion.as_ref().is_some_and(|motion| motion.is_idle())
            && breathe(body, dt, self.step_time);
        if body.is_idle {
            Shortcut::Idle.count_use();
        } else {
            self.step(slot, dt);
        }
    }
}
