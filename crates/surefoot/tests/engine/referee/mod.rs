//! The referee, against real clients at the far end of a bad network.

mod cheats;
mod following;
mod game;
mod honest;
