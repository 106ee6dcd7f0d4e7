//! Limits on JSON. A cap on its bytes is not enough, since a parsed item can take many times the room of its text.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

const MOST_ITEMS: usize = 4_000_000;
const LONGEST_STRING: usize = 1 << 20;

/// Walks long JSON and keeps none of it. Text that is something else, or stops short, is left to its own parser.
pub(crate) fn check_json_limits(text: &[u8]) -> serde_json::Result<()> {
    if text.len() <= LONGEST_STRING || !matches!(text.trim_ascii_start(), [b'{' | b'[' | b'"', ..]) {
        return Ok(());
    }
    match Limited::deserialize(&mut serde_json::Deserializer::from_slice(text)) {
        Err(error) if !error.is_eof() => Err(error),
        _ => Ok(()),
    }
}

/// Any value within the limits.
struct Limited;

impl<'de> Deserialize<'de> for Limited {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self)
    }
}

fn count_items<T, E: Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Limited, E> {
    for _ in 0..=MOST_ITEMS {
        if next()?.is_none() {
            return Ok(Limited);
        }
    }
    Err(E::custom(format_args!("there are more items here than the limit of {MOST_ITEMS}")))
}

macro_rules! accept {
    ($($method:ident($($type:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $type)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for Limited {
    type Value = Self;

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        let too_long = || E::custom(format_args!("a string is longer than the limit of {} MiB", LONGEST_STRING >> 20));
        (text.len() <= LONGEST_STRING).then_some(self).ok_or_else(too_long)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        count_items(|| list.next_element::<Self>())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self, A::Error> {
        count_items(|| object.next_entry::<Self, Self>())
    }
}
