//! Reads and checks a scenario's bodies, and the keys of an event that name one.

use std::collections::BTreeMap;

use surefoot::{Kind, PkStatus};

use super::body::Body;
use super::event::Destination;
use super::values::{body_id, cell, data_id, fraction, state, vector, word};
use super::words::{KINDS, PK_STATUSES, name_of};
use crate::format::document::{Fields, Node, Parsed};
use crate::support::suggestions::nearest;

#[rustfmt::skip]
const BODY_KEYS: &[&str] = &[
    "id", "kind", "setup", "cell", "position", "heading", "scale", "state", "velocity", "omega", "friction",
    "elasticity", "pk", "motion_table", "run_skill", "jump_skill", "burden",
];

/// The bodies of a scenario, by id.
#[derive(Default)]
pub(super) struct Roster {
    pub bodies: Vec<Body>,
    indices: BTreeMap<u32, usize>,
}

impl Roster {
    /// The body that a node names.
    pub(super) fn find(&self, node: Node) -> Parsed<&Body> {
        let id = body_id(node)?;
        self.indices.get(&id).map(|&index| &self.bodies[index]).ok_or_else(|| {
            let ids: Vec<String> = self.indices.keys().map(u32::to_string).collect();
            let advice = match (nearest(&id.to_string(), ids.iter().map(String::as_str)), &ids[..]) {
                (_, []) => "`bodies` is empty".to_owned(),
                (Some(near), _) => format!("did you mean `{near}`?"),
                (None, [only]) => format!("did you mean `{only}`?"),
                (None, [first, .., last]) => format!("the ids lie between {first} and {last}"),
            };
            node.fault(format!("no body has the id {id}; {advice}"))
        })
    }

    pub(super) fn add(&mut self, node: Node) -> Parsed<()> {
        let fields = Fields::of(node)?;
        fields.allow(BODY_KEYS.iter().copied(), |_| None)?;
        let plain = Body::new(
            fields.required("id", body_id)?,
            fields.required("setup", data_id)?,
            fields.required("cell", cell)?,
            fields.required("position", vector)?,
        );
        let body = Body {
            kind: fields.optional("kind", |node| word(node, "kind", KINDS))?.unwrap_or(plain.kind),
            heading: fields.optional("heading", Node::finite)?.unwrap_or(plain.heading),
            scale: fields.optional("scale", |node| node.between(0.01..=100.0))?.unwrap_or(plain.scale),
            state: fields.optional("state", state)?.unwrap_or(plain.state),
            velocity: fields.optional("velocity", vector)?.unwrap_or(plain.velocity),
            omega: fields.optional("omega", vector)?.unwrap_or(plain.omega),
            friction: fields.optional("friction", fraction)?.unwrap_or(plain.friction),
            elasticity: fields.optional("elasticity", Node::finite)?.unwrap_or(plain.elasticity),
            pk: fields.optional("pk", |node| word(node, "pk status", PK_STATUSES))?.unwrap_or(plain.pk),
            motion_table: fields.optional("motion_table", data_id)?,
            run_skill: fields.optional("run_skill", |node| node.whole(0))?.unwrap_or(plain.run_skill),
            jump_skill: fields.optional("jump_skill", |node| node.whole(0))?.unwrap_or(plain.jump_skill),
            burden: fields.optional("burden", burden)?.unwrap_or(plain.burden),
            ..plain
        };
        if body.pk != PkStatus::None && body.kind != Kind::Player {
            let kind = name_of(&body.kind, KINDS).unwrap_or_default();
            let cause = format!("`pk` is for players only, and this body's `kind` is `{kind}`");
            return Err(fields.fault_in("pk", cause));
        }
        if let Some(earlier) = self.indices.insert(body.id, self.bodies.len()) {
            return Err(fields.fault_in("id", format!("bodies[{earlier}] already has the id {}", body.id)));
        }
        self.bodies.push(body);
        Ok(())
    }
}

fn burden(node: Node) -> Parsed<f32> {
    Some(node.finite()?).filter(|&burden| burden >= 0.0).ok_or_else(|| node.expected("a number that is not negative"))
}

pub(super) fn target(fields: &Fields, roster: &Roster) -> Parsed<u32> {
    Ok(fields.required("target", |node| roster.find(node))?.id)
}

pub(super) fn destination(fields: &Fields, roster: &Roster) -> Parsed<Destination> {
    const RULE: &str = "`move_to` takes either `cell` and `position`, or `target`";
    match (fields.has("cell") || fields.has("position"), fields.has("target")) {
        (true, false) => Ok(Destination::Point {
            cell: fields.required("cell", cell)?,
            position: fields.required("position", vector)?,
        }),
        (false, true) => Ok(Destination::Body { target: target(fields, roster)? }),
        (true, true) => Err(fields.fault_in("target", format!("{RULE}, not both"))),
        (false, false) => Err(fields.fault(format!("missing key: {RULE}"))),
    }
}
