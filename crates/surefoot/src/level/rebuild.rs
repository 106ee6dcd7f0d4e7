//! Making a block again from what another lists.

use std::sync::Arc;

use super::{Block, BlockDef, Model};
use crate::math::{CellId, Position};
use crate::shape::{GeometryError, check_number};

impl Block {
    pub(crate) fn land_keepers(&self) -> &[(CellId, u32)] {
        &self.keepers
    }

    /// Adds an object as [`objects`](Self::objects) gives it.
    pub(crate) fn add_listed(&mut self, model: Arc<Model>, at: Position, scale: f32) -> Result<(), GeometryError> {
        if at.cell.block() != self.id() || !self.has_cell(at.cell) {
            return Err(GeometryError::NoSuchCell(at.cell));
        }
        check_number("an object's scale", scale)?;
        self.add_fixed(at.cell, model, at.frame(), scale).map(drop)
    }

    /// An equal block.
    pub(crate) fn twin(&self) -> Result<Self, GeometryError> {
        let (terrain, keepers) = (self.terrain.clone(), self.keepers.clone());
        let mut twin = Self::new(BlockDef { id: self.id(), terrain, rooms: self.rooms().cloned().collect(), keepers })?;
        self.buildings().try_for_each(|building| twin.add_building(building.clone()).map(drop))?;
        self.objects().iter().try_for_each(|it| twin.add_listed(it.model().clone(), it.position(), it.scale()))?;
        self.source().into_iter().for_each(|source| twin.set_source(source));
        Ok(twin)
    }
}
