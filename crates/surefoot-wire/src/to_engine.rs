//! Messages as the engine's updates and reports.

use surefoot::{
    Action, ClientReport, HoldKey, InterpretedMotion, MotionCommand, MoveFlags, MoveParams, Position, PositionUpdate,
    RawMotion, ServerUpdate, Slot, Stamps, StateFlags, Update,
};

use crate::layout::*;
use crate::message::{Content, Message};

/// Index 0 names no command, and one beyond the table has no id (1.4).
fn command(index: u16) -> Option<MotionCommand> {
    MotionCommand::from_index(index).filter(|_| index != 0)
}

fn actions(queued: &[QueuedAction]) -> Vec<Action> {
    let action = |&QueuedAction { command: index, stamp, speed }| {
        Some(Action { command: command(index)?, speed, stamp: stamp & 0x7FFF, autonomous: stamp > 0x7FFF })
    };
    queued.iter().filter_map(action).collect()
}

fn interpreted(state: &InterpretedState) -> InterpretedMotion {
    let slot = |command, speed: Option<f32>| Slot::new(command, speed.unwrap_or(1.0));
    let mut motion = InterpretedMotion::default();
    motion.style = state.style.and_then(command).unwrap_or(motion.style);
    motion.forward = slot(state.forward_command.and_then(command).unwrap_or(MotionCommand::READY), state.forward_speed);
    motion.sidestep = state.sidestep_command.and_then(command).map(|command| slot(command, state.sidestep_speed));
    motion.turn = state.turn_command.and_then(command).map(|command| slot(command, state.turn_speed));
    motion.actions = actions(&state.actions);
    motion
}

fn raw(state: &RawState) -> RawMotion {
    let id = |id: Option<u32>| id.filter(|&id| id != 0).map(MotionCommand);
    let slot = |command, key, speed: Option<f32>| {
        let hold_key = match key {
            Some(1) => HoldKey::None,
            Some(2) => HoldKey::Run,
            _ => HoldKey::Unspecified,
        };
        Slot { command, speed: speed.unwrap_or(1.0), hold_key }
    };
    let mut motion = RawMotion::default();
    motion.run = state.hold_key == Some(2);
    let keys = &mut motion.commands;
    keys.style = id(state.style).unwrap_or(keys.style);
    let forward = id(state.forward_command).unwrap_or(MotionCommand::READY);
    keys.forward = slot(forward, state.forward_hold_key, state.forward_speed);
    keys.sidestep = id(state.sidestep_command).map(|id| slot(id, state.sidestep_hold_key, state.sidestep_speed));
    keys.turn = id(state.turn_command).map(|id| slot(id, state.turn_hold_key, state.turn_speed));
    keys.actions = actions(&state.actions);
    motion
}

fn turn_params(given: TurnParameters) -> MoveParams {
    let mut params = MoveParams::default();
    params.flags = MoveFlags::from_bits_retain(given.flags);
    (params.speed, params.heading) = (given.speed, given.desired_heading);
    params
}

pub(crate) fn movement(given: &Movement) -> (Option<MotionCommand>, surefoot::Movement) {
    use surefoot::Movement::{MoveTo, State, TurnTo};
    let move_to = |object, place: Place, given: MoveParameters, run_rate| {
        let MoveParameters { flags, speed, desired_heading, .. } = given;
        let mut params = turn_params(TurnParameters { flags, speed, desired_heading });
        (params.stop_distance, params.min_distance) = (given.distance_to_object, given.min_distance);
        (params.fail_distance, params.run_threshold) = (given.fail_distance, given.walk_run_threshold);
        MoveTo { object, position: Position::new(place.cell, place.origin), params, run_rate }
    };
    let body = match given.body {
        MovementBody::State { ref state } => {
            State { motion: interpreted(state), stick_to: given.stick_to, standing_long_jump: given.options & 2 != 0 }
        }
        MovementBody::MoveToObject { target, place, params, run_rate } => {
            move_to(Some(target), place, params, run_rate)
        }
        MovementBody::MoveToPosition { place, params, run_rate } => move_to(None, place, params, run_rate),
        MovementBody::TurnToObject { target, heading, params } => {
            TurnTo { object: Some(target), params: turn_params(TurnParameters { desired_heading: heading, ..params }) }
        }
        MovementBody::TurnToHeading { params } => TurnTo { object: None, params: turn_params(params) },
    };
    (command(given.style), body)
}

pub(crate) fn movement_update(stamp: u16, server_control: u16, autonomous: bool, given: &Movement) -> Update {
    let (style, movement) = movement(given);
    Update::Movement { stamp, server_control, autonomous, style, movement }
}

fn position_update(pack: &PositionPack) -> Update {
    let mut update = PositionUpdate::after(Stamps::default(), pack.position());
    (update.contact, update.placement) = (pack.contact, pack.placement);
    [_, update.stamp, update.teleport, update.force_position] = pack.stamps;
    Update::Position(update)
}

impl Message {
    /// What it tells [`World::receive`](surefoot::World::receive), in order. The creation of an object has none:
    /// [`apply`](Self::apply) deals with both.
    pub fn updates(&self) -> Vec<ServerUpdate> {
        use ServerMessage as M;
        let Some(message) = self.server() else { return Vec::new() };
        let play =
            |it: &StampedMovement| movement_update(it.stamp, it.server_control, it.autonomous != 0, &it.movement);
        let (object, instance, updates) = match *message {
            M::Create { .. } | M::Replace { .. } | M::PlayerCreate { .. } | M::PlayerTeleport { .. } => {
                return Vec::new();
            }
            M::Delete { object, instance } => (object, instance, vec![Update::Delete]),
            M::Position { object, ref pack } => (object, pack.stamps[0], vec![position_update(pack)]),
            M::Parent { parent, child, location, placement, instance, stamp } => {
                (parent, instance, vec![Update::Hold { child, stamp, place: location, placement }])
            }
            M::Pickup { object, instance, stamp } => (object, instance, vec![Update::Pickup { stamp }]),
            M::SetState { object, state, instance, stamp } => {
                (object, instance, vec![Update::State { stamp, flags: StateFlags::from_bits_retain(state) }])
            }
            M::Motion { object, instance, ref motion } => (object, instance, vec![play(motion)]),
            M::Vector { object, velocity, omega, instance, stamp } => {
                (object, instance, vec![Update::Vector { stamp, velocity, omega }])
            }
            M::PositionAndMotion { object, ref pack, ref motion } => {
                (object, pack.stamps[0], vec![position_update(pack), play(motion)])
            }
        };
        updates.into_iter().map(|update| ServerUpdate { object, instance, update }).collect()
    }

    /// The report that it is, if it is one of the client's three main actions.
    pub fn report(&self) -> Option<ClientReport> {
        let Content::Client { action, .. } = &self.0 else { return None };
        Some(match *action {
            ClientAction::MoveToState { ref state, position, echo, contact: bits } => {
                let (contact, standing_long_jump) = (bits & 1 != 0, bits & 2 != 0);
                ClientReport::Movement { motion: raw(state), position, contact, standing_long_jump, echo }
            }
            ClientAction::Position { position, echo, contact } => {
                ClientReport::Position { position, contact: contact != 0, echo }
            }
            ClientAction::Jump { extent, velocity, position, echo } => {
                ClientReport::Jump { extent, velocity, position, echo }
            }
            _ => return None,
        })
    }
}
