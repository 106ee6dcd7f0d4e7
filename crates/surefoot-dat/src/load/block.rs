//! A landblock from its records (W12).

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use surefoot::geometry::{
    Block, BlockDef, Building, Entrance, GeometryError, Model, Portal, RoomDef, SceneEntry, ScenerySource, Source,
    Terrain,
};
use surefoot::{BlockId, CellId, Plane, Vec3};

use super::or_absent;
use super::portal::Found;
use crate::digest::{Digest, Digested};
use crate::error::{Limit, OnFault, damaged, geometry_fault};
use crate::record::land::{self, EnvCell, LandBlockInfo, PlacedModel, ROOM_INDEXES};
use crate::record::mesh::CellShape;
use crate::record::region::Region;
use crate::role::Role;
use crate::{Dats, Error, Fault, RecordKind};

/// Every point is far inward of a portal whose polygon has no area, so nothing reaches it (D5.5).
const NO_PLANE: Plane = Plane { normal: Vec3::ZERO, d: f32::MAX };
const PLACED_PARTS: Limit = Limit(1 << 20, "parts among a block's fixed objects");

pub(crate) fn block(dats: &Dats, id: BlockId, on_fault: OnFault) -> Result<Option<Block>, Error> {
    let land_id = id.cell(0xFFFF).0;
    if RecordKind::of(Role::Cell, land_id) != RecordKind::LandBlock {
        return Ok(None);
    }
    let land = or_absent(dats.cell.parse(land_id, land::land_block), on_fault)?;
    let Some(land) = land else { return Ok(None) };
    let region = dats.portal.region()?;
    let loading = Loading {
        dats,
        id,
        on_fault,
        region: region.value.clone(),
        digest: Cell::new(region.digest),
        placed_parts: Cell::new(0),
        environments: Memo::default(),
        scenes: Memo::default(),
        models: Memo::default(),
    };
    let land = loading.with(land)?;
    let mut terrain = Terrain::default();
    terrain.words = land.words;
    terrain.heights = land.height_bytes.map(|column| column.map(|byte| region.value.heights[usize::from(byte)]));
    let info =
        if land.has_info { loading.found(dats.cell.parse(id.cell(0xFFFE).0, land::land_block_info))? } else { None };
    loading.assemble(terrain, info.unwrap_or_default()).map(Some)
}

/// What this block has already asked the portal file for, so that each record enters its digest once.
type Memo<T> = RefCell<BTreeMap<u32, Option<Arc<T>>>>;

struct Loading<'a> {
    dats: &'a Dats,
    id: BlockId,
    on_fault: OnFault<'a>,
    region: Arc<Region>,
    digest: Cell<Digest>,
    placed_parts: Cell<usize>,
    environments: Memo<[CellShape]>,
    scenes: Memo<[SceneEntry]>,
    models: Memo<Model>,
}

impl Loading<'_> {
    /// Puts a block together from its records, in the order that its objects are met (W12.1).
    fn assemble(&self, terrain: Terrain, info: LandBlockInfo) -> Result<Block, Error> {
        let mut def = BlockDef::new(self.id);
        def.terrain = Some(terrain);
        let is_land_cell = |cell: CellId| cell.block() == self.id && (1..=64).contains(&cell.index());
        def.keepers = info.keepers.into_iter().filter(|&(cell, keeper)| is_land_cell(cell) && keeper != 0).collect();
        let mut furniture = Vec::new();
        for (index, mut cell) in self.env_cells(info.room_count)? {
            let objects = std::mem::take(&mut cell.objects);
            if let Some(room) = or_absent(self.room(index, cell), self.on_fault)? {
                def.rooms.push(room);
                furniture.extend(objects.into_iter().map(|object| (index, object)));
            }
        }
        let mut block = Block::new(def).map_err(|error| self.error(0xFFFF, geometry_fault(error)))?;
        for (PlacedModel { model, frame }, entrances) in info.buildings {
            let Some(model) = self.any_model(model)? else { continue };
            let mut building = Building::new(model, frame);
            let usable = |stored: &land::Entrance| Some(Entrance { room: stored.room, portal: stored.portal? });
            building.entrances = entrances.iter().filter_map(usable).collect();
            self.added(0xFFFE, block.add_building(building))?;
        }
        for PlacedModel { model, frame } in info.objects {
            let Some(model) = self.model(model)? else { continue };
            self.added(0xFFFE, block.add_object(model, frame))?;
        }
        block.add_scenery(self)?;
        for (room, PlacedModel { model, frame }) in furniture {
            let Some(model) = self.model(model)? else { continue };
            self.added(room, block.add_room_object(room, model, frame))?;
        }
        block.set_source(Source { id: self.id.0.into(), hash: self.digest.get().hash });
        Ok(block)
    }

    /// Those of the block's interior cells that the file has, in ascending index.
    fn env_cells(&self, count: usize) -> Result<Vec<(u16, EnvCell)>, Error> {
        let (first, mut entries) = (self.id.cell(*ROOM_INDEXES.start()).0, Vec::new());
        if count > 0 {
            self.dats.cell.walk(first..=first + count as u32 - 1, self.on_fault, &mut |entry| entries.push(entry))?;
        }
        // The order in the file must not reach the hash, but the weight is watched as the records come in.
        let (mut cells, mut so_far) = (Vec::with_capacity(entries.len()), Digest::default());
        for (id, parsed) in self.dats.cell.parse_each(entries, land::env_cell) {
            let Some(cell) = or_absent(parsed.map(Some), self.on_fault)? else { continue };
            so_far.absorb(Digested { value: (), digest: cell.digest }).map_err(|fault| self.error(0xFFFE, fault))?;
            cells.push((CellId(id).index(), cell));
        }
        cells.sort_unstable_by_key(|&(index, _)| index);
        cells.into_iter().map(|(index, cell)| Ok((index, self.with(cell)?))).collect()
    }

    /// A cell whose Environment or shape is missing is absent (W1.7).
    fn room(&self, index: u16, cell: EnvCell) -> Result<Option<RoomDef>, Error> {
        let shapes = self.once(&self.environments, cell.environment, |id| self.dats.portal.environment(id))?;
        let Some(shape) = shapes.as_deref().and_then(|shapes| shapes.get(usize::from(cell.shape))) else {
            return Ok(None);
        };
        let mut room = RoomDef::new(index, shape.shape.clone());
        room.portals.reserve_exact(cell.portals.len());
        for portal in &cell.portals {
            let Some(plane) = shape.drawing_planes.get(usize::from(portal.polygon)) else {
                let (polygon, count) = (portal.polygon, shape.drawing_planes.len());
                return Err(self.error(index, damaged!("a portal has polygon {polygon}, and its shape has {count}")));
            };
            let inwards = |plane: Plane| {
                if portal.faces_inwards() { plane } else { Plane { normal: -plane.normal, d: -plane.d } }
            };
            room.portals.push(Portal { plane: plane.map_or(NO_PLANE, inwards), leads_to: portal.leads_to });
        }
        room.habitable = !room.portals.is_empty();
        (room.frame, room.visible, room.keeper) = (cell.frame, cell.visible, cell.keeper);
        room.seen_from_outside = cell.seen_from_outside;
        Ok(Some(room))
    }

    /// The client drops some things without complaint (W7.2, W12.2, W12.4). Any other refusal is the record's fault.
    fn added<T>(&self, index: u16, outcome: Result<T, GeometryError>) -> Result<(), Error> {
        match outcome {
            Ok(_)
            | Err(GeometryError::NotSolid | GeometryError::OutsideBlock(_) | GeometryError::CellHasBuilding(_)) => {
                Ok(())
            }
            Err(error) => (self.on_fault)(self.error(index, geometry_fault(error))),
        }
    }

    fn any_model(&self, id: u32) -> Result<Option<Arc<Model>>, Error> {
        let model = self.once(&self.models, id, |id| self.dats.portal.model(id))?;
        let parts = self.placed_parts.get() + model.as_ref().map_or(0, |model| model.def().parts.len());
        self.placed_parts.set(PLACED_PARTS.check(parts).map_err(|fault| self.error(0xFFFF, fault))?);
        Ok(model)
    }

    fn once<T: ?Sized>(
        &self,
        memo: &Memo<T>,
        id: u32,
        find: impl FnOnce(u32) -> Found<Arc<T>>,
    ) -> Result<Option<Arc<T>>, Error> {
        if let Some(known) = memo.borrow().get(&id) {
            return Ok(known.clone());
        }
        let found = self.found(find(id))?;
        memo.borrow_mut().insert(id, found.clone());
        Ok(found)
    }

    fn found<T>(&self, found: Found<T>) -> Result<Option<T>, Error> {
        or_absent(found, self.on_fault)?.map(|found| self.with(found)).transpose()
    }

    fn with<T>(&self, record: Digested<T>) -> Result<T, Error> {
        let mut digest = self.digest.get();
        let value = digest.absorb(record).map_err(|fault| self.error(0xFFFF, fault))?;
        self.digest.set(digest);
        Ok(value)
    }

    fn error(&self, index: u16, fault: Fault) -> Error {
        self.dats.cell.error(self.id.cell(index).0, fault)
    }
}

impl ScenerySource for Loading<'_> {
    type Error = Error;

    fn scene_ids(&self, terrain_type: u8, slot: u8) -> &[u32] {
        self.region.scene_ids(terrain_type, slot)
    }

    fn scene(&self, id: u32) -> Result<Option<Arc<[SceneEntry]>>, Error> {
        self.once(&self.scenes, id, |id| self.dats.portal.scene(id))
    }

    /// With a top byte of 0 an object is ethereal and ignores collisions (W11.1), so no sweep would ever meet it.
    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, Error> {
        if id >> 24 == 0 { Ok(None) } else { self.any_model(id) }
    }
}
