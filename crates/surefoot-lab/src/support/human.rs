//! The game's human, with which levels are tried.

pub(crate) const SETUP: u32 = 0x0200_0001;
pub(crate) const MOTION_TABLE: u32 = 0x0900_0001;
