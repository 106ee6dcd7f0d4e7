//! What the server's messages do to the world.

use surefoot::{BodyId, Movement, Receipt, Update};
use surefoot_wire::{Effect, Message};

use super::Importer;
use crate::Error;

impl Importer<'_> {
    pub(super) fn hear_server(&mut self, message: &Message) -> Result<(), Error> {
        let Some(object) = message.object() else { return Ok(()) };
        if message.is_login() {
            self.log_in(object);
            return Ok(());
        }
        let (updates, is_player) = (message.updates(), self.player.object == Some(object));
        // The world would hold these for a body that is not coming.
        if !updates.is_empty() && self.tally.missing_objects.contains(&object) && self.world.find(object).is_none() {
            return Ok(());
        }
        if let Some(at) = message.position()
            && (is_player || (self.middle.is_none() && updates.is_empty()))
        {
            self.centre_on(&at)?;
        }
        for update in updates.iter().filter(|_| is_player) {
            if let Update::Movement { autonomous: false, movement: Movement::MoveTo { run_rate, .. }, .. } =
                update.update
            {
                self.set_run_rate(run_rate);
            }
        }
        for effect in message.apply(&mut self.world, self.assets).map_err(Error::Assets)? {
            match effect {
                Effect::Spawned(id) => {
                    self.tally.bodies += 1;
                    if let Some(at) = message.position() {
                        self.note_if_missing(at.cell.block());
                    }
                    if is_player {
                        self.adopt(id);
                    }
                }
                Effect::Received(Update::Movement { autonomous: false, .. }, Receipt::Applied | Receipt::Held)
                    if is_player =>
                {
                    self.player.lose_control();
                }
                Effect::NoModel => _ = self.tally.missing_objects.insert(object),
                Effect::Refused(_) => self.tally.refused += 1,
                _ => {}
            }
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
}
