//! What servers and bots ask of a world, and what a renderer draws.

mod blending;
mod game_rules;
mod reported;
mod shapes;
mod sweeps;
