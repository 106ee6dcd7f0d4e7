//! Bodies that are held by others (B10.1 to B10.5).

use crate::bodies::Grip;
use crate::error::Error;
use crate::level::HoldingPlace;
use crate::state::{Presence, StateFlags};
use crate::step::Stepper;

impl Stepper<'_> {
    /// A holder's numbered holding place.
    pub fn holding_place(&self, holder: u32, number: u32) -> Result<HoldingPlace, Error> {
        let places = &self.bodies[holder].model.def().holding_places;
        let found = places.iter().rfind(|(key, _)| *key == number);
        found.map(|&(_, place)| place).ok_or(Error::NoSuchHoldingPlace(number))
    }

    /// What is held holds nothing itself.
    pub fn may_attach(&self, slot: u32, holder: u32) -> Result<(), Error> {
        let is_nested = slot == holder || self.bodies[holder].grip.is_some() || !self.bodies[slot].children.is_empty();
        if is_nested { Err(Error::NestedHolding) } else { Ok(()) }
    }

    /// Takes a body out of the world and puts it in a holder's hand (B10.2).
    pub fn attach(&mut self, slot: u32, holder: u32, place: HoldingPlace) -> Result<(), Error> {
        self.may_attach(slot, holder)?;
        self.leave_world(slot);
        let (id, holding) = (self.bodies[slot].id, &mut self.bodies[holder]);
        holding.children.push(id);
        holding.is_idle = false;
        let (grip, cells) = (Grip { holder: holding.id, place }, holding.cells.clone());
        if holding.state.has(StateFlags::HIDDEN) {
            self.bodies[slot].state.flags.insert(StateFlags::NO_DRAW);
        }
        self.bodies[slot].grip = Some(grip);
        self.carry_children(holder);
        self.bodies.register(slot, &cells);
        Ok(())
    }

    /// What a body holds goes where its parts now are (B10.3).
    pub(in crate::step) fn carry_children(&mut self, slot: u32) {
        for index in 0..self.bodies[slot].children.len() {
            let holder = &self.bodies[slot];
            let child = holder.children[index].slot;
            let Some(Grip { place, .. }) = self.bodies[child].grip else { continue };
            let part = holder.part_frame(place.part as usize).unwrap_or(holder.state.position.frame());
            let position = holder.state.position.with_frame(part.compose(&place.frame));
            let presence = if holder.state.has_cell() { Presence::InWorld } else { Presence::Out };
            let state = &mut self.bodies[child].state;
            (state.position, state.presence) = (position, presence);
            self.follow_frame(child);
        }
    }

    /// B10.5. It stays where it was held until it is placed.
    pub fn release(&mut self, slot: u32) {
        let (id, Some(grip)) = (self.bodies[slot].id, self.bodies[slot].grip.take()) else { return };
        let holder = &mut self.bodies[grip.holder.slot];
        holder.children.retain(|&child| child != id);
        if holder.state.has(StateFlags::HIDDEN) {
            self.bodies[slot].state.flags.remove(StateFlags::NO_DRAW);
        }
        self.bodies[slot].state.clock = self.now;
        self.bodies.sort_again(slot);
        self.clear_transients(slot);
    }
}
