//! The server's updates and the local player's reports (R).

pub mod fixtures;
mod gates;
mod movement;
mod positions;
mod reports;
mod two_worlds;
