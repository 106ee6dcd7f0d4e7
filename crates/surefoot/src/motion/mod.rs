//! Commands to root motion (M).

mod table;

pub use table::{Clip, MotionRecord, MotionTable, MotionTableDef};
