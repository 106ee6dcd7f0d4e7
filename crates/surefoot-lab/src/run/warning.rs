//! What goes amiss in a run without stopping it.

use std::fmt;

use surefoot::DropReason;

/// A body that could not be placed, and so takes no part.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its id in the scenario.
    pub body: u32,
    /// For want of room, or of a cell.
    pub cause: surefoot::Error,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "body {} is left out: {}", self.body, self.cause)
    }
}

/// A server event that did not pass its gate (R1.4, R2.2).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dropped {
    /// Its index in the scenario's events.
    pub event: usize,
    /// The tick at which it came.
    pub tick: u32,
    /// The id of the body that it was for.
    pub body: u32,
    /// Why.
    pub reason: DropReason,
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { event, tick, body, reason } = self;
        write!(f, "events[{event}]: the update for body {body} at tick {tick} is dropped: {reason}")
    }
}
