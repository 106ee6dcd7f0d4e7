//! Animations as data: a pose, a piece of root motion and some hooks for each frame (D15).

use serde::{Deserialize, Serialize};

use crate::math::{Frame, Vec3};
use crate::shape::{GeometryError, check_number, check_point};

/// Something that happens when an animation passes a frame (M9).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hook {
    /// Turns the body ethereal, or solid once nothing is inside it (B9.2, B9.3). Doors open by this.
    Ethereal(bool),
    /// Changes the body's scale (B9.8).
    Scale {
        /// The scale to end at.
        to: f32,
        /// How long to take.
        seconds: f32,
    },
    /// Sets the body's spin, in radians a second about the world's axes.
    Spin(Vec3),
    /// A sound, an attack, particles or the like, which the engine passes to the host.
    Host {
        /// Its type, numbered as in D15.3.
        kind: u32,
        /// Its body as little-endian words, padded with zeros.
        words: [u32; 10],
    },
}

impl Hook {
    pub(crate) fn check(&self) -> Result<(), GeometryError> {
        match *self {
            Self::Scale { to, seconds } => {
                check_number("a hook's scale", to).and(check_number("a hook's time", seconds))
            }
            Self::Spin(omega) => check_point("a hook's spin", omega),
            Self::Ethereal(_) | Self::Host { .. } => Ok(()),
        }
    }
}

/// Which way an animation must be playing for a hook to fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HookDirection {
    /// Either way.
    Both,
    /// Only forwards.
    Forwards,
    /// Only backwards.
    Backwards,
}

/// One frame of an [`Animation`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AnimationFrame {
    /// How the whole object moves during the frame, in its own axes.
    pub root: Option<Frame>,
    /// Each part's frame, relative to the object.
    pub parts: Vec<Frame>,
    /// What happens when the frame is passed.
    pub hooks: Vec<(HookDirection, Hook)>,
}

/// A run of frames. The rate at which they play is the motion table's business.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    frames: Vec<AnimationFrame>,
}

impl Animation {
    /// An animation of 1 to 65,535 frames.
    pub fn new(frames: Vec<AnimationFrame>) -> Result<Self, GeometryError> {
        if !(1..=usize::from(u16::MAX)).contains(&frames.len()) {
            return Err(GeometryError::Malformed(format!("an animation has 1 to 65,535 frames, not {}", frames.len())));
        }
        for frame in &frames {
            frame.root.iter().chain(&frame.parts).try_for_each(|part| check_point("a pose's origin", part.origin))?;
            frame.hooks.iter().try_for_each(|(_, hook)| hook.check())?;
        }
        Ok(Self { frames })
    }

    /// Its frames, in order.
    pub fn frames(&self) -> &[AnimationFrame] {
        &self.frames
    }
}
