//! What is being shown: a game in play, or a file.

use surefoot::{BodyRef, Position, World};

use crate::play::Play;
use crate::replay::Replay;

/// How many ticks of a body's path are drawn.
pub const TRAIL: usize = 300;

pub enum Session<'a> {
    Play(Box<Play<'a>>),
    Replay(Box<Replay<'a>>),
}

/// The instant to draw.
pub struct Moment<'a> {
    pub world: &'a World,
    /// The body that is followed, while there is one.
    pub body: Option<BodyRef<'a>>,
    /// How far from the tick before to the world's last.
    pub share: f32,
    /// Where the body is drawn, or was last seen. All is drawn in the space of this landblock.
    pub focus: Position,
    /// Where it was at earlier ticks, oldest first.
    pub trail: Vec<Position>,
}

impl Session<'_> {
    pub fn moment(&self) -> Moment<'_> {
        match self {
            Self::Play(play) => play.moment(),
            Self::Replay(replay) => replay.moment(),
        }
    }
}
