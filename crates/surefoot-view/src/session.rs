//! What is being shown: a game in play, or a file.

use crate::moment::Moment;
use crate::play::Play;
use crate::replay::Replay;

pub enum Session<'a> {
    Play(Box<Play<'a>>),
    Replay(Box<Replay<'a>>),
}

impl Session<'_> {
    pub fn moment(&self) -> Moment<'_> {
        match self {
            Self::Play(play) => play.moment(),
            Self::Replay(replay) => replay.moment(),
        }
    }
}
