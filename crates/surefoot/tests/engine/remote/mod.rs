//! The server's updates and the local player's reports (R).

mod fixtures;
mod gates;
mod movement;
mod positions;
mod reports;
mod two_worlds;
