//! The engine's updates and reports as messages. A field that equals its default is left out (1.3).

use surefoot::{
    Action, ClientReport, HoldKey, InterpretedMotion, MotionCommand, MoveParams, RawMotion, ServerUpdate, Slot, Update,
};

use crate::layout::*;
use crate::message::{Content, Message};

pub(crate) fn unless<T: PartialEq>(default: T, value: T) -> Option<T> {
    (value != default).then_some(value)
}

fn speed(slot: Option<Slot>) -> Option<f32> {
    unless(1.0, slot?.speed)
}

fn actions(actions: &[Action]) -> Vec<QueuedAction> {
    let queued = |action: &Action| QueuedAction {
        command: action.command.index(),
        stamp: action.stamp & 0x7FFF | u16::from(action.autonomous) << 15,
        speed: action.speed,
    };
    actions.iter().map(queued).collect()
}

fn interpreted(motion: &InterpretedMotion) -> InterpretedState {
    InterpretedState {
        style: unless(MotionCommand::NON_COMBAT, motion.style).map(MotionCommand::index),
        forward_command: unless(MotionCommand::READY, motion.forward.command).map(MotionCommand::index),
        sidestep_command: motion.sidestep.map(|slot| slot.command.index()),
        turn_command: motion.turn.map(|slot| slot.command.index()),
        forward_speed: speed(Some(motion.forward)),
        sidestep_speed: speed(motion.sidestep),
        turn_speed: speed(motion.turn),
        actions: actions(&motion.actions),
        spare_flags: 0,
    }
}

fn raw(motion: &RawMotion) -> RawState {
    let keys = &motion.commands;
    let hold_key = |slot: Option<Slot>| match slot?.hold_key {
        HoldKey::Unspecified => None,
        HoldKey::None => Some(1),
        HoldKey::Run => Some(2),
    };
    RawState {
        hold_key: motion.run.then_some(2),
        style: unless(MotionCommand::NON_COMBAT.0, keys.style.0),
        forward_command: unless(MotionCommand::READY.0, keys.forward.command.0),
        forward_hold_key: hold_key(Some(keys.forward)),
        forward_speed: speed(Some(keys.forward)),
        sidestep_command: keys.sidestep.map(|slot| slot.command.0),
        sidestep_hold_key: hold_key(keys.sidestep),
        sidestep_speed: speed(keys.sidestep),
        turn_command: keys.turn.map(|slot| slot.command.0),
        turn_hold_key: hold_key(keys.turn),
        turn_speed: speed(keys.turn),
        actions: actions(&keys.actions),
        spare_flags: 0,
    }
}

fn move_parameters(params: MoveParams) -> MoveParameters {
    MoveParameters {
        flags: params.flags.bits(),
        distance_to_object: params.stop_distance,
        min_distance: params.min_distance,
        fail_distance: params.fail_distance,
        speed: params.speed,
        walk_run_threshold: params.run_threshold,
        desired_heading: params.heading,
    }
}

pub(crate) fn movement(style: Option<MotionCommand>, given: &surefoot::Movement) -> Option<Movement> {
    let plain = |body| Movement { options: 0, style: style.map_or(0, MotionCommand::index), body, stick_to: None };
    Some(match *given {
        surefoot::Movement::State { ref motion, stick_to, standing_long_jump } => {
            let options = u8::from(stick_to.is_some()) | u8::from(standing_long_jump) << 1;
            Movement { options, stick_to, ..plain(MovementBody::State { state: interpreted(motion) }) }
        }
        surefoot::Movement::MoveTo { object, position, params, run_rate } => {
            let (place, params) = (Place { cell: position.cell, origin: position.origin }, move_parameters(params));
            plain(match object {
                Some(target) => MovementBody::MoveToObject { target, place, params, run_rate },
                None => MovementBody::MoveToPosition { place, params, run_rate },
            })
        }
        surefoot::Movement::TurnTo { object, params: MoveParams { flags, speed, heading, .. } } => {
            let params = TurnParameters { flags: flags.bits(), speed, desired_heading: heading };
            plain(match object {
                Some(target) => MovementBody::TurnToObject {
                    target,
                    heading,
                    params: TurnParameters { desired_heading: 0.0, ..params },
                },
                None => MovementBody::TurnToHeading { params },
            })
        }
        _ => return None,
    })
}

impl Message {
    /// The message that tells a client which object it controls.
    pub fn login(object: u32) -> Self {
        Self(Content::Server(ServerMessage::PlayerCreate { object }))
    }

    /// The message that carries an update. A change of appearance has none here.
    pub fn from_update(&ServerUpdate { object, instance, ref update }: &ServerUpdate) -> Option<Self> {
        use ServerMessage as M;
        let message = match *update {
            Update::Position(update) => {
                let surefoot::Position { cell, origin, rotation } = update.position;
                let pack = PositionPack {
                    place: Place { cell, origin },
                    orientation: <[f32; 4]>::from(rotation).map(|part| unless(0.0, part)),
                    contact: update.contact,
                    placement: update.placement,
                    stamps: [instance, update.stamp, update.teleport, update.force_position],
                    ..PositionPack::default()
                };
                M::Position { object, pack }
            }
            Update::Vector { stamp, velocity, omega } => M::Vector { object, velocity, omega, instance, stamp },
            Update::State { stamp, flags } => M::SetState { object, state: flags.bits(), instance, stamp },
            Update::Movement { stamp, server_control, autonomous, style, movement: ref given } => {
                let (autonomous, movement) = (autonomous.into(), movement(style, given)?);
                M::Motion { object, instance, motion: StampedMovement { stamp, server_control, autonomous, movement } }
            }
            Update::Hold { child, stamp, place, placement } => {
                M::Parent { parent: object, child, location: place, placement, instance, stamp }
            }
            Update::Pickup { stamp } => M::Pickup { object, instance, stamp },
            Update::Delete => M::Delete { object, instance },
            _ => return None,
        };
        Some(Self(Content::Server(message)))
    }

    /// The action that carries a report, with its place in the client's sequence of actions. Every report of this
    /// version of the engine has one.
    ///
    /// ```
    /// use surefoot::{CellId, ClientReport, Echo, Position};
    /// use surefoot_wire::Message;
    ///
    /// let position = Position::new(CellId(0xA9B4_0019), [84.0, 7.0, 94.0]);
    /// let report = ClientReport::Position { position, contact: true, echo: Echo::default() };
    /// let message = Message::from_report(1, &report).expect("a message");
    /// assert_eq!(message.encode()[..4], [0xB1, 0xF7, 0, 0]);
    /// assert_eq!(message.report(), Some(report));
    /// ```
    pub fn from_report(sequence: u32, report: &ClientReport) -> Option<Self> {
        let action = match *report {
            ClientReport::Position { position, contact, echo } => {
                ClientAction::Position { position, echo, contact: contact.into() }
            }
            ClientReport::Movement { ref motion, position, contact, standing_long_jump, echo } => {
                let contact = u8::from(contact) | u8::from(standing_long_jump) << 1;
                ClientAction::MoveToState { state: raw(motion), position, echo, contact }
            }
            ClientReport::Jump { extent, velocity, position, echo } => {
                ClientAction::Jump { extent, velocity, position, echo }
            }
            _ => return None,
        };
        Some(Self(Content::Client { sequence, action }))
    }
}
