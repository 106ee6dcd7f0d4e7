//! Tests every float of a value by way of its `Serialize`, so that no field, present or future, is missed.

use std::fmt;

use serde::ser::{self, Serialize, Serializer};

/// The only fields that may hold `f32::MAX`: limits, marks for "not measured", and numbers a host gives freely.
const UNBOUNDED: [&str; 9] = [
    "stop_distance",
    "min_distance",
    "fail_distance",
    "run_threshold",
    "range",
    "reference",
    "player_distance",
    "burden",
    "heading",
];

/// Far beyond any length, speed or time that inputs lead to, and still finite when squared.
const GREATEST: f64 = 1e18;

/// For a body's state.
pub(super) fn check_state(value: &impl Serialize) -> Result<(), String> {
    value.serialize(Visitor { field: "", greatest: GREATEST }).map_err(|fault| fault.0)
}

/// For geometry, whose constructors know the ranges.
pub(super) fn check_finite(value: &impl Serialize) -> Result<(), String> {
    value.serialize(Visitor { field: "", greatest: f64::MAX }).map_err(|fault| fault.0)
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Fault(String);

impl ser::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

type Visited = Result<(), Fault>;

#[derive(Clone, Copy)]
struct Visitor {
    field: &'static str,
    greatest: f64,
}

/// Methods that have nothing to test.
macro_rules! pass {
    ($result:ty, $answer:expr; $($method:ident($($argument:ty),*))*) => {
        $(fn $method(self, $(_: $argument),*) -> Result<$result, Fault> {
            Ok($answer(self))
        })*
    };
}

impl Serializer for Visitor {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    pass! { (), |_| ();
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_none() serialize_unit() serialize_unit_struct(&str) serialize_unit_variant(&str, u32, &str)
    }

    pass! { Self, std::convert::identity;
        serialize_seq(Option<usize>) serialize_map(Option<usize>)
        serialize_tuple(usize) serialize_tuple_struct(&str, usize) serialize_tuple_variant(&str, u32, &str, usize)
        serialize_struct(&str, usize) serialize_struct_variant(&str, u32, &str, usize)
    }

    fn serialize_f32(self, value: f32) -> Visited {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> Visited {
        let is_sound = value.abs() <= self.greatest || (value.is_finite() && UNBOUNDED.contains(&self.field));
        if is_sound { Ok(()) } else { Err(Fault(format!("`{}` holds {value:.3e}, which is out of range", self.field))) }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Visited {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Visited {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, _: &str, value: &T) -> Visited {
        value.serialize(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Compounds, whose members are walked in turn, under their own name if they have one.
macro_rules! compound {
    ($($kind:ident { $($method:ident($($field:ident)?))* })*) => {
        $(impl ser::$kind for Visitor {
            type Ok = ();
            type Error = Fault;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($field: &'static str,)? value: &T) -> Visited {
                value.serialize(Self { $($field,)? ..*self })
            })*

            fn end(self) -> Visited {
                Ok(())
            }
        })*
    };
}

compound! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(field) }
    SerializeStructVariant { serialize_field(field) }
}
