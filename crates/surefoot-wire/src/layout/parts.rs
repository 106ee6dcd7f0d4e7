//! The structures that several messages share (3).

use surefoot::{CellId, Position, Quat, Vec3};

use super::codec::{Field, Reader, Result, align, bit, write_each};
use crate::error::DecodeError;

/// The count of actions has five bits.
const MOST_ACTIONS: usize = 31;

record! {
    /// A position with no orientation (1.2).
    Place {
        cell: CellId = "The cell.",
        origin: Vec3 = "From the south-west corner of the cell's landblock.",
    }
}

record! {
    /// A command that plays once (3.2).
    QueuedAction {
        command: u16 = "The command's index.",
        stamp: u16 = "The action's counter, with bit 15 set if the owner's client started it.",
        speed: f32 = "How fast it plays.",
    }
}

record! {
    /// How to move to a goal (3.5).
    MoveParameters {
        flags: u32 = "The options.",
        distance_to_object: f32 = "It has arrived when this near.",
        min_distance: f32 = "Moving away, it has arrived when this far.",
        fail_distance: f32 = "It gives up when this far from where it began.",
        speed: f32 = "The pace.",
        walk_run_threshold: f32 = "With more than this to go, it runs.",
        desired_heading: f32 = "In degrees.",
    }
}

record! {
    /// How to turn to a goal (3.5).
    TurnParameters {
        flags: u32 = "The options.",
        speed: f32 = "The pace.",
        desired_heading: f32 = "In degrees.",
    }
}

/// The server's word on where a body is (3.1).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PositionPack {
    /// The cell and the origin.
    pub place: Place,
    /// w, x, y and z. One that is left out is 0.
    pub orientation: [Option<f32>; 4],
    /// Whether the body is on the ground.
    pub contact: bool,
    /// In the world's axes.
    pub velocity: Option<Vec3>,
    /// The key of one of the Setup's placement frames.
    pub placement: Option<u32>,
    /// The instance, position, teleport and force position stamps.
    pub stamps: [u16; 4],
    /// The bits of the flags word that stand for no field.
    pub spare_flags: u32,
}

impl PositionPack {
    /// The place and the orientation.
    pub fn position(&self) -> Position {
        let [w, x, y, z] = self.orientation.map(Option::unwrap_or_default);
        Position { cell: self.place.cell, origin: self.place.origin, rotation: Quat::new(w, x, y, z) }
    }

    pub(crate) fn flags(&self) -> u32 {
        let left_out: u32 = (0..4).map(|axis| bit(self.orientation[axis].is_none(), 0x8 << axis)).sum();
        let sent = bit(self.velocity.is_some(), 0x1) | bit(self.placement.is_some(), 0x2);
        self.spare_flags & !0x7F | left_out | sent | bit(self.contact, 0x4)
    }
}

impl Field for PositionPack {
    fn read(from: &mut Reader, _: &'static str) -> Result<Self> {
        let (flags, place): (u32, _) = (from.get("flags")?, from.get("place")?);
        let mut axis = |mask: u32| from.get_if(flags & mask == 0, "orientation");
        Ok(Self {
            place,
            orientation: [axis(0x8)?, axis(0x10)?, axis(0x20)?, axis(0x40)?],
            contact: flags & 0x4 != 0,
            velocity: from.get_if(flags & 0x1 != 0, "velocity")?,
            placement: from.get_if(flags & 0x2 != 0, "placement")?,
            stamps: [from.get("stamps")?, from.get("stamps")?, from.get("stamps")?, from.get("stamps")?],
            spare_flags: flags & !0x7F,
        })
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.flags().write(out);
        self.place.write(out);
        write_each(self.orientation.iter().flatten(), out);
        write_each(&self.velocity, out);
        write_each(&self.placement, out);
        write_each(&self.stamps, out);
    }
}

flagged! {
    /// The keys as the player holds them (3.3).
    RawState {
        0x001 hold_key: u32 = "0 for unspecified, 1 for none and 2 for run.",
        0x002 style: u32 = "The stance's id.",
        0x004 forward_command: u32 = "An id.",
        0x008 forward_hold_key: u32 = "The forward command's own hold key.",
        0x010 forward_speed: f32 = "1 if left out.",
        0x020 sidestep_command: u32 = "An id.",
        0x040 sidestep_hold_key: u32 = "The sidestep's own hold key.",
        0x080 sidestep_speed: f32 = "1 if left out.",
        0x100 turn_command: u32 = "An id.",
        0x200 turn_hold_key: u32 = "The turn's own hold key.",
        0x400 turn_speed: f32 = "1 if left out.",
    } {
        actions: Vec<QueuedAction> = "Only the first 31 can be sent.",
    }
}

flagged! {
    /// What the keys amount to (3.4).
    InterpretedState {
        0x01 style: u16 = "The stance's index.",
        0x02 forward_command: u16 = "An index.",
        0x08 sidestep_command: u16 = "An index.",
        0x20 turn_command: u16 = "An index.",
        0x04 forward_speed: f32 = "1 if left out.",
        0x10 sidestep_speed: f32 = "1 if left out.",
        0x40 turn_speed: f32 = "1 if left out.",
    } {
        actions: Vec<QueuedAction> = "Only the first 31 can be sent.",
    }
}

/// The two states differ in where the count of actions lies. The align is the interpreted one's alone: a raw state
/// always ends on a multiple of 4.
macro_rules! motion_state {
    ($name:ident, $shift:literal) => {
        impl $name {
            pub(crate) fn flags(&self) -> u32 {
                self.optional_flags(31 << $shift) | (self.actions.len().min(MOST_ACTIONS) as u32) << $shift
            }
        }

        impl Field for $name {
            fn read(from: &mut Reader, _: &'static str) -> Result<Self> {
                let flags = from.get("flags")?;
                let mut state = Self::read_optional(from, flags, 31 << $shift)?;
                state.actions = from.list(flags >> $shift & 31, "actions")?;
                from.align();
                Ok(state)
            }

            fn write(&self, out: &mut Vec<u8>) {
                self.flags().write(out);
                self.write_optional(out);
                write_each(self.actions.iter().take(MOST_ACTIONS), out);
                align(out);
            }
        }
    };
}

motion_state!(RawState, 11);
motion_state!(InterpretedState, 7);

tagged! {
    /// What a [`Movement`] asks for (3.5).
    MovementBody(u8) {
        /// Play a state.
        0 "state" State { state: InterpretedState },
        /// Move to an object, which is at `place`.
        6 "move_to_object" MoveToObject { target: u32, place: Place, params: MoveParameters, run_rate: f32 },
        /// Move to a place.
        7 "move_to_position" MoveToPosition { place: Place, params: MoveParameters, run_rate: f32 },
        /// Turn to an object, or to `heading` if it is unknown.
        8 "turn_to_object" TurnToObject { target: u32, heading: f32, params: TurnParameters },
        /// Turn to the heading in the parameters.
        9 "turn_to_heading" TurnToHeading { params: TurnParameters },
    }
}

/// What a body is to play, or where it is to go (3.5).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Movement {
    /// 0x02 is a standing long jump. For a state, 0x01 is sent as `stick_to` says.
    pub options: u8,
    /// The stance's index; 0 for none.
    pub style: u16,
    /// The rest.
    pub body: MovementBody,
    /// The object to stick to. Only a state has one.
    pub stick_to: Option<u32>,
}

impl Field for Movement {
    fn read(from: &mut Reader, _: &'static str) -> Result<Self> {
        let (tag, options, style): (u8, u8, _) = (from.get("type")?, from.get("options")?, from.get("style")?);
        let body = MovementBody::read_body(from, tag)?.ok_or(DecodeError::UnsupportedMovement(tag))?;
        Ok(Self { options, style, body, stick_to: from.get_if(tag == 0 && options & 1 != 0, "stick_to")? })
    }

    fn write(&self, out: &mut Vec<u8>) {
        let tag = self.body.tag();
        out.extend([tag, if tag == 0 { self.options & !1 | u8::from(self.stick_to.is_some()) } else { self.options }]);
        self.style.write(out);
        self.body.write_body(out);
        write_each(self.stick_to.iter().filter(|_| tag == 0), out);
    }
}

/// A movement with its stamps (5).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StampedMovement {
    /// The movement stamp.
    pub stamp: u16,
    /// The server control stamp.
    pub server_control: u16,
    /// 1 when it relays what the body's own client did.
    pub autonomous: u8,
    /// The movement.
    pub movement: Movement,
}

impl Field for StampedMovement {
    fn read(from: &mut Reader, _: &'static str) -> Result<Self> {
        let (stamp, server_control, autonomous) = (from.get("stamps")?, from.get("stamps")?, from.get("autonomous")?);
        from.align();
        Ok(Self { stamp, server_control, autonomous, movement: from.get("movement")? })
    }

    fn write(&self, out: &mut Vec<u8>) {
        write_each(&[self.stamp, self.server_control], out);
        out.push(self.autonomous);
        align(out);
        self.movement.write(out);
    }
}
