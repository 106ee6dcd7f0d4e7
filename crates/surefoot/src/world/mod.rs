//! The world.

mod assets;

pub use assets::{AssetError, Assets};
