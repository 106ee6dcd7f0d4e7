//! Scenarios and traces.
