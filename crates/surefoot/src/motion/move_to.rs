//! Carrying out an order as a list of legs, each a turn or a walk (M11).

use smallvec::SmallVec;

use super::order::{Leg, Mark, Order, OrderTarget, cylinder_distance, turn_between};
use super::request::Manner;
use super::{MotionContext, TargetReport};
use crate::math::{BodyId, EPSILON};
use crate::message::{EventKind, Goal, HoldKey, MotionCommand, MotionRefusal, MoveFlags, MoveParams, Slot};

impl MotionContext<'_> {
    /// Replaces any order in hand, and plans the new one or waits for its target's first report (M11.1, M11.5).
    pub fn give_order(&mut self, goal: Goal, mut params: MoveParams) -> Result<(), MotionRefusal> {
        let quarry = match goal {
            Goal::Body(body) | Goal::Face(body) if body != self.id => {
                let seen = self.peers.sight(body).ok_or(MotionRefusal::NoTarget)?;
                let (body, only_to_face) = (seen.holder.unwrap_or(body), matches!(goal, Goal::Face(_)));
                Some(OrderTarget { body, radius: seen.radius, height: seen.height, only_to_face, has_reported: false })
            }
            _ => None,
        };
        self.gain_interpreter();
        self.make_active();
        self.cancel_order(MotionRefusal::Cancelled);
        self.unstick();
        let is_aimed_at_self =
            matches!(goal, Goal::Body(_) | Goal::Face(_)) && quarry.is_none_or(|q| q.body == self.id);
        let is_turn = matches!(goal, Goal::Heading | Goal::Face(_));
        if is_aimed_at_self || !is_turn || params.flags.contains(MoveFlags::STOP_COMPLETELY) {
            self.stop_completely();
        }
        if is_aimed_at_self {
            self.emit(EventKind::OrderDone);
            return Ok(());
        }
        // The comparisons of M11.7 and M11.8 hold only for a bearing from 0 to 360.
        params.heading = params.heading.rem_euclid(360.0);
        let here = self.state.position;
        self.motion.order = Some(Order {
            params,
            hold_key: HoldKey::Unspecified,
            quarry,
            goal: if let Goal::Position(position) = goal { position } else { here },
            start: here,
            legs: SmallVec::new(),
            issued: None,
            steering: None,
            is_moving_away: false,
            recent: Mark::default(),
            original: Mark::default(),
            progress: None,
        });
        match quarry {
            Some(quarry) => self.take_target(quarry.body, 0.0),
            None => self.plan_legs(is_turn),
        }
        Ok(())
    }

    /// Acts on a report from the body that the order follows (M11.13).
    pub(super) fn steer_by(&mut self, from: BodyId, report: TargetReport) {
        let Some(order) = &mut self.motion.order else { return };
        let Some(quarry) = order.quarry.as_mut().filter(|quarry| quarry.body == from) else { return };
        let (is_first, only_to_face) = (!std::mem::replace(&mut quarry.has_reported, true), quarry.only_to_face);
        match report {
            TargetReport::Good(position) if is_first => {
                order.goal = position;
                self.plan_legs(only_to_face);
            }
            TargetReport::Good(_) if only_to_face => {}
            TargetReport::Good(position) => {
                order.goal = position;
                order.reset_marks(f32::MAX, self.now);
            }
            TargetReport::Teleported | TargetReport::Gone => self.cancel_order(MotionRefusal::TargetGone),
        }
    }

    fn plan_legs(&mut self, only_turn: bool) {
        let (Some(range), Some(order)) = (self.range(), &mut self.motion.order) else { return };
        let (bearing, wanted) = (self.state.position.offset_to(&order.goal).heading(), order.params.heading);
        if only_turn {
            order.legs.push(Leg::Turn(if order.quarry.is_some() { bearing } else { wanted }));
        } else {
            if order.choose_walk(range).is_some() {
                order.legs.extend([Leg::Turn(bearing), Leg::Walk]);
            }
            if order.has(MoveFlags::USE_FINAL_HEADING) {
                order.legs.push(Leg::Turn(if order.quarry.is_some() { (bearing + wanted) % 360.0 } else { wanted }));
            }
        }
        self.begin_next_leg();
    }

    /// The distance to the goal, between origins or between cylinders (M11.3).
    fn range(&self) -> Option<f32> {
        let (order, here) = (self.motion.order.as_ref()?, &self.state.position);
        let (distance, def, scale) = (here.distance_to(&order.goal), self.model.def(), self.state.scale);
        let (radius, height) = order.quarry.map_or((0.0, 0.0), |quarry| (quarry.radius, quarry.height));
        let (own, other) =
            ([here.origin.z, def.radius * scale, def.height * scale], [order.goal.origin.z, radius, height]);
        Some(if order.has(MoveFlags::USE_SPHERES) { cylinder_distance(distance, own, other) } else { distance })
    }

    /// Begins the next turn or walk, or ends the order (M11.6, M11.7).
    pub(super) fn begin_next_leg(&mut self) {
        let Some(order) = &self.motion.order else { return };
        match order.legs.first() {
            Some(&Leg::Turn(heading)) => self.begin_turn(heading),
            Some(Leg::Walk) => self.begin_walk(),
            None => {
                let sticks_to = order.quarry.filter(|_| order.has(MoveFlags::STICKY));
                self.end_order(EventKind::OrderDone);
                if let Some(quarry) = sticks_to {
                    self.stick(quarry.body, quarry.radius);
                }
            }
        }
    }

    fn begin_turn(&mut self, heading: f32) {
        if self.motion.pending.is_empty() {
            match turn_between(self.state.position.heading(), heading) {
                angle if angle <= EPSILON || angle + EPSILON > 360.0 => self.finish_leg(),
                ..=180.0 => self.begin_leg_with(MotionCommand::TURN_RIGHT),
                _ => self.begin_leg_with(MotionCommand::TURN_LEFT),
            }
        }
    }

    /// The hold key is chosen once: a body that sets off running runs all the way.
    fn begin_walk(&mut self) {
        let (Some(range), Some(order)) = (self.range(), &mut self.motion.order) else { return };
        let Some((command, is_moving_away)) = order.choose_walk(range) else { return self.finish_leg() };
        (order.hold_key, order.is_moving_away) = (order.choose_key(range), is_moving_away);
        order.reset_marks(range, self.now);
        self.begin_leg_with(command);
    }

    fn begin_leg_with(&mut self, command: MotionCommand) {
        match (self.issue(command), &mut self.motion.order) {
            (Ok(()), Some(order)) => order.issued = Some(command),
            (Ok(()), None) => {}
            (Err(refusal), _) => self.cancel_order(refusal),
        }
    }

    /// Starts a motion at the order's speed and gait (M11.2).
    fn issue(&mut self, command: MotionCommand) -> Result<(), MotionRefusal> {
        let order = self.motion.order.as_ref().ok_or(MotionRefusal::Cancelled)?;
        let adjusted = self.adjust(Slot { command, speed: order.params.speed, hold_key: order.hold_key });
        self.interpreted_request(adjusted, Manner::Recorded)
    }

    fn end(&mut self, commands: [Option<MotionCommand>; 2], speed: f32, hold_key: HoldKey) {
        for command in commands.into_iter().flatten() {
            self.interpreted_stop(self.adjust(Slot { command, speed, hold_key }).command, Manner::Recorded).ok();
        }
    }

    fn finish_leg(&mut self) {
        let Some(order) = self.motion.order.as_mut().filter(|order| !order.legs.is_empty()) else { return };
        order.legs.remove(0);
        let (commands, speed, hold_key) =
            ([order.issued.take(), order.steering.take()], order.params.speed, order.hold_key);
        self.end(commands, speed, hold_key);
        self.begin_next_leg();
    }

    /// After each step on the ground: ends a turn that has passed its heading, or goes on with a walk (M11.8).
    pub fn tick_order(&mut self) {
        let Some(order) = self.motion.order.as_ref().filter(|_| self.state.contact.is_some()) else { return };
        match (order.legs.first(), order.issued) {
            (Some(&Leg::Turn(goal)), Some(turn)) if turn.is_turn() => {
                let heading = self.state.position.heading();
                let is_past = if (heading - goal).abs() <= 180.0 { heading > goal } else { goal > heading };
                if is_past == (turn == MotionCommand::TURN_RIGHT) {
                    self.state.position.rotation = self.state.position.rotation.with_heading(goal);
                    self.finish_leg();
                }
            }
            (Some(&Leg::Turn(goal)), _) => self.begin_turn(goal),
            (Some(Leg::Walk), _) => self.tick_walk(),
            (None, _) => {}
        }
        if self.motion.order.as_ref().is_some_and(|order| order.params.patience > 0.0) {
            self.check_patience();
        }
    }

    /// A body that is blocked within range has arrived, though retail's test of progress would not say so (M11.10).
    fn check_patience(&mut self) {
        let (Some(range), Some(order)) = (self.range(), &mut self.motion.order) else { return };
        if order.has_lost_patience(&self.state.position, self.now) {
            order.progress = None;
            if matches!(order.legs.first(), Some(Leg::Walk)) && order.has_arrived(range) {
                self.finish_leg();
            } else {
                self.cancel_order(MotionRefusal::NoProgress);
            }
        }
    }

    /// Steers, and ends the walk on arrival or on straying too far (M11.9).
    fn tick_walk(&mut self) {
        self.steer();
        let (Some(range), Some(order)) = (self.range(), &mut self.motion.order) else { return };
        if order.is_progressing(range, self.now) {
            if order.has_arrived(range) {
                self.finish_leg();
            } else if order.start.distance_to(&self.state.position) > order.params.fail_distance {
                self.cancel_order(MotionRefusal::TooFar);
            }
        }
        let speed = self.state.achieved_velocity.length();
        if self.motion.order.as_ref().is_some_and(|order| order.quarry.is_some())
            && speed > 0.1
            && let Some(lead) = self.lead().filter(|lead| (range / speed - **lead).abs() > 1.0)
        {
            *lead = range / speed;
        }
    }

    fn steer(&mut self) {
        let Some(order) = &mut self.motion.order else { return };
        let flees = order.is_moving_away && order.issued == Some(MotionCommand::WALK_FORWARD);
        let turn = self.motion.pending.is_empty().then(|| {
            let bearing = self.state.position.offset_to(&order.goal).heading();
            match turn_between(self.state.position.heading(), if flees { (bearing + 180.0) % 360.0 } else { bearing }) {
                ..=20.0 | 340.0.. => None,
                180.0.. => Some(MotionCommand::TURN_LEFT),
                _ => Some(MotionCommand::TURN_RIGHT),
            }
        });
        let (speed, hold_key) = (order.params.speed, order.hold_key);
        match (std::mem::replace(&mut order.steering, turn.flatten()), turn.flatten()) {
            (old, None) => self.end([old, None], speed, hold_key),
            (old, Some(turn)) if old != Some(turn) => self.issue(turn).unwrap_or_default(),
            _ => {}
        }
    }

    /// Ends any order as failed (M11.11).
    pub fn cancel_order(&mut self, reason: MotionRefusal) {
        self.end_order(EventKind::OrderFailed(reason));
    }

    fn end_order(&mut self, outcome: EventKind) {
        let Some(order) = self.motion.order.take() else { return };
        self.end([order.issued, order.steering], 1.0, order.hold_key);
        if order.quarry.is_some() {
            self.drop_target();
        }
        self.stop_completely();
        self.emit(outcome);
    }
}
