//! The values of a document.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::DeValue;

use super::fault::{Fault, Parsed};
use crate::support::suggestions::excerpt;

/// One value of a document, and the byte at which it starts.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    value: Value<'a>,
    at: usize,
}

pub(super) struct Entry<'a> {
    pub(super) key: Cow<'a, str>,
    pub(super) at: usize,
    pub(super) value: Node<'a>,
}

#[derive(Clone, Copy)]
enum Value<'a> {
    /// Well-formed text, taken apart only when asked, so that no tree of a large file is ever held.
    Json(&'a str),
    Toml(&'a DeValue<'a>),
}

impl<'a> Node<'a> {
    /// `raw` is a part of `outer`, which starts at the byte `outer_at`.
    pub(super) fn json(raw: &'a RawValue, outer: &str, outer_at: usize) -> Self {
        Self { value: Value::Json(raw.get()), at: outer_at + (raw.get().as_ptr().addr() - outer.as_ptr().addr()) }
    }

    pub(super) fn toml(value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value: Value::Toml(value.get_ref()), at: value.span().start }
    }

    pub(crate) fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::new(self.at, cause)
    }

    /// The fault of a value that is not what was wanted.
    pub(crate) fn expected(self, wanted: &str) -> Fault {
        let found = match (self.text(), self.value) {
            (Ok(text), _) => format!("the text \"{}\"", excerpt(&text)),
            (_, Value::Json(raw)) if raw.starts_with('[') => "a list".to_owned(),
            (_, Value::Json(raw)) if raw.starts_with('{') => "an object".to_owned(),
            (_, Value::Json(raw)) => excerpt(raw),
            (_, Value::Toml(DeValue::Array(_))) => "a list".to_owned(),
            (_, Value::Toml(DeValue::Boolean(value))) => value.to_string(),
            (_, Value::Toml(DeValue::Integer(value))) => excerpt(&value.to_string()),
            (_, Value::Toml(DeValue::Float(value))) => excerpt(value.as_str()),
            (_, Value::Toml(other)) => format!("a {}", other.type_str()),
        };
        self.fault(format!("expected {wanted}, found {found}"))
    }

    pub(super) fn is_null(self) -> bool {
        matches!(self.value, Value::Json("null"))
    }

    /// The string that it is, or else itself.
    pub(crate) fn text(self) -> Result<Cow<'a, str>, Self> {
        match self.value {
            Value::Json(raw) if raw.starts_with('"') && !raw.contains('\\') => Ok(raw[1..raw.len() - 1].into()),
            Value::Json(raw) if raw.starts_with('"') => serde_json::from_str(raw).map(Cow::Owned).map_err(|_| self),
            Value::Toml(DeValue::String(text)) => Ok(Cow::Borrowed(text)),
            _ => Err(self),
        }
    }

    pub(crate) fn string(self) -> Parsed<Cow<'a, str>> {
        self.text().map_err(|node| node.expected("text in quotes"))
    }

    pub(crate) fn boolean(self) -> Parsed<bool> {
        match self.value {
            Value::Json("true") => Ok(true),
            Value::Json("false") => Ok(false),
            Value::Toml(DeValue::Boolean(value)) => Ok(*value),
            _ => Err(self.expected("true or false")),
        }
    }

    /// The number that it is, rounded once from its digits.
    pub(crate) fn number<T: FromStr>(self) -> Option<T> {
        match self.value {
            Value::Json(raw) => raw.parse().ok(),
            Value::Toml(DeValue::Float(value)) => value.as_str().parse().ok(),
            Value::Toml(DeValue::Integer(value)) if value.radix() == 10 => value.as_str().parse().ok(),
            Value::Toml(DeValue::Integer(value)) => {
                i64::from_str_radix(value.as_str(), value.radix()).ok()?.to_string().parse().ok()
            }
            Value::Toml(_) => None,
        }
    }

    pub(crate) fn finite(self) -> Parsed<f32> {
        self.number().filter(|n: &f32| n.is_finite()).ok_or_else(|| self.expected("a finite number (within ±3.4e38)"))
    }

    pub(crate) fn between(self, range: RangeInclusive<f32>) -> Parsed<f32> {
        let fault = || self.expected(&format!("a number from {} to {}", range.start(), range.end()));
        self.number().filter(|n| range.contains(n)).ok_or_else(fault)
    }

    /// A whole number of at least `least`, which may be written as `3.0`.
    pub(crate) fn whole(self, least: u32) -> Parsed<u32> {
        let whole = self.number().and_then(|n: f64| Some(n as u32).filter(|&w| f64::from(w) == n && w >= least));
        whole.ok_or_else(|| self.expected(&format!("a whole number from {least} to {}", u32::MAX)))
    }

    /// Reads each item of a list.
    pub(crate) fn list<T>(self, mut read: impl FnMut(Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let item = |(index, node)| read(node).map_err(|fault| fault.within(&format!("[{index}]")));
        match self.value {
            Value::Json(raw) => {
                let items: Vec<&RawValue> = serde_json::from_str(raw).map_err(|_| self.expected("a list"))?;
                items.into_iter().map(|item| Self::json(item, raw, self.at)).enumerate().map(item).collect()
            }
            Value::Toml(DeValue::Array(items)) => items.iter().map(Self::toml).enumerate().map(item).collect(),
            Value::Toml(_) => Err(self.expected("a list")),
        }
    }

    /// The keys and values of an object or a table.
    pub(super) fn entries(self) -> Parsed<Vec<Entry<'a>>> {
        Ok(match self.value {
            Value::Json(raw) => serde_json::Deserializer::from_str(raw)
                .deserialize_map(JsonEntries { raw, at: self.at })
                .map_err(|_| self.expected("an object"))?,
            Value::Toml(DeValue::Table(table)) => {
                let entry = |(key, value): (&'a Spanned<Cow<str>>, _)| Entry {
                    key: Cow::Borrowed(key.get_ref()),
                    at: key.span().start,
                    value: Self::toml(value),
                };
                let mut entries: Vec<_> = table.iter().map(entry).collect();
                entries.sort_by_key(|entry| entry.at);
                entries
            }
            Value::Toml(_) => return Err(self.expected("a table")),
        })
    }
}

/// Collects an object's entries in order, duplicates and all.
struct JsonEntries<'a> {
    raw: &'a str,
    at: usize,
}

impl<'a> Visitor<'a> for JsonEntries<'a> {
    type Value = Vec<Entry<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut entries = Vec::with_capacity(8);
        while let Some((raw_key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let [key, value] = [raw_key, value].map(|part| Node::json(part, self.raw, self.at));
            entries.push(Entry { key: key.text().unwrap_or(raw_key.get().into()), at: key.at, value });
        }
        Ok(entries)
    }
}
