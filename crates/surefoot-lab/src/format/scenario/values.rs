//! The kinds of value that bodies and events share.

use surefoot::{CellId, StateFlags, Vec3};

use super::words::{FLAGS, Words};
use crate::format::document::{Fields, Node, Parsed};
use crate::support::suggestions::{advice, excerpt};

/// The largest coordinate, speed or spin.
const LARGEST: f32 = 100_000.0;

pub(crate) fn bounded(node: Node) -> Parsed<f32> {
    node.between(-LARGEST..=LARGEST)
}

pub(super) fn fraction(node: Node) -> Parsed<f32> {
    node.between(0.0..=1.0)
}

pub(crate) fn vector(node: Node) -> Parsed<Vec3> {
    match node.list(bounded)?[..] {
        [x, y, z] => Ok(Vec3::new(x, y, z)),
        ref other => Err(node.fault(format!("expected three numbers, [x, y, z], found {}", other.len()))),
    }
}

/// Hex in a string, or a number.
pub(crate) fn data_id(node: Node) -> Parsed<u32> {
    let id = match node.text() {
        Ok(text) => text.parse().ok().map(|CellId(id)| id),
        Err(node) => node.whole(0).ok(),
    };
    id.ok_or_else(|| node.expected("an id of up to 8 hex digits, such as \"0xA9B40147\""))
}

pub(crate) fn cell(node: Node) -> Parsed<CellId> {
    data_id(node).map(CellId)
}

/// A number, or hex with its `0x`: without that, "10" could be either.
pub(super) fn body_id(node: Node) -> Parsed<u32> {
    let is_hex = node.text().is_ok_and(|text| text.starts_with("0x") || text.starts_with("0X"));
    if is_hex && let Ok(id @ 1..) = data_id(node) { Ok(id) } else { node.whole(1) }
}

/// The one of `choices` that a node names, in any letter case.
pub(super) fn choice<'c, T>(node: Node, noun: &str, choices: &'c [T], name: fn(&T) -> &str) -> Parsed<&'c T> {
    let text = node.string()?;
    choices.iter().find(|choice| name(choice).eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        node.fault(format!("unknown {noun} `{}`; {}", excerpt(&text), advice(&text, choices.iter().map(name))))
    })
}

pub(super) fn word<T: Copy>(node: Node, noun: &str, words: Words<T>) -> Parsed<T> {
    choice(node, noun, words, |entry| entry.0).map(|entry| entry.1)
}

pub(super) fn state(node: Node) -> Parsed<StateFlags> {
    Ok(node.list(|flag| word(flag, "state", FLAGS))?.into_iter().collect())
}

pub(super) fn heading(fields: &Fields) -> Parsed<f32> {
    fields.required("heading", Node::finite)
}
