//! An object's description as a body, and a body as a description (4).

use surefoot::{
    AssetError, Assets, BodyDef, BodyId, Command, Kind, PkStatus, PositionUpdate, ServerUpdate, StateFlags, Update,
    Vec3, World,
};

use crate::from_engine::{self, unless};
use crate::layout::codec::bit;
use crate::layout::{Appearance, MovementBlock, Object, Physics, Public, ServerMessage};
use crate::message::{Content, Message};
use crate::to_engine;

const CREATURE: u32 = 0x10;
const PLAYER: u32 = 0x8;
const DOOR: u32 = 0x1000;
const BYPASSES_BARRIERS: u32 = 0x40_0000;
const PK_FLAGS: [(u32, PkStatus); 3] =
    [(0x20_0000, PkStatus::Impenetrable), (0x20, PkStatus::Pk), (0x200_0000, PkStatus::PkLite)];

impl Object {
    /// Its body, or `None` if it names no Setup or one that the assets lack.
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
        def.position = physics.free_position();
        def.must_fit = false;
        def.flags = StateFlags::from_bits_retain(physics.state);
        // Servers' data has objects of scale 0 and 400, which are still there to be met.
        def.scale = physics.scale.map_or(def.scale, |scale| scale.clamp(0.01, 100.0));
        // A friction outside 0 to 1 is ignored, not clamped (B1.4).
        def.friction = physics.friction.filter(|friction| (0.0..=1.0).contains(friction)).unwrap_or(def.friction);
        def.elasticity = physics.elasticity.unwrap_or(def.elasticity);
        (def.velocity, def.omega) = (physics.velocity.unwrap_or_default(), physics.omega.unwrap_or_default());
        def.pk = PK_FLAGS.iter().find(|(mask, _)| flags & mask != 0).map_or(PkStatus::None, |&(_, status)| status);
        def.bypasses_barriers = flags & BYPASSES_BARRIERS != 0;
        def.movement = physics.movement.as_ref().and_then(|block| block.movement.as_ref()).map(to_engine::movement);
        (def.placement, def.stamps) = (physics.placement, physics.stamps);
        Ok(Some(def))
    }

    /// The commands that join it to those of its parent and children that are in a world, once it is spawned there.
    ///
    /// Each end of a hold names the other, so whichever is created second makes it.
    pub fn holds(&self, world: &World) -> Vec<(BodyId, Command)> {
        let parent = self.physics.parent.iter().map(|held| (self.id, held.object, held.location));
        let children = self.physics.children.iter().flatten().map(|held| (held.object, self.id, held.location));
        let hold = |(child, holder, at)| Some((world.find(child)?, Command::Attach(world.find(holder)?, at)));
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
            updates.push(to_engine::movement_update(
                stamps.movement,
                stamps.server_control,
                *autonomous != 0,
                movement,
            ));
        }
        updates.push(Update::State { stamp: stamps.state, flags: StateFlags::from_bits_retain(physics.state) });
        let (velocity, omega) = (physics.velocity.unwrap_or_default(), physics.omega.unwrap_or_default());
        updates.push(Update::Vector { stamp: stamps.vector, velocity, omega });
        updates.into_iter().map(|update| ServerUpdate { object: self.id, instance: stamps.instance, update }).collect()
    }
}

impl Message {
    /// The creation of a body, given the data ids of its Setup and its motion table.
    ///
    /// It describes how the object moves and no more: there is no name, appearance or hold.
    pub fn from_body(def: &BodyDef, setup: u32, motion_table: Option<u32>) -> Self {
        let defaults = BodyDef::new(def.kind, def.model.clone());
        let movement = def.movement.as_ref().and_then(|(style, given)| from_engine::movement(*style, given));
        let physics = Physics {
            state: def.flags.bits(),
            placement: def.placement.filter(|_| movement.is_none()),
            movement: movement.map(|movement| MovementBlock { movement: Some(movement), ..MovementBlock::default() }),
            position: def.position,
            motion_table,
            setup: Some(setup),
            scale: unless(defaults.scale, def.scale),
            friction: unless(defaults.friction, def.friction),
            elasticity: unless(defaults.elasticity, def.elasticity),
            velocity: unless(Vec3::ZERO, def.velocity),
            omega: unless(Vec3::ZERO, def.omega),
            stamps: def.stamps,
            ..Physics::default()
        };
        let item_type = bit(matches!(def.kind, Kind::Player | Kind::Creature), CREATURE);
        let flags = bit(def.kind == Kind::Player, PLAYER)
            | bit(def.kind == Kind::Door, DOOR)
            | bit(def.bypasses_barriers, BYPASSES_BARRIERS)
            | PK_FLAGS.iter().map(|&(mask, status)| bit(def.pk == status, mask)).sum::<u32>();
        let public = Public { item_type, flags, ..Public::default() };
        let object = Box::new(Object { id: def.object, appearance: Appearance::default(), physics, public });
        Self(Content::Server(ServerMessage::Create { object }))
    }
}
