//! The rule `rescue`: the cures for the ways in which retail loses or hangs a body. None of this is retail's.

use super::Stepper;
use super::placement::mover_to_place;
use super::stepper::sweep;
use crate::math::{BLOCK_SIZE, Position, Vec3};
use crate::message::{EventKind, RescueCause};
use crate::rules::Rule;
use crate::state::Presence;
use crate::sweep::{Outcome, Seed};

/// A wedged body is free once it can sink this many metres.
const SINK: f32 = 0.02;
/// How many of the nearest rooms are tried for a body that is in none.
const ROOMS: usize = 8;

impl Stepper<'_> {
    #[inline(always)]
    pub(super) fn rescues(&self) -> bool {
        self.rules.wide(Rule::Rescue) > 0.0
    }

    /// Whether a body may not be lost at a position.
    pub(super) fn must_rescue_at(&self, position: &Position) -> bool {
        self.rescues() && self.level.loaded(position.normalized().cell.block()).is_some()
    }

    pub(super) fn emit_rescue(&mut self, slot: u32, cause: RescueCause, from: Position) {
        self.emit(slot, EventKind::Rescued { cause, from, to: self.bodies[slot].state.position });
    }

    /// A sweep has ended in no cell. The body goes on in the cell that is there, or else does not make the move.
    #[cold]
    pub(super) fn rescue_move(&mut self, slot: u32, outcome: &Outcome) {
        let (before, foot) = (self.bodies[slot].state.position, self.bodies[slot].mover().foot.centre);
        // The sweep tested nothing once it had no cell, so the place may be beyond a wall.
        let is_near = before.distance_to(&outcome.position) <= self.bodies[slot].mover().foot.radius;
        let found = self.level.find_foot(&outcome.position, foot).filter(|_| is_near);
        if found.is_some_and(|found| self.try_placing(slot, &found, false)) {
            return self.emit_rescue(slot, RescueCause::WrongCell, outcome.position);
        }
        let state = &mut self.bodies[slot].state;
        (state.velocity, state.achieved_velocity) = (Vec3::ZERO, Vec3::ZERO);
        self.put_near(slot, &before);
        self.emit_rescue(slot, RescueCause::NoCell, outcome.position);
    }

    /// Returns a body that is lost in a loaded block.
    pub fn rescue_lost(&mut self, slot: u32) {
        let body = &self.bodies[slot];
        let position = body.state.position;
        if body.state.presence == Presence::Lost && body.grip.is_none() && self.must_rescue_at(&position) {
            self.bodies.schedule(slot);
            self.bodies[slot].state.clock = self.now;
            self.bodies[slot].state.make_active(self.now);
            self.put_near(slot, &position);
            self.emit_rescue(slot, RescueCause::NoReturn, position);
            self.emit(slot, EventKind::Returned);
        }
    }

    /// For when the rule is switched on.
    pub fn rescue_all(&mut self) {
        let mut next = 0;
        while let Some(slot) = self.bodies.next_filled(next).filter(|_| self.rescues()) {
            next = slot + 1;
            self.rescue_lost(slot);
        }
    }

    /// Puts a body at or near a position in a loaded block. Where it fits nowhere, it is put there all the same.
    fn put_near(&mut self, slot: u32, position: &Position) {
        let (at, foot) = (position.normalized(), self.bodies[slot].mover().foot);
        let mut spots = Vec::from_iter(self.level.find_foot(&at, foot.centre));
        let Some(block) = self.level.loaded(at.cell.block()).map(|loaded| &loaded.block) else {
            return self.put_in_cell(slot, *position);
        };
        if !at.cell.is_outdoor() {
            let centre = at.rotation.rotate(foot.centre);
            let inside = block.rooms().filter_map(|def| {
                let origin = block.room(def.index)?.nearest_inside(at.origin + centre, foot.radius)? - centre;
                Some(Position { cell: block.id().cell(def.index), origin, ..at })
            });
            let mut inside: Vec<_> = inside.collect();
            inside.sort_by(|a, b| at.distance_to(a).total_cmp(&at.distance_to(b)));
            spots.extend(inside.into_iter().take(ROOMS));
        }
        if at.cell.is_outdoor() || spots.is_empty() {
            let [x, y] = [at.origin.x, at.origin.y].map(|along| along.clamp(1.0, BLOCK_SIZE - 1.0));
            let origin = Vec3::new(x, y, block.terrain_height(x, y).unwrap_or(at.origin.z));
            spots.push(Position { cell: block.id().cell(1), origin, ..at }.normalized());
        }
        if !spots.iter().any(|spot| self.try_placing(slot, spot, true)) {
            self.put_in_cell(slot, spots[0]);
        }
    }

    /// Changes nothing if there is no room.
    fn try_placing(&mut self, slot: u32, spot: &Position, may_slide: bool) -> bool {
        let (id, mover) = (self.bodies[slot].id, mover_to_place(&self.bodies[slot]));
        let placed = sweep!(self, id, &mover, spot, |sweep| sweep.place(spot, may_slide).map(|()| sweep.outcome()));
        placed.ok().filter(|outcome| outcome.has_cell).map(|outcome| self.commit(slot, &outcome)).is_some()
    }

    /// After a step: lets go of an invented floor as soon as the body can fall.
    #[inline(never)]
    pub(super) fn rescue_hanging(&mut self, slot: u32) {
        let body = &self.bodies[slot];
        let (id, mover, from) = (body.id, body.mover(), body.state.position);
        // A floor that was taken away, or invented before the rule was on, shows when a move is refused.
        let is_stuck = body.attempt.is_some_and(|(tick, attempt)| tick == self.tick && attempt.start == from.origin);
        let floor = body.state.contact.filter(|on| on.plane.normal == Vec3::Z && !on.water && body.state.has_cell());
        let is_hanging = floor
            .filter(|_| body.is_wedged || is_stuck)
            .is_some_and(|floor| sweep!(self, id, &mover, &from, |sweep| sweep.lacks_floor(floor.plane)));
        self.bodies[slot].is_wedged = is_hanging;
        if !is_hanging {
            return;
        }
        self.bodies[slot].state.active = true;
        let below = Position { origin: from.origin - Vec3::up(4.0 * SINK), ..from };
        let mut fall = |seed| sweep!(self, id, &mover, &from, |sweep| sweep.run(&seed, &below)).ok();
        // A steep face stops the first sweep, and the second slides down it.
        let has_sunk = |outcome: &Outcome| outcome.has_cell && from.origin.z - outcome.position.origin.z >= SINK;
        let first = fall(Seed::default());
        let steep = Seed { contact: first.and_then(|outcome| outcome.found.contact), ..Seed::default() };
        if let Some(outcome) = first.filter(has_sunk).or_else(|| fall(steep).filter(has_sunk)) {
            self.bodies[slot].is_wedged = false;
            self.commit(slot, &outcome);
            self.emit_rescue(slot, RescueCause::InventedFloor, from);
        }
    }
}
