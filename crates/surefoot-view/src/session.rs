//! What is being shown.

use surefoot::{Position, World};

use crate::moment::Moment;
use crate::play::Play;
use crate::replay::Replay;

pub enum Session {
    Play(Box<Play>),
    /// A file, or the run that shows a finding.
    Replay(Box<Replay>),
    /// The player on a route, until it arrives or the user takes over.
    Trip(Box<Replay>),
    /// A place with no body in it.
    Still(Box<World>, Position),
}

impl Session {
    pub fn moment(&self) -> Moment<'_> {
        match self {
            Self::Play(play) => play.moment(),
            Self::Replay(replay) | Self::Trip(replay) => replay.moment(),
            Self::Still(world, focus) => Moment { world, body: None, share: 1.0, focus: *focus, trail: Vec::new() },
        }
    }

    /// Whether the keys move a player, and a click sends it somewhere.
    pub fn has_player(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Trip(_))
    }
}
