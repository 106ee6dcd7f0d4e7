//! Packet captures to messages (7 to 10), streaming and in bounded memory.
//!
//! ```no_run
//! use surefoot_wire::pcap::{Item, Messages};
//!
//! for item in Messages::new(std::fs::File::open("game.pcapng")?)? {
//!     match item? {
//!         Item::Message(captured) => println!("{} {:?}", captured.time, captured.message),
//!         Item::Damage(damage) => eprintln!("{damage}"),
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod link;
mod numbers;
mod packet;
mod read;
mod stream;
mod write;

pub use error::{Damage, Error};
pub use read::{Captured, Counts, Item, Messages, SERVER_PORTS};
pub use write::Writer;
