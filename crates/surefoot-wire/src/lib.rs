//! The game's movement messages: bytes to [`Message`] and back, and from there to the engine's updates and reports.
//!
//! ```
//! use surefoot_wire::{Direction, Message};
//!
//! let bytes = [0x4A, 0xF7, 0, 0, 0x74, 0x06, 0, 0x80, 0, 0, 1, 0];
//! let message = Message::decode(Direction::ToClient, &bytes)?.expect("a movement message");
//! assert_eq!(message.updates()[0].update, surefoot::Update::Pickup { stamp: 1 });
//! assert_eq!(message.encode(), bytes);
//! # Ok::<(), surefoot_wire::DecodeError>(())
//! ```
//!
//! The `pcap` module takes messages out of a packet capture. Section numbers are those of `spec/wire.md`.
//!
//! This crate never opens a socket, and never keeps or shows a login request.
#![forbid(unsafe_code)]

#[macro_use]
mod codec;
mod create;
mod from_engine;
mod json;
mod message;
mod parts;
#[cfg(feature = "pcap")]
pub mod pcap;
mod relay;
mod to_engine;

pub use codec::DecodeError;
pub use message::{ClientAction, Direction, Message, ServerMessage};
pub use relay::Relay;

/// The structures inside messages. Each optional field is `Some` exactly when it was sent.
pub mod layout {
    pub use crate::create::{Appearance, Held, MovementBlock, Object, Physics, Public};
    pub use crate::parts::{
        InterpretedState, MoveParameters, Movement, MovementBody, Place, PositionPack, QueuedAction, RawState,
        StampedMovement, TurnParameters,
    };
}
