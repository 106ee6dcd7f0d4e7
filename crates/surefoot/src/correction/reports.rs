//! When the local player tells the server where it is and what it is doing (R7).

use serde::{Deserialize, Serialize};

use super::Corrector;
use crate::math::{Plane, Position, Vec3};
use crate::message::{ClientReport, Echo, EventKind, Stamps};
use crate::motion::MotionContext;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Reporter {
    /// How far the server trusts the client: 0 sends no reports, and only 2 sends positions (R7.1).
    pub autonomy: u8,
    /// The server has given a movement, and no key has been pressed since (R7.6).
    pub is_server_controlled: bool,
    last_time: Option<f64>,
    last_position: Position,
    last_plane: Option<Plane>,
}

impl Default for Reporter {
    fn default() -> Self {
        Self {
            autonomy: 2,
            is_server_controlled: false,
            last_time: None,
            last_position: Position::default(),
            last_plane: None,
        }
    }
}

impl Corrector {
    fn echo(&self) -> Echo {
        let Stamps { instance, server_control, teleport, force_position, .. } = self.stamps;
        Echo { instance, server_control, teleport, force_position }
    }

    /// Reports a new cell or plane at once, and any other change after a second (R7.3).
    pub fn consider_position_report(&mut self, context: &mut MotionContext) {
        let (noted, here) = (&self.reporter, &context.state.position);
        let has_changed = if noted.last_time.is_none_or(|time| context.now - time > 1.0) {
            !(here.origin - noted.last_position.origin).is_negligible()
                || !here.rotation.is_close_to(noted.last_position.rotation)
        } else {
            context.state.contact.zip(noted.last_plane).is_none_or(|(contact, plane)| {
                !(contact.plane.normal - plane.normal).is_negligible()
                    || !Vec3::up(contact.plane.d - plane.d).is_negligible()
            })
        };
        if noted.autonomy == 2 && (has_changed || here.cell != noted.last_position.cell) {
            self.report_position(context);
        }
    }

    /// R7.2: none is sent in the air or on a steep face.
    pub fn report_position(&mut self, context: &mut MotionContext) {
        if context.state.is_grounded() && context.state.has_cell() {
            let (noted, position) = (&mut self.reporter, context.state.position);
            (noted.last_time, noted.last_position) = (Some(context.now), position);
            noted.last_plane = context.state.contact.map(|contact| contact.plane);
            context.emit(EventKind::Report(ClientReport::Position { position, contact: true, echo: self.echo() }));
        }
    }

    /// Tells the server what the player is doing (R7.4).
    pub fn report_movement(&mut self, context: &mut MotionContext) {
        if self.reporter.autonomy != 0 {
            self.reporter.last_time = Some(context.now);
            context.emit(EventKind::Report(ClientReport::Movement {
                motion: context.motion.interpreter.raw.clone(),
                position: context.state.position,
                contact: context.state.is_grounded(),
                standing_long_jump: context.motion.interpreter.standing_long_jump,
                echo: self.echo(),
            }));
        }
    }

    /// Tells the server of a jump, with its velocity in the body's axes (R7.5).
    pub fn report_jump(&self, context: &mut MotionContext, extent: f32) {
        let position = context.state.position;
        let velocity = position.rotation.matrix().unrotate(context.state.velocity);
        context.emit(EventKind::Report(ClientReport::Jump { extent, velocity, position, echo: self.echo() }));
    }
}
