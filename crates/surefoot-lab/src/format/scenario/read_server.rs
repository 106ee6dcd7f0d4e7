//! Reads and checks the stamp of a server event, and a `server_motion`.

use surefoot::{MotionCommand, Slot};

use super::event::{Action, DISTANCE, Facing, RUN_RATE, SPEED, ServerMovement};
use super::roster::{Roster, destination, target};
use super::values::{bounded, choice, data_id, heading, word};
use super::words::{COMMANDS, STYLES, Words};
use crate::format::document::{Fields, Node, Parsed};
use crate::support::suggestions::listed;

/// The keys of every type of `server_motion`.
#[rustfmt::skip]
pub(super) const MOTION_KEYS: &[&str] = &[
    "type", "style", "stamp", "forward", "forward_speed", "sidestep", "sidestep_speed", "turn", "turn_speed", "target",
    "cell", "position", "distance", "speed", "run_rate", "heading",
];

/// How one `type` of `server_motion` is written.
struct MovementForm {
    name: &'static str,
    keys: &'static [&'static str],
    read: fn(&Fields, &Roster) -> Parsed<ServerMovement>,
}

/// The first is the default.
const TYPES: &[MovementForm] = &[
    MovementForm {
        name: "state",
        keys: &["forward", "forward_speed", "sidestep", "sidestep_speed", "turn", "turn_speed", "target"],
        read: state,
    },
    MovementForm {
        name: "move_to",
        keys: &["cell", "position", "target", "distance", "speed", "run_rate"],
        read: move_to,
    },
    MovementForm { name: "turn_to", keys: &["heading", "target", "speed"], read: turn_to },
];

pub(super) fn stamp(fields: &Fields) -> Parsed<Option<u16>> {
    fields.optional("stamp", |node| {
        let stamp = node.whole(0).ok().and_then(|stamp| stamp.try_into().ok());
        stamp.ok_or_else(|| node.expected("a whole number from 0 to 65535"))
    })
}

pub(super) fn motion(fields: &Fields, roster: &Roster) -> Parsed<Action> {
    let own = fields.optional("type", |node| choice(node, "type", TYPES, |kind| kind.name))?.unwrap_or(&TYPES[0]);
    let mut keys = TYPES.iter().flat_map(|other| other.keys);
    if let Some(key) = keys.find(|key| fields.has(key) && !own.keys.contains(key)) {
        let owners = listed(TYPES.iter().filter(|other| other.keys.contains(key)).map(|other| other.name));
        return Err(fields.fault_in(key, format!("`{key}` is not a key of the `type` `{}` but of {owners}", own.name)));
    }
    let (style, movement) = (fields.optional("style", style)?, (own.read)(fields, roster)?);
    Ok(Action::ServerMotion { style, movement, stamp: stamp(fields)? })
}

fn state(fields: &Fields, roster: &Roster) -> Parsed<ServerMovement> {
    Ok(ServerMovement::State {
        forward: slot(fields, "forward")?.unwrap_or(Slot::new(MotionCommand::READY, SPEED)),
        sidestep: slot(fields, "sidestep")?,
        turn: slot(fields, "turn")?,
        target: fields.has("target").then(|| target(fields, roster)).transpose()?,
    })
}

fn move_to(fields: &Fields, roster: &Roster) -> Parsed<ServerMovement> {
    Ok(ServerMovement::MoveTo {
        destination: destination(fields, roster)?,
        distance: fields.optional("distance", bounded)?.unwrap_or(DISTANCE),
        speed: speed(fields, "speed")?,
        run_rate: fields.optional("run_rate", pace)?.unwrap_or(RUN_RATE),
    })
}

fn turn_to(fields: &Fields, roster: &Roster) -> Parsed<ServerMovement> {
    const RULE: &str = "`turn_to` takes either `heading` or `target`";
    let facing = match (fields.has("heading"), fields.has("target")) {
        (true, false) => Facing::Heading(heading(fields)?),
        (false, true) => Facing::Body(target(fields, roster)?),
        (true, true) => return Err(fields.fault_in("target", format!("{RULE}, not both"))),
        (false, false) => return Err(fields.fault(format!("missing key: {RULE}"))),
    };
    Ok(ServerMovement::TurnTo { facing, speed: speed(fields, "speed")? })
}

fn slot(fields: &Fields, key: &str) -> Parsed<Option<Slot>> {
    let speed_key = format!("{key}_speed");
    match fields.optional(key, |node| command(node, "command", COMMANDS))? {
        Some(command) => Ok(Some(Slot::new(command, speed(fields, &speed_key)?))),
        None if fields.has(&speed_key) => Err(fields.fault_in(&speed_key, format!("`{speed_key}` needs `{key}`"))),
        None => Ok(None),
    }
}

fn speed(fields: &Fields, key: &str) -> Parsed<f32> {
    Ok(fields.optional(key, pace)?.unwrap_or(SPEED))
}

/// The range that the engine takes.
fn pace(node: Node) -> Parsed<f32> {
    node.between(-1000.0..=1000.0)
}

fn style(node: Node) -> Parsed<MotionCommand> {
    let style = Some(command(node, "style", STYLES)?).filter(|style| style.0 & 0x8000_0000 != 0);
    style.ok_or_else(|| node.expected("a stance, such as \"non_combat\" or \"0x8000003D\""))
}

/// A name, or the whole number of any command that the game has.
fn command(node: Node, noun: &str, names: Words<MotionCommand>) -> Parsed<MotionCommand> {
    if node.text().is_ok_and(|text| !text.trim().starts_with(|first: char| first.is_ascii_digit())) {
        return word(node, noun, names);
    }
    let given = MotionCommand(data_id(node).map_err(|_| node.expected("a name, or hex such as \"0x45000005\""))?);
    match MotionCommand::from_index(given.index()) {
        Some(known) if known == given => Ok(given),
        Some(known) => Err(node.fault(format!("the game has no command {given:?}; did you mean `{known:?}`?"))),
        None => Err(node.fault(format!("the game has no command {given:?}"))),
    }
}
