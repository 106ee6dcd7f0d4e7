//! Sweeps that got a body nowhere, remembered: one that presses on into a corner asks the same thing at every step,
//! and that is the dearest sweep there is.

use crate::crowd::{Body, Crowd};
use crate::level::CellList;
use crate::math::{BodyId, CellId, Footprint, Position, Vec3};
use crate::sweep::{Mover, Occupants, Outcome, Scratch, Seed};

/// The bits of all that a sweep is given, but for the level, the rules and the other bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Question {
    body: BodyId,
    bits: [u32; 31],
}

impl Question {
    pub fn new(body: &Body, mover: &Mover, seed: &Seed, target: &Position) -> Self {
        let mut bits = [0; 31];
        let mut words = bits.iter_mut();
        let mut put = |more: &[u32]| more.iter().zip(&mut words).for_each(|(&word, place)| *place = word);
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
struct Impasse {
    question: Question,
    outcome: Outcome,
    cells: [CellId; 4],
    /// The cells that were asked, and where in them a body would have been noticed. None was.
    asked: [CellId; 4],
    area: Footprint,
}

/// A body that is held in a corner goes back and forth between two sliding normals, so each slot has two places.
#[derive(Debug, Default)]
pub(super) struct Impasses(Vec<[Option<Impasse>; 2]>);

/// Slots share places beyond this many, so that the memory is bounded.
const PLACES: usize = 512;

impl Impasses {
    /// To be called when the level, the rules or a barrier changes.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// Whether a body's last step got it nowhere.
    #[inline(always)]
    pub fn may_hold(&self, body: &Body) -> bool {
        body.state.achieved_velocity == Vec3::ZERO && body.state.sliding_normal.is_some()
    }

    /// Whether one is known where a body stands.
    #[inline(always)]
    pub fn has_one_for(&self, body: &Body) -> bool {
        let is_here = |known: &Impasse| known.outcome.position.origin == body.state.position.origin;
        self.may_hold(body)
            && self.0.get(body.id.slot as usize % PLACES).is_some_and(|[last, _]| last.as_ref().is_some_and(is_here))
    }

    /// What the sweep gave before, if it would give the same now.
    pub fn recall(&self, question: &Question, crowd: &Crowd, scratch: &mut Scratch) -> Option<Outcome> {
        let slot = question.body.slot;
        let known = self.0.get(slot as usize % PLACES)?.iter().flatten().find(|known| known.question == *question)?;
        let mut others = known.asked.iter().take_while(|cell| cell.0 != 0).flat_map(|&cell| crowd.in_cell(cell));
        others.all(|&other| other == slot || !crowd.footprint(other).meets(known.area)).then(|| {
            scratch.touched.clear();
            scratch.cells.copy_from(&known.cells[..known.cells.iter().take_while(|cell| cell.0 != 0).count()]);
            known.outcome
        })
    }

    /// Keeps the answer of the tuned sweep that has just run, if it moved nothing and no other body had a part in it.
    pub fn note(&mut self, question: Question, start: &Position, outcome: &Outcome, crowd: &Crowd, scratch: &Scratch) {
        let few = |list: &CellList| {
            (list.len() <= 4).then(|| std::array::from_fn(|i| list.get(i).copied().unwrap_or_default()))
        };
        if let (Some(cells), Some(asked)) = (few(&scratch.cells), few(&scratch.trail.cells))
            && outcome.position.origin == start.origin
            && !scratch.trail.has_met_body
        {
            if self.0.len() < crowd.slots().min(PLACES) {
                self.0.resize_with(crowd.slots().min(PLACES), Default::default);
            }
            let places = &mut self.0[question.body.slot as usize % PLACES];
            places.swap(0, 1);
            places[0] = Some(Impasse { question, outcome: *outcome, cells, asked, area: scratch.trail.area });
        }
    }
}
