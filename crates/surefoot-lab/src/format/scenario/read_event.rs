//! Reads and checks an event. A new kind of event is a variant of [`Action`], a row of [`FORMS`] and an arm in
//! `write.rs`.

use surefoot::MotionCommand;

use super::event::{Action, DISTANCE, Event, SPEED};
use super::read_server::{self, MOTION_KEYS, stamp};
use super::roster::{Roster, destination, target};
use super::values::{bounded, cell, choice, fraction, heading, state, vector, word};
use super::words::RAW_COMMANDS;
use crate::format::document::{Fields, Node, Parsed};
use crate::support::suggestions::listed;

/// The keys that every event may have.
const COMMON_KEYS: &[&str] = &["tick", "body", "do"];

/// The bodies that an event is for.
#[derive(Clone, Copy)]
enum AppliesTo {
    Any,
    MotionTable,
    NoMotionTable,
}

type Reader = fn(&Fields, &Roster) -> Parsed<Action>;

/// How one kind of event is written.
struct Form {
    name: &'static str,
    bodies: AppliesTo,
    keys: &'static [&'static str],
    read: Reader,
}

const fn form(name: &'static str, bodies: AppliesTo, keys: &'static [&'static str], read: Reader) -> Form {
    Form { name, bodies, keys, read }
}

const FORMS: &[Form] = &[
    form("drive", AppliesTo::NoMotionTable, &["velocity"], |f, _| {
        Ok(Action::Drive { velocity: f.required("velocity", vector)? })
    }),
    form("set_velocity", AppliesTo::Any, &["velocity"], |f, _| {
        Ok(Action::SetVelocity { velocity: f.required("velocity", vector)? })
    }),
    form("set_heading", AppliesTo::Any, &["heading"], |f, _| Ok(Action::SetHeading { heading: heading(f)? })),
    form("set_state", AppliesTo::Any, &["state"], |f, _| Ok(Action::SetState { state: f.required("state", state)? })),
    form("teleport", AppliesTo::Any, &["cell", "position", "heading"], |f, _| {
        let (cell, position) = (f.required("cell", cell)?, f.required("position", vector)?);
        Ok(Action::Teleport { cell, position, heading: heading(f)? })
    }),
    form("motion", AppliesTo::MotionTable, &["command", "speed"], |f, _| {
        let command = f.required("command", command)?;
        Ok(Action::Motion { command, speed: f.optional("speed", bounded)?.unwrap_or(SPEED) })
    }),
    form("stop", AppliesTo::MotionTable, &["command"], |f, _| {
        Ok(Action::Stop { command: f.optional("command", command)? })
    }),
    form("hold_run", AppliesTo::MotionTable, &["on"], |f, _| {
        Ok(Action::HoldRun { on: f.required("on", Node::boolean)? })
    }),
    form("jump", AppliesTo::MotionTable, &["extent"], |f, _| {
        Ok(Action::Jump { extent: f.required("extent", fraction)? })
    }),
    form("move_to", AppliesTo::MotionTable, &["cell", "position", "target", "distance"], |f, roster| {
        let destination = destination(f, roster)?;
        Ok(Action::MoveTo { destination, distance: f.optional("distance", bounded)?.unwrap_or(DISTANCE) })
    }),
    form("turn_to", AppliesTo::MotionTable, &["heading"], |f, _| Ok(Action::TurnTo { heading: heading(f)? })),
    form("stick_to", AppliesTo::Any, &["target"], |f, roster| Ok(Action::StickTo { target: target(f, roster)? })),
    form(
        "server_position",
        AppliesTo::Any,
        &["cell", "position", "heading", "contact", "teleport", "stamp"],
        |f, _| {
            Ok(Action::ServerPosition {
                cell: f.required("cell", cell)?,
                position: f.required("position", vector)?,
                heading: heading(f)?,
                contact: f.optional("contact", Node::boolean)?.unwrap_or(true),
                teleport: f.optional("teleport", Node::boolean)?.unwrap_or(false),
                stamp: stamp(f)?,
            })
        },
    ),
    form("server_vector", AppliesTo::Any, &["velocity", "omega", "stamp"], |f, _| {
        let (velocity, omega) = (f.required("velocity", vector)?, f.optional("omega", vector)?.unwrap_or_default());
        Ok(Action::ServerVector { velocity, omega, stamp: stamp(f)? })
    }),
    form("server_motion", AppliesTo::MotionTable, MOTION_KEYS, read_server::motion),
];

fn command(node: Node) -> Parsed<MotionCommand> {
    word(node, "command", RAW_COMMANDS)
}

pub(super) fn event(node: Node, roster: &Roster) -> Parsed<Event> {
    let fields = Fields::of(node)?;
    if !fields.has("do") {
        // It may be there, misspelt.
        let mut keys: Vec<&str> = FORMS.iter().flat_map(|form| form.keys).copied().collect();
        keys.sort_unstable();
        keys.dedup();
        fields.allow(COMMON_KEYS.iter().chain(&keys).copied(), |_| None)?;
    }
    let form = fields.required("do", |node| choice(node, "event", FORMS, |form| form.name))?;
    fields.allow(COMMON_KEYS.iter().chain(form.keys).copied(), |key| {
        let owners = FORMS.iter().filter(|other| other.keys.iter().any(|known| known.eq_ignore_ascii_case(key)));
        let owners = listed(owners.map(|other| other.name));
        (!owners.is_empty()).then(|| format!("`{key}` is not a key of `{}` but of {owners}", form.name))
    })?;
    let tick = fields.required("tick", |node| node.whole(1))?;
    let body = fields.required("body", |node| roster.find(node))?;
    let (wanted, instead) = match (form.bodies, body.motion_table) {
        (AppliesTo::MotionTable, None) => ("a", "none; give it one, or use `drive`"),
        (AppliesTo::NoMotionTable, Some(_)) => ("no", "one; did you mean `motion`?"),
        _ => return Ok(Event { tick, body: body.id, action: (form.read)(&fields, roster)? }),
    };
    let cause =
        format!("`{}` is for bodies with {wanted} `motion_table`, and body {} has {instead}", form.name, body.id);
    Err(fields.fault_in("do", cause))
}
