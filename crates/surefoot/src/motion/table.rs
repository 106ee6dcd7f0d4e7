//! A motion table as data: which animations play for which command (D16, M6.1).

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::{Animation, Source};
use crate::math::Vec3;
use crate::shape::{GeometryError, check_number, check_point};

/// A stretch of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// The animation's key in [`MotionTableDef::animations`]. A clip whose animation is missing is not played.
    pub animation: u32,
    /// Its first frame.
    pub low: i32,
    /// Its last frame, or −1 for the animation's last.
    pub high: i32,
    /// Frames a second; negative plays it backwards.
    pub rate: f32,
}

/// What one cycle, modifier or link plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MotionRecord {
    /// The animations, in order.
    pub clips: Vec<Clip>,
    /// Laid over their root motion, in the body's own axes.
    pub velocity: Vec3,
    /// Likewise, in radians a second.
    pub omega: Vec3,
    /// Starting it clears the modifiers, and it takes none.
    pub no_modifiers: bool,
    /// It starts only from its style's default substate.
    pub only_from_rest: bool,
}

/// What a [`MotionTable`] is made from. Styles and commands are numbered as in M1.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MotionTableDef {
    /// The style that a body starts in.
    pub default_style: u32,
    /// Each style's default substate.
    pub default_substates: BTreeMap<u32, u32>,
    /// The loop of each substate, by [`MotionTable::key`].
    pub cycles: BTreeMap<u32, MotionRecord>,
    /// The velocity and spin of each modifier, by [`MotionTable::key`].
    pub modifiers: BTreeMap<u32, MotionRecord>,
    /// Passages and actions, by the [`MotionTable::key`] that they leave and the whole command that they lead to.
    pub links: BTreeMap<(u32, u32), MotionRecord>,
    /// The animations that the clips name.
    pub animations: BTreeMap<u32, Arc<Animation>>,
    /// The records that it was read from, if any.
    pub source: Option<Source>,
}

/// A checked [`MotionTableDef`], shared by every body that moves by it.
#[derive(Debug)]
pub struct MotionTable {
    def: MotionTableDef,
}

impl MotionTable {
    /// A table from its definition.
    pub fn new(def: MotionTableDef) -> Result<Arc<Self>, GeometryError> {
        for record in def.cycles.values().chain(def.modifiers.values()).chain(def.links.values()) {
            check_point("a motion's velocity", record.velocity).and(check_point("a motion's spin", record.omega))?;
            record.clips.iter().try_for_each(|clip| check_number("a clip's frame rate", clip.rate))?;
        }
        Ok(Arc::new(Self { def }))
    }

    /// The key of a command within a style (D16.3).
    pub const fn key(style: u32, command: u32) -> u32 {
        style << 16 | command & 0xFF_FFFF
    }

    /// What it was made from.
    pub fn def(&self) -> &MotionTableDef {
        &self.def
    }
}
