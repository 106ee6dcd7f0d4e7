//! A scenario's bodies and events in the engine's terms (B11, M13, R8).

use surefoot::{
    AssetError, Assets, BodyDef, BodyRef, Command, Goal, Input, InterpretedMotion, MotionCommand, MoveParams, Movement,
    Position, PositionUpdate, ServerUpdate, Skills, Slot, Update, World,
};

use crate::format::scenario::{Action, Body, Destination, Facing, ServerMovement};

pub(super) fn body(body: &Body, assets: &dyn Assets) -> Result<BodyDef, AssetError> {
    let model = assets
        .model(body.setup)?
        .ok_or_else(|| AssetError::new(format!("the world has no setup 0x{:08X}", body.setup)))?;
    let mut skills = Skills::new(body.run_skill as f32, body.jump_skill as f32);
    skills.burden = body.burden;
    let position = Position::new(body.cell, body.position).facing(body.heading);
    let mut def = BodyDef::new(body.kind, model).for_object(body.id).with_skills(skills).at(position);
    if let Some(id) = body.motion_table {
        let table = assets
            .motion_table(id)?
            .ok_or_else(|| AssetError::new(format!("the world has no motion table 0x{id:08X}")))?;
        def.motion_table = Some(table);
    }
    (def.flags, def.scale, def.friction, def.elasticity) = (body.state, body.scale, body.friction, body.elasticity);
    (def.velocity, def.omega) = (body.velocity, body.omega);
    def.pk = body.pk;
    Ok(def)
}

/// Where an event may put its body at once.
pub(super) fn destination(action: &Action) -> Option<Position> {
    match *action {
        Action::Teleport { cell, position, heading } | Action::ServerPosition { cell, position, heading, .. } => {
            Some(Position::new(cell, position).facing(heading))
        }
        _ => None,
    }
}

/// `None` for an event that is aimed at a body that was left out.
pub(super) fn action(action: &Action, body: BodyRef, world: &World) -> Option<Input> {
    let receive = |update| Input::Receive(ServerUpdate { object: body.object(), instance: 0, update });
    let command = match *action {
        Action::Drive { velocity } => Command::Drive(velocity),
        Action::SetVelocity { velocity } => Command::SetVelocity(velocity),
        Action::SetHeading { heading } => Command::SetHeading(heading),
        Action::SetState { state } => Command::SetFlags(state),
        Action::Teleport { .. } => Command::Teleport(destination(action)?),
        Action::Motion { command, speed } => Command::Start(Slot::new(command, speed)),
        Action::Stop { command } => command.map_or(Command::StopAll, Command::Stop),
        Action::HoldRun { on } => Command::HoldRun(on),
        Action::Jump { extent } => Command::Jump(extent),
        Action::MoveTo { destination, distance } => {
            let mut params = MoveParams::default();
            params.stop_distance = distance;
            match destination {
                Destination::Point { cell, position } => {
                    Command::Order(Goal::Position(Position::new(cell, position)), params)
                }
                Destination::Body { target } => Command::Order(Goal::Body(world.find(target)?), params),
            }
        }
        Action::TurnTo { heading } => Command::turn_to(heading),
        Action::StickTo { target } => Command::StickTo(world.find(target)?),
        Action::ServerPosition { contact, teleport, stamp, .. } => {
            let mut update = PositionUpdate::after(body.stamps(), destination(action)?);
            (update.contact, update.teleport) = (contact, update.teleport.wrapping_add(teleport.into()));
            update.stamp = stamp.unwrap_or(update.stamp);
            return Some(receive(Update::Position(update)));
        }
        Action::ServerVector { velocity, omega, stamp } => {
            let stamp = stamp.unwrap_or(body.stamps().vector.wrapping_add(1));
            return Some(receive(Update::Vector { stamp, velocity, omega }));
        }
        Action::ServerMotion { style, ref movement, stamp } => {
            let stance = style.or(body.motion().map(|motion| motion.style)).unwrap_or(MotionCommand::NON_COMBAT);
            return Some(receive(Update::Movement {
                stamp: stamp.unwrap_or(body.stamps().movement.wrapping_add(1)),
                server_control: body.stamps().server_control,
                autonomous: false,
                style,
                movement: server_movement(movement, stance, world)?,
            }));
        }
    };
    Some(Input::Command(body.id(), command))
}

fn server_movement(movement: &ServerMovement, style: MotionCommand, world: &World) -> Option<Movement> {
    let find = |target| world.body(world.find(target)?).ok();
    let mut params = MoveParams::default();
    Some(match *movement {
        ServerMovement::State { forward, sidestep, turn, target } => {
            let mut motion = InterpretedMotion::default();
            (motion.style, motion.forward, motion.sidestep, motion.turn) = (style, forward, sidestep, turn);
            let stick_to = if let Some(target) = target { Some(find(target)?.object()) } else { None };
            Movement::State { motion, stick_to, standing_long_jump: false }
        }
        ServerMovement::MoveTo { destination, distance, speed, run_rate } => {
            (params.stop_distance, params.speed) = (distance, speed);
            let (object, position) = match destination {
                Destination::Point { cell, position } => (None, Position::new(cell, position)),
                Destination::Body { target } => (Some(target), find(target)?.position()),
            };
            Movement::MoveTo { object, position, params, run_rate }
        }
        ServerMovement::TurnTo { facing, speed } => {
            let (object, heading) = match facing {
                Facing::Heading(heading) => (None, heading),
                Facing::Body(target) => (Some(find(target)?.object()), 0.0),
            };
            (params.heading, params.speed) = (heading, speed);
            Movement::TurnTo { object, params }
        }
    })
}
