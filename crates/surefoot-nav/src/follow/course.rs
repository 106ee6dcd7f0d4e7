//! What is left of a route, and how the body stands to it.

use std::collections::VecDeque;

use surefoot::observe::Obstacle;
use surefoot::{Position, SweepState, Vec3};

use super::senses::Senses;
use crate::math::{direction, greatest, least, shifted};
use crate::route::{Leg, LegKind, Route};
use crate::walker::Walker;

#[derive(Clone, Debug)]
pub(super) struct Course {
    /// Where the first leg began.
    pub from: Position,
    /// The first is always on foot.
    pub legs: VecDeque<Leg>,
    /// The target's place when it was planned.
    pub goal: Position,
    pub progress: Progress,
    /// It has come near the portal that is next, which may take it at a touch.
    pub is_at_portal: bool,
    /// The first leg has only just begun.
    pub is_new: bool,
    /// The first leg leads back to a place from which to plan again.
    pub is_retreating: bool,
}

/// The nearest that the body has been to the end of its leg, and when.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress(Option<(f32, f64)>);

impl Progress {
    pub fn reset(&mut self, now: f64) {
        self.0 = Some((f32::MAX, now));
    }

    pub fn stalled_for(&mut self, now: f64, distance: f32) -> f64 {
        let (_, since) = *self.0.insert(self.0.filter(|&(best, _)| distance > best - 0.1).unwrap_or((distance, now)));
        now - since
    }
}

pub(super) fn is_on_foot(leg: &Leg) -> bool {
    matches!(leg.kind, LegKind::Walk | LegKind::Door(_))
}

impl Course {
    pub fn new(Route { start, legs, .. }: Route, goal: Position) -> Self {
        let mut course = Self {
            from: start,
            legs: legs.into(),
            goal,
            progress: Progress(None),
            is_at_portal: false,
            is_new: true,
            is_retreating: false,
        };
        course.begin_at(start);
        course
    }

    /// Has the first leg begin here, with a walk of no length if it is not on foot.
    pub fn begin_at(&mut self, at: Position) {
        if !self.legs.front().is_some_and(is_on_foot) {
            self.legs.push_front(Leg { kind: LegKind::Walk, to: at });
        }
        (self.from, self.progress, self.is_new) = (at, Progress(None), true);
    }

    pub fn leg(&self) -> Leg {
        self.legs[0]
    }

    /// Whether the body must stop at the end of this leg.
    pub fn ends_in_stop(&self) -> bool {
        !self.legs.get(1).is_some_and(is_on_foot)
    }

    /// Whether a steep way down begins at the corner ahead, or has just begun. To cut that corner is to walk out along
    /// the rim of the stairwell.
    pub fn is_near_descent(&self, at: Position, stride: f32) -> bool {
        let begins_near = |from: Position, leg: &Leg| {
            let way = from.offset_to(&leg.to);
            is_on_foot(leg)
                && -way.z > greatest(0.6 * way.level().length(), 0.6)
                && at.distance_to(&from) < 1.0 + stride
        };
        begins_near(self.from, &self.leg()) || self.legs.get(1).is_some_and(|next| begins_near(self.leg().to, next))
    }

    pub fn length_from(&self, at: Position) -> f32 {
        Route { start: at, legs: self.legs.iter().copied().collect(), seconds: None }.length()
    }

    /// Whether a position will do for the end. The last leg may stop short of the goal, if the body does not fit there.
    pub fn is_over(&self, at: Position, within: f32) -> bool {
        let (to_goal, to_end) = (at.offset_to(&self.goal), at.offset_to(&self.leg().to));
        let is_near = to_goal.level().length() < 0.9 * within || to_end.level().length() < 0.1 * within;
        is_near && to_end.level().length() < 2.0 * within && to_end.z.abs() < greatest(0.9 * within, 0.2)
    }

    /// Goes on to the next leg as soon as a straight walk leads to its end. Returns the kind of leg that it left.
    ///
    /// `reach` is how far from a corner it may be, and `may_cut` knows what a sweep does not.
    pub fn pass_corners(
        &mut self,
        walker: Walker,
        state: SweepState,
        reach: f32,
        may_cut: impl Fn(Position) -> bool,
    ) -> Option<LegKind> {
        let (at, mut passed) = (state.position, None);
        while !self.ends_in_stop() {
            let (way, next) = (at.offset_to(&self.leg().to), self.legs[1].to);
            let distance = way.level().length();
            let is_near = distance <= reach && way.z.abs() <= 1.0 + distance;
            // Where four regions meet a route may bend for nothing, so each leg is looked at as it begins.
            if !is_near && !std::mem::take(&mut self.is_new) {
                break;
            }
            let is_there = is_near && (distance < 0.25 || way.dot(self.from.offset_to(&self.leg().to).level()) < 0.0);
            let walk = walker.walk(state, next);
            let is_barred_by_body = matches!(walk.obstacle, Some(Obstacle::Body(_)));
            if !(walk.is_straight() && may_cut(next)
                || is_there && (walk.has_arrived() || is_barred_by_body || distance < 0.1))
            {
                break;
            }
            passed = self.legs.pop_front().map(|leg| passed.filter(|&kind| kind != LegKind::Walk).unwrap_or(leg.kind));
            self.begin_at(at);
        }
        passed
    }

    /// The point of the leg that is some metres further on than the body, so that steering for it keeps to the line.
    pub fn aim(&self, at: Position, ahead: f32) -> Position {
        let (to, line) = (self.leg().to, self.leg().to.offset_to(&self.from).level());
        let back = line.normalized().unwrap_or(Vec3::ZERO);
        shifted(to, back * greatest(to.offset_to(&at).dot(back) - ahead, 0.0))
    }

    /// Whether it is far off the leg, or at its end on another floor.
    pub fn is_astray(&self, at: Position, stride: f32) -> bool {
        let (way, length) = (at.offset_to(&self.leg().to), self.from.offset_to(&self.leg().to).level().length());
        let distance = way.level().length();
        let off_line = greatest(at.offset_to(&self.aim(at, 0.0)).level().length(), distance - length);
        off_line > 2.0 + 2.0 * stride || way.z.abs() > 0.9 + 1.2 * distance
    }

    /// Whether it has all but stopped, with another body just ahead.
    pub fn is_held_by_body(&self, walker: Walker, state: SweepState, senses: &Senses) -> bool {
        let way = state.position.offset_to(&self.leg().to).level();
        senses.pace < 0.5 * senses.speeds.walk && {
            let walk = walker.walk(state, shifted(state.position, way * least(0.5 / way.length(), 1.0)));
            !walk.is_whole() && matches!(walk.obstacle, Some(Obstacle::Body(_)))
        }
    }

    /// Seeks a way past what is just ahead, by one or two points to the side.
    pub fn go_round(&mut self, walker: Walker, state: SweepState) -> bool {
        let at = state.position;
        while !self.ends_in_stop()
            && at.distance_to(&self.leg().to) < 2.0
            && !walker.walk(state, self.leg().to).has_arrived()
        {
            self.legs.pop_front();
        }
        let way = at.offset_to(&self.leg().to).level();
        let beyond = shifted(at, way * least(5.0 / way.length(), 1.0));
        let is_past =
            |from: SweepState| walker.walk(from, beyond).is_whole() && walker.walk(from, beyond).swerve < 0.05;
        let step = |from: SweepState, by: Vec3| {
            Some(walker.walk(from, shifted(from.position, by))).filter(|walk| walk.is_whole()).map(|walk| walk.end)
        };
        let turns = [45.0, -45.0, 90.0, -90.0, 135.0, -135.0];
        let sides = [0.6, 1.3, 2.2, 3.5]
            .into_iter()
            .flat_map(|metres| turns.map(|turn| direction(way.heading() + turn) * metres));
        let found = sides.filter_map(|by| step(state, by)).find_map(|side| {
            let further = || step(side, direction(way.heading()) * 2.5).filter(|&further| is_past(further));
            let points = if is_past(side) { vec![side] } else { vec![side, further()?] };
            Some((points.clone(), walker.walk(*points.last()?, beyond).end))
        });
        let Some((points, rejoined)) = found else { return false };
        let rejoined = Some(rejoined).filter(|_| way.length() > 5.5);
        for point in points.into_iter().chain(rejoined).rev() {
            self.legs.push_front(Leg { kind: LegKind::Walk, to: point.position });
        }
        self.begin_at(at);
        true
    }
}
