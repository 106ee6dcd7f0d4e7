//! Routes and followers in the synthetic world.

mod arrival;
mod hosts;
mod pairs;
mod support;
mod wandering;
