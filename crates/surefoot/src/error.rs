//! Why a world refused something.

use crate::math::{BodyId, Position};
use crate::message::{MotionCommand, MotionRefusal};
use crate::text::brief;

/// Why an input or a query was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The handle is stale, or from another world.
    #[error("there is no body {0}")]
    NoSuchBody(BodyId),
    /// A number is not finite, or is outside its range. Nothing was changed.
    #[error("{what} must be from {} to {}, not {}", brief(*.least), brief(*.greatest), brief(*.value))]
    #[non_exhaustive]
    OutOfRange {
        /// Which number.
        what: &'static str,
        /// Its value.
        value: f64,
        /// The least allowed.
        least: f64,
        /// The greatest allowed.
        greatest: f64,
    },
    /// The game has no such command, or it is of the wrong class for its place. Nothing was changed.
    #[error("{0:?} is not a motion command that fits there")]
    UnknownCommand(MotionCommand),
    /// The body does not fit at or near the position. It stays where it was.
    #[error("there is no room at {0}")]
    NoRoom(Position),
    /// The position lies in no loaded cell.
    #[error("{0} is in no loaded cell")]
    NoCell(Position),
    /// The body is lost, out of the world or held.
    #[error("body {0} is not moving freely in the world")]
    NotInWorld(BodyId),
    /// A sweep would need more than 65,536 sub-steps, each of one radius.
    #[error("the move is longer than 65,536 radii")]
    MoveTooLong,
    /// The holder's model has no holding place of this number.
    #[error("the holder has no holding place {0}")]
    NoSuchHoldingPlace(u32),
    /// A body cannot both hold and be held.
    #[error("a body cannot both hold and be held")]
    NestedHolding,
    /// A motion, jump or order was refused, as the game would refuse it.
    #[error(transparent)]
    Refused(#[from] MotionRefusal),
    /// The world has a later life of the object that was to be spawned (R1.3). Nothing was changed.
    #[error("the world has a newer instance of object 0x{0:08X}")]
    Superseded(u32),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_out_of_range_is_printed_as_it_was_written() {
        let message = |value| Error::OutOfRange { what: "x", value, least: 0.01f32.into(), greatest: 1e5 }.to_string();
        for (value, text) in [(1e30, "1e30"), (1e30f32.into(), "1e30"), (-1e-300, "-1e-300"), (f64::NAN, "NaN")] {
            assert_eq!(message(value), format!("x must be from 0.01 to 100000, not {text}"));
        }
    }
}
