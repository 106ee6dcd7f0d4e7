//! The data ids of the game's human: the body that tries a level, and a player of whom nothing is known.

pub(crate) const SETUP: u32 = 0x0200_0001;
pub(crate) const MOTION_TABLE: u32 = 0x0900_0001;
