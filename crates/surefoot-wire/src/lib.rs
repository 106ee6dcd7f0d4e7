//! The game's movement messages: bytes to [`Message`] and back, and from there into a [`World`](surefoot::World).
//!
//! A client [applies](Message::apply) what it hears and sends its [reports](Message::from_report). A server reads a
//! [report](Message::report) and passes it on by a [`Relay`]. The `pcap` module takes messages out of a packet capture.
//!
//! Section numbers are those of `spec/wire.md`. This crate never opens a socket, and never keeps or shows a login
//! request.
#![forbid(unsafe_code)]

mod apply;
mod description;
mod error;
mod from_engine;
mod json;
mod layout;
mod message;
#[cfg(feature = "pcap")]
pub mod pcap;
mod relay;
mod to_engine;

pub use apply::Effect;
pub use error::DecodeError;
pub use message::{Direction, Message};
pub use relay::Relay;
