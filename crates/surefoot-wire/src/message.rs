//! Whole messages (4 to 6).

use surefoot::Position;

use crate::error::DecodeError;
use crate::layout::codec::{Field, Reader, align, write_each};
use crate::layout::{ClientAction, Object, ServerMessage};

/// The opcode of every action of the client's (6.1).
const ACTION: u32 = 0xF7B1;

/// Which way a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the server.
    ToClient,
    /// From the client.
    ToServer,
}

impl Direction {
    /// `s2c` or `c2s`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ToClient => "s2c",
            Self::ToServer => "c2s",
        }
    }
}

/// A movement message. It serializes as all its fields, in the shape that `surefoot messages --json` prints.
///
/// | On | A message comes from | And goes to |
/// | --- | --- | --- |
/// | a client | [`from_report`](Self::from_report) | [`apply`](Self::apply) |
/// | a server | [`from_update`](Self::from_update), [`from_body`](Self::from_body) | [`report`](Self::report) |
#[derive(Clone, Debug, PartialEq)]
pub struct Message(pub(crate) Content);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Content {
    Server(ServerMessage),
    Client { sequence: u32, action: ClientAction },
}

impl Message {
    /// Decodes a whole message, from its opcode on. One that has nothing to do with movement is `None`.
    ///
    /// Bytes after the last field are ignored.
    ///
    /// ```
    /// use surefoot_wire::{Direction, Message};
    ///
    /// let bytes = [0x4A, 0xF7, 0, 0, 0x74, 0x06, 0, 0x80, 0, 0, 1, 0];
    /// let message = Message::decode(Direction::ToClient, &bytes)?.expect("a movement message");
    /// assert_eq!((message.kind(), message.object()), ("pickup", Some(0x8000_0674)));
    /// assert_eq!(message.encode(), bytes);
    /// # Ok::<(), surefoot_wire::DecodeError>(())
    /// ```
    pub fn decode(direction: Direction, bytes: &[u8]) -> Result<Option<Self>, DecodeError> {
        let from = &mut Reader { bytes, offset: 0 };
        let content = match (direction, from.get("opcode")?) {
            (Direction::ToClient, opcode) => ServerMessage::read_body(from, opcode)?.map(Content::Server),
            (Direction::ToServer, ACTION) => {
                let (sequence, tag) = (from.get("action_sequence")?, from.get("action_type")?);
                ClientAction::read_body(from, tag)?.map(|action| Content::Client { sequence, action })
            }
            (Direction::ToServer, _) => None,
        };
        Ok(content.map(Self))
    }

    /// Its bytes. For a decoded message they are those that were read, with zeros for padding.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        match &self.0 {
            Content::Server(message) => {
                message.tag().write(&mut out);
                message.write_body(&mut out);
            }
            Content::Client { sequence, action } => {
                write_each(&[ACTION, *sequence, action.tag()], &mut out);
                action.write_body(&mut out);
            }
        }
        // An object's tail is kept as it came.
        if self.description().is_none() {
            align(&mut out);
        }
        out
    }

    /// Which way it travels.
    pub fn direction(&self) -> Direction {
        if self.server().is_some() { Direction::ToClient } else { Direction::ToServer }
    }

    /// Its type, in lower case with underscores, such as `create_object`.
    pub fn kind(&self) -> &'static str {
        match &self.0 {
            Content::Server(message) => message.kind(),
            Content::Client { action, .. } => action.kind(),
        }
    }

    /// The game's id of the object that it names. Of a hold, that is the holder.
    pub fn object(&self) -> Option<u32> {
        use ServerMessage as M;
        match *self.server()? {
            M::Create { ref object } | M::Replace { ref object } => Some(object.id),
            M::PlayerCreate { object }
            | M::Delete { object, .. }
            | M::Position { object, .. }
            | M::Parent { parent: object, .. }
            | M::Pickup { object, .. }
            | M::SetState { object, .. }
            | M::Motion { object, .. }
            | M::Vector { object, .. }
            | M::PositionAndMotion { object, .. } => Some(object),
            M::PlayerTeleport { .. } => None,
        }
    }

    /// Whether it says that this client controls its [`object`](Self::object), whose creation follows.
    pub fn is_login(&self) -> bool {
        matches!(self.server(), Some(ServerMessage::PlayerCreate { .. }))
    }

    /// The name of the object, if the message creates or replaces one.
    pub fn name(&self) -> Option<&str> {
        self.description().map(|object| object.public.name.as_str())
    }

    /// Where the server puts the object, if it does: the block to load before you [`apply`](Self::apply) it.
    pub fn position(&self) -> Option<Position> {
        match self.server()? {
            ServerMessage::Position { pack, .. } | ServerMessage::PositionAndMotion { pack, .. } => {
                Some(pack.position())
            }
            _ => self.description()?.physics.free_position(),
        }
    }

    /// Of a client's message, its place among all that client's actions, from 1 on entering the world.
    pub fn sequence(&self) -> Option<u32> {
        if let Content::Client { sequence, .. } = self.0 { Some(sequence) } else { None }
    }

    pub(crate) fn server(&self) -> Option<&ServerMessage> {
        if let Content::Server(message) = &self.0 { Some(message) } else { None }
    }

    pub(crate) fn description(&self) -> Option<&Object> {
        match self.server()? {
            ServerMessage::Create { object } | ServerMessage::Replace { object } => Some(object),
            _ => None,
        }
    }
}
