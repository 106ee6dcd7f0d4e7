//! Scans movement for the signatures of known faults, as `spec/failures.md` defines them.
//!
//! [`Findings`] reads a file, and a [`Miner`] watches a running [`World`](surefoot::World).

mod calls;
mod file;
mod finding;
mod miner;
mod record;
mod scans;
mod stuck;

pub use file::Findings;
pub use finding::{Finding, Signature};
pub use miner::Miner;
