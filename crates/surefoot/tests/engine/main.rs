//! The engine through its public interface, in the synthetic world and in worlds built for one test.

mod failures;
mod layers;
mod motion;
mod properties;
mod queries;
mod quirks;
mod referee;
mod remote;
mod retail;
mod saved;
mod support;
mod world;
