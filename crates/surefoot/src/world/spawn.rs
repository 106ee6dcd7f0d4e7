//! Making and unmaking bodies (B8.6, B8.10, B11.1).

use super::input::Onlooker;
use super::{BodyDef, World, check};
use crate::crowd::Body;
use crate::error::Error;
use crate::math::BodyId;
use crate::message::{Movement, is_newer};
use crate::state::{Owner, State};
use crate::step::Stepper;

impl BodyDef {
    fn state(&self, now: f64) -> State {
        let Self { object, kind, pk, bypasses_barriers, ignores_creatures, missile_target, skills, .. } = *self;
        let owner = Owner { object, kind, pk, bypasses_barriers, ignores_creatures, missile_target, skills };
        let mut state = State { scale: self.scale, friction: self.friction, ..State::new(owner, now) };
        state.set_elasticity(self.elasticity);
        state
    }

    /// B11.1. An order needs a place to start from, so it waits until the body has entered.
    fn bring_to_life(&self, world: &mut Stepper, slot: u32) -> Result<(), Error> {
        let play = |world: &mut Stepper, orders: bool| {
            if let Some((style, movement)) = &self.movement
                && matches!(movement, Movement::State { .. }) != orders
            {
                world.play_movement(slot, *style, &check::tidy_movement(movement));
            }
        };
        world.gate(slot, |stamps| *stamps = self.stamps);
        world.set_flags(slot, self.flags);
        if self.motion_table.is_some() {
            world.pilot(slot, |pilot| pilot.start_interpreter(self.motion_table.clone()));
        }
        play(world, false);
        world.take_placement(slot, self.placement);
        if let Some(position) = &self.position
            && let Err(error) = world.enter_world(slot, &check::tidy(position), self.placing)
            && self.must_fit
        {
            return Err(error);
        }
        let state = &mut world.crowd[slot].state;
        state.set_velocity(self.velocity, world.rules, world.now);
        state.omega = self.omega;
        play(world, true);
        Ok(())
    }
}

impl World {
    pub(super) fn create(&mut self, def: &BodyDef, onlooker: &mut Onlooker) -> Result<BodyId, Error> {
        let replaced = self.find(def.object);
        let was_local_player = replaced.is_some() && replaced == self.local_player;
        let (now, events) = (self.time(), self.events.len());
        // The old body must go before room is sought, and must be back if there is none.
        let may_be_refused = def.must_fit && def.position.is_some();
        let before = (replaced.is_some() && may_be_refused).then(|| (self.crowd.clone(), self.local_player));
        if let Some(old) = replaced {
            if is_newer(self.crowd[old.slot].stamps().instance, def.stamps.instance) {
                return Err(Error::Superseded(def.object));
            }
            self.destroy(old, onlooker)?;
        }
        let id = self.crowd.insert(|id| Body::new(id, def.state(now), def.model.clone()));
        if let Err(error) = self.open(onlooker, |world| def.bring_to_life(world, id.slot)) {
            match before {
                Some(before) => (self.crowd, self.local_player) = before,
                None => self.destroy(id, onlooker)?,
            }
            self.events.truncate(events);
            return Err(error);
        }
        if was_local_player {
            self.local_player = Some(id);
        }
        self.has_spawned = true;
        self.deliver_held(def.object, onlooker);
        Ok(id)
    }

    pub(super) fn destroy(&mut self, id: BodyId, onlooker: &mut Onlooker) -> Result<(), Error> {
        let slot = self.slot(id)?;
        self.open(onlooker, |world| world.destroy(slot));
        self.local_player = self.local_player.filter(|&player| player != id);
        Ok(())
    }
}
