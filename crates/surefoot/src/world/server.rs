//! Finding the body that a server's update is about, and passing the update through its gate (R1).

use super::input::OptionalObserver;
use super::{World, check};
use crate::correction::pass_gate;
use crate::error::Error;
use crate::math::BodyId;
use crate::message::{DropReason, PositionUpdate, Receipt, ServerUpdate, Update, is_newer};
use crate::step::Stepper;

const MAX_HELD: usize = 4096;

impl ServerUpdate {
    /// The other object that must exist for it to apply.
    fn child(&self) -> Option<u32> {
        if let Update::Hold { child, .. } = self.update { Some(child) } else { None }
    }
}

impl World {
    /// Applies an update, holds it for an object to come, or drops it as being of an earlier life (R1.3).
    pub(super) fn deliver(&mut self, update: &ServerUpdate, observer: &mut OptionalObserver) -> Result<Receipt, Error> {
        let known = self.find(update.object).map(|id| (id, self.bodies[id.slot].stamps().instance));
        match known {
            Some((_, instance)) if is_newer(instance, update.instance) => Ok(Receipt::Dropped(DropReason::OldInstance)),
            Some((id, instance))
                if instance == update.instance && update.child().is_none_or(|child| self.find(child).is_some()) =>
            {
                self.update_body(id, &update.update, observer)
            }
            _ => {
                self.held.drain(..(self.held.len() + 1).saturating_sub(MAX_HELD));
                self.held.push_back(update.clone());
                Ok(Receipt::Held)
            }
        }
    }

    /// Whoever gave the updates was answered long ago, so those that are dropped now go unremarked.
    pub(super) fn deliver_held(&mut self, object: u32, observer: &mut OptionalObserver) {
        let is_due = |update: &ServerUpdate| update.object == object || update.child() == Some(object);
        if self.held.iter().any(is_due) {
            let (due, waiting) = self.held.drain(..).partition(is_due);
            self.held = waiting;
            for update in &due {
                self.deliver(update, observer).ok();
            }
        }
    }

    /// The distance that R2.3 goes by. Fixed steps store none, so it is measured now (R8.1).
    fn player_distance(&self, slot: u32) -> f32 {
        let state = &self.bodies[slot].state;
        match self.local_player {
            None => 0.0,
            Some(_) if self.clock.ticks_by_quanta() => state.player_distance,
            Some(player) => self.bodies[player.slot].state.position.distance_to(&state.position),
        }
    }

    fn update_body(&mut self, id: BodyId, update: &Update, observer: &mut OptionalObserver) -> Result<Receipt, Error> {
        let slot = self.slot(id)?;
        let distance = self.player_distance(slot);
        let gated = match *update {
            Update::Delete => Ok(self.destroy(id, observer)?),
            _ => self.open(observer, |stepper| apply(stepper, slot, update, distance))?,
        };
        Ok(gated.map_or_else(Receipt::Dropped, |()| Receipt::Applied))
    }
}

/// Whether an update passed its gate.
type Gated = Result<(), DropReason>;

fn apply(stepper: &mut Stepper, slot: u32, update: &Update, player_distance: f32) -> Result<Gated, Error> {
    Ok(match *update {
        Update::Position(update) => {
            let update = PositionUpdate { position: check::tidy(&update.position), ..update };
            stepper.update_position(slot, &update, player_distance)
        }
        Update::Vector { stamp, velocity, omega } => stepper.update_vector(slot, stamp, velocity, omega),
        Update::State { stamp, flags } => {
            stepper.gate(slot, |stamps| pass_gate(&mut stamps.state, stamp)).map(|()| stepper.set_flags(slot, flags))
        }
        Update::Movement { stamp, server_control, autonomous, style, ref movement } => stepper
            .admit_movement(slot, stamp, server_control, autonomous)
            .map(|()| stepper.play_movement(slot, style, &check::tidy_movement(movement))),
        Update::Appearance { stamp } => stepper.gate(slot, |stamps| pass_gate(&mut stamps.appearance, stamp)),
        Update::Hold { child, stamp, place, placement } => {
            let Some(BodyId { slot: child, .. }) = stepper.bodies.find(child) else { return Ok(Ok(())) };
            let place = stepper.may_attach(child, slot).and(stepper.holding_place(slot, place))?;
            let gated = stepper.gate(child, |stamps| pass_gate(&mut stamps.position, stamp));
            if gated.is_ok() {
                stepper.attach(child, slot, place)?;
                stepper.take_placement(child, Some(placement));
            }
            gated
        }
        Update::Pickup { stamp } => {
            stepper.gate(slot, |stamps| pass_gate(&mut stamps.position, stamp)).map(|()| stepper.leave_world(slot))
        }
        Update::Delete => Ok(()),
    })
}
