//! Bodies that have taken their step before their turn, on another thread.
//!
//! Until its turn comes, such a body's footprint and registration are the old ones, and [`Bodies::visible_position`] gives
//! its old position, which is all that other bodies can see of the change.

use super::{Bodies, Body};
use crate::fast::Shortcut;
use crate::math::{CellId, Footprint, Position};
use crate::motion::Sequence;
use crate::state::State;
use crate::sweep::Occupants;

/// What is left to do at the body's turn. It is small, so that the turn need not touch the body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpeculativeStep {
    /// The step holds if no other body is here, in these cells. An unused place is `CellId::NONE`.
    pub area: Footprint,
    pub cells: [CellId; 2],
    pub footprint: Footprint,
    pub changes_cells: bool,
    pub has_motion: bool,
}

/// The body as it was.
#[derive(Debug)]
pub(crate) struct Undo {
    pub state: State,
    pub sequence: Option<Sequence>,
}

impl Undo {
    pub fn restore(&mut self, body: &mut Body) {
        body.state = self.state.clone();
        if let (Some(motion), Some(sequence)) = (&mut body.motion, self.sequence.take()) {
            motion.sequence = sequence;
        }
    }
}

/// By slot. Between ticks it holds nothing of use.
#[derive(Debug, Default)]
pub(super) struct Speculation {
    starts: Vec<Option<SpeculativeStep>>,
    undos: Vec<Option<Undo>>,
}

impl Clone for Speculation {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A run of slots for one thread to take, from a multiple of 64.
pub(crate) struct Batch<'a> {
    pub scheduled: &'a [u64],
    pub bodies: &'a mut [Option<Body>],
    pub starts: &'a mut [Option<SpeculativeStep>],
    pub undos: &'a mut [Option<Undo>],
}

impl Bodies {
    /// Where a body is, as far as the others know.
    #[inline(always)]
    pub fn visible_position(&self, slot: u32) -> &Position {
        match self
            .speculation
            .starts
            .get(slot as usize)
            .and_then(|start| start.and(self.speculation.undos[slot as usize].as_ref()))
        {
            Some(undo) => &undo.state.position,
            None => &self[slot].state.position,
        }
    }

    /// The cell in which a body's speculative step is to be checked.
    #[inline(always)]
    pub fn speculative_cell(&self, slot: u32) -> Option<CellId> {
        self.speculation.starts.get(slot as usize)?.as_ref().map(|start| start.cells[0])
    }

    pub fn batches(&mut self, words: usize) -> impl Iterator<Item = Batch<'_>> {
        let Speculation { starts, undos } = &mut self.speculation;
        starts.resize(self.slots.len(), None);
        undos.resize_with(self.slots.len(), || None);
        let slots = 64 * words;
        let records = starts.chunks_mut(slots).zip(undos.chunks_mut(slots));
        let batches = self.scheduled.chunks(words).zip(self.slots.chunks_mut(slots)).zip(records);
        batches.map(|((scheduled, bodies), (starts, undos))| Batch { scheduled, bodies, starts, undos })
    }

    /// At a body's turn: makes its speculative step good and returns it, or else undoes any that it had.
    #[inline(always)]
    pub fn commit_or_undo(&mut self, slot: u32) -> Option<SpeculativeStep> {
        let start = self.speculation.starts.get_mut(slot as usize)?.take()?;
        let cells = &start.cells[..start.cells.iter().filter(|&&cell| cell != CellId::NONE).count()];
        let is_clear = |other| (other == slot) | !self.footprints[other as usize].meets(start.area);
        let holds = match cells {
            &[cell] if !start.changes_cells => self.occupancy.move_to_end_if_all(cell, slot, is_clear),
            [] => true,
            _ => {
                let holds = cells.iter().all(|&cell| self.in_cell(cell).iter().all(|&other| is_clear(other)));
                if holds {
                    self.register(slot, cells);
                }
                holds
            }
        };
        if holds || Shortcut::Speculation.has_planted_fault() {
            Shortcut::Speculation.count_use();
            self.footprints[slot as usize] = start.footprint;
        } else if let (Some(undo), Some(body)) =
            (&mut self.speculation.undos[slot as usize], &mut self.slots[slot as usize])
        {
            undo.restore(body);
        }
        holds.then_some(start)
    }
}
