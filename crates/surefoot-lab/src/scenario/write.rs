//! Writes a scenario as JSON, with one line for each body and each event.

use surefoot::{CellId, MotionCommand, Slot, Vec3};

use super::server::{COMMANDS, STYLES};
use super::words::Word;
use super::{
    Action, Command, Destination, Facing, Kind, Pk, Scenario, ScenarioBody, ScenarioEvent, ServerMovement, StateFlag,
};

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
    bool, u16, u32, f32, f64, String => |value| serde_json::to_string(value).unwrap_or_default();
    CellId => |id| format!("\"{id}\"");
    Vec3 => |v| format!("[{}, {}, {}]", v.x.json(), v.y.json(), v.z.json());
    MotionCommand => |command| match STYLES.iter().chain(COMMANDS).find(|entry| entry.1 == *command) {
        Some((name, _)) => format!("\"{name}\""),
        None => CellId(command.0).json(),
    };
    Kind, Pk, Command, StateFlag => |word| format!("\"{}\"", word.name());
}

impl<W: Word + Json> Json for Vec<W> {
    fn json(&self) -> String {
        format!("[{}]", self.iter().map(Json::json).collect::<Vec<_>>().join(", "))
    }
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
        self.key(key, &command).unless(&format!("{key}_speed"), &speed, &Action::SPEED)
    }

    fn rows(self, key: &str, rows: impl Iterator<Item = Self>) -> Self {
        let lines: Vec<String> = rows.map(|row| format!("\n    {{{}}}", row.0.join(", "))).collect();
        self.raw(key, &format!("[{}{}]", lines.join(","), if lines.is_empty() { "" } else { "\n  " }))
    }
}

pub(super) fn scenario(scenario: &Scenario) -> String {
    let row = Row::default()
        .unless("name", &scenario.name, &String::new())
        .unless("about", &scenario.about, &String::new())
        .key("dt", &scenario.dt)
        .key("ticks", &scenario.ticks)
        .maybe("observer", scenario.observer)
        .rows("bodies", scenario.bodies.iter().map(body))
        .rows("events", scenario.events.iter().map(event));
    format!("{{\n  {}\n}}\n", row.0.join(",\n  "))
}

fn body(body: &ScenarioBody) -> Row {
    let plain = ScenarioBody::new(body.id, body.setup, body.cell, body.position);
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

fn event(ScenarioEvent { tick, body, action }: &ScenarioEvent) -> Row {
    let row = Row::default().key("tick", tick).key("body", body).key("do", &action.name().to_owned());
    match action {
        Action::Drive { velocity } | Action::SetVelocity { velocity } => row.key("velocity", velocity),
        Action::SetHeading { heading } | Action::TurnTo { heading } => row.key("heading", heading),
        Action::SetState { state } => row.key("state", state),
        Action::Teleport { cell, position, heading } => row.place(cell, position).key("heading", heading),
        Action::Motion { command, speed } => row.key("command", command).unless("speed", speed, &Action::SPEED),
        Action::Stop { command } => row.maybe("command", *command),
        Action::HoldRun { on } => row.key("on", on),
        Action::Jump { extent } => row.key("extent", extent),
        Action::MoveTo { destination, distance } => {
            row.destination(destination).unless("distance", distance, &Action::DISTANCE)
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

fn server_movement(row: Row, movement: &ServerMovement) -> Row {
    match *movement {
        ServerMovement::State { forward, sidestep, turn, target } => {
            row.slot("forward", Some(forward)).slot("sidestep", sidestep).slot("turn", turn).maybe("target", target)
        }
        ServerMovement::MoveTo { destination, distance, speed, run_rate } => row
            .key("type", &"move_to".to_owned())
            .destination(&destination)
            .unless("distance", &distance, &Action::DISTANCE)
            .unless("speed", &speed, &Action::SPEED)
            .unless("run_rate", &run_rate, &ServerMovement::RUN_RATE),
        ServerMovement::TurnTo { facing, speed } => {
            let row = row.key("type", &"turn_to".to_owned());
            match facing {
                Facing::Heading(heading) => row.key("heading", &heading),
                Facing::Body(target) => row.key("target", &target),
            }
            .unless("speed", &speed, &Action::SPEED)
        }
    }
}
