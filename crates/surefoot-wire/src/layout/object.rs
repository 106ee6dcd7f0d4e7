//! The description of an object (4).

use encoding_rs::WINDOWS_1252;
use surefoot::{Position, Stamps, Vec3};

use super::codec::{Field, Reader, Result, align, bit, write_each};
use super::parts::Movement;
use crate::error::DecodeError;

const MOVEMENT: u32 = 0x1_0000;
const PLACEMENT: u32 = 0x2_0000;
const ICON_BASE: u32 = 0x0600_0000;
const ID_MASK: u16 = 0x3FFF;
const CLASS_MASK: u16 = 0x7FFF;

/// An object, as it is created or replaced (4.1).
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Object {
    /// The game's id of it.
    pub id: u32,
    /// How it looks.
    pub appearance: Appearance,
    /// How it moves.
    pub physics: Physics,
    /// What it is.
    pub public: Public,
}

layout!(Object: id, appearance, physics, public);

impl Field for Box<Object> {
    fn read(from: &mut Reader, field: &'static str) -> Result<Self> {
        from.get(field).map(Box::new)
    }

    fn write(&self, out: &mut Vec<u8>) {
        Object::write(self, out);
    }
}

/// A packed id, and the bits of its first half that mark the long form (1.2).
fn read_packed(from: &mut Reader, mask: u16, field: &'static str) -> Result<(u32, u16)> {
    let first: u16 = from.get(field)?;
    Ok(match from.get_if::<u16>(first & 0x8000 != 0, field)? {
        Some(second) => (u32::from(first & mask) << 16 | u32::from(second), first & !mask),
        None => (first.into(), 0),
    })
}

fn write_packed(value: u32, marks: u16, out: &mut Vec<u8>) {
    if marks != 0 || value > 0x7FFF {
        ((value >> 16) as u16 | marks | 0x8000).write(out);
    }
    (value as u16).write(out);
}

/// Palettes, textures and parts, which are walked and kept as bytes (4.2). The default changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Appearance(Vec<u8>);

impl Default for Appearance {
    fn default() -> Self {
        Self(vec![0x11, 0, 0, 0])
    }
}

impl Appearance {
    /// How many subpalettes, texture changes and part changes it has.
    pub fn counts(&self) -> [u8; 3] {
        [self.0[1], self.0[2], self.0[3]]
    }
}

impl Field for Appearance {
    fn read(from: &mut Reader, field: &'static str) -> Result<Self> {
        let (start, head) = (from.offset, from.take(4, field)?);
        if head[0] != 0x11 {
            return Err(DecodeError::BadMarker(head[0]));
        }
        // Of each list: its length, and an entry's leading bytes, packed ids and trailing bytes.
        let lists = [(head[1].min(1), 0, 1, 0), (head[1], 0, 1, 2), (head[2], 1, 2, 0), (head[3], 1, 1, 0)];
        for (count, before, ids, after) in lists {
            for _ in 0..count {
                from.take(before, field)?;
                (0..ids).try_for_each(|_| read_packed(from, ID_MASK, field).map(drop))?;
                from.take(after, field)?;
            }
        }
        from.align();
        Ok(Self(from.bytes[start..from.offset].to_vec()))
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.extend(&self.0);
    }
}

record! {
    /// One end of a hold.
    Held {
        object: u32 = "The holder or the object held.",
        location: u32 = "The holding place, in the holder's Setup.",
    }
}

impl Field for Vec<Held> {
    fn read(from: &mut Reader, field: &'static str) -> Result<Self> {
        from.get(field).and_then(|count| from.list(count, field))
    }

    fn write(&self, out: &mut Vec<u8>) {
        (self.len() as u32).write(out);
        write_each(self, out);
    }
}

/// The movement that an object is created with (4.3).
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MovementBlock {
    /// `None` in a block of length 0.
    pub movement: Option<Movement>,
    /// 1 when it relays what the body's own client did.
    pub autonomous: u32,
    /// What the block held after its movement.
    pub slack: Vec<u8>,
}

impl Field for MovementBlock {
    fn read(from: &mut Reader, field: &'static str) -> Result<Self> {
        let (length, offset): (u32, _) = (from.get(field)?, from.offset);
        if from.take(length as usize, field)?.is_empty() {
            return Ok(Self::default());
        }
        let mut inner = Reader { bytes: &from.bytes[..from.offset], offset };
        Ok(Self {
            movement: Some(inner.get(field)?),
            slack: inner.rest().to_vec(),
            autonomous: from.get("autonomous")?,
        })
    }

    fn write(&self, out: &mut Vec<u8>) {
        0_u32.write(out);
        if let Some(movement) = &self.movement {
            let start = out.len();
            movement.write(out);
            out.extend(&self.slack);
            let length = (out.len() - start) as u32;
            out[start - 4..start].copy_from_slice(&length.to_le_bytes());
            self.autonomous.write(out);
        }
    }
}

flagged! {
    /// The physics description (4.3).
    Physics {
        0x8000 position: Position = "With none it is not in the world.",
        0x2 motion_table: u32 = "A data id.",
        0x800 sound_table: u32 = "A data id.",
        0x1000 script_table: u32 = "A data id.",
        0x1 setup: u32 = "A data id.",
        0x20 parent: Held = "What holds it.",
        0x40 children: Vec<Held> = "What it holds.",
        0x80 scale: f32 = "1 if left out.",
        0x100 friction: f32 = "0.95 if left out.",
        0x200 elasticity: f32 = "0.05 if left out.",
        0x40000 translucency: f32 = "0 if left out.",
        0x4 velocity: Vec3 = "In the world's axes.",
        0x8 acceleration: Vec3 = "In the world's axes.",
        0x10 omega: Vec3 = "In radians a second.",
        0x2000 default_script: u32 = "A script's number.",
        0x4000 default_script_intensity: f32 = "0 if left out.",
    } {
        state: u32 = "The physics state (3.6).",
        movement: Option<MovementBlock> = "What it is playing.",
        placement: Option<u32> = "Its pose. It is sent only if there is no movement block.",
        stamps: Stamps = "All nine.",
    }
}

impl Physics {
    /// A held object goes where its holder does, whatever position it is given.
    pub fn free_position(&self) -> Option<Position> {
        self.position.filter(|_| self.parent.is_none())
    }

    /// Beside a movement block the placement's bit stands for no field.
    fn by_hand(has_movement: bool) -> u32 {
        MOVEMENT | bit(!has_movement, PLACEMENT)
    }

    pub(crate) fn flags(&self) -> u32 {
        let has_movement = self.movement.is_some();
        let pose = if has_movement { MOVEMENT } else { bit(self.placement.is_some(), PLACEMENT) };
        self.optional_flags(Self::by_hand(has_movement)) | pose
    }
}

impl Field for Physics {
    fn read(from: &mut Reader, _: &'static str) -> Result<Self> {
        let (flags, state): (u32, _) = (from.get("flags")?, from.get("state")?);
        let movement = from.get_if(flags & MOVEMENT != 0, "movement")?;
        let placement = from.get_if(flags & (MOVEMENT | PLACEMENT) == PLACEMENT, "placement")?;
        let optional = Self::read_optional(from, flags, Self::by_hand(movement.is_some()))?;
        let stamps = from.get("stamps")?;
        from.align();
        Ok(Self { state, movement, placement, stamps, ..optional })
    }

    fn write(&self, out: &mut Vec<u8>) {
        write_each(&[self.flags(), self.state], out);
        match &self.movement {
            Some(block) => block.write(out),
            None => write_each(&self.placement, out),
        }
        self.write_optional(out);
        self.stamps.write(out);
        align(out);
    }
}

/// The public description, as far as its flags (4.4).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Public {
    /// Which fields the tail has.
    pub presence: u32,
    /// A character that Windows-1252 lacks is sent as `?`.
    pub name: String,
    /// The object's class.
    pub class_id: u32,
    /// A data id that begins 0x06.
    pub icon: u32,
    /// 0x10 is a creature.
    pub item_type: u32,
    /// Whether it is a player, a door, a player killer and so on.
    pub flags: u32,
    /// The rest of the message, which does not bear on movement.
    pub tail: Vec<u8>,
    /// Senders differ in when they use the long forms (1.3).
    pub has_long_name: bool,
    pub marks: [u16; 2],
}

impl Field for Public {
    fn read(from: &mut Reader, _: &'static str) -> Result<Self> {
        let (presence, short): (_, u16) = (from.get("presence")?, from.get("name")?);
        let long: Option<u32> = from.get_if(short == u16::MAX, "name")?;
        let name = from.take(long.unwrap_or(short.into()) as usize, "name")?;
        let name = WINDOWS_1252.decode_without_bom_handling(name).0.into_owned();
        from.align();
        let (class, icon) = (read_packed(from, CLASS_MASK, "class_id")?, read_packed(from, ID_MASK, "icon")?);
        let (item_type, flags) = (from.get("item_type")?, from.get("flags")?);
        from.align();
        let (tail, has_long_name, marks) = (from.rest().to_vec(), long.is_some(), [class.1, icon.1]);
        let (class_id, icon) = (class.0, icon.0 + ICON_BASE);
        Ok(Self { presence, name, class_id, icon, item_type, flags, tail, has_long_name, marks })
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.presence.write(out);
        let length = self.name.chars().count();
        if self.has_long_name || length >= u16::MAX.into() {
            u16::MAX.write(out);
            (length as u32).write(out);
        } else {
            (length as u16).write(out);
        }
        out.extend(self.name.chars().map(|letter| match *WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4])).0 {
            [byte] => byte,
            _ => b'?',
        }));
        align(out);
        write_packed(self.class_id, self.marks[0], out);
        write_packed(self.icon.saturating_sub(ICON_BASE), self.marks[1], out);
        write_each(&[self.item_type, self.flags], out);
        align(out);
        out.extend(&self.tail);
    }
}
