//! Going along a leg: its end, the doors on it, and what to do when the body is held.

use surefoot::observe::Obstacle;
use surefoot::{BodyRef, SweepState, Vec3};

use super::jumping::Jumping;
use super::{Follower, Intent, LONGEST_WAIT, MOST_SETBACKS, Status, Target};
use crate::gate::{Gate, is_shut_door};
use crate::math::{greatest, least, shifted, turn};
use crate::navigator::Navigator;
use crate::route::{Leg, LegKind, Reason};
use crate::walker::Walker;

/// Seconds without progress after which it tries another way.
const STALL: f64 = 1.5;
/// Seconds for which it takes care after a wall has held it.
const CAREFUL: f64 = 8.0;
/// It asks for a door to be opened from this many metres.
const DOOR_REACH: f32 = 1.2;

impl Follower {
    pub(super) fn travel(
        &mut self,
        navigator: &Navigator,
        walker: Walker,
        state: SweepState,
        body: BodyRef,
    ) -> Result<Intent, Reason> {
        let (now, at, stride) = (walker.world.time(), body.position(), self.senses.longest_stride());
        let Some(course) = &mut self.course else { return Ok(Intent::Stand(Status::Moving)) };
        if course.is_near_descent(at, stride) {
            self.careful_until = greatest(self.careful_until, now + 0.5);
        }
        let is_careful = now < self.careful_until;
        if course.is_retreating
            && at.offset_to(&course.leg().to).level().length() < 0.2 + 0.5 * self.senses.walk_stride()
        {
            self.course = None;
            return Ok(Intent::Stand(Status::Moving));
        }
        course.is_new &= !is_careful;
        let reach = if is_careful { greatest(0.12, 0.5 * self.senses.walk_stride()) } else { 0.6 + stride };
        let may_cut = |to| !navigator.avoids(at, to) && !self.barred.iter().any(|gate| gate.is_between(at, to));
        if let Some(passed) = course.pass_corners(walker, state, reach, may_cut) {
            self.note(passed, at);
        }
        let Some(course) = &mut self.course else { return Ok(Intent::Stand(Status::Moving)) };
        let (leg, way) = (course.leg(), at.offset_to(&course.leg().to));
        let is_within = |metres: f32| way.level().length() <= metres && way.z.abs() < greatest(metres, 0.4);
        match course.legs.get(1).map(|next| (next.kind, next.to)) {
            None if matches!(self.target, Target::Place(_)) && course.is_over(at, self.options.within) => {
                course.progress.reset(now);
                if self.senses.is_at_rest {
                    self.note(leg.kind, at);
                }
                return Ok(Intent::Stand(if self.senses.is_at_rest { Status::Arrived } else { Status::Moving }));
            }
            Some((LegKind::Jump(jump), landing)) if is_within(0.4 + 0.5 * self.senses.walk_stride()) => {
                self.jumping = Some(Jumping::new(leg.to, jump, landing, now));
                return Ok(Intent::Stand(Status::Moving));
            }
            Some((kind @ LegKind::Portal(_), exit))
                if course.is_at_portal && at.distance_to(&exit) < at.distance_to(&leg.to) =>
            {
                self.note(LegKind::Walk, leg.to);
                self.note(kind, at);
                (self.course, self.waiting_since) = (None, None);
                return Ok(Intent::Stand(Status::Moving));
            }
            Some((LegKind::Portal(portal), _)) => {
                course.is_at_portal |= is_within(4.0);
                if is_within(1.0) {
                    return self.wait(now, Status::AtPortal(portal), Reason::Blocked);
                }
            }
            _ => {}
        }
        let ahead = shifted(at, way * least((DOOR_REACH + stride) / way.level().length(), 1.0));
        let is_near_door = walker.world.bodies_within(at, 4.0 + stride).any(is_shut_door);
        if self.options.opens_doors
            && is_near_door
            && let Some(Obstacle::Body(door)) =
                Some(walker.walk(state, ahead)).filter(|it| !it.is_whole()).and_then(|it| it.obstacle)
            && walker.world.body(door).is_ok_and(is_shut_door)
            && self.waiting_since.is_none_or(|since| now - since < LONGEST_WAIT)
        {
            course.progress.reset(now);
            course.legs[0].kind = LegKind::Door(door);
            self.waiting_since.get_or_insert(now);
            return Ok(Intent::Stand(Status::AtDoor(door)));
        }
        let has_waited_out = self.waiting_since.take().is_some_and(|since| now - since >= LONGEST_WAIT);
        // Ten degrees of turning are progress too.
        let left = way.level().length() + turn(at.heading(), way.heading()).abs() / 100.0;
        let is_astray = course.is_astray(at, stride);
        let patience =
            if course.is_held_by_body(walker, state, &self.senses) { 0.2 } else { STALL + 4.0 * self.senses.longest };
        if has_waited_out || is_astray || course.progress.stalled_for(now, left) > patience {
            self.set_back(walker, state, has_waited_out, is_astray)?;
            return Ok(Intent::Stand(Status::Moving));
        }
        Ok(Intent::Travel)
    }

    /// Goes round what is in the way, or plans again. If that has not helped, the plan must take another way.
    fn set_back(
        &mut self,
        walker: Walker,
        state: SweepState,
        is_hopeless: bool,
        is_astray: bool,
    ) -> Result<(), Reason> {
        let Some(mut course) = self.course.take() else { return Ok(()) };
        let (at, left) = (state.position, course.length_from(state.position));
        if left < self.left_at_setback - 1.0 {
            (self.setbacks, self.left_at_setback) = (0, left);
        }
        self.setbacks += 1;
        course.is_retreating = false;
        if self.setbacks == 1 {
            self.retreat = Some(course.from).filter(|from| from.distance_to(&at) < 3.0);
        }
        if self.setbacks > MOST_SETBACKS {
            return Err(Reason::Blocked);
        }
        if is_astray {
            return Ok(());
        }
        let way = at.offset_to(&course.leg().to).level().normalized().unwrap_or(Vec3::Y);
        let walk = walker.walk(state, shifted(at, way * 3.0));
        let is_body = matches!(walk.obstacle, Some(Obstacle::Body(_)));
        if !is_body {
            self.careful_until = walker.world.time() + CAREFUL;
        }
        // A wall that holds the body means that it has strayed, which a new plan mends better than a detour.
        let is_detour_due = if is_body { !self.setbacks.is_multiple_of(4) } else { self.setbacks % 3 == 2 };
        // A sweep can leave a rim that a walk's short steps cannot, so every plan from there may fail.
        if let Some(to) = self.retreat.filter(|_| !is_body && !is_hopeless && self.setbacks.is_multiple_of(3)) {
            course.legs.push_front(Leg { kind: LegKind::Walk, to });
            course.begin_at(at);
            course.is_retreating = true;
            self.course = Some(course);
            return Ok(());
        }
        if !is_hopeless && is_detour_due && course.go_round(walker, state) {
            self.note(LegKind::Walk, at);
            self.course = Some(course);
        } else if is_hopeless || self.setbacks > if is_body { 1 } else { 5 } {
            self.barred.push(Gate::across(shifted(walk.end.position, way * 0.3), way, 2.0));
        }
        Ok(())
    }
}
