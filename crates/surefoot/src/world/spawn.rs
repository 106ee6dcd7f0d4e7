//! Making and unmaking bodies (B8.6, B8.10, B11.1).

use super::input::OptionalObserver;
use super::{BodyDef, World, check};
use crate::bodies::Body;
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
    fn bring_to_life(&self, stepper: &mut Stepper, slot: u32) -> Result<(), Error> {
        let play = |stepper: &mut Stepper, orders: bool| {
            if let Some((style, movement)) = &self.movement
                && matches!(movement, Movement::State { .. }) != orders
            {
                stepper.play_movement(slot, *style, &check::tidy_movement(movement));
            }
        };
        stepper.gate(slot, |stamps| *stamps = self.stamps);
        stepper.set_flags(slot, self.flags);
        if self.motion_table.is_some() {
            stepper.with_motion(slot, |context| context.start_interpreter(self.motion_table.clone()));
        }
        play(stepper, false);
        stepper.take_placement(slot, self.placement);
        if let Some(position) = &self.position
            && let Err(error) = stepper.enter_world(slot, &check::tidy(position), self.placing)
            && self.must_fit
        {
            return Err(error);
        }
        let state = &mut stepper.bodies[slot].state;
        state.set_velocity(self.velocity, stepper.rules, stepper.now);
        state.omega = self.omega;
        play(stepper, true);
        Ok(())
    }
}

impl World {
    pub(super) fn create(&mut self, def: &BodyDef, observer: &mut OptionalObserver) -> Result<BodyId, Error> {
        let replaced = self.find(def.object);
        let was_local_player = replaced.is_some() && replaced == self.local_player;
        let (now, events) = (self.time(), self.events.len());
        if let Some(old) = replaced {
            if is_newer(self.bodies[old.slot].stamps().instance, def.stamps.instance) {
                return Err(Error::Superseded(def.object));
            }
            // The old body must go before room is sought, and must stay if there is none.
            if let Some(position) = def.position.as_ref().filter(|_| def.must_fit) {
                let mut trial = Body::new(old, def.state(now), def.model.clone());
                trial.state.flags = def.flags;
                let position = check::tidy(position);
                if !self
                    .open(&mut OptionalObserver(None), |stepper| stepper.has_room_for(&trial, &position, def.placing))
                {
                    return Err(Error::NoRoom(position));
                }
            }
            self.destroy(old, observer)?;
        }
        let id = self.bodies.insert(|id| Body::new(id, def.state(now), def.model.clone()));
        if let Err(error) = self.open(observer, |stepper| def.bring_to_life(stepper, id.slot)) {
            self.destroy(id, observer)?;
            self.events.truncate(events);
            return Err(error);
        }
        if was_local_player {
            self.local_player = Some(id);
        }
        self.has_spawned = true;
        self.deliver_held(def.object, observer);
        Ok(id)
    }

    pub(super) fn destroy(&mut self, id: BodyId, observer: &mut OptionalObserver) -> Result<(), Error> {
        let slot = self.slot(id)?;
        self.open(observer, |stepper| stepper.destroy(slot));
        self.local_player = self.local_player.filter(|&player| player != id);
        Ok(())
    }
}
