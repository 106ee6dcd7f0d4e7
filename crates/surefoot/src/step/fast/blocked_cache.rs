//! Sweeps that got a body nowhere, remembered: one that presses on into a corner asks the same thing at every step,
//! and that is the dearest sweep there is.

use crate::bodies::{Bodies, Body};
use crate::fast::Shortcut;
use crate::level::CellList;
use crate::math::{BodyId, CellId, Footprint, Position, Vec3};
use crate::step::{Stepper, Workspace};
use crate::sweep::{Failure, Mover, Occupants, Outcome, Scratch, Seed};

/// The bits of all that a sweep is given, but for the level, the rules and the other bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
struct SweepKey {
    body: BodyId,
    bits: [u32; 31],
}

impl SweepKey {
    fn new(body: &Body, mover: &Mover, seed: &Seed, target: &Position) -> Self {
        let mut bits = [0; 31];
        let mut words = bits.iter_mut();
        let mut put = |more: &[u32]| more.iter().for_each(|&word| *words.next().expect("the key has room") = word);
        for Position { cell, origin, rotation } in [body.state.position, *target] {
            put(&[cell.0]);
            put(&<[f32; 3]>::from(origin).map(f32::to_bits));
            put(&<[f32; 4]>::from(rotation).map(f32::to_bits));
        }
        let Seed { contact, on_walkable, taking_off, sliding_normal, stationary } = *seed;
        put(&contact.map_or([0; 4], |contact| <[f32; 4]>::from(contact.plane).map(f32::to_bits)));
        put(&<[f32; 3]>::from(sliding_normal.unwrap_or_default()).map(f32::to_bits));
        let (cell, water) = contact.map_or((0, false), |contact| (contact.cell.0, contact.water));
        put(&[contact.is_some(), water, on_walkable, taking_off, sliding_normal.is_some()].map(u32::from));
        put(&[cell, mover.traits.bits() ^ u32::from(stationary) << 30, body.state.scale.to_bits()]);
        Self { body: body.id, bits }
    }
}

#[derive(Debug)]
struct Blocked {
    key: SweepKey,
    outcome: Outcome,
    cells: [CellId; 4],
    /// The cells that were asked, and where in them a body would have been noticed. None was.
    asked: [CellId; 4],
    area: Footprint,
}

/// A body that is held in a corner goes back and forth between two sliding normals, so each slot has two places.
#[derive(Debug, Default)]
pub(in crate::step) struct BlockedCache(Vec<[Option<Blocked>; 2]>);

/// Slots share places beyond this many, so that the memory is bounded.
const PLACES: usize = 512;

impl BlockedCache {
    /// To be called when the level, the rules or a barrier changes.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// Whether a body's last step got it nowhere.
    #[inline(always)]
    fn may_hold(&self, body: &Body) -> bool {
        body.state.achieved_velocity == Vec3::ZERO && body.state.sliding_normal.is_some()
    }

    /// Whether one is known where a body stands.
    #[inline(always)]
    pub fn has_one_for(&self, body: &Body) -> bool {
        let is_here = |known: &Blocked| known.outcome.position.origin == body.state.position.origin;
        self.may_hold(body)
            && self.0.get(body.id.slot as usize % PLACES).is_some_and(|[last, _]| last.as_ref().is_some_and(is_here))
    }

    /// What the sweep gave before, if it would give the same now.
    fn recall(&self, key: &SweepKey, bodies: &Bodies, scratch: &mut Scratch) -> Option<Outcome> {
        let slot = key.body.slot;
        let known = self.0.get(slot as usize % PLACES)?.iter().flatten().find(|known| {
            known.key == *key || (known.key.body == key.body && Shortcut::BlockedCache.has_planted_fault())
        })?;
        let mut others = known.asked.iter().take_while(|cell| cell.0 != 0).flat_map(|&cell| bodies.in_cell(cell));
        others.all(|&other| other == slot || !bodies.footprint(other).meets(known.area)).then(|| {
            Shortcut::BlockedCache.count_use();
            scratch.touched.clear();
            scratch.cells.copy_from(&known.cells[..known.cells.iter().take_while(|cell| cell.0 != 0).count()]);
            known.outcome
        })
    }

    /// Keeps the answer of the tuned sweep that has just run, if it moved nothing and no other body had a part in it.
    fn note(&mut self, key: SweepKey, start: &Position, outcome: &Outcome, bodies: &Bodies, scratch: &Scratch) {
        let few = |list: &CellList| {
            (list.len() <= 4).then(|| std::array::from_fn(|i| list.get(i).copied().unwrap_or_default()))
        };
        if let (Some(cells), Some(asked)) = (few(&scratch.cells), few(&scratch.trail.cells))
            && outcome.position.origin == start.origin
            && !scratch.trail.has_met_body
        {
            if self.0.len() < bodies.slots().min(PLACES) {
                self.0.resize_with(bodies.slots().min(PLACES), Default::default);
            }
            let places = &mut self.0[key.body.slot as usize % PLACES];
            places.swap(0, 1);
            places[0] = Some(Blocked { key, outcome: *outcome, cells, asked, area: scratch.trail.area });
        }
    }
}

impl Stepper<'_> {
    /// [`travel`](Self::travel), unless the answer is known.
    #[inline(always)]
    pub(in crate::step) fn travel_or_recall(
        &mut self,
        slot: u32,
        seed: &Seed,
        target: &Position,
    ) -> Result<Outcome, Failure> {
        let (body, is_tuned) = (&self.bodies[slot], self.is_tuned());
        let Workspace { blocked, sweep: scratch, .. } = &mut *self.workspace;
        let key = (is_tuned && blocked.may_hold(body)).then(|| SweepKey::new(body, &body.mover(), seed, target));
        if let Some(outcome) = key.as_ref().and_then(|key| blocked.recall(key, self.bodies, scratch)) {
            return Ok(outcome);
        }
        let outcome = self.travel(slot, seed, target)?;
        if let Some(key) = key {
            let Workspace { blocked, sweep: scratch, .. } = &mut *self.workspace;
            blocked.note(key, &self.bodies[slot].state.position, &outcome, self.bodies, scratch);
        }
        Ok(outcome)
    }
}
