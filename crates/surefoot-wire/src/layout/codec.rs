//! Little-endian fields, and macros that make a structure, its decoder and its encoder from one layout (1.1, 1.2).

use surefoot::{CellId, Echo, Position, Quat, Stamps, Vec3};

use crate::error::DecodeError;

pub(crate) type Result<T> = std::result::Result<T, DecodeError>;

/// A whole message and a place in it, since alignment counts from its first byte.
pub(crate) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub offset: usize,
}

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize, field: &'static str) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count).ok_or(DecodeError::TooShort { field, offset: self.offset })?;
        self.offset += count;
        Ok(taken)
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub fn get<T: Field>(&mut self, field: &'static str) -> Result<T> {
        T::read(self, field)
    }

    pub fn get_if<T: Field>(&mut self, is_there: bool, field: &'static str) -> Result<Option<T>> {
        is_there.then(|| self.get(field)).transpose()
    }

    /// The count is not trusted for allocation.
    pub fn list<T: Field>(&mut self, count: u32, field: &'static str) -> Result<Vec<T>> {
        (0..count).map(|_| self.get(field)).collect()
    }

    /// A message may end where its last align would begin.
    pub fn align(&mut self) {
        self.offset = self.offset.next_multiple_of(4).min(self.bytes.len());
    }
}

pub(crate) fn align(out: &mut Vec<u8>) {
    out.resize(out.len().next_multiple_of(4), 0);
}

pub(crate) fn bit(is_set: bool, mask: u32) -> u32 {
    if is_set { mask } else { 0 }
}

pub(crate) trait Field: Sized {
    fn read(from: &mut Reader, field: &'static str) -> Result<Self>;
    fn write(&self, out: &mut Vec<u8>);
}

pub(crate) fn write_each<'a, T: Field + 'a>(fields: impl IntoIterator<Item = &'a T>, out: &mut Vec<u8>) {
    fields.into_iter().for_each(|field| field.write(out));
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Field for $number {
            fn read(from: &mut Reader, field: &'static str) -> Result<Self> {
                let mut bytes = [0; size_of::<Self>()];
                bytes.copy_from_slice(from.take(size_of::<Self>(), field)?);
                Ok(Self::from_le_bytes(bytes))
            }

            fn write(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, f32);

/// The fields of an existing structure, in wire order.
macro_rules! layout {
    ($name:ident: $($field:tt),*) => {
        impl Field for $name {
            fn read(from: &mut Reader, _: &'static str) -> Result<Self> {
                Ok(Self { $($field: from.get(concat!(stringify!($name), ".", stringify!($field)))?),* })
            }

            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)*
            }
        }
    };
}

layout!(CellId: 0);
layout!(Vec3: x, y, z);
layout!(Quat: w, x, y, z);
layout!(Position: cell, origin, rotation);
layout!(Echo: instance, server_control, teleport, force_position);
layout!(Stamps: position, movement, state, vector, teleport, server_control, force_position, appearance, instance);

/// A structure whose fields are always there, in wire order.
macro_rules! record {
    ($(#[$about:meta])* $name:ident { $($field:ident: $type:ty = $doc:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(crate) struct $name {
            $(#[doc = $doc] pub $field: $type,)*
        }

        layout!($name: $($field),*);
    };
}

/// A structure with a run of optional fields, in wire order, each with its mask. The rest is coded by hand.
macro_rules! flagged {
    (
        $(#[$about:meta])*
        $name:ident { $($mask:literal $field:ident: $type:ty = $doc:literal,)* }
        { $($other:ident: $other_type:ty = $other_doc:literal,)* }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct $name {
            $(#[doc = $doc] pub $field: Option<$type>,)*
            $(#[doc = $other_doc] pub $other: $other_type,)*
            /// The bits of the flags word that stand for no field.
            pub spare_flags: u32,
        }

        impl $name {
            /// `also` is the bits that are coded by hand.
            fn read_optional(from: &mut Reader, flags: u32, also: u32) -> Result<Self> {
                Ok(Self {
                    $($field: from.get_if(flags & $mask != 0, stringify!($field))?,)*
                    $($other: Default::default(),)*
                    spare_flags: flags & !(also $(| $mask)*),
                })
            }

            fn optional_flags(&self, also: u32) -> u32 {
                self.spare_flags & !(also $(| $mask)*) $(| bit(self.$field.is_some(), $mask))*
            }

            fn write_optional(&self, out: &mut Vec<u8>) {
                $(write_each(&self.$field, out);)*
            }
        }
    };
}

/// An enum whose variant is told by a number before it.
macro_rules! tagged {
    (
        $(#[$about:meta])*
        $name:ident($tag_type:ty) {
            $($(#[$doc:meta])* $tag:literal $kind:literal $variant:ident { $($field:ident: $type:ty),* },)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum $name {
            $($(#[$doc])* $variant { $($field: $type),* },)*
        }

        impl $name {
            #[allow(dead_code, reason = "only whole messages are asked")]
            pub fn kind(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $kind,)* }
            }

            pub(crate) fn tag(&self) -> $tag_type {
                match self { $(Self::$variant { .. } => $tag,)* }
            }

            pub(crate) fn read_body(from: &mut Reader, tag: $tag_type) -> Result<Option<Self>> {
                Ok(match tag {
                    $($tag => Some(Self::$variant { $($field: from.get(stringify!($field))?),* }),)*
                    _ => None,
                })
            }

            pub(crate) fn write_body(&self, out: &mut Vec<u8>) {
                match self { $(Self::$variant { $($field),* } => { $($field.write(out);)* })* }
            }
        }
    };
}
