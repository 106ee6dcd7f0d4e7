//! Leaving the ground, hitting it, and jumping (M5.5 to M5.9).

use super::{Motion, MotionContext};
use crate::math::{EPSILON, Vec3};
use crate::message::{EventKind, MotionCommand, MotionRefusal};
use crate::state::Kind;

impl Motion {
    /// The extent of the jump being charged (M5.8).
    pub fn jump_charge(&self, now: f64) -> Option<f32> {
        let full = if self.interpreter.interpreted.style == MotionCommand::DUAL_WIELD { 0.8 } else { 1.0 };
        self.interpreter.charging_since.map(|since| ((now - since) / full).clamp(0.001, 1.0) as f32)
    }
}

impl MotionContext<'_> {
    /// Step 2 of B6.5, once the walkable bit has changed.
    pub fn on_ground_edge(&mut self) {
        if !self.motion.has_interpreter {
            return;
        }
        if !self.state.on_walkable {
            return self.leave_ground();
        }
        if self.is_earthbound() {
            self.drop_link_animations();
            self.reapply();
        }
        // An order in hand begins its leg again (M11.12).
        self.begin_next_leg();
    }

    /// M5.5: root motion stops, and an equal velocity takes over.
    pub(super) fn leave_ground(&mut self) {
        if !self.is_earthbound() {
            return;
        }
        let launch = Vec3 { z: self.jump_speed(), ..self.nominal_velocity() };
        let velocity =
            if launch.is_negligible() { self.state.velocity } else { self.state.position.rotation.rotate(launch) };
        self.state.set_velocity(velocity, self.rules, self.now);
        (self.motion.interpreter.jump_extent, self.motion.interpreter.standing_long_jump) = (0.0, false);
        self.drop_link_animations();
        self.reapply();
    }

    /// The upward speed of the jump that is under way (M5.7).
    fn jump_speed(&self) -> f32 {
        let extent = self.motion.interpreter.jump_extent;
        match self.state.owner.skills {
            _ if extent < EPSILON => 0.0,
            _ if self.state.owner.kind == Kind::Unowned => 10.0,
            Some(skills) => skills.jump_speed(extent),
            None => 0.0,
        }
    }

    fn may_charge(&self) -> Result<(), MotionRefusal> {
        if self.state.owner.skills.is_some_and(|skills| skills.burden >= 2.0) {
            Err(MotionRefusal::TooBurdened)
        } else if self.motion.interpreter.interpreted.forward.command.forbids_charging() {
            Err(MotionRefusal::CannotJumpFromPosition)
        } else {
            Ok(())
        }
    }

    /// The jump key goes down (M5.8).
    pub fn charge_jump(&mut self) -> Result<(), MotionRefusal> {
        self.may_charge()?;
        if self.motion.interpreter.charging_since.is_none() {
            self.motion.interpreter.charging_since = Some(self.now);
            self.motion.interpreter.standing_long_jump |= self.is_standing_still();
        }
        Ok(())
    }

    /// M5.9. Contact stays set until the next commit.
    pub fn jump(&mut self, extent: f32, is_fully_constrained: bool) -> Result<(), MotionRefusal> {
        self.cancel_order(MotionRefusal::Cancelled);
        self.motion.interpreter.charging_since = None;
        self.may_jump(is_fully_constrained).inspect_err(|_| self.motion.interpreter.standing_long_jump = false)?;
        self.motion.interpreter.jump_extent = extent;
        if std::mem::take(&mut self.state.on_walkable) {
            self.emit(EventKind::LeftGround);
            self.on_ground_edge();
        }
        self.state.refresh_acceleration(self.rules);
        Ok(())
    }

    fn may_jump(&self, is_fully_constrained: bool) -> Result<(), MotionRefusal> {
        let refuse_if = |condition: bool, refusal| if condition { Err(refusal) } else { Ok(()) };
        let (owner, forward) = (&self.state.owner, self.motion.interpreter.interpreted.forward.command);
        refuse_if(self.is_earthbound() && !self.state.is_grounded(), MotionRefusal::Airborne)?;
        refuse_if(is_fully_constrained, MotionRefusal::CannotJump)?;
        refuse_if(self.motion.pending.forbids_jumping(), MotionRefusal::CannotJumpFromPosition)?;
        self.may_charge()?;
        refuse_if(forward.forbids_jumping(), MotionRefusal::CannotJumpFromPosition)?;
        refuse_if(owner.skills.is_none() && owner.kind != Kind::Unowned, MotionRefusal::CannotJump)
    }
}
