//! The leash that slows and then stops a body that has gone far with no word from the server (R6).

use serde::{Deserialize, Serialize};

use crate::math::{Frame, Position};
use crate::state::State;

#[doc(alias = "ConstraintManager")]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Constraint {
    is_held: bool,
    /// The path asked for, not the distance from the anchor: running in a circle uses it up too.
    travel: f32,
    start: f32,
    maximum: f32,
}

impl Constraint {
    /// Renews the leash at a position from the server (R6.1).
    pub fn anchor(&mut self, body: &mut State, at: &Position, now: f64) {
        body.make_active(now);
        let (start, maximum) = if body.position.cell.is_outdoor() { (10.0, 50.0) } else { (5.0, 20.0) };
        *self = Self { is_held: true, travel: body.position.distance_to(at), start, maximum };
    }

    /// R6.5. The travel stays as it is.
    pub fn release(&mut self) {
        self.is_held = false;
    }

    /// Whether so little is left that the body may not jump (R6.4).
    pub fn is_taut(&self) -> bool {
        self.travel > 0.9 * self.maximum
    }

    /// Shortens the move as the leash runs out, and uses it up (R6.2, R6.3).
    pub(super) fn shorten(&mut self, body: &State, offset: &mut Frame) {
        if !self.is_held {
            return;
        }
        if body.contact.is_some() && self.travel > self.start {
            let left = if self.travel < self.maximum {
                (self.maximum - self.travel) / (self.maximum - self.start)
            } else {
                0.0
            };
            offset.origin = offset.origin * left;
        }
        self.travel += offset.origin.length();
    }
}
