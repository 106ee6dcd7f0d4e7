//! Steering by keys.

use surefoot::{BodyRef, Keys, Position, Vec3, World};

use super::senses::Senses;
use super::{Follower, Intent};
use crate::math::{direction, greatest, least, right_of, shifted, turn};
use crate::walker::Walker;

/// How long a body runs on after its keys are let go, in seconds.
const RUN_OUT: f32 = 0.15;

pub(super) fn turn_key(error: f32, slack: f32) -> Keys {
    match error {
        _ if error > slack => Keys::TURN_RIGHT,
        _ if error < -slack => Keys::TURN_LEFT,
        _ => Keys::empty(),
    }
}

/// The key that takes a body a little nearer a point with no turn.
pub(super) fn shuffle_key(at: Position, way: Vec3) -> Keys {
    let ahead = direction(at.heading());
    match (way.dot(ahead), way.dot(right_of(ahead))) {
        (along, across) if along > across.abs() => Keys::FORWARD,
        (along, across) if -along > across.abs() => Keys::BACKWARD,
        (_, across) if across > 0.0 => Keys::SIDESTEP_RIGHT,
        _ => Keys::SIDESTEP_LEFT,
    }
}

impl Follower {
    pub(super) fn keys_for(&self, intent: Intent, world: &World, body: BodyRef) -> Keys {
        let course = match (intent, &self.course) {
            (Intent::Press(keys), _) => return keys,
            (Intent::Travel, Some(course)) => course,
            _ => return Keys::empty(),
        };
        let (at, senses): (_, &Senses) = (body.position(), &self.senses);
        let (way, stride) = (at.offset_to(&course.leg().to).level(), senses.longest_stride());
        let (distance, run_out) = (way.length(), senses.speeds.run * RUN_OUT);
        let aim = at.offset_to(&course.aim(at, 1.5 + 3.0 * stride)).level();
        let error = turn(at.heading(), aim.heading());
        // A corner is run through only if the next leg goes on much the same way.
        let bend = course
            .legs
            .get(1)
            .filter(|_| !course.ends_in_stop())
            .map_or(180.0, |next| turn(way.heading(), course.leg().to.offset_to(&next.to).heading()).abs());
        let mut run = distance > stride + run_out * least(bend / 45.0, 1.0) + if bend > 90.0 { 0.3 } else { 0.0 };
        if distance < 0.3 + 2.0 * senses.walk_stride() && error.abs() > 30.0 {
            return shuffle_key(at, way);
        }
        if error.abs() > greatest(30.0, 2.0 * senses.turn_slack(true)) {
            return turn_key(error, 0.0) | Keys::RUN;
        }
        let mut keys = Keys::FORWARD;
        if let Some((walker, state)) = Walker::of(world, self.body) {
            let facing = direction(at.heading());
            let reach = least(if run { stride + 0.2 } else { senses.walk_stride() + 0.1 }, distance);
            let walk = walker.walk(state, shifted(at, facing * reach));
            let gain = at.offset_to(&walk.end.position);
            // A step down may not be one that it can climb again.
            let is_brink = -gain.z > walker.shape.step_up && {
                let meant = walker.walk(state, shifted(at, aim * least(reach / aim.length(), 1.0)));
                meant.end.position.offset_to(&walk.end.position).z < -0.3
            };
            let is_snagged = gain.dot(facing) < 0.5 * reach;
            if is_brink || is_snagged {
                run = false;
                if error.abs() > senses.turn_slack(false) {
                    return turn_key(error, 0.0);
                }
                keys = if is_brink { Keys::empty() } else { keys };
                keys |= if aim.dot(right_of(facing)) > 0.0 { Keys::SIDESTEP_RIGHT } else { Keys::SIDESTEP_LEFT };
            }
        }
        keys | turn_key(error, senses.turn_slack(run)) | if run { Keys::RUN } else { Keys::empty() }
    }
}
