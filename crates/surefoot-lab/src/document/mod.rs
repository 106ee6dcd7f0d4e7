//! JSON or TOML as a tree of values that know their places, for readers that must say exactly what is wrong.

mod fields;
mod node;

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) use fields::Fields;
pub(crate) use node::Node;

use crate::error::json_cause;
use crate::files::{MOST_TEXT, too_large};
use crate::names::excerpt;
use crate::{Error, Place};

/// How deeply JSON may nest. The TOML parser has a limit of its own.
const DEEPEST: usize = 32;
/// The most items in one JSON list or object, each of which takes memory before any is read.
const MOST_ITEMS: usize = 4_000_000;
/// The TOML parser builds its whole tree first, which can take hundreds of bytes for each byte of text.
const MOST_TOML: usize = 1 << 20;

/// Something wrong at a byte of the text. Its path grows as it is handed outwards.
pub(crate) struct Fault {
    at: usize,
    path: String,
    cause: String,
}

pub(crate) type Parsed<T> = Result<T, Fault>;

impl Fault {
    fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, path: String::new(), cause: cause.into() }
    }

    /// Puts a key, or an index in brackets, before the path.
    fn within(mut self, step: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{step}{dot}{}", self.path);
        self
    }
}

/// Parses a text and hands its root to `read`.
pub(crate) fn parse<T>(text: &str, file: &str, read: impl FnOnce(Node) -> Parsed<T>) -> Result<T, Error> {
    if text.len() > MOST_TEXT {
        return Err(too_large(file));
    }
    let text = text.trim_start_matches('\u{FEFF}');
    if text.trim().is_empty() {
        return Err(Place::file(file).invalid("the file is empty"));
    }
    let result = if let Some(at) = text.find('\0') {
        Err(Fault::new(at, "this is not UTF-8 text; save the file as UTF-8"))
    } else if is_toml(text, file) {
        toml_root(text).and_then(|root| read(Node::toml(&root)))
    } else {
        json_root(text).and_then(read)
    };
    result.map_err(|Fault { at, path, cause }| {
        Place { path, ..Place::after(file, &text.as_bytes()[..at.min(text.len())]) }.invalid(cause)
    })
}

fn is_toml(text: &str, file: &str) -> bool {
    match Path::new(file).extension() {
        Some(extension) if extension.eq_ignore_ascii_case("toml") => true,
        Some(extension) if extension.eq_ignore_ascii_case("json") => false,
        _ => !text.trim_start().starts_with('{'),
    }
}

fn toml_root(text: &str) -> Parsed<Spanned<DeValue<'_>>> {
    if text.len() > MOST_TOML {
        let cause = format!("TOML is read up to a limit of {} MiB; write a longer file as JSON", MOST_TOML >> 20);
        return Err(Fault::new(0, cause));
    }
    let table = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let culprit = text.get(span.clone()).filter(|culprit| !culprit.trim().is_empty());
        let culprit = culprit.map(|culprit| format!(" (at `{}`)", excerpt(culprit))).unwrap_or_default();
        Fault::new(span.start, format!("not valid TOML: {}{culprit}", error.message()))
    })?;
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

fn json_root(text: &str) -> Parsed<Node<'_>> {
    check_shape(text)?;
    let raw = serde_json::from_str(text).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + error.column().saturating_sub(1);
        let (before, after) = text.as_bytes().split_at(at.min(text.len()));
        let cause = match (before.trim_ascii_end().last(), after.first()) {
            _ if error.is_eof() => "it ends too soon; is a bracket or a quote missing?".to_owned(),
            (Some(b','), Some(b']' | b'}')) => "no comma may follow the last item".to_owned(),
            (_, Some(b'/' | b'#')) => "comments are not allowed; TOML has them".to_owned(),
            _ => json_cause(&error),
        };
        Fault::new(at, format!("not valid JSON: {cause}"))
    })?;
    Ok(Node::json(raw, text, 0))
}

fn check_shape(text: &str) -> Parsed<()> {
    let (mut depth, mut quoted, mut bytes) = (0, false, text.bytes().enumerate());
    let mut commas = [0; DEEPEST + 1];
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => quoted = !quoted,
            b'\\' => _ = bytes.next(),
            b'[' | b'{' if !quoted && depth == DEEPEST => {
                return Err(Fault::new(at, format!("brackets nest deeper than the limit of {DEEPEST}")));
            }
            b'[' | b'{' if !quoted => {
                depth += 1;
                commas[depth] = 0;
            }
            b',' if !quoted => {
                commas[depth] += 1;
                if commas[depth] == MOST_ITEMS {
                    return Err(Fault::new(at, format!("there are more items here than the limit of {MOST_ITEMS}")));
                }
            }
            b']' | b'}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}
