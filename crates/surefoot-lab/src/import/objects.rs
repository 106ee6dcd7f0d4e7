//! What the server's messages do to the world.

use surefoot::{BodyId, Movement, ServerUpdate, Update};
use surefoot_wire::layout::Object;
use surefoot_wire::{Message, ServerMessage};

use super::Importer;
use crate::Error;

impl Importer<'_> {
    pub(super) fn hear_server(&mut self, message: &Message) -> Result<(), Error> {
        match message {
            Message::Server(ServerMessage::PlayerCreate { object }) => self.log_in(*object),
            Message::Server(ServerMessage::Create { object }) if self.knows(object) => {
                object.refresh().into_iter().try_for_each(|update| self.pass_on(update))?;
                self.join(object);
            }
            _ => match message.object() {
                Some(object) => self.create(object)?,
                None => message.updates().into_iter().try_for_each(|update| self.pass_on(update))?,
            },
        }
        Ok(())
    }

    /// A new login leaves nothing of the last.
    fn log_in(&mut self, object: u32) {
        if self.player.object.is_some() {
            for id in self.world.bodies().map(|body| body.id()).collect::<Vec<BodyId>>() {
                let removed = self.world.remove(id);
                self.note(removed);
            }
        }
        self.player = Default::default();
        self.player.object = Some(object);
    }

    fn knows(&self, object: &Object) -> bool {
        let body = self.world.find(object.id).and_then(|id| self.world.body(id).ok());
        body.is_some_and(|body| body.stamps().instance == object.physics.stamps.instance)
    }

    fn create(&mut self, object: &Object) -> Result<(), Error> {
        let Some(def) = object.body(self.assets).map_err(Error::Assets)? else {
            self.tally.missing_objects.insert(object.id);
            return Ok(());
        };
        let is_player = self.player.object == Some(object.id);
        if let Some(at) = &def.position {
            if is_player || self.middle.is_none() {
                self.centre_on(at)?;
            }
            self.note_if_missing(at.cell.block());
        }
        let spawned = self.world.spawn(def);
        if let Some(id) = self.note(spawned) {
            self.tally.bodies += 1;
            self.join(object);
            if is_player {
                self.adopt(id);
            }
        }
        Ok(())
    }

    fn join(&mut self, object: &Object) {
        for (child, command) in object.holds(&self.world) {
            let joined = self.world.command(child, command);
            self.note(joined);
        }
    }

    fn pass_on(&mut self, update: ServerUpdate) -> Result<(), Error> {
        // The engine would hold these for a body that is not coming, or remove one that comes back into view.
        let is_futile = update.update == Update::Delete || self.tally.missing_objects.contains(&update.object);
        if is_futile && self.world.find(update.object).is_none() {
            return Ok(());
        }
        let mut takes_control = false;
        if self.player.object == Some(update.object) {
            match &update.update {
                Update::Position(to) => self.centre_on(&to.position)?,
                Update::Movement { autonomous: false, movement, .. } => {
                    takes_control = true;
                    if let Movement::MoveTo { run_rate, .. } = *movement {
                        self.set_run_rate(run_rate);
                    }
                }
                _ => {}
            }
        }
        let received = self.world.receive(update);
        if matches!(self.note(received), Some(surefoot::Receipt::Applied | surefoot::Receipt::Held)) && takes_control {
            self.player.lose_control();
        }
        Ok(())
    }
}
