//! Objects that are part of a block (W12).

use std::cell::RefCell;
use std::sync::Arc;

use super::{Block, BlockLookup, CellList, Model, Placed, PlacedPart};
use crate::math::{BlockId, CellId, Position};

/// A tree, a rock or a piece of furniture, which is never moved (W12.4). See [`Block::objects`].
#[derive(Debug)]
pub struct FixedObject {
    model: Arc<Model>,
    position: Position,
    scale: f32,
    parts: Vec<PlacedPart>,
    /// Its cells, unless they depend on which other blocks are loaded.
    pub(super) cells: Option<Box<[CellId]>>,
}

impl FixedObject {
    /// The object, and its cells while its block is alone. Both are settled at scale 1 (W13.8).
    pub(super) fn new(block: &Block, model: Arc<Model>, position: Position, scale: f32) -> (Self, CellList) {
        let parts = PlacedPart::all(&model, &position.frame(), 1.0);
        let mut object = Self { model, position, scale, parts, cells: None };
        let (alone, mut cells) = (Dependencies::new(block, block.id()), CellList::default());
        object.placed().fixed_cells(&alone, &mut cells);
        object.cells = alone.others().is_empty().then(|| cells[..].into());
        (object, cells)
    }

    /// Its shape.
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Where it stands.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Its size, as a multiple of its model's. Only scenery has any but 1.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    #[inline]
    pub(crate) fn placed(&self) -> Placed<'_> {
        Placed { model: &self.model, position: &self.position, scale: self.scale, parts: &self.parts }
    }
}

/// Notes which other blocks a search asks for, since its result changes when they come and go (W11.6).
pub(super) struct Dependencies<'a, A> {
    blocks: &'a A,
    home: BlockId,
    others: RefCell<Vec<BlockId>>,
}

impl<'a, A> Dependencies<'a, A> {
    pub fn new(blocks: &'a A, home: BlockId) -> Self {
        Self { blocks, home, others: RefCell::default() }
    }

    pub fn others(self) -> Vec<BlockId> {
        self.others.into_inner()
    }
}

impl<A: BlockLookup> BlockLookup for Dependencies<'_, A> {
    fn block(&self, id: BlockId) -> Option<&Block> {
        if id != self.home && !self.others.borrow().contains(&id) {
            self.others.borrow_mut().push(id);
        }
        self.blocks.block(id)
    }
}
