//! Messages as the engine's updates, reports and bodies.

use surefoot::{
    Action, AssetError, Assets, BodyDef, ClientReport, HoldKey, InterpretedMotion, Kind, MotionCommand, MoveFlags,
    MoveParams, PkStatus, Position, PositionUpdate, RawMotion, ServerUpdate, Slot, Stamps, StateFlags, Update,
};

use crate::layout::*;
use crate::{ClientAction, Message, ServerMessage};

pub(crate) const CREATURE: u32 = 0x10;
pub(crate) const PLAYER: u32 = 0x8;
pub(crate) const DOOR: u32 = 0x1000;
pub(crate) const BYPASSES_BARRIERS: u32 = 0x40_0000;
pub(crate) const PK_FLAGS: [(u32, PkStatus); 3] =
    [(0x20_0000, PkStatus::Impenetrable), (0x20, PkStatus::Pk), (0x200_0000, PkStatus::PkLite)];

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

fn movement(given: &Movement) -> (Option<MotionCommand>, surefoot::Movement) {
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

fn movement_update(stamp: u16, server_control: u16, autonomous: bool, given: &Movement) -> Update {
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
    /// What it tells [`World::receive`](surefoot::World::receive), in order. For an object's description, see
    /// [`Object::body`] and [`Object::refresh`].
    pub fn updates(&self) -> Vec<ServerUpdate> {
        use ServerMessage as M;
        let Self::Server(message) = self else { return Vec::new() };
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
        let Self::Client { action, .. } = self else { return None };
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

impl Object {
    /// Its body, or `None` if it names no Setup or one that the assets lack.
    ///
    /// A held object is given no position. Once it is spawned, pass on its [`holds`](Self::holds).
    pub fn body(&self, assets: &(impl Assets + ?Sized)) -> Result<Option<BodyDef>, AssetError> {
        let (physics, flags) = (&self.physics, self.public.flags);
        let Some(setup) = physics.setup else { return Ok(None) };
        if assets.model(setup)?.is_none() {
            return Ok(None);
        }
        let kind = match () {
            () if flags & PLAYER != 0 => Kind::Player,
            () if self.public.item_type & CREATURE != 0 => Kind::Creature,
            () if flags & DOOR != 0 => Kind::Door,
            () => Kind::Object,
        };
        let mut def = BodyDef::load(assets, kind, setup)?.for_object(self.id);
        if let Some(table) = physics.motion_table.filter(|&table| table != 0) {
            def.motion_table = assets.motion_table(table)?;
        }
        def.position = physics.position.filter(|_| physics.parent.is_none());
        def.must_fit = false;
        def.flags = StateFlags::from_bits_retain(physics.state);
        def.scale = physics.scale.unwrap_or(def.scale);
        def.friction = physics.friction.unwrap_or(def.friction);
        def.elasticity = physics.elasticity.unwrap_or(def.elasticity);
        (def.velocity, def.omega) = (physics.velocity.unwrap_or_default(), physics.omega.unwrap_or_default());
        def.pk = PK_FLAGS.iter().find(|(mask, _)| flags & mask != 0).map_or(PkStatus::None, |&(_, status)| status);
        def.bypasses_barriers = flags & BYPASSES_BARRIERS != 0;
        def.movement = physics.movement.as_ref().and_then(|block| block.movement.as_ref()).map(movement);
        (def.placement, def.stamps) = (physics.placement, physics.stamps);
        Ok(Some(def))
    }

    /// The commands that join it to those of its parent and children that are in a world, once it is spawned there.
    ///
    /// Each end of a hold names the other, so whichever is created second makes it.
    pub fn holds(&self, world: &surefoot::World) -> Vec<(surefoot::BodyId, surefoot::Command)> {
        let parent = self.physics.parent.iter().map(|held| (self.id, held.object, held.location));
        let children = self.physics.children.iter().flatten().map(|held| (held.object, self.id, held.location));
        let hold = |(child, holder, at)| Some((world.find(child)?, surefoot::Command::Attach(world.find(holder)?, at)));
        parent.chain(children).filter_map(hold).collect()
    }

    /// What its creation says about an instance that is already known (4.1). The stamps decide which parts are new.
    pub fn refresh(&self) -> Vec<ServerUpdate> {
        let (physics @ Physics { stamps, .. }, mut updates) = (&self.physics, Vec::new());
        match (physics.parent, physics.position) {
            (Some(_), _) => {}
            (None, Some(position)) => {
                let mut update = PositionUpdate::after(*stamps, position);
                (update.stamp, update.placement) = (stamps.position, physics.placement);
                updates.push(Update::Position(update));
            }
            (None, None) => updates.push(Update::Pickup { stamp: stamps.position }),
        }
        if let Some(MovementBlock { movement: Some(movement), autonomous, .. }) = &physics.movement {
            updates.push(movement_update(stamps.movement, stamps.server_control, *autonomous != 0, movement));
        }
        updates.push(Update::State { stamp: stamps.state, flags: StateFlags::from_bits_retain(physics.state) });
        let (velocity, omega) = (physics.velocity.unwrap_or_default(), physics.omega.unwrap_or_default());
        updates.push(Update::Vector { stamp: stamps.vector, velocity, omega });
        updates.into_iter().map(|update| ServerUpdate { object: self.id, instance: stamps.instance, update }).collect()
    }
}
