//! What servers and bots ask of a world, and what a renderer draws.

mod blending;
mod reported;
mod shapes;
mod sweeps;
