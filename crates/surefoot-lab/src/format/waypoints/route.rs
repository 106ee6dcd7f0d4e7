//! A list of waypoints, and how it is gone through.

use std::fmt;

use super::waypoint::Waypoint;

/// How a route is gone through. It prints as its word in an `.af` file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// After the last waypoint, the first.
    Circular,
    /// To the end and back, for ever.
    Linear,
    /// After a player, with no waypoints.
    Follow {
        /// The game's id of the player.
        object: u32,
        /// The player's name, as the file's own bytes.
        name: Vec<u8>,
    },
    /// To the end.
    Once,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Circular => "circular",
            Self::Linear => "linear",
            Self::Follow { .. } => "follow",
            Self::Once => "once",
        })
    }
}

/// One route of a file. Two are equal if their kinds and waypoints are.
#[derive(Clone, Debug)]
pub struct Route {
    pub(super) kind: Kind,
    pub(super) waypoints: Vec<Waypoint>,
    pub(super) surroundings: Option<Surroundings>,
}

/// What an `.af` file holds round a route's waypoints.
#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
    pub tag: String,
    /// All since the waypoint before, up to the end of the `NAV:` line, or of the `flw` line.
    pub head: Vec<u8>,
    /// Each run of comments and blank lines, with the line of the waypoint after it.
    pub comments: Vec<(usize, Vec<u8>)>,
}

impl Route {
    /// How it is gone through.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Its name in the `.af` file that it was read from.
    pub fn tag(&self) -> Option<&str> {
        self.surroundings.as_ref().map(|it| &*it.tag)
    }

    /// Its waypoints, in order.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    /// The same, to insert, remove or replace some. Comments on lines of their own stay, whatever is removed.
    pub fn waypoints_mut(&mut self) -> &mut Vec<Waypoint> {
        &mut self.waypoints
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.waypoints == other.waypoints
    }
}
