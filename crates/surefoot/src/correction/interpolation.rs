//! Walking a body to where the server says it is, so that the correction is itself swept (R4).

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::math::{EPSILON, Frame, Position};
use crate::message::SnapCause;
use crate::motion::MotionContext;
use crate::rules::Rule;
use crate::state::State;

/// Nearer than this, two positions are one.
const NEAR: f32 = 0.05;
const MAX_WAYPOINTS: usize = 20;
/// A reference distance from which any window gains enough.
const UNMEASURED: f32 = 999_999.0;

/// The last few steps, by which progress is judged (R4.5).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Window {
    steps: u8,
    time: f32,
    reference: f32,
}

impl Window {
    const fn from(reference: f32) -> Self {
        Self { steps: 0, time: 0.0, reference }
    }
}

#[doc(alias = "InterpolationManager")]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Interpolator {
    waypoints: VecDeque<Position>,
    keeps_heading: bool,
    failures: u8,
    /// The failures were forced by the blip distance.
    is_blip: bool,
    last_failed: Option<Position>,
    window: Window,
}

impl Default for Interpolator {
    fn default() -> Self {
        Self {
            waypoints: VecDeque::new(),
            keeps_heading: false,
            failures: 0,
            is_blip: false,
            last_failed: None,
            window: Window::from(UNMEASURED),
        }
    }
}

impl Interpolator {
    pub fn waypoints(&self) -> u32 {
        self.waypoints.len() as u32
    }

    pub fn failures(&self) -> u32 {
        self.failures.into()
    }

    /// Empties the queue and forgets the failures (R4.1).
    pub fn stop(&mut self) {
        self.waypoints.clear();
        (self.failures, self.is_blip, self.window) = (0, false, Window::from(UNMEASURED));
    }

    /// R4.2. It may turn the body.
    pub fn aim_at(&mut self, body: &mut State, mut goal: Position, keep_heading: bool, is_local_player: bool) {
        let blip_distance = match (body.position.cell.is_outdoor(), is_local_player) {
            (true, _) => 100.0,
            (false, true) => 25.0,
            (false, false) => 20.0,
        };
        if self.waypoints.back().unwrap_or(&body.position).distance_to(&goal) > blip_distance {
            (self.failures, self.is_blip) = (4, true);
        } else if body.position.distance_to(&goal) <= NEAR {
            if !keep_heading {
                body.position.rotation = body.position.rotation.with_heading(goal.heading());
            }
            return self.stop();
        } else {
            while self.waypoints.pop_back_if(|last| last.distance_to(&goal) < NEAR).is_some() {}
            self.keeps_heading = keep_heading;
        }
        self.waypoints.drain(..(self.waypoints.len() + 1).saturating_sub(MAX_WAYPOINTS));
        if self.keeps_heading {
            goal.rotation = goal.rotation.with_heading(body.position.heading());
        }
        self.waypoints.reserve_exact(MAX_WAYPOINTS - self.waypoints.len());
        self.waypoints.push_back(goal);
    }

    /// R4.3 to R4.6. In the air the queue simply waits.
    pub(super) fn steer(&mut self, context: &mut MotionContext, offset: &mut Frame, dt: f32) {
        let (Some(&waypoint), Some(_)) = (self.waypoints.front(), context.state.contact) else { return };
        let here = context.state.position;
        let distance = here.distance_to(&waypoint);
        if distance < NEAR {
            return self.leave_waypoint(&here, true);
        }
        let speed = Some(context.rules.get(Rule::CatchUpFactor) * context.adjusted_top_speed());
        let speed = speed.filter(|&speed| speed >= EPSILON).unwrap_or(7.5);
        if !self.keeps_up(distance, speed, dt, context.motion.sticky.is_some()) {
            return self.leave_waypoint(&here, distance < 0.2);
        }
        offset.origin = here.rotation.matrix().unrotate(here.offset_to(&waypoint));
        offset.rotation = offset.rotation.replaced_by(here.rotation.conjugate() * waypoint.rotation);
        let length = offset.origin.length();
        if length <= NEAR {
            self.leave_waypoint(&here, true);
        }
        if length > speed * dt {
            offset.origin = offset.origin * (speed * dt / length);
        }
        if self.keeps_heading {
            offset.rotation = offset.rotation.with_heading(0.0);
        }
    }

    /// R4.5: false when a window of five steps has gained too little.
    fn keeps_up(&mut self, distance: f32, speed: f32, dt: f32, is_stuck: bool) -> bool {
        (self.window.steps, self.window.time) = (self.window.steps.saturating_add(1), self.window.time + dt);
        if self.window.steps < 5 {
            return true;
        }
        let (gain, time) = (self.window.reference - distance, self.window.time);
        self.window = Window::from(distance);
        is_stuck || (gain >= EPSILON && gain / time / speed >= 0.3)
    }

    /// Goes on to the next waypoint; one that was not reached counts as a failure (R4.7).
    fn leave_waypoint(&mut self, here: &Position, was_reached: bool) {
        let left = self.waypoints.pop_front();
        self.failures = self.failures.saturating_add(u8::from(!was_reached));
        match self.waypoints.front() {
            Some(next) => self.window = Window::from(here.distance_to(next)),
            None if was_reached => self.stop(),
            None => (self.window, self.last_failed) = (Window::from(UNMEASURED), left),
        }
    }

    /// R4.8: where the body must be snapped to, if it has stalled.
    pub fn stall(&self) -> Option<(Position, SnapCause)> {
        let goal = match self.waypoints.back() {
            Some(last) => (self.failures > 3).then_some(*last),
            None => self.last_failed.filter(|_| self.failures > 0),
        };
        goal.map(|goal| (goal, if self.is_blip { SnapCause::Blip } else { SnapCause::Stall }))
    }
}
