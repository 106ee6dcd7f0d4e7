//! What a server's message does to a client's world.

use surefoot::{AssetError, Assets, BodyDef, BodyId, Error, Receipt, ServerUpdate, Update, World};

use crate::layout::{Object, ServerMessage};
use crate::message::Message;

/// One thing that [`Message::apply`] did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// It made a body, in place of any with that object id.
    Spawned(BodyId),
    /// It made no body, since the world has a later life of the object.
    Superseded,
    /// It made no body, since the object names no Setup that the assets have.
    NoModel,
    /// It passed an update to the world.
    Received(Update, Receipt),
    /// The world refused a part of the message as unsound. The other parts are still applied.
    Refused(Error),
}

impl Message {
    /// Does what a server's message says, as the retail client would, and tells what came of each part.
    ///
    /// A created object is spawned, and joined to its holder and to what it holds. The creation of an instance that
    /// the world already has only updates it (4.1). The deletion of an unknown object does nothing. It is for you to
    /// load blocks, and to name the local player after a [login](Self::is_login).
    ///
    /// ```
    /// use surefoot::{BodyDef, CellId, Kind, Position, World};
    /// use surefoot_wire::{Direction, Effect, Message};
    ///
    /// let (dats, mut world) = (surefoot_dat::embedded(), World::new());
    /// # let at = Position::new(CellId(0xA9B4_0019), [84.0, 7.0, 94.0]);
    /// # let def = BodyDef::load(&dats, Kind::Player, 0x0200_0001)?.for_object(0x5000_0001).at(at);
    /// # let from_server = [Message::login(def.object), Message::from_body(&def, 0x0200_0001, None)].map(|it| it.encode());
    /// let mut me = None;
    /// for bytes in from_server {
    ///     let Some(message) = Message::decode(Direction::ToClient, &bytes)? else { continue };
    ///     if message.is_login() {
    ///         me = message.object();
    ///     }
    ///     let is_mine = message.object() == me;
    ///     if is_mine && let Some(at) = message.position() {
    ///         world.load_around(&dats, at.cell.block(), 1)?;
    ///     }
    ///     for effect in message.apply(&mut world, &dats)? {
    ///         if is_mine && let Effect::Spawned(body) = effect {
    ///             world.set_local_player(Some(body))?;
    ///         }
    ///     }
    /// }
    /// assert!(world.local_player().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn apply(&self, world: &mut World, assets: &(impl Assets + ?Sized)) -> Result<Vec<Effect>, AssetError> {
        self.apply_with(world, assets, |_| {})
    }

    /// The same, with a say in any body before it is spawned. Use it for what the description does not tell: the
    /// player's skills, or [`Kind::Container`](surefoot::Kind::Container) for a corpse or a chest.
    pub fn apply_with(
        &self,
        world: &mut World,
        assets: &(impl Assets + ?Sized),
        adjust: impl FnOnce(&mut BodyDef),
    ) -> Result<Vec<Effect>, AssetError> {
        let Some(object) = self.description() else { return Ok(receive(world, self.updates())) };
        let mut effects = if matches!(self.server(), Some(ServerMessage::Create { .. })) && knows(world, object) {
            receive(world, object.refresh())
        } else {
            let Some(mut def) = object.body(assets)? else { return Ok(vec![Effect::NoModel]) };
            adjust(&mut def);
            let refusals = drop_unsound_motion(&mut def);
            match world.spawn(def) {
                Ok(body) => [Effect::Spawned(body)].into_iter().chain(refusals.map(Effect::Refused)).collect(),
                Err(Error::Superseded(_)) => return Ok(vec![Effect::Superseded]),
                Err(error) => return Ok(vec![Effect::Refused(error)]),
            }
        };
        for (child, attach) in object.holds(world) {
            effects.extend(world.command(child, attach).err().map(Effect::Refused));
        }
        Ok(effects)
    }
}

/// An object whose motion the world would refuse is made at rest, since all later messages need it to be there.
fn drop_unsound_motion(def: &mut BodyDef) -> impl Iterator<Item = Error> + use<> {
    let vector = Update::Vector { stamp: 0, velocity: def.velocity, omega: def.omega }.check().err();
    if vector.is_some() {
        (def.velocity, def.omega) = Default::default();
    }
    let movement = def.movement.clone().and_then(|(style, movement)| {
        Update::Movement { stamp: 0, server_control: 0, autonomous: false, style, movement }.check().err()
    });
    def.movement.take_if(|_| movement.is_some());
    vector.into_iter().chain(movement)
}

fn knows(world: &World, object: &Object) -> bool {
    let body = world.find(object.id).and_then(|id| world.body(id).ok());
    body.is_some_and(|body| body.stamps().instance == object.physics.stamps.instance)
}

fn receive(world: &mut World, updates: Vec<ServerUpdate>) -> Vec<Effect> {
    let mut effects = Vec::new();
    for update in updates {
        // The world would hold this, and remove the object when it came back into view.
        if update.update == Update::Delete && world.find(update.object).is_none() {
            continue;
        }
        let said = update.update.clone();
        effects.push(world.receive(update).map_or_else(Effect::Refused, |receipt| Effect::Received(said, receipt)));
    }
    effects
}
