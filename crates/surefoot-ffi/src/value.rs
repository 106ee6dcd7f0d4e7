//! Values

use surefoot::{CellId, Frame, Plane, Position, Quat, Stamps, Vec3};

/// 0 is false, and anything else is true.
pub type SfBool = u32;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation of unit length. One of all zeros turns nothing. Note that `w` is last, unlike on the wire.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// The points where `dot(normal, point) + d` is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfPlane {
    pub normal: SfVec3,
    pub d: f32,
}

/// Where something is and how it is turned, in the axes of something else.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfFrame {
    /// In metres.
    pub origin: SfVec3,
    /// Unturned, a thing faces along +Y.
    pub rotation: SfQuat,
}

/// A place in the world, and a way to face.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfPosition {
    /// The id of the cell, whose high half is the id of its landblock.
    pub cell: u32,
    /// From the south-west corner of that landblock. +X is east, +Y north and +Z up.
    pub origin: SfVec3,
    /// Unturned, a body faces north.
    pub rotation: SfQuat,
}

/// An upright position that faces a compass bearing.
#[unsafe(no_mangle)]
pub extern "C" fn sf_position(cell: u32, x: f32, y: f32, z: f32, heading: f32) -> SfPosition {
    Position::new(CellId(cell), [x, y, z]).facing(heading).into()
}

/// The compass bearing that a position faces.
#[unsafe(no_mangle)]
pub extern "C" fn sf_position_heading(position: SfPosition) -> f32 {
    Position::from(position).heading()
}

/// The vector from one position to another, across landblocks too.
#[unsafe(no_mangle)]
pub extern "C" fn sf_position_offset(from: SfPosition, to: SfPosition) -> SfVec3 {
    Position::from(from).offset_to(&to.into()).into()
}

/// The game's sequence numbers, by which a body tells new updates from stale ones. They wrap.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfStamps {
    /// Of its last position.
    pub position: u16,
    /// Of its last movement.
    pub movement: u16,
    /// Of its last state.
    pub state: u16,
    /// Of its last velocity.
    pub vector: u16,
    /// Advances when it is teleported.
    pub teleport: u16,
    /// Advances when the server starts a movement.
    pub server_control: u16,
    /// Advances when the server overrules the player's position.
    pub force_position: u16,
    /// Of its last appearance.
    pub appearance: u16,
    /// Tells one life of an object from the next.
    pub instance: u16,
    pub unused: u16,
}

/// Converts both ways between two structs, field by field.
macro_rules! mirror {
    ($ours:ident, $theirs:ident: $($field:ident),* $(; $unused:ident)?) => {
        impl From<$theirs> for $ours {
            fn from(it: $theirs) -> Self {
                Self { $($field: it.$field.into(),)* $($unused: 0)? }
            }
        }

        impl From<$ours> for $theirs {
            fn from(it: $ours) -> Self {
                Self { $($field: it.$field.into()),* }
            }
        }
    };
}

mirror!(SfVec3, Vec3: x, y, z);
mirror!(SfPlane, Plane: normal, d);
mirror!(SfFrame, Frame: origin, rotation);
mirror!(SfStamps, Stamps: position, movement, state, vector, teleport, server_control, force_position, appearance, instance; unused);

impl From<Quat> for SfQuat {
    fn from(Quat { w, x, y, z }: Quat) -> Self {
        Self { x, y, z, w }
    }
}

impl From<SfQuat> for Quat {
    fn from(it: SfQuat) -> Self {
        if it == SfQuat::default() { Self::IDENTITY } else { Self::new(it.w, it.x, it.y, it.z) }
    }
}

impl From<Position> for SfPosition {
    fn from(Position { cell, origin, rotation }: Position) -> Self {
        Self { cell: cell.0, origin: origin.into(), rotation: rotation.into() }
    }
}

impl From<SfPosition> for Position {
    fn from(SfPosition { cell, origin, rotation }: SfPosition) -> Self {
        Self { cell: CellId(cell), origin: origin.into(), rotation: rotation.into() }
    }
}
