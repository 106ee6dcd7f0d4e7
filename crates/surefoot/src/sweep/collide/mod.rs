//! What one cell, and each kind of shape in it, answers about the probe (H).

pub(super) mod cell;
pub(super) mod cylinder;
pub(super) mod slide;
pub(super) mod sphere;
pub(super) mod terrain;
mod tree;

pub(super) use tree::{BackFace, Support};
