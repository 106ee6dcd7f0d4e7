//! A message's fields as text: ids and flag words in hexadecimal, and no key for a field that was not sent.

use serde::{Serialize, Serializer};
use surefoot::{Echo, Position, Quat, Stamps, Vec3};

use crate::layout::codec::Field;
use crate::layout::*;
use crate::message::{Content, Message};

/// Unlike a JSON library's value, it keeps an `f32` short and its keys in order.
#[derive(Serialize)]
#[serde(untagged)]
enum Value {
    Absent,
    Bool(bool),
    Whole(u32),
    Float(f32),
    Text(String),
    List(Vec<Value>),
    Map(#[serde(serialize_with = "entries")] Vec<(&'static str, Value)>),
}

fn entries<S: Serializer>(map: &[(&'static str, Value)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(map.iter().filter(|(_, value)| !matches!(value, Value::Absent)).map(|(key, value)| (key, value)))
}

trait Show {
    fn show(&self) -> Value;
}

macro_rules! map {
    ($($key:ident: $value:expr),* $(,)?) => { Value::Map(vec![$((stringify!($key), $value.show())),*]) };
}

macro_rules! show {
    ($($type:ty = |$it:ident| $value:expr;)*) => {$(
        impl Show for $type {
            fn show(&self) -> Value {
                let $it = self;
                $value
            }
        }
    )*};
}

impl Value {
    fn show(self) -> Self {
        self
    }

    /// Joins two maps.
    fn and(mut self, more: Self) -> Self {
        if let (Self::Map(entries), Self::Map(more)) = (&mut self, more) {
            entries.extend(more);
        }
        self
    }
}

struct Hex(u32);

impl<T: Show> Show for Option<T> {
    fn show(&self) -> Value {
        self.as_ref().map_or(Value::Absent, T::show)
    }
}

impl<T: Show> Show for [T] {
    fn show(&self) -> Value {
        Value::List(self.iter().map(T::show).collect())
    }
}

show! {
    bool = |it| Value::Bool(*it);
    u8 = |it| Value::Whole((*it).into());
    u16 = |it| Value::Whole((*it).into());
    u32 = |it| Value::Whole(*it);
    f32 = |it| Value::Float(*it);
    String = |it| Value::Text(it.clone());
    Hex = |it| Value::Text(format!("0x{:08X}", it.0));
    Vec3 = |it| [it.x, it.y, it.z].show();
    Quat = |it| [it.w, it.x, it.y, it.z].show();
    Place = |it| map!(cell: Hex(it.cell.0), origin: it.origin);
    Position = |it| map!(cell: Hex(it.cell.0), origin: it.origin, orientation: it.rotation);
    Held = |it| map!(object: Hex(it.object), location: it.location);
    Vec<Held> = |it| it[..].show();
    Echo = |it| map!(
        instance: it.instance, server_control: it.server_control, teleport: it.teleport,
        force_position: it.force_position,
    );
    Stamps = |it| map!(
        position: it.position, movement: it.movement, state: it.state, vector: it.vector, teleport: it.teleport,
        server_control: it.server_control, force_position: it.force_position, appearance: it.appearance,
        instance: it.instance,
    );
    QueuedAction = |it| map!(
        command: it.command, stamp: it.stamp & 0x7FFF, autonomous: it.stamp > 0x7FFF, speed: it.speed,
    );
    TurnParameters = |it| map!(flags: Hex(it.flags), speed: it.speed, desired_heading: it.desired_heading);
    MoveParameters = |it| map!(
        flags: Hex(it.flags), distance_to_object: it.distance_to_object, min_distance: it.min_distance,
        fail_distance: it.fail_distance, speed: it.speed, walk_run_threshold: it.walk_run_threshold,
        desired_heading: it.desired_heading,
    );
    RawState = |it| map!(
        flags: Hex(it.flags()), hold_key: it.hold_key, style: it.style.map(Hex),
        forward_command: it.forward_command.map(Hex), forward_hold_key: it.forward_hold_key,
        forward_speed: it.forward_speed, sidestep_command: it.sidestep_command.map(Hex),
        sidestep_hold_key: it.sidestep_hold_key, sidestep_speed: it.sidestep_speed,
        turn_command: it.turn_command.map(Hex), turn_hold_key: it.turn_hold_key, turn_speed: it.turn_speed,
        actions: it.actions,
    );
    InterpretedState = |it| map!(
        flags: Hex(it.flags()), style: it.style, forward_command: it.forward_command,
        sidestep_command: it.sidestep_command, turn_command: it.turn_command, forward_speed: it.forward_speed,
        sidestep_speed: it.sidestep_speed, turn_speed: it.turn_speed, actions: it.actions,
    );
    Movement = |it| Value::Map(vec![("type", it.body.tag().show())])
        .and(map!(options: it.options, style: it.style))
        .and(it.body.show())
        .and(map!(stick_to: it.stick_to.map(Hex)));
    MovementBody = |it| match it {
        Self::State { state } => map!(state: state),
        Self::MoveToObject { target, place, params, run_rate } => {
            map!(target: Hex(*target)).and(place.show()).and(map!(params: params, run_rate: run_rate))
        }
        Self::MoveToPosition { place, params, run_rate } => place.show().and(map!(params: params, run_rate: run_rate)),
        Self::TurnToObject { target, heading, params } => map!(target: Hex(*target), heading: heading, params: params),
        Self::TurnToHeading { params } => map!(params: params),
    };
    Physics = |it| {
        let block = it.movement.as_ref().filter(|block| block.movement.is_some());
        map!(
            flags: Hex(it.flags()), state: Hex(it.state), movement: block.map_or(&None, |block| &block.movement),
            autonomous: block.map(|block| block.autonomous != 0), placement: it.placement, position: it.position,
            motion_table: it.motion_table.map(Hex), sound_table: it.sound_table.map(Hex),
            script_table: it.script_table.map(Hex), setup: it.setup.map(Hex), parent: it.parent,
            children: it.children, scale: it.scale, friction: it.friction, elasticity: it.elasticity,
            translucency: it.translucency, velocity: it.velocity, acceleration: it.acceleration, omega: it.omega,
            default_script: it.default_script, default_script_intensity: it.default_script_intensity,
            stamps: it.stamps,
        )
    };
    Public = |it| map!(
        presence: Hex(it.presence), name: it.name, class_id: it.class_id, icon: Hex(it.icon),
        item_type: Hex(it.item_type), flags: Hex(it.flags),
    );
}

fn object(it: &Object) -> Value {
    // Past the opcode and the id.
    let mut bytes = vec![0; 8];
    it.appearance.write(&mut bytes);
    let [subpalettes, textures, parts] = it.appearance.counts();
    let looks = map!(subpalettes: subpalettes, texture_changes: textures, part_changes: parts, end: bytes.len() as u32);
    it.physics.write(&mut bytes);
    let physics = it.physics.show().and(map!(end: bytes.len() as u32));
    it.public.write(&mut bytes);
    let public = it.public.show().and(map!(end: (bytes.len() - it.public.tail.len()) as u32));
    map!(object: Hex(it.id), appearance: looks, physics: physics, public: public)
}

fn position(object: u32, pack: &PositionPack, more_stamps: Value) -> Value {
    let [instance, position, teleport, force] = pack.stamps;
    let stamps = map!(instance: instance, position: position, teleport: teleport, force_position: force);
    map!(object: Hex(object), flags: Hex(pack.flags()), contact: pack.contact)
        .and(pack.position().show())
        .and(map!(velocity: pack.velocity, placement: pack.placement, stamps: stamps.and(more_stamps)))
}

fn server(message: &ServerMessage) -> Value {
    use ServerMessage as M;
    let stamps = |motion: &StampedMovement| map!(movement: motion.stamp, server_control: motion.server_control);
    let movement = |motion: &StampedMovement| map!(autonomous: motion.autonomous != 0, movement: motion.movement);
    match *message {
        M::Create { object: ref it } | M::Replace { object: ref it } => object(it),
        M::PlayerCreate { object } => map!(object: Hex(object)),
        M::Delete { object, instance } => map!(object: Hex(object), stamps: map!(instance: instance)),
        M::Position { object, ref pack } => position(object, pack, Value::Absent),
        M::Parent { parent, child, location, placement, instance, stamp } => map!(
            parent: Hex(parent), child: Hex(child), location: location, placement: placement,
            stamps: map!(instance: instance, position: stamp),
        ),
        M::Pickup { object, instance, stamp } => {
            map!(object: Hex(object), stamps: map!(instance: instance, position: stamp))
        }
        M::SetState { object, state, instance, stamp } => {
            map!(object: Hex(object), state: Hex(state), stamps: map!(instance: instance, state: stamp))
        }
        M::Motion { object, instance, ref motion } => {
            map!(object: Hex(object), stamps: map!(instance: instance).and(stamps(motion))).and(movement(motion))
        }
        M::Vector { object, velocity, omega, instance, stamp } => {
            map!(object: Hex(object), velocity: velocity, omega: omega, stamps: map!(instance: instance, vector: stamp))
        }
        M::PlayerTeleport { stamp } => map!(stamps: map!(teleport: stamp)),
        M::PositionAndMotion { object, ref pack, ref motion } => {
            position(object, pack, stamps(motion)).and(movement(motion))
        }
    }
}

fn client(action: &ClientAction) -> Value {
    use ClientAction as A;
    match *action {
        A::MoveToState { ref state, position, echo, contact } => map!(
            state: state, position: position, stamps: echo, contact: contact & 1 != 0,
            standing_long_jump: contact & 2 != 0,
        ),
        A::Position { position, echo, contact } => map!(position: position, stamps: echo, contact: contact != 0),
        A::Jump { extent, velocity, position, echo } => {
            map!(extent: extent, velocity: velocity, position: position, stamps: echo)
        }
        A::ServerDrivenJump { extent } => map!(extent: extent),
        A::DoCommand { command, speed, hold_key } => map!(command: Hex(command), speed: speed, hold_key: hold_key),
        A::StopCommand { command, hold_key } => map!(command: Hex(command), hold_key: hold_key),
        A::TurnTo { heading, run } => map!(heading: heading, run: run != 0),
        A::AutonomyLevel { level } => map!(level: level),
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Content::Server(message) => server(message),
            Content::Client { sequence, action } => map!(action_sequence: sequence).and(client(action)),
        }
        .serialize(to)
    }
}
