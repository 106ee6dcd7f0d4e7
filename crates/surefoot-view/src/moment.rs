//! What a game in play and a replay both hand to the drawing.

use surefoot::{BodyRef, Position, World};

/// How many ticks of a body's path are drawn.
pub const TRAIL: usize = 300;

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
