//! Writes a scenario as JSON, with one line for each body and each event, and no key for a default.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;
use surefoot::{CellId, MotionCommand, Slot, StateFlags, Vec3};

use super::body::Body;
use super::event::{Action, DISTANCE, Destination, Event, Facing, RUN_RATE, SPEED, ServerMovement};
use super::script::Script;
use super::words::{COMMANDS, FLAGS, KINDS, PK_STATUSES, STYLES, name_of};

/// Adds entries to a map. `=> value` gives a default, whose text is compared so that a negative zero is kept.
macro_rules! entries {
    ($map:ident; $($key:tt: $value:expr $(=> $default:expr)?),* $(,)?) => {{
        $(if true $(&& one_line(&$value).get() != one_line(&$default).get())? {
            $map.serialize_entry(&$key, &$value)?;
        })*
    }};
}

/// What an absent `Option` is written as.
const NULL: () = ();

/// Compact JSON, with a space after each comma and colon.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        if is_first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.begin_array_value(out, is_first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

fn one_line(value: &impl Serialize) -> Box<RawValue> {
    let mut text = Vec::new();
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(&mut text, Spaced));
    written.and_then(|()| serde_json::from_slice(&text)).expect("a scenario's keys are all text")
}

fn flag_names(state: StateFlags) -> Vec<&'static str> {
    FLAGS.iter().filter(|(_, flag)| state.contains(*flag)).map(|&(name, _)| name).collect()
}

fn command_name(command: MotionCommand) -> String {
    let name = name_of(&command, STYLES).or(name_of(&command, COMMANDS));
    name.map_or_else(|| CellId(command.0).to_string(), str::to_owned)
}

impl Serialize for Script {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        entries!(map; "name": self.name => "", "about": self.about => "", "dt": self.dt, "ticks": self.ticks,
            "observer": self.observer => NULL, "bodies": Vec::from_iter(self.bodies.iter().map(one_line)),
            "events": Vec::from_iter(self.events.iter().map(one_line)));
        map.end()
    }
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (mut map, plain) = (to.serialize_map(None)?, Self::new(self.id, self.setup, self.cell, self.position));
        // Data ids are written as cell ids are.
        entries!(map; "id": self.id, "kind": name_of(&self.kind, KINDS), "setup": CellId(self.setup),
            "cell": self.cell, "position": self.position, "heading": self.heading, "scale": self.scale => plain.scale,
            "state": flag_names(self.state) => flag_names(plain.state),
            "velocity": self.velocity => plain.velocity, "omega": self.omega => plain.omega,
            "friction": self.friction => plain.friction, "elasticity": self.elasticity => plain.elasticity,
            "pk": name_of(&self.pk, PK_STATUSES) => name_of(&plain.pk, PK_STATUSES),
            "motion_table": self.motion_table.map(CellId) => NULL, "run_skill": self.run_skill => plain.run_skill,
            "jump_skill": self.jump_skill => plain.jump_skill, "burden": self.burden => plain.burden);
        map.end()
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        entries!(map; "tick": self.tick, "body": self.body);
        match self.action {
            Action::Drive { velocity } => entries!(map; "do": "drive", "velocity": velocity),
            Action::SetVelocity { velocity } => entries!(map; "do": "set_velocity", "velocity": velocity),
            Action::SetHeading { heading } => entries!(map; "do": "set_heading", "heading": heading),
            Action::SetState { state } => entries!(map; "do": "set_state", "state": flag_names(state)),
            Action::Teleport { cell, position, heading } => {
                entries!(map; "do": "teleport", "cell": cell, "position": position, "heading": heading)
            }
            Action::Motion { command, speed } => {
                entries!(map; "do": "motion", "command": command_name(command), "speed": speed => SPEED)
            }
            Action::Stop { command } => entries!(map; "do": "stop", "command": command.map(command_name) => NULL),
            Action::HoldRun { on } => entries!(map; "do": "hold_run", "on": on),
            Action::Jump { extent } => entries!(map; "do": "jump", "extent": extent),
            Action::MoveTo { destination, distance } => {
                entries!(map; "do": "move_to");
                add_destination(&mut map, destination, distance)?;
            }
            Action::TurnTo { heading } => entries!(map; "do": "turn_to", "heading": heading),
            Action::StickTo { target } => entries!(map; "do": "stick_to", "target": target),
            Action::ServerPosition { cell, position, heading, contact, teleport, stamp } => {
                entries!(map; "do": "server_position", "cell": cell, "position": position, "heading": heading,
                    "contact": contact, "teleport": teleport => false, "stamp": stamp => NULL)
            }
            Action::ServerVector { velocity, omega, stamp } => entries!(map;
                "do": "server_vector", "velocity": velocity, "omega": omega => Vec3::ZERO, "stamp": stamp => NULL),
            Action::ServerMotion { style, movement, stamp } => {
                entries!(map; "do": "server_motion");
                add_movement(&mut map, movement)?;
                entries!(map; "style": style.map(command_name) => NULL, "stamp": stamp => NULL);
            }
        }
        map.end()
    }
}

fn add_destination<M: SerializeMap>(map: &mut M, destination: Destination, distance: f32) -> Result<(), M::Error> {
    match destination {
        Destination::Point { cell, position } => entries!(map; "cell": cell, "position": position),
        Destination::Body { target } => entries!(map; "target": target),
    }
    entries!(map; "distance": distance => DISTANCE);
    Ok(())
}

fn add_movement<M: SerializeMap>(map: &mut M, movement: ServerMovement) -> Result<(), M::Error> {
    match movement {
        ServerMovement::State { forward, sidestep, turn, target } => {
            for (key, slot) in [("forward", Some(forward)), ("sidestep", sidestep), ("turn", turn)] {
                let Some(Slot { command, speed, .. }) = slot else { continue };
                let speed_key = format!("{key}_speed");
                entries!(map; key: command_name(command), speed_key: speed => SPEED);
            }
            entries!(map; "target": target => NULL);
        }
        ServerMovement::MoveTo { destination, distance, speed, run_rate } => {
            entries!(map; "type": "move_to");
            add_destination(map, destination, distance)?;
            entries!(map; "speed": speed => SPEED, "run_rate": run_rate => RUN_RATE);
        }
        ServerMovement::TurnTo { facing: Facing::Heading(heading), speed } => {
            entries!(map; "type": "turn_to", "heading": heading, "speed": speed => SPEED)
        }
        ServerMovement::TurnTo { facing: Facing::Body(target), speed } => {
            entries!(map; "type": "turn_to", "target": target, "speed": speed => SPEED)
        }
    }
    Ok(())
}
