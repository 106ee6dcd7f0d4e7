//! Steering by keys.

use surefoot::{BodyRef, Command, Keys, Position, Vec3, World};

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
    /// The keys that free a body from a corner that it has snagged on, as tried on a fork: one tick of them, and then
    /// a few of walking.
    fn wriggle(&self, world: &World, aim: Position) -> Option<Keys> {
        let (start, tick) = (world.fork_for(self.body, 5.0).ok()?, self.senses.usual);
        let sides = [Keys::empty(), Keys::SIDESTEP_LEFT, Keys::SIDESTEP_RIGHT];
        let all =
            [Keys::FORWARD, Keys::empty(), Keys::BACKWARD].into_iter().flat_map(|key| sides.map(|side| key | side));
        let left_after = |first: Keys| {
            let mut fork = start.clone();
            for keys in [first, Keys::FORWARD, Keys::FORWARD, Keys::FORWARD] {
                fork.command(self.body, Command::Keys(keys)).and_then(|()| fork.step(tick)).ok()?;
            }
            Some((fork.body(self.body).ok()?.position().distance_to(&aim), first))
        };
        let (left, keys) =
            all.filter(|keys| !keys.is_empty()).filter_map(left_after).min_by(|a, b| a.0.total_cmp(&b.0))?;
        (left < world.body(self.body).ok()?.position().distance_to(&aim) - 0.05).then_some(keys)
    }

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
        if world.time() < self.careful_until && error.abs() > greatest(5.0, senses.turn_slack(false)) {
            return turn_key(error, 0.0);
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
                let side = if aim.dot(right_of(facing)) > 0.0 { Keys::SIDESTEP_RIGHT } else { Keys::SIDESTEP_LEFT };
                keys = if is_brink { side } else { self.wriggle(world, shifted(at, aim)).unwrap_or(keys | side) };
            }
        }
        keys | turn_key(error, senses.turn_slack(run)) | if run { Keys::RUN } else { Keys::empty() }
    }
}
