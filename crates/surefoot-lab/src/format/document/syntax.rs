//! From text to the root of a document.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

use super::fault::{Fault, Parsed};
use super::node::Node;
use crate::support::error::json_cause_at;
use crate::support::suggestions::excerpt;

/// The TOML parser holds its tokens and its whole tree at once, in up to hundreds of bytes for each byte of text.
/// A cap on bytes that was safe for the worst would refuse ordinary files, so the memory is estimated as well.
pub(super) const MOST_TOML: usize = 16 << 20;
const MOST_TOML_MEMORY: usize = 800 << 20;
/// What a token takes of that, with the event made from it and the room that their lists grow by.
const TOKEN_MEMORY: usize = 72;
const TOML_DEPTH: u32 = 80;

/// The most bytes that parsing would take.
fn toml_memory(text: &str) -> usize {
    let tokens: Vec<_> = toml_parser::Source::new(text).lex().take(MOST_TOML_MEMORY / TOKEN_MEMORY + 1).collect();
    let mut memory = tokens.len() * TOKEN_MEMORY;
    if memory <= MOST_TOML_MEMORY {
        let mut weigh = |event: Event| {
            memory += match event.kind() {
                EventKind::StdTableOpen | EventKind::ArrayTableOpen => 1100,
                EventKind::InlineTableOpen | EventKind::KeySep => 1100,
                EventKind::ArrayOpen => 200,
                EventKind::Scalar => 64,
                _ => 0,
            }
        };
        parse_document(&tokens, &mut RecursionGuard::new(&mut weigh, TOML_DEPTH), &mut ());
    }
    memory
}

pub(super) fn toml_root(text: &str) -> Parsed<Spanned<DeValue<'_>>> {
    if toml_memory(text) > MOST_TOML_MEMORY {
        let cause = format!("as TOML this takes more than the limit of {} MiB of memory", MOST_TOML_MEMORY >> 20);
        return Err(Fault::new(0, format!("{cause}; write a longer file as JSON")));
    }
    let table = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let culprit = text.get(span.clone()).filter(|culprit| !culprit.trim().is_empty());
        let culprit = culprit.map(|culprit| format!(" (at `{}`)", excerpt(culprit))).unwrap_or_default();
        Fault::new(span.start, format!("not valid TOML: {}{culprit}", error.message()))
    })?;
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

pub(super) fn json_root(text: &str) -> Parsed<Node<'_>> {
    serde_json::from_str(text).map(|raw| Node::json(raw, text, 0)).map_err(|error| json_fault(text, &error))
}

pub(super) fn json_fault(text: &str, error: &serde_json::Error) -> Fault {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = line_start + error.column().saturating_sub(1);
    Fault::new(at, format!("not valid JSON: {}", json_cause_at(error, text.as_bytes(), at)))
}
