//! Putting a body somewhere, and taking it out of the world (B8).

use super::commit::Before;
use super::{Stepper, sweep};
use crate::bodies::Body;
use crate::error::Error;
use crate::level::BlockLookup;
use crate::math::{CellId, Position, Vec3};
use crate::message::{EventKind, MotionRefusal, Placing, RescueCause, SnapCause};
use crate::motion::TargetReport;
use crate::state::{Kind, Presence};
use crate::sweep::{Mover, PlacementFailure, Traits};

/// B8.5: the spots to try, in order.
fn candidates(exact: Position, placing: Placing) -> impl Iterator<Item = Position> {
    // SplitMix64.
    let mut state = placing.seed;
    let mut draw = move || {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed >> 40) as f32 / 8_388_608.0 - 1.0) * placing.scatter
    };
    let scattered = move |_| Position { origin: exact.origin + Vec3::new(draw(), draw(), 0.0), ..exact };
    placing.exact.then_some(exact).into_iter().chain((0..placing.tries).map(scattered))
}

pub(super) fn mover_to_place(body: &Body) -> Mover {
    let mut mover = body.mover();
    mover.traits -= Traits::EDGE_SLIDES | Traits::ROTATES_FREELY | Traits::PATH_CLIPPED;
    mover
}

impl Stepper<'_> {
    /// Whether [`set_position`](Self::set_position) would succeed for a body that took the place of the one with its id.
    pub fn has_room_for(&mut self, body: &Body, position: &Position, placing: Placing) -> bool {
        let mover = mover_to_place(body);
        let Some(position) = &self.aim_placement(position, &mover) else { return false };
        let (mut spots, is_refused) = (candidates(*position, placing), self.refusal_at(position));
        sweep!(self, body.id, &mover, position, |sweep| spots.any(|spot| {
            body.state.owner.kind == Kind::Container || !is_refused(&sweep.place(&spot, placing.slide))
        }))
    }

    /// The position itself; but under the rule `rescue`, in the cell that holds it, and `None` if it is in solid rock.
    fn aim_placement(&self, position: &Position, mover: &Mover) -> Option<Position> {
        let is_astray = || self.level.locate(position, position.frame().place(mover.foot.centre)).is_none();
        if self.must_rescue_at(position) && is_astray() {
            self.level.find_foot(position, mover.foot.centre)
        } else {
            Some(*position)
        }
    }

    /// Whether a try at placing counts as a want of room.
    fn refusal_at(&self, position: &Position) -> impl Fn(&Result<(), PlacementFailure>) -> bool + use<> {
        let may_be_lost = !self.must_rescue_at(position);
        move |placed| placed.is_err_and(|failure| failure == PlacementFailure::NoRoom || !may_be_lost)
    }

    /// B8.3 to B8.5. A position in no loaded cell is a success, and leaves the body lost.
    pub fn set_position(&mut self, slot: u32, position: &Position, placing: Placing) -> Result<(), Error> {
        let aimed = self.aim_placement(position, &self.bodies[slot].mover()).ok_or(Error::NoRoom(*position))?;
        self.place(slot, &aimed, placing)?;
        if aimed.cell != position.cell {
            self.emit_rescue(slot, RescueCause::WrongCell, *position);
        }
        self.rescue_lost(slot);
        Ok(())
    }

    fn place(&mut self, slot: u32, position: &Position, placing: Placing) -> Result<(), Error> {
        self.bodies.schedule(slot);
        let body = &mut self.bodies[slot];
        if !body.state.has_cell() {
            body.state.clock = self.now;
            body.state.make_active(self.now);
        }
        let (id, mover) = (body.id, mover_to_place(body));
        let mut spots = candidates(*position, placing);
        if body.state.owner.kind == Kind::Container {
            return spots.next().map(|spot| self.put_untested(slot, &mover, &spot)).ok_or(Error::NoRoom(*position));
        }
        let is_refused = self.refusal_at(position);
        let (found, outcome) = sweep!(self, id, &mover, position, |sweep| {
            let mut tries = spots.map(|spot| (spot, sweep.place(&spot, placing.slide)));
            (tries.find(|(_, placed)| !is_refused(placed)), sweep.outcome())
        });
        let Some((spot, placed)) = found else {
            self.respond(slot, &outcome.found, Before::default());
            return Err(Error::NoRoom(*position));
        };
        self.bodies[slot].previous = None;
        match placed {
            Ok(()) => self.commit(slot, &outcome),
            Err(_) => self.lose(slot, &spot.normalized()),
        }
        Ok(())
    }

    /// B8.4, for a corpse or a chest.
    fn put_untested(&mut self, slot: u32, mover: &Mover, spot: &Position) {
        let Some(position) = self.level.locate(spot, spot.frame().place(mover.foot.centre)) else {
            return self.lose(slot, &spot.normalized());
        };
        self.put_in_cell(slot, position);
    }

    pub(super) fn put_in_cell(&mut self, slot: u32, position: Position) {
        let body = &mut self.bodies[slot];
        let was_elsewhere = !body.state.has_cell() || body.state.position.cell != position.cell;
        (body.state.position, body.state.presence, body.previous) = (position, Presence::InWorld, None);
        self.follow_frame(slot);
        if was_elsewhere {
            self.register_at_rest(slot);
        }
    }

    /// Places a body that was out of the world, and wakes it (B8.6).
    pub fn enter_world(&mut self, slot: u32, position: &Position, placing: Placing) -> Result<(), Error> {
        self.bodies[slot].state.position = position.normalized();
        self.set_position(slot, position, placing)?;
        self.bodies[slot].state.make_active(self.now);
        self.if_has_motion(slot, |context| context.drop_link_animations());
        Ok(())
    }

    /// B8.7. Returns whether there was room.
    pub(super) fn snap(&mut self, slot: u32, position: &Position, cause: SnapCause) -> bool {
        let from = self.bodies[slot].state.position;
        let has_room = self.set_position(slot, position, Placing::default()).is_ok();
        if has_room {
            self.emit(slot, EventKind::Snapped { cause, from, to: self.bodies[slot].state.position });
        }
        has_room
    }

    /// B8.7: a lost body's cell has arrived.
    pub fn bring_back(&mut self, slot: u32) {
        let position = self.bodies[slot].state.position;
        let placed = self.place(slot, &position, Placing::exact());
        if placed.is_ok() && self.bodies[slot].state.has_cell() {
            self.emit(slot, EventKind::Returned);
        }
        self.rescue_lost(slot);
    }

    /// Ends all that binds a body to its place: orders, corrections, watchers and touches (B8.8).
    pub fn break_ties(&mut self, slot: u32) {
        self.if_has_motion(slot, |context| {
            context.cancel_order(MotionRefusal::Teleported);
            context.unstick();
            context.drop_target();
        });
        if let Some(corrector) = &mut self.bodies[slot].corrector {
            corrector.interpolator.stop();
            corrector.constraint.release();
        }
        self.tell_watchers(slot, TargetReport::Teleported, |tracker, all| all.extend(tracker.watchers()));
        self.end_records(slot, |_| true);
    }

    /// Forgets the ground and the wall, and goes to sleep (B8.9).
    pub(super) fn clear_transients(&mut self, slot: u32) {
        let state = &mut self.bodies[slot].state;
        state.contact = None;
        state.refresh_acceleration(self.rules);
        self.set_walkable(slot, false);
        let state = &mut self.bodies[slot].state;
        (state.sliding_normal, state.stationary, state.active, state.check_ethereal) = (None, 0, false, false);
    }

    /// Takes a body out of its cells and from its holder (B8.10).
    pub fn leave_world(&mut self, slot: u32) {
        self.release(slot);
        self.end_records(slot, |_| true);
        let body = &mut self.bodies[slot];
        (body.state.presence, body.state.position.cell) = (Presence::Out, CellId::NONE);
        (body.previous, body.is_idle) = (None, false);
        self.unregister(slot);
        self.follow_frame(slot);
        self.clear_transients(slot);
    }

    /// B8.10. What it holds is let go, and is out of the world.
    pub fn destroy(&mut self, slot: u32) {
        self.release(slot);
        while let Some(child) = self.bodies[slot].children.last() {
            self.leave_world(child.slot);
        }
        self.if_has_motion(slot, |context| {
            context.drop_link_animations();
            context.unstick();
            context.drop_target();
        });
        self.tell_watchers(slot, TargetReport::Gone, |tracker, all| all.extend(tracker.watchers()));
        self.end_records(slot, |_| true);
        self.bodies.remove(slot);
    }
}
