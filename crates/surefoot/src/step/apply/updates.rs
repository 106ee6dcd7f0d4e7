//! What the server's updates do to a body (R1.4, R2, R3).

use crate::correction::pass_gate;
use crate::math::{Position, Vec3};
use crate::message::{
    DropReason, Goal, MotionCommand, MotionRefusal, Movement, PositionUpdate, Slot, SnapCause, Stamps,
};
use crate::observe::{Correction, Fact};
use crate::rules::Rule;
use crate::step::Stepper;

impl Stepper<'_> {
    /// Runs a gate on a body's stamps. One that stores nothing leaves the body exactly as it was.
    pub fn gate<R>(&mut self, slot: u32, gate: impl FnOnce(&mut Stamps) -> R) -> R {
        let body = &mut self.bodies[slot];
        let mut stamps = body.stamps();
        let answer = gate(&mut stamps);
        if stamps != body.stamps() {
            body.corrector_mut().stamps = stamps;
        }
        answer
    }

    /// Acts on a position from the server (R2).
    pub fn update_position(
        &mut self,
        slot: u32,
        update: &PositionUpdate,
        player_distance: f32,
    ) -> Result<(), DropReason> {
        let (before, is_local) = (self.bodies[slot].state.describe(), self.is_local_player(slot));
        let correction = if is_local && self.gate(slot, |stamps| stamps.pass_force_position(update)) {
            self.force_position(slot, &update.position)
        } else {
            let is_teleport = self.gate(slot, |stamps| stamps.pass_position(update))?;
            self.release(slot);
            self.take_placement(slot, update.placement);
            if is_local {
                self.correct_local_player(slot, update, is_teleport)
            } else {
                self.correct_remote(slot, update, is_teleport, player_distance)
            }
        };
        let corrector = self.bodies[slot].corrector_mut();
        let first = !std::mem::replace(&mut corrector.has_had_position, true);
        let (waypoints, failures) = (corrector.interpolator.waypoints(), corrector.interpolator.failures());
        let (received, contact) = (update.position, update.contact);
        self.note(slot, |_| Fact::Corrected {
            correction,
            received,
            contact,
            first,
            player_distance,
            distance: before.position.distance_to(&received),
            body: before,
            waypoints,
            failures,
        });
        Ok(())
    }

    /// The pose of a body that has no clips (R2.2).
    pub fn take_placement(&mut self, slot: u32, placement: Option<u32>) {
        if let Some(placement) = placement
            && !self.bodies[slot].motion_mut().has_clips()
        {
            self.bodies[slot].motion_mut().placement = placement;
            self.follow_frame(slot);
        }
    }

    /// R2.1: how a server refuses a move.
    fn force_position(&mut self, slot: u32, position: &Position) -> Correction {
        let rotation = position.rotation.with_heading(self.bodies[slot].state.position.heading());
        self.release(slot);
        self.snap(slot, &Position { rotation, ..*position }, SnapCause::ForcePosition);
        self.with_corrector(slot, |corrector, context| corrector.report_position(context));
        Correction::ForcePosition
    }

    /// A remote body walks to a position that is near, and is snapped to any other (R2.3).
    fn correct_remote(&mut self, slot: u32, update: &PositionUpdate, is_teleport: bool, distance: f32) -> Correction {
        let correction = if is_teleport || !self.bodies[slot].state.has_cell() {
            self.break_ties(slot);
            self.snap(slot, &update.position, SnapCause::Teleport);
            Correction::Teleport
        } else if !update.contact {
            return Correction::Airborne;
        } else if distance < self.rules.get(Rule::InterpolationRange) {
            self.interpolate_to(slot, update.position);
            Correction::Interpolate
        } else {
            self.bodies[slot].corrector_mut().interpolator.stop();
            self.snap(slot, &update.position, SnapCause::Far);
            Correction::Far
        };
        self.constrain(slot, self.bodies[slot].state.position);
        correction
    }

    /// The local player is teleported, or else only has its leash renewed (R2.5, R2.6).
    fn correct_local_player(&mut self, slot: u32, update: &PositionUpdate, is_teleport: bool) -> Correction {
        if is_teleport {
            self.snap(slot, &update.position, SnapCause::Teleport);
            self.break_ties(slot);
            self.constrain(slot, update.position);
            self.bodies[slot].state.set_velocity(Vec3::ZERO, self.rules, self.now);
            self.report_movement(slot);
            return Correction::Teleport;
        }
        self.constrain(slot, update.position);
        if self.bodies[slot].corrector_mut().reporter.autonomy == 2 || !update.contact {
            return Correction::Constrain;
        }
        self.interpolate_to(slot, update.position);
        Correction::Interpolate
    }

    fn interpolate_to(&mut self, slot: u32, position: Position) {
        let is_local = self.is_local_player(slot);
        self.with_corrector(slot, |corrector, context| {
            context.make_active();
            corrector.interpolator.aim_at(context.state, position, context.motion.has_order(), is_local);
        });
    }

    fn constrain(&mut self, slot: u32, to: Position) {
        self.with_corrector(slot, |corrector, context| corrector.constraint.anchor(context.state, &to, context.now));
    }

    /// R3.1. It touches no flag: the body takes off by itself.
    pub fn update_vector(&mut self, slot: u32, stamp: u16, velocity: Vec3, omega: Vec3) -> Result<(), DropReason> {
        self.gate(slot, |stamps| pass_gate(&mut stamps.vector, stamp))?;
        let state = &mut self.bodies[slot].state;
        state.set_velocity(velocity, self.rules, self.now);
        state.omega = omega;
        Ok(())
    }

    /// The gates of a movement update, and who has control after it (R1.4, R3.3).
    pub fn admit_movement(&mut self, slot: u32, stamp: u16, control: u16, autonomous: bool) -> Result<(), DropReason> {
        self.gate(slot, |stamps| stamps.pass_movement(stamp, control))?;
        if self.is_local_player(slot) {
            if autonomous {
                return Err(DropReason::OwnEcho);
            }
            self.bodies[slot].corrector_mut().reporter.is_server_controlled = true;
        }
        Ok(())
    }

    /// Plays a movement from the server: a state, or an order (R3.3, R3.4).
    pub fn play_movement(&mut self, slot: u32, style: Option<MotionCommand>, movement: &Movement) {
        let (Movement::State { stick_to: object, .. }
        | Movement::MoveTo { object, .. }
        | Movement::TurnTo { object, .. }) = movement;
        let (other, is_local) = (object.and_then(|object| self.bodies.find(object)), self.is_local_player(slot));
        self.with_motion(slot, |context| {
            context.gain_interpreter();
            context.make_active();
            // Only the local player has a raw state to play again, and it has dropped its own echoes (M5.1).
            context.motion.autonomous = false;
            context.cancel_order(MotionRefusal::Cancelled);
            context.unstick();
            if let Some(style) = style.filter(|&style| style != context.motion.interpreter.interpreted.style) {
                context.raw_request(Slot::new(style, 1.0)).ok();
            }
            match *movement {
                Movement::State { ref motion, standing_long_jump, .. } => {
                    context.adopt(motion, is_local);
                    other.inspect(|&other| context.stick_to(other));
                    context.motion.interpreter.standing_long_jump = standing_long_jump;
                }
                Movement::MoveTo { position, params, run_rate, .. } => {
                    context.motion.interpreter.remembered_rate = run_rate;
                    context.give_order(other.map_or(Goal::Position(position), Goal::Body), params).ok();
                }
                Movement::TurnTo { params, .. } => {
                    context.give_order(other.map_or(Goal::Heading, Goal::Face), params).ok();
                }
            }
            context.complete_ready_motions();
        });
    }
}
