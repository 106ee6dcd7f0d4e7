//! Routes and followers in the synthetic world.

mod arrival;
mod pairs;
mod support;
