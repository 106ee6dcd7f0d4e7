//! Carrying a body along a path that is known to be good, so that it touches what a walker would.

use crate::level::BlockLookup;
use crate::math::{Position, Vec3};
use crate::step::Stepper;
use crate::step::stepper::sweep;
use crate::sweep::Seed;

/// A body stops this many metres short of what blocks it, or less.
const SKIN: f32 = 0.02;
/// A longer leg is tested at this many points only.
const MOST_POINTS: f32 = 256.0;

impl Stepper<'_> {
    pub fn move_through(&mut self, slot: u32, path: &[Position]) {
        let (id, mover) = (self.bodies[slot].id, self.bodies[slot].mover());
        let (grown, mut from) = (mover.grown(SKIN), self.bodies[slot].state.position);
        for to in path {
            let way = from.offset_to(to);
            let points = (2.0 * way.length() / mover.foot.radius).ceil().clamp(1.0, MOST_POINTS) as u16;
            for point in 1..=points {
                let between =
                    Position { origin: to.origin - way * (1.0 - f32::from(point) / f32::from(points)), ..*to };
                let at = self.level.locate(&between, between.frame().place(mover.foot.centre)).unwrap_or(between);
                sweep!(self, id, &grown, &at, |sweep| sweep.find_touches());
                self.report_touches(slot, self.bodies[slot].state.contact.is_some());
            }
            from = *to;
        }
        let below = Position { origin: from.origin - Vec3::up(SKIN), ..from };
        let settled = sweep!(self, id, &mover, &from, |sweep| sweep.run(&Seed::default(), &below));
        let contact = settled.ok().and_then(|outcome| outcome.found.contact);
        let state = &mut self.bodies[slot].state;
        (state.position, state.contact, state.sliding_normal, state.stationary) = (from, contact, None, 0);
        self.follow_frame(slot);
        self.set_walkable(slot, contact.is_some_and(|on| self.rules.is_walkable(on.plane.normal)));
        // Acceleration is stored (B4.9), so with none the body waits in the air for the rest of its path.
        let state = &mut self.bodies[slot].state;
        (state.velocity, state.acceleration) = (Vec3::ZERO, Vec3::ZERO);
        self.register_at_rest(slot);
    }
}
