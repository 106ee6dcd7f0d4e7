//! Items back to shared geometry, through the constructors that check a host's.

use std::any::Any;
use std::sync::Arc;

use super::error::{Asset, RestoreError, damaged};
use super::item::{Item, Link, Number, SavedBlock, SavedMesh, SavedModel, SavedPart, SavedRoom, SavedTable};
use super::limits::{BLOCKS, Claimed, PLACED_PARTS, ROOM_GAPS};
use super::numbers;
use super::pack::Shared;
use crate::level::{Animation, Block, BlockDef, Building, Model, ModelDef, Part, RoomDef, RoomShape, Source};
use crate::math::BlockId;
use crate::motion::{MotionTable, MotionTableDef};
use crate::shape::Mesh;
use crate::world::{AssetError, Assets};

type Restored<T> = Result<T, RestoreError>;

pub(super) struct Unpacker<'a> {
    /// By number.
    pub unpacked: &'a mut Vec<Arc<Shared>>,
    pub claimed: &'a mut Claimed,
    pub assets: &'a dyn Assets,
}

impl Unpacker<'_> {
    pub fn add(&mut self, items: &[Item]) -> Restored<()> {
        for item in items {
            let shared = self.item(item).map_err(|error| match error {
                RestoreError::Damaged(fault) => damaged(format!("geometry item {}: {fault}", self.unpacked.len())),
                other => other,
            })?;
            self.unpacked.push(shared);
        }
        Ok(())
    }

    fn item(&mut self, item: &Item) -> Restored<Arc<Shared>> {
        numbers::check_finite(item).map_err(damaged)?;
        Ok(match item {
            Item::Mesh(saved) => Arc::new(mesh(saved)?),
            Item::RoomShape { planes, walls } => RoomShape::new(planes.clone(), mesh(walls)?),
            Item::Animation(frames) => Arc::new(Animation::new(frames.clone())?),
            Item::Model(saved) => Model::new(self.model_def(saved)?)?,
            Item::MotionTable(saved) => MotionTable::new(self.table_def(saved)?)?,
            Item::Block(saved) => Arc::new(self.block_contents(saved)?),
        })
    }

    fn get<T: Any + Send + Sync>(&self, kind: &str, number: Number) -> Restored<Arc<T>> {
        let found = self.unpacked.get(number as usize).and_then(|shared| shared.clone().downcast().ok());
        found.ok_or_else(|| damaged(format!("there is no {kind} at geometry item {number}")))
    }

    pub fn model(&self, link: Link) -> Restored<Arc<Model>> {
        match link {
            Link::Item(number) => self.get("model", number),
            Link::Source(saved) => {
                same(Asset::Model(saved.id), saved, self.assets.model(saved.id), |model| model.def().source)
            }
        }
    }

    pub fn table(&self, link: Link) -> Restored<Arc<MotionTable>> {
        match link {
            Link::Item(number) => self.get("motion table", number),
            Link::Source(saved) => {
                let found = self.assets.motion_table(saved.id);
                same(Asset::MotionTable(saved.id), saved, found, |table| table.def().source)
            }
        }
    }

    pub fn block(&self, id: BlockId, link: Link) -> Restored<Arc<Block>> {
        let block = match link {
            Link::Item(number) => self.get("landblock", number)?,
            Link::Source(saved) => same(Asset::Block(id), saved, self.assets.block(id), Block::source)?,
        };
        if block.id() == id { Ok(block) } else { Err(damaged(format!("landblock {} stands for {id}", block.id()))) }
    }

    fn part(&self, part: &SavedPart) -> Restored<Part> {
        let SavedPart { mesh, bounds, ball, scale, billboard } = *part;
        Ok(Part { mesh: mesh.map(|number| self.get("mesh", number)).transpose()?, bounds, ball, scale, billboard })
    }

    fn model_def(&self, saved: &SavedModel) -> Restored<ModelDef> {
        Ok(ModelDef {
            parts: saved.parts.iter().map(|part| self.part(part)).collect::<Restored<_>>()?,
            placements: saved.placements.clone(),
            holding_places: saved.holding_places.clone(),
            spheres: saved.spheres.clone(),
            cylinders: saved.cylinders.clone(),
            height: saved.height,
            radius: saved.radius,
            step_up: saved.step_up,
            step_down: saved.step_down,
            sorting_sphere: saved.sorting_sphere,
            free_heading: saved.free_heading,
            default_animation: saved.default_animation.map(|number| self.get("animation", number)).transpose()?,
            default_motion_table: saved.default_motion_table,
            source: None,
        })
    }

    fn table_def(&self, saved: &SavedTable) -> Restored<MotionTableDef> {
        let animations = saved.animations.iter().map(|&(id, number)| Ok((id, self.get("animation", number)?)));
        Ok(MotionTableDef {
            default_style: saved.default_style,
            default_substates: saved.default_substates.iter().copied().collect(),
            cycles: saved.cycles.iter().cloned().collect(),
            modifiers: saved.modifiers.iter().cloned().collect(),
            links: saved.links.iter().cloned().collect(),
            animations: animations.collect::<Restored<_>>()?,
            source: None,
        })
    }

    fn room(&self, saved: &SavedRoom) -> Restored<RoomDef> {
        let SavedRoom { index, shape, frame, portals, visible, seen_from_outside, habitable, keeper } = saved.clone();
        let shape = self.get("room shape", shape)?;
        Ok(RoomDef { index, shape, frame, portals, visible, seen_from_outside, habitable, keeper })
    }

    fn claim(&mut self, saved: &SavedBlock) -> Restored<()> {
        self.claimed.blocks = BLOCKS.check(self.claimed.blocks + 1)?;
        let last = saved.rooms.iter().map(|room| usize::from(room.index)).max().unwrap_or(0);
        let gaps = last.saturating_sub(0xFF + saved.rooms.len());
        self.claimed.room_gaps = ROOM_GAPS.check(self.claimed.room_gaps + gaps)?;
        for model in saved.buildings.iter().map(|it| it.model).chain(saved.objects.iter().map(|it| it.model)) {
            let parts = self.model(model)?.def().parts.len();
            self.claimed.placed_parts = PLACED_PARTS.check(self.claimed.placed_parts + parts)?;
        }
        Ok(())
    }

    fn block_contents(&mut self, saved: &SavedBlock) -> Restored<Block> {
        self.claim(saved)?;
        let mut block = Block::new(BlockDef {
            id: saved.id,
            terrain: saved.terrain.as_deref().cloned(),
            rooms: saved.rooms.iter().map(|room| self.room(room)).collect::<Restored<_>>()?,
            keepers: saved.keepers.clone(),
        })?;
        for building in &saved.buildings {
            let (model, entrances) = (self.model(building.model)?, building.entrances.clone());
            block.add_building(Building { model, frame: building.frame, entrances })?;
        }
        for object in &saved.objects {
            block.add_listed(self.model(object.model)?, object.position, object.scale)?;
        }
        Ok(block)
    }
}

fn mesh(saved: &SavedMesh) -> Restored<Mesh> {
    let mut mesh = Mesh::with_tree(&saved.polygons, &saved.tree)?;
    mesh.is_surface = saved.is_surface;
    Ok(mesh)
}

/// What the world data gave, if it is what was saved.
fn same<T>(
    asset: Asset,
    saved: Source,
    found: Result<Option<Arc<T>>, AssetError>,
    source_of: impl FnOnce(&T) -> Option<Source>,
) -> Restored<Arc<T>> {
    let found = found.map_err(|error| RestoreError::Unreadable(asset, error))?.ok_or(RestoreError::Missing(asset))?;
    if source_of(&found) == Some(saved) { Ok(found) } else { Err(RestoreError::Differs(asset)) }
}
