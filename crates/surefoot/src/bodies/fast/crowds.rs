//! Shortcut: in a crowded cell, the bodies are also listed by who can meet them (H4.2).

use crate::bodies::{Bodies, Body};
use crate::math::CellId;
use crate::sweep::fast::CROWD;
use crate::sweep::{Occupants, Traits};

/// Which of the two lists a body belongs in. Nothing meets a missile, or a body that is held.
fn list_of(body: &Body) -> Option<usize> {
    let traits = body.state.traits();
    let is_peaceful =
        traits.contains(Traits::PLAYER) && !traits.intersects(Traits::PK | Traits::PK_LITE | Traits::IMPENETRABLE);
    (body.grip.is_none() && !traits.contains(Traits::MISSILE)).then_some(usize::from(!is_peaceful))
}

impl Bodies {
    /// A body has come into a cell, which now has so many.
    #[inline]
    pub(in crate::bodies) fn join_crowd(&mut self, cell: CellId, slot: u32, count: usize) {
        if count == CROWD {
            (0..count).for_each(|place| self.sort_into_crowd(cell, self.in_cell(cell)[place]));
        } else if count > CROWD {
            self.sort_into_crowd(cell, slot);
        }
    }

    /// A body has left a cell that had so many.
    #[inline]
    pub(in crate::bodies) fn leave_crowd(&mut self, cell: CellId, slot: u32, count: usize) {
        if count >= CROWD {
            for list in &mut self.lists.of_mut(cell).crowds {
                if count == CROWD { list.clear(cell) } else { _ = list.remove(cell, slot) }
            }
        }
    }

    /// After a change of a body's flags, its PK status or its holder.
    pub fn sort_again(&mut self, slot: u32) {
        for place in 0..self[slot].cells.len() {
            let cell = self[slot].cells[place];
            if self.in_cell(cell).len() >= CROWD {
                self.leave_crowd(cell, slot, CROWD + 1);
                self.sort_into_crowd(cell, slot);
            }
        }
    }

    fn sort_into_crowd(&mut self, cell: CellId, slot: u32) {
        if let Some(list) = list_of(&self[slot]) {
            let lists = &mut self.lists.of_mut(cell).crowds[list];
            lists.reserve_hints(self.slots.len());
            lists.append(cell, slot);
        }
    }

    pub(in crate::bodies) fn sorted_crowd(&self, cell: CellId) -> [&[u32]; 2] {
        self.lists.of(cell).crowds.each_ref().map(|lists| lists.list(cell))
    }
}
