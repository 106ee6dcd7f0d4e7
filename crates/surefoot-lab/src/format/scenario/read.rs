//! Reads and checks the top level of a scenario.

use super::read_event;
use super::roster::Roster;
use super::script::Script;
use crate::format::document::{Fields, Node, Parsed};

const SCENARIO_KEYS: &[&str] = &["name", "about", "dt", "ticks", "observer", "bodies", "events"];
/// Over a month at 30 ticks a second.
const MOST_TICKS: u32 = 100_000_000;

/// The range that the engine takes.
fn dt(node: Node) -> Parsed<f64> {
    let dt = node.number().filter(|dt| (0.0001..=10.0).contains(dt));
    dt.ok_or_else(|| node.expected("a number of seconds from 0.0001 to 10"))
}

fn ticks(node: Node) -> Parsed<u32> {
    let ticks = node.whole(0).ok().filter(|&ticks| ticks <= MOST_TICKS);
    ticks.ok_or_else(|| node.expected(&format!("a whole number from 0 to the limit of {MOST_TICKS}")))
}

pub(super) fn script(root: Node) -> Parsed<Script> {
    let fields = Fields::of(root)?;
    fields.allow(SCENARIO_KEYS.iter().copied(), |_| None)?;
    let (dt, ticks) = (fields.required("dt", dt)?, fields.required("ticks", ticks)?);
    let mut roster = Roster::default();
    fields.required("bodies", |list| list.list(|node| roster.add(node)))?;
    let event = |node| read_event::event(node, &roster);
    Ok(Script {
        name: fields.optional("name", Node::string)?.unwrap_or_default().into_owned(),
        about: fields.optional("about", Node::string)?.unwrap_or_default().into_owned(),
        dt,
        ticks,
        observer: fields.optional("observer", |node| roster.find(node))?.map(|body| body.id),
        events: fields.optional("events", |list| list.list(event))?.unwrap_or_default(),
        bodies: roster.bodies,
    })
}
