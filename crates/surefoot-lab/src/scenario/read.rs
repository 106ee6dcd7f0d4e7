//! Reads and checks a scenario and its bodies.

use std::collections::BTreeMap;

use super::values::{body_id, cell, data_id, fraction, state, vector, word};
use super::{Kind, Pk, Scenario, ScenarioBody, read_event};
use crate::document::{Node, Parsed};
use crate::names::nearest;

const SCENARIO_KEYS: &[&str] = &["name", "about", "dt", "ticks", "observer", "bodies", "events"];
#[rustfmt::skip]
const BODY_KEYS: &[&str] = &[
    "id", "kind", "setup", "cell", "position", "heading", "scale", "state", "velocity", "omega", "friction",
    "elasticity", "pk", "motion_table", "run_skill", "jump_skill", "burden",
];

/// The bodies of a scenario, by id.
#[derive(Default)]
pub(super) struct Roster {
    bodies: Vec<ScenarioBody>,
    indices: BTreeMap<u32, usize>,
}

impl Roster {
    /// The body that a node names.
    pub(super) fn find(&self, node: Node) -> Parsed<&ScenarioBody> {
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

    fn add(&mut self, node: Node) -> Parsed<()> {
        let fields = node.fields()?;
        fields.allow(BODY_KEYS.iter().copied(), |_| None)?;
        let plain = ScenarioBody::new(
            fields.required("id", body_id)?,
            fields.required("setup", data_id)?,
            fields.required("cell", cell)?,
            fields.required("position", vector)?,
        );
        let body = ScenarioBody {
            kind: fields.optional("kind", word)?.unwrap_or(plain.kind),
            heading: fields.optional("heading", Node::finite)?.unwrap_or(plain.heading),
            scale: fields.optional("scale", |node| node.between(0.01..=100.0))?.unwrap_or(plain.scale),
            state: fields.optional("state", state)?.unwrap_or(plain.state),
            velocity: fields.optional("velocity", vector)?.unwrap_or(plain.velocity),
            omega: fields.optional("omega", vector)?.unwrap_or(plain.omega),
            friction: fields.optional("friction", fraction)?.unwrap_or(plain.friction),
            elasticity: fields.optional("elasticity", Node::finite)?.unwrap_or(plain.elasticity),
            pk: fields.optional("pk", word)?.unwrap_or(plain.pk),
            motion_table: fields.optional("motion_table", data_id)?,
            run_skill: fields.optional("run_skill", |node| node.whole(0))?.unwrap_or(plain.run_skill),
            jump_skill: fields.optional("jump_skill", |node| node.whole(0))?.unwrap_or(plain.jump_skill),
            burden: fields.optional("burden", burden)?.unwrap_or(plain.burden),
            ..plain
        };
        if body.pk != Pk::None && body.kind != Kind::Player {
            let cause = format!("`pk` is for players only, and this body's `kind` is `{}`", body.kind.name());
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

fn dt(node: Node) -> Parsed<f64> {
    // The step's length is an f32 (B0.1), so it must be above zero as one.
    let dt = node.number().filter(|&dt: &f64| dt as f32 > 0.0 && dt <= 10.0);
    dt.ok_or_else(|| node.expected("a number of seconds above 0 and at most 10"))
}

pub(super) fn scenario(root: Node) -> Parsed<Scenario> {
    let fields = root.fields()?;
    fields.allow(SCENARIO_KEYS.iter().copied(), |_| None)?;
    let (dt, ticks) = (fields.required("dt", dt)?, fields.required("ticks", |node| node.whole(0))?);
    let mut roster = Roster::default();
    fields.required("bodies", |list| list.list(|node| roster.add(node)))?;
    let event = |node| read_event::event(node, &roster);
    Ok(Scenario {
        name: fields.optional("name", Node::string)?.unwrap_or_default().into_owned(),
        about: fields.optional("about", Node::string)?.unwrap_or_default().into_owned(),
        dt,
        ticks,
        observer: fields.optional("observer", |node| roster.find(node))?.map(|body| body.id),
        events: fields.optional("events", |list| list.list(event))?.unwrap_or_default(),
        bodies: roster.bodies,
    })
}
