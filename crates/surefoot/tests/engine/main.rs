//! The engine through its public interface, in the synthetic world and in worlds built for one test.

mod support;

mod failures;

mod properties;

mod quirks;

mod remote;

mod world;

mod motion;

mod queries;

mod saved;
