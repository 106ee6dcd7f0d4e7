//! A message's fields as text: ids and flag words in hexadecimal, and no key for a field that was not sent.
#![expect(non_camel_case_types, reason = "`map!` names each type parameter after its key")]

use serde::{Serialize, Serializer};
use surefoot::Position;

use crate::layout::codec::Field;
use crate::layout::*;
use crate::message::{Content, Message};

/// A value of a struct that is declared on the spot. Unlike a JSON library's value, it keeps an `f32` short and its
/// keys in order. After `if_some =>`, each value is an `Option`, and `None` has no key.
macro_rules! map {
    (if_some => $($key:ident: $value:expr),* $(,)?) => {{
        #[derive(Serialize)]
        struct Map<$($key),*> { $(#[serde(skip_serializing_if = "Option::is_none")] $key: Option<$key>),* }
        Map { $($key: $value),* }
    }};
    ($($key:ident: $value:expr),* $(,)?) => { map!(if_some => $($key: Some($value)),*) };
}

/// The entries of two maps, as one.
fn join(first: impl Serialize, second: impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Joined<A, B> {
        #[serde(flatten)]
        first: A,
        #[serde(flatten)]
        second: B,
    }
    Joined { first, second }
}

/// Each type serializes as a value, or as the value of the arm that it matches.
macro_rules! serialize_as {
    ($type:ty, match { $($pattern:pat => $value:expr,)* }) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match self { $($pattern => $value.serialize(to),)* }
            }
        }
    };
    ($($type:ty = |$it:ident| $value:expr;)*) => { $(serialize_as!($type, match { $it => $value, });)* };
}

fn hex(number: u32) -> String {
    format!("0x{number:08X}")
}

fn position(it: Position) -> impl Serialize {
    map!(cell: it.cell, origin: it.origin, orientation: it.rotation)
}

serialize_as! {
    Place = |it| map!(cell: it.cell, origin: it.origin);
    Held = |it| map!(object: hex(it.object), location: it.location);
    QueuedAction = |it| map!(
        command: it.command, stamp: it.stamp & 0x7FFF, autonomous: it.stamp > 0x7FFF, speed: it.speed,
    );
    TurnParameters = |it| map!(flags: hex(it.flags), speed: it.speed, desired_heading: it.desired_heading);
    MoveParameters = |it| map!(
        flags: hex(it.flags), distance_to_object: it.distance_to_object, min_distance: it.min_distance,
        fail_distance: it.fail_distance, speed: it.speed, walk_run_threshold: it.walk_run_threshold,
        desired_heading: it.desired_heading,
    );
    RawState = |it| map!(if_some =>
        flags: Some(hex(it.flags())), hold_key: it.hold_key, style: it.style.map(hex),
        forward_command: it.forward_command.map(hex), forward_hold_key: it.forward_hold_key,
        forward_speed: it.forward_speed, sidestep_command: it.sidestep_command.map(hex),
        sidestep_hold_key: it.sidestep_hold_key, sidestep_speed: it.sidestep_speed,
        turn_command: it.turn_command.map(hex), turn_hold_key: it.turn_hold_key, turn_speed: it.turn_speed,
        actions: Some(&it.actions),
    );
    InterpretedState = |it| map!(if_some =>
        flags: Some(hex(it.flags())), style: it.style, forward_command: it.forward_command,
        sidestep_command: it.sidestep_command, turn_command: it.turn_command, forward_speed: it.forward_speed,
        sidestep_speed: it.sidestep_speed, turn_speed: it.turn_speed, actions: Some(&it.actions),
    );
    Movement = |it| join(
        join(map!(r#type: it.body.tag(), options: it.options, style: it.style), &it.body),
        map!(if_some => stick_to: it.stick_to.map(hex)),
    );
    Physics = |it| {
        let block = it.movement.as_ref().filter(|block| block.movement.is_some());
        map!(if_some =>
            flags: Some(hex(it.flags())), state: Some(hex(it.state)), movement: block.map(|block| &block.movement),
            autonomous: block.map(|block| block.autonomous != 0), placement: it.placement,
            position: it.position.map(position), motion_table: it.motion_table.map(hex),
            sound_table: it.sound_table.map(hex), script_table: it.script_table.map(hex), setup: it.setup.map(hex),
            parent: it.parent, children: it.children.as_ref(), scale: it.scale, friction: it.friction,
            elasticity: it.elasticity, translucency: it.translucency, velocity: it.velocity,
            acceleration: it.acceleration, omega: it.omega, default_script: it.default_script,
            default_script_intensity: it.default_script_intensity, stamps: Some(it.stamps),
        )
    };
    Public = |it| map!(
        presence: hex(it.presence), name: &it.name, class_id: it.class_id, icon: hex(it.icon),
        item_type: hex(it.item_type), flags: hex(it.flags),
    );
}

serialize_as!(MovementBody, match {
    Self::State { state } => map!(state: state),
    Self::MoveToObject { target, place, params, run_rate } =>
        join(join(map!(target: hex(*target)), place), map!(params: params, run_rate: run_rate)),
    Self::MoveToPosition { place, params, run_rate } => join(place, map!(params: params, run_rate: run_rate)),
    Self::TurnToObject { target, heading, params } => map!(target: hex(*target), heading: heading, params: params),
    Self::TurnToHeading { params } => map!(params: params),
});

fn description(it: &Object) -> impl Serialize {
    // Past the opcode and the id.
    let mut bytes = vec![0; 8];
    it.appearance.write(&mut bytes);
    let [subpalettes, textures, parts] = it.appearance.counts();
    let looks = map!(subpalettes: subpalettes, texture_changes: textures, part_changes: parts, end: bytes.len() as u32);
    it.physics.write(&mut bytes);
    let physics = join(&it.physics, map!(end: bytes.len() as u32));
    it.public.write(&mut bytes);
    let public = join(&it.public, map!(end: (bytes.len() - it.public.tail.len()) as u32));
    map!(object: hex(it.id), appearance: looks, physics: physics, public: public)
}

fn position_update(object: u32, pack: &PositionPack, more_stamps: impl Serialize) -> impl Serialize {
    let [instance, stamp, teleport, force] = pack.stamps;
    let stamps =
        join(map!(instance: instance, position: stamp, teleport: teleport, force_position: force), more_stamps);
    let head = map!(object: hex(object), flags: hex(pack.flags()), contact: pack.contact);
    let tail = map!(if_some => velocity: pack.velocity, placement: pack.placement, stamps: Some(stamps));
    join(join(head, position(pack.position())), tail)
}

fn motion_stamps(motion: &StampedMovement) -> impl Serialize {
    map!(movement: motion.stamp, server_control: motion.server_control)
}

fn movement(motion: &StampedMovement) -> impl Serialize {
    map!(autonomous: motion.autonomous != 0, movement: &motion.movement)
}

serialize_as!(ServerMessage, match {
    Self::Create { object } | Self::Replace { object } => description(object),
    Self::PlayerCreate { object } => map!(object: hex(*object)),
    Self::Delete { object, instance } => map!(object: hex(*object), stamps: map!(instance: instance)),
    Self::Position { object, pack } => position_update(*object, pack, ()),
    Self::Parent { parent, child, location, placement, instance, stamp } => map!(
        parent: hex(*parent), child: hex(*child), location: location, placement: placement,
        stamps: map!(instance: instance, position: stamp),
    ),
    Self::Pickup { object, instance, stamp } =>
        map!(object: hex(*object), stamps: map!(instance: instance, position: stamp)),
    Self::SetState { object, state, instance, stamp } =>
        map!(object: hex(*object), state: hex(*state), stamps: map!(instance: instance, state: stamp)),
    Self::Motion { object, instance, motion } => join(
        map!(object: hex(*object), stamps: join(map!(instance: instance), motion_stamps(motion))),
        movement(motion),
    ),
    Self::Vector { object, velocity, omega, instance, stamp } =>
        map!(object: hex(*object), velocity: velocity, omega: omega, stamps: map!(instance: instance, vector: stamp)),
    Self::PlayerTeleport { stamp } => map!(stamps: map!(teleport: stamp)),
    Self::PositionAndMotion { object, pack, motion } =>
        join(position_update(*object, pack, motion_stamps(motion)), movement(motion)),
});

serialize_as!(ClientAction, match {
    Self::MoveToState { state, position: at, echo, contact } => map!(
        state: state, position: position(*at), stamps: echo, contact: contact & 1 != 0,
        standing_long_jump: contact & 2 != 0,
    ),
    Self::Position { position: at, echo, contact } =>
        map!(position: position(*at), stamps: echo, contact: *contact != 0),
    Self::Jump { extent, velocity, position: at, echo } =>
        map!(extent: extent, velocity: velocity, position: position(*at), stamps: echo),
    Self::ServerDrivenJump { extent } => map!(extent: extent),
    Self::DoCommand { command, speed, hold_key } => map!(command: hex(*command), speed: speed, hold_key: hold_key),
    Self::StopCommand { command, hold_key } => map!(command: hex(*command), hold_key: hold_key),
    Self::TurnTo { heading, run } => map!(heading: heading, run: *run != 0),
    Self::AutonomyLevel { level } => map!(level: level),
});

serialize_as!(Message, match {
    Self(Content::Server(message)) => message,
    Self(Content::Client { sequence, action }) => join(map!(action_sequence: sequence), action),
});
