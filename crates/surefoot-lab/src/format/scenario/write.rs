//! Writes a scenario as JSON, with one line for each body and each event.

use surefoot::{CellId, Kind, MotionCommand, PkStatus, Slot, StateFlags, Vec3};

use super::body::Body;
use super::event::{Action, DISTANCE, Destination, Event, Facing, RUN_RATE, SPEED, ServerMovement};
use super::script::Script;
use super::words::{COMMANDS, FLAGS, KINDS, PK_STATUSES, STYLES, name_of};

/// A value as it is written in a scenario.
trait Json {
    fn json(&self) -> String;
}

macro_rules! json {
    ($($($kind:ty),+ => |$value:ident| $text:expr;)*) => {
        $($(impl Json for $kind {
            fn json(&self) -> String {
                let $value = self;
                $text
            }
        })+)*
    };
}

json! {
    bool, u16, u32, f32, f64, String, &str => |value| serde_json::to_string(value).unwrap_or_default();
    CellId => |id| format!("\"{id}\"");
    Vec3 => |v| format!("[{}, {}, {}]", v.x.json(), v.y.json(), v.z.json());
    MotionCommand => |command| match name_of(command, STYLES).or(name_of(command, COMMANDS)) {
        Some(name) => name.json(),
        None => CellId(command.0).json(),
    };
    Kind => |kind| name_of(kind, KINDS).unwrap_or_default().json();
    PkStatus => |status| name_of(status, PK_STATUSES).unwrap_or_default().json();
    StateFlags => |state| {
        let set = FLAGS.iter().filter(|(_, flag)| state.contains(*flag));
        format!("[{}]", set.map(|(name, _)| name.json()).collect::<Vec<_>>().join(", "))
    };
}

/// The entries of an object.
#[derive(Default)]
struct Row(Vec<String>);

impl Row {
    fn raw(mut self, key: &str, json: &str) -> Self {
        self.0.push(format!("\"{key}\": {json}"));
        self
    }

    fn key(self, key: &str, value: &impl Json) -> Self {
        self.raw(key, &value.json())
    }

    fn maybe(self, key: &str, value: Option<impl Json>) -> Self {
        if let Some(value) = value { self.key(key, &value) } else { self }
    }

    /// Leaves out a default. The texts are compared, so that a negative zero is kept.
    fn unless<T: Json>(self, key: &str, value: &T, default: &T) -> Self {
        let json = value.json();
        if json == default.json() { self } else { self.raw(key, &json) }
    }

    fn place(self, cell: &CellId, position: &Vec3) -> Self {
        self.key("cell", cell).key("position", position)
    }

    fn destination(self, destination: &Destination) -> Self {
        match destination {
            Destination::Point { cell, position } => self.place(cell, position),
            Destination::Body { target } => self.key("target", target),
        }
    }

    fn slot(self, key: &str, slot: Option<Slot>) -> Self {
        let Some(Slot { command, speed, .. }) = slot else { return self };
        self.key(key, &command).unless(&format!("{key}_speed"), &speed, &SPEED)
    }

    fn rows(self, key: &str, rows: impl Iterator<Item = Self>) -> Self {
        let lines: Vec<String> = rows.map(|row| format!("\n    {{{}}}", row.0.join(", "))).collect();
        self.raw(key, &format!("[{}{}]", lines.join(","), if lines.is_empty() { "" } else { "\n  " }))
    }
}

pub(super) fn script(script: &Script) -> String {
    let row = Row::default()
        .unless("name", &script.name, &String::new())
        .unless("about", &script.about, &String::new())
        .key("dt", &script.dt)
        .key("ticks", &script.ticks)
        .maybe("observer", script.observer)
        .rows("bodies", script.bodies.iter().map(body))
        .rows("events", script.events.iter().map(event));
    format!("{{\n  {}\n}}\n", row.0.join(",\n  "))
}

fn body(body: &Body) -> Row {
    let plain = Body::new(body.id, body.setup, body.cell, body.position);
    // Data ids are written as cell ids are.
    Row::default()
        .key("id", &body.id)
        .key("kind", &body.kind)
        .key("setup", &CellId(body.setup))
        .place(&body.cell, &body.position)
        .key("heading", &body.heading)
        .unless("scale", &body.scale, &plain.scale)
        .unless("state", &body.state, &plain.state)
        .unless("velocity", &body.velocity, &plain.velocity)
        .unless("omega", &body.omega, &plain.omega)
        .unless("friction", &body.friction, &plain.friction)
        .unless("elasticity", &body.elasticity, &plain.elasticity)
        .unless("pk", &body.pk, &plain.pk)
        .maybe("motion_table", body.motion_table.map(CellId))
        .unless("run_skill", &body.run_skill, &plain.run_skill)
        .unless("jump_skill", &body.jump_skill, &plain.jump_skill)
        .unless("burden", &body.burden, &plain.burden)
}

fn event(Event { tick, body, action }: &Event) -> Row {
    let row = Row::default().key("tick", tick).key("body", body).key("do", &name(action));
    match action {
        Action::Drive { velocity } | Action::SetVelocity { velocity } => row.key("velocity", velocity),
        Action::SetHeading { heading } | Action::TurnTo { heading } => row.key("heading", heading),
        Action::SetState { state } => row.key("state", state),
        Action::Teleport { cell, position, heading } => row.place(cell, position).key("heading", heading),
        Action::Motion { command, speed } => row.key("command", command).unless("speed", speed, &SPEED),
        Action::Stop { command } => row.maybe("command", *command),
        Action::HoldRun { on } => row.key("on", on),
        Action::Jump { extent } => row.key("extent", extent),
        Action::MoveTo { destination, distance } => {
            row.destination(destination).unless("distance", distance, &DISTANCE)
        }
        Action::StickTo { target } => row.key("target", target),
        Action::ServerPosition { cell, position, heading, contact, teleport, stamp } => row
            .place(cell, position)
            .key("heading", heading)
            .key("contact", contact)
            .unless("teleport", teleport, &false)
            .maybe("stamp", *stamp),
        Action::ServerVector { velocity, omega, stamp } => {
            row.key("velocity", velocity).unless("omega", omega, &Vec3::ZERO).maybe("stamp", *stamp)
        }
        Action::ServerMotion { style, movement, stamp } => {
            server_movement(row, movement).maybe("style", *style).maybe("stamp", *stamp)
        }
    }
}

fn name(action: &Action) -> &'static str {
    match action {
        Action::Drive { .. } => "drive",
        Action::SetVelocity { .. } => "set_velocity",
        Action::SetHeading { .. } => "set_heading",
        Action::SetState { .. } => "set_state",
        Action::Teleport { .. } => "teleport",
        Action::Motion { .. } => "motion",
        Action::Stop { .. } => "stop",
        Action::HoldRun { .. } => "hold_run",
        Action::Jump { .. } => "jump",
        Action::MoveTo { .. } => "move_to",
        Action::TurnTo { .. } => "turn_to",
        Action::StickTo { .. } => "stick_to",
        Action::ServerPosition { .. } => "server_position",
        Action::ServerVector { .. } => "server_vector",
        Action::ServerMotion { .. } => "server_motion",
    }
}

fn server_movement(row: Row, movement: &ServerMovement) -> Row {
    match *movement {
        ServerMovement::State { forward, sidestep, turn, target } => {
            row.slot("forward", Some(forward)).slot("sidestep", sidestep).slot("turn", turn).maybe("target", target)
        }
        ServerMovement::MoveTo { destination, distance, speed, run_rate } => row
            .key("type", &"move_to")
            .destination(&destination)
            .unless("distance", &distance, &DISTANCE)
            .unless("speed", &speed, &SPEED)
            .unless("run_rate", &run_rate, &RUN_RATE),
        ServerMovement::TurnTo { facing, speed } => {
            let row = row.key("type", &"turn_to");
            match facing {
                Facing::Heading(heading) => row.key("heading", &heading),
                Facing::Body(target) => row.key("target", &target),
            }
            .unless("speed", &speed, &SPEED)
        }
    }
}
