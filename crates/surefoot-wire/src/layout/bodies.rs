//! What follows each opcode (4 to 6).

use surefoot::{Echo, Position, Vec3};

use super::codec::{Field, Reader, Result};
use super::object::Object;
use super::parts::{PositionPack, RawState, StampedMovement};

tagged! {
    /// A movement message from the server (4, 5).
    ServerMessage(u32) {
        /// Makes an object, or refreshes an instance that is known.
        0xF745 "create_object" Create { object: Box<Object> },
        /// Replaces an object.
        0xF7DB "update_object" Replace { object: Box<Object> },
        /// Names the body that this client controls.
        0xF746 "player_create" PlayerCreate { object: u32 },
        /// An object is no more.
        0xF747 "delete_object" Delete { object: u32, instance: u16 },
        /// Where an object is.
        0xF748 "update_position" Position { object: u32, pack: PositionPack },
        /// An object takes hold of another. The instance is the holder's, and the position stamp the child's.
        0xF749 "parent" Parent { parent: u32, child: u32, location: u32, placement: u32, instance: u16, stamp: u16 },
        /// An object leaves the world but stays known. The stamp is the position stamp.
        0xF74A "pickup" Pickup { object: u32, instance: u16, stamp: u16 },
        /// An object's physics state.
        0xF74B "set_state" SetState { object: u32, state: u32, instance: u16, stamp: u16 },
        /// What an object is to play, or where it is to go.
        0xF74C "motion" Motion { object: u32, instance: u16, motion: StampedMovement },
        /// An object's velocity and spin, in the world's axes.
        0xF74E "vector_update" Vector { object: u32, velocity: Vec3, omega: Vec3, instance: u16, stamp: u16 },
        /// The client's own body is about to be teleported.
        0xF751 "player_teleport" PlayerTeleport { stamp: u16 },
        /// A position and a movement in one.
        0xF619 "position_and_movement" PositionAndMotion { object: u32, pack: PositionPack, motion: StampedMovement },
    }
}

tagged! {
    /// A movement action of the client's (6.2).
    ClientAction(u32) {
        /// The keys have changed. In `contact`, 0x01 is contact and 0x02 a standing long jump.
        0xF61C "move_to_state" MoveToState { state: RawState, position: Position, echo: Echo, contact: u8 },
        /// Where the player is.
        0xF753 "autonomous_position" Position { position: Position, echo: Echo, contact: u8 },
        /// The player has jumped. The velocity is in the body's own axes.
        0xF61B "jump" Jump { extent: f32, velocity: Vec3, position: Position, echo: Echo },
        /// The server is to make the player jump.
        0xF7C9 "server_driven_jump" ServerDrivenJump { extent: f32 },
        /// The server is to start a command, named by its id.
        0xF61E "do_movement_command" DoCommand { command: u32, speed: f32, hold_key: u32 },
        /// The server is to stop one.
        0xF661 "stop_movement_command" StopCommand { command: u32, hold_key: u32 },
        /// The server is to turn the player to a heading in degrees.
        0xF649 "turn_to" TurnTo { heading: f32, run: u32 },
        /// How much the client decides for itself.
        0xF752 "autonomy_level" AutonomyLevel { level: u32 },
    }
}
