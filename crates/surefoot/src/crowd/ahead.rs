//! Bodies that have taken their step before their turn, on another thread.
//!
//! Until its turn comes, such a body's footprint and registration are the old ones, and [`Crowd::position`] gives
//! its old position, which is all that other bodies can see of the change.

use super::{Body, Crowd};
use crate::math::{CellId, Footprint, Position};
use crate::motion::Sequence;
use crate::state::State;
use crate::sweep::Occupants;

/// What is left to do at the body's turn. It is small, so that the turn need not touch the body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeadStart {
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
pub(super) struct Ahead {
    starts: Vec<Option<HeadStart>>,
    undos: Vec<Option<Undo>>,
}

impl Clone for Ahead {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A run of slots for one thread to take, from a multiple of 64.
pub(crate) struct Batch<'a> {
    pub roused: &'a [u64],
    pub bodies: &'a mut [Option<Body>],
    pub starts: &'a mut [Option<HeadStart>],
    pub undos: &'a mut [Option<Undo>],
}

impl Crowd {
    /// Where a body is, as far as the others know.
    #[inline(always)]
    pub fn position(&self, slot: u32) -> &Position {
        match self.ahead.starts.get(slot as usize).and_then(|start| start.and(self.ahead.undos[slot as usize].as_ref()))
        {
            Some(undo) => &undo.state.position,
            None => &self[slot].state.position,
        }
    }

    /// The cell in which a body's head start is to be checked.
    #[inline(always)]
    pub fn head_start_cell(&self, slot: u32) -> Option<CellId> {
        self.ahead.starts.get(slot as usize)?.as_ref().map(|start| start.cells[0])
    }

    pub fn batches(&mut self, words: usize) -> impl Iterator<Item = Batch<'_>> {
        let Ahead { starts, undos } = &mut self.ahead;
        starts.resize(self.bodies.len(), None);
        undos.resize_with(self.bodies.len(), || None);
        let slots = 64 * words;
        let records = starts.chunks_mut(slots).zip(undos.chunks_mut(slots));
        let batches = self.roused.chunks(words).zip(self.bodies.chunks_mut(slots)).zip(records);
        batches.map(|((roused, bodies), (starts, undos))| Batch { roused, bodies, starts, undos })
    }

    /// At a body's turn: makes its head start good and returns it, or else undoes any that it had.
    #[inline(always)]
    pub fn redeem(&mut self, slot: u32) -> Option<HeadStart> {
        let start = self.ahead.starts.get_mut(slot as usize)?.take()?;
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
        if holds {
            self.footprints[slot as usize] = start.footprint;
        } else if let (Some(undo), Some(body)) = (&mut self.ahead.undos[slot as usize], &mut self.bodies[slot as usize])
        {
            undo.restore(body);
        }
        holds.then_some(start)
    }
}
