//! How the server's word corrects a body that is simulated in full, and what the local player says back (R).

mod constraint;
mod interpolation;
mod reports;
mod sticky;

use serde::{Deserialize, Serialize};

use crate::math::Frame;
use crate::message::{DropReason, PositionUpdate, Stamps, is_newer};
use crate::motion::MotionContext;

/// All that a body gains once a server speaks of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Corrector {
    pub stamps: Stamps,
    pub has_had_position: bool,
    pub interpolator: interpolation::Interpolator,
    pub constraint: constraint::Constraint,
    pub reporter: reports::Reporter,
}

/// B4.3: the first two replace the offset, and the third shortens it.
pub(crate) fn steer(context: &mut MotionContext, mut corrector: Option<&mut Corrector>, offset: &mut Frame, dt: f32) {
    if let Some(corrector) = &mut corrector {
        corrector.interpolator.steer(context, offset, dt);
    }
    sticky::steer(context, offset, dt);
    if let Some(corrector) = corrector {
        corrector.constraint.shorten(context.state, offset);
    }
}

/// The plain gate of R1.4.
pub(crate) fn pass_gate(own: &mut u16, stamp: u16) -> Result<(), DropReason> {
    if !is_newer(stamp, *own) {
        return Err(DropReason::Stale);
    }
    *own = stamp;
    Ok(())
}

impl Stamps {
    /// R1.4. The movement stamp is stored even if the second test fails.
    pub(crate) fn pass_movement(&mut self, stamp: u16, server_control: u16) -> Result<(), DropReason> {
        pass_gate(&mut self.movement, stamp)?;
        if is_newer(self.server_control, server_control) {
            return Err(DropReason::BeforeServerControl);
        }
        self.server_control = server_control;
        Ok(())
    }

    /// R2.1: whether the update forces the local player's position.
    pub(crate) fn pass_force_position(&mut self, update: &PositionUpdate) -> bool {
        let is_forced = pass_gate(&mut self.force_position, update.force_position).is_ok()
            && !is_newer(self.teleport, update.teleport);
        if is_forced {
            self.position = update.stamp;
        }
        is_forced
    }

    /// R2.2. Gives whether it is a teleport.
    pub(crate) fn pass_position(&mut self, update: &PositionUpdate) -> Result<bool, DropReason> {
        if is_newer(update.stamp, self.position) && is_newer(self.teleport, update.teleport) {
            return Err(DropReason::BeforeTeleport);
        }
        pass_gate(&mut self.position, update.stamp)?;
        Ok(pass_gate(&mut self.teleport, update.teleport).is_ok())
    }
}
