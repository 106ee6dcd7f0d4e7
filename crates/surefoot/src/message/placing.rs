//! Where a body may be put, and where a player may go.

use serde::{Deserialize, Serialize};

/// How room is sought for a body (B8.1). By default the spot is tried, and then rings up to 4 m round it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placing {
    /// Whether the body may be shifted to fit.
    pub slide: bool,
    /// Whether the exact spot is tried, before any random one.
    pub exact: bool,
    /// How many random spots may be tried: at most 100.
    pub tries: u8,
    /// How far they may lie from the exact one, in x and in y.
    pub scatter: f32,
    /// Chooses them. The same seed gives the same spots.
    #[serde(with = "crate::text::hex")]
    pub seed: u64,
}

impl Placing {
    /// The very spot or nowhere.
    pub fn exact() -> Self {
        Self { slide: false, ..Self::default() }
    }

    /// Only random spots, up to `scatter` metres away in x and in y.
    pub fn scattered(scatter: f32, tries: u8, seed: u64) -> Self {
        Self { exact: false, tries, scatter, seed, ..Self::default() }
    }
}

impl Default for Placing {
    fn default() -> Self {
        Self { slide: true, exact: true, tries: 0, scatter: 0.0, seed: 0 }
    }
}

/// Which players the keeper of a cell lets in (H2.2).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Barrier {
    /// All of them.
    #[default]
    Open,
    /// Those with these object ids. Others slide along the cell's side.
    Admits(Vec<u32>),
    /// None, and they stop dead: what the client does until it has heard of the keeper.
    Unknown,
}
